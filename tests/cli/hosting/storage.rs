//! What a host keeps through a kill, a full disk and a damaged file.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use serde_json::{Value, json};

use super::{Device, HOST, Host, events, last, ok, play_one, refused, try_send};
use crate::common::utf16;
use crate::sandbox::Sandbox;

fn end_turn(people: &[Device; 2], id: &str) -> Option<(u16, Value)> {
    let (_, text) = try_send("GET", &people[0].api(""), "", "").ok()?;
    let answer: Value = serde_json::from_str(&text).unwrap();
    let actor = &people[answer["table"]["to_act"].as_u64().unwrap() as usize];
    let body = json!({ "command": "end", "version": answer["version"], "id": id }).to_string();
    let (status, text) = try_send("POST", &actor.api("/commands"), &actor.key, &body).ok()?;
    Some((status, serde_json::from_str(&text).unwrap()))
}

#[test]
fn every_answered_move_outlasts_a_kill_at_any_moment() {
    let sandbox = Sandbox::new();
    let mut host = sandbox.host("");
    let (mut people, key) = (host.rivals(), host.key.clone());
    for round in 1..=8 {
        let (answered, start) = (AtomicU64::new(0), people[0].version());
        std::thread::scope(|scope| {
            let player = scope.spawn(|| {
                for answer in
                    (0..).map_while(|count| end_turn(&people, &format!("{round} {count}")))
                {
                    answered.store(ok(answer)["version"].as_u64().unwrap(), SeqCst);
                }
            });
            while answered.load(SeqCst) < start + 2 && !player.is_finished() {
                std::thread::yield_now();
            }
            std::thread::sleep(std::time::Duration::from_micros(round * 350));
            host.process.child.kill().unwrap();
        });
        drop(host);
        host = sandbox.host("");
        people = people.map(|it| it.at(&host.url));
        let version = people[1].version();
        assert!(host.key == key && (0..=1).contains(&(version - answered.into_inner())));
    }
}

#[test]
fn marks_offers_and_ids_outlast_a_restart() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let version = ann.version();
    ok(ann.post("end", version, "once"));
    ok(bob.give("mark 148"));
    ok(ann.give("undo"));
    let before = bob.look();
    drop(host);
    let host = sandbox.host("");
    let (ann, bob) = (ann.at(&host.url), bob.at(&host.url));
    ok(ann.post("end", version, "once"));
    assert_eq!(bob.look(), before);
    assert_eq!(events(&ok(bob.give("mark")), "marks")[0]["spaces"], json!([148]));
    assert_eq!(events(&ok(bob.give("agree")), "undo").len(), 1);
}

#[test]
fn the_same_command_brings_back_the_same_table() {
    let sandbox = Sandbox::new();
    let code = |flags| sandbox.host(flags).process.until("opened")["table"].take();
    let first = code("--players Ann,Bob");
    assert_ne!(code("--players Ann,Bob --assist"), first);
    assert_eq!(code("--players Ann,Bob"), first);
    sandbox.run(&format!("{HOST} --players Ann,Bob,Cy,Di,Ed"), "").fails(2, "players");
}

#[test]
fn two_hosts_cannot_share_a_folder_or_a_port() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    // Its first line comes either way, so a second host that does start cannot hang the test.
    let first_line = sandbox.converse(HOST).reply();
    assert!(first_line["message"].to_string().contains("another host is using that folder"));
    sandbox.run(&format!("host --listen {}", host.address()), "").fails(1, "is in use");
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_the_move_and_loses_nothing() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let people = host.rivals();
    drop(host);
    let blocks = sandbox.bytes(&format!("tables/{}.table", people[0].code)).len() / 512 + 2;
    let host = sandbox.limited_host(&format!("-f {blocks}"));
    let people = people.map(|it| it.at(&host.url));
    let tries =
        (0..400).map(|count| (people[0].look(), end_turn(&people, &count.to_string()).unwrap()));
    let (before, refusal) = tries.into_iter().find(|(_, (status, _))| *status != 200).unwrap();
    refused(refusal, 507, "disk is full");
    assert_eq!(people[0].look(), before);
    drop(host);
    let host = sandbox.host("");
    let people = people.map(|it| it.at(&host.url));
    assert_eq!(people[0].look(), before);
    ok(end_turn(&people, "later").unwrap());
}

#[test]
fn a_damaged_table_stops_no_other_and_a_cut_line_is_left_out() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let tables = [(); 4].map(|()| host.rivals());
    let edits: [fn(String) -> String; 4] = [
        |text| text.replacen("Ann", "Amy", 1),
        |text| text.replacen("table 1", "table 99", 1),
        |_| String::new(),
        |text| text + "[{\"save\":\"1 en",
    ];
    let before = tables[3][0].look();
    drop(host);
    for (people, edit) in tables.iter().zip(edits) {
        let file = format!("tables/{}.table", people[0].code);
        sandbox.write(&file, edit(sandbox.text(&file)));
    }
    let host = sandbox.host("");
    let [changed, newer, empty, cut] = tables.map(|[ann, _]| ann.at(&host.url));
    refused(changed.call("GET", ""), 500, "line 2 was changed");
    refused(newer.call("GET", ""), 500, "newer stop-thief");
    refused(empty.call("GET", ""), 500, "damaged");
    ok(empty.with_key(&host.key).call("DELETE", ""));
    assert_eq!(cut.look(), before);
    let version = ok(cut.give("end"))["version"].take();
    drop(host);
    let host = sandbox.host("");
    assert_eq!(cut.at(&host.url).look()["version"], version);
}

#[test]
fn no_key_is_in_a_log_or_a_tables_file() {
    use std::io::Read;
    let sandbox = Sandbox::new();
    sandbox.write("index.html", "");
    let mut child = sandbox.spawn(&format!("{HOST} --page . --players Ann,Bob"));
    let (mut out, mut log) = (child.stdout.take().unwrap(), Vec::new());
    while !log.ends_with(b"loses nothing.\n") {
        let mut byte = [0];
        out.read_exact(&mut byte).unwrap();
        log.extend(byte);
    }
    let mut log = String::from_utf8(log).unwrap();
    assert!(log.contains("for this computer only") && log.contains('█'), "{log}");
    let link = log.split_whitespace().find(|word| word.contains("#table=")).unwrap();
    let (url, code) = link.split_once("#table=").unwrap();
    let ann = Device { url: url.into(), code: code.into(), key: String::new() }.sit(0);
    ann.give("fly");
    child.kill().unwrap();
    out.read_to_string(&mut log).unwrap();
    log += &String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    log += &sandbox.text(&format!("tables/{}.table", ann.code));
    assert!(!log.contains(&ann.key) && !log.contains(sandbox.text("tables/host.key").trim()));
}

/// Starts a host on a copy of a folder in `tests/samples`, and reads what is expected of it.
fn host_sample(sandbox: &Sandbox, name: &str) -> (Host, Value) {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name);
    std::fs::create_dir(sandbox.path("tables")).unwrap();
    for file in samples.read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), sandbox.path("tables").join(file.file_name())).unwrap();
    }
    let expected: Value = serde_json::from_str(&sandbox.text("tables/expected.json")).unwrap();
    (sandbox.host(expected["flags"].as_str().unwrap_or_default()), expected)
}

#[test]
fn the_stored_tables_of_every_release_open_and_go_on() {
    let sandbox = Sandbox::new();
    let (mut host, expected) = host_sample(&sandbox, "table-1");
    let opened = host.process.until("opened");
    assert_eq!(
        (&opened["table"], host.key.as_str()),
        (&expected["code"], expected["key"].as_str().unwrap())
    );
    let watcher = Device {
        url: host.url.clone(),
        code: opened["table"].as_str().unwrap().into(),
        key: String::new(),
    };
    let people = Vec::from_iter(
        expected["keys"]
            .as_array()
            .unwrap()
            .iter()
            .map(|key| watcher.with_key(key.as_str().unwrap())),
    );
    let answer = watcher.look();
    assert_eq!(
        (&answer["version"], &last(&answer)["detectives"][0]["square"]),
        (&expected["version"], &expected["square"])
    );
    let wins = Vec::from_iter(
        answer["table"]["seats"].as_array().unwrap().iter().map(|it| it["wins"].clone()),
    );
    assert_eq!(
        (json!(wins), &answer["table"]["offer"]["player"]),
        (expected["wins"].clone(), &expected["asks"])
    );
    ok(watcher.call("GET", "/save?game=1"));
    while play_one(&people) {}
    assert_eq!(last(&watcher.look())["event"], "over");
}

#[test]
fn a_tables_file_opens_and_goes_on_however_an_editor_saved_it() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "José,easy", "town": "7-small", "assist": true }));
    let people = [table.sit(0)];
    while play_one(&people) {}
    ok(people[0].give("new"));
    let before = people[0].wait(|table| table["to_act"] == 0)["version"].take();
    let first_game = ok(table.call("GET", "/save?game=1"));
    let key = host.key.clone();
    drop(host);
    sandbox.write("tables/host.key", format!("\u{feff}{key}\r\n\r\n"));

    let text = sandbox.text(&format!("tables/{}.table", table.code));
    let variants: [Vec<u8>; 8] = [
        format!("\u{feff}{text}").into(),
        format!("\n{text}\n\n").into(),
        text.replace('\n', " \n\n").into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        utf16(&text, u16::to_le_bytes),
        // A write that a power cut ended in the middle of a letter.
        [text.as_bytes(), b"[{\"offer\":\"Jos\xc3"].concat(),
    ];
    for (number, bytes) in variants.iter().enumerate() {
        sandbox.write(&format!("tables/{number:012}.table"), bytes);
    }
    for has_moved in [false, true] {
        let host = sandbox.host("");
        assert_eq!(host.key, key);
        for number in 0..variants.len() {
            let jose = Device { code: format!("{number:012}"), ..people[0].at(&host.url) };
            assert_eq!(jose.version() > before.as_u64().unwrap(), has_moved, "variant {number}");
            assert!(has_moved || jose.version() == before, "variant {number}");
            assert_eq!(ok(jose.call("GET", "/save?game=1")), first_game, "variant {number}");
            if !has_moved {
                ok(jose.give("end"));
                assert_eq!(ok(jose.call("GET", "/save?game=1")), first_game, "variant {number}");
            }
        }
    }
}

#[test]
fn a_full_table_finishes_its_game_and_starts_no_other() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table =
        host.open(json!({ "players": "Ann,Bob", "town": "7-small", "assist": true, "seed": 1 }));
    let ann = table.sit(0);
    table.sit(1);
    drop(host);
    let padding = json!([{ "done": "x".repeat(8 << 20) }]).to_string();
    sandbox.rewrite_table(&table.code, |lines| lines.push(padding));

    let host = sandbox.host("");
    let people = [ann.at(&host.url), table.at(&host.url).take_over(1, &host)];
    assert!(play_one(&people));
    let space = events(&ok(people[0].give("board")), "board")[0]["locations"][0]["space"].clone();
    refused(people[0].give(&format!("mark {space}")), 413, "8 MiB");
    refused(people[0].give("undo"), 413, "8 MiB");
    while play_one(&people) {}
    assert_eq!(last(&people[0].look())["event"], "over");
    refused(people[0].give("new"), 413, "8 MiB");
    ok(people[0].call("GET", "/save"));
}

#[cfg(unix)]
#[test]
fn a_limit_on_the_size_of_files_is_an_error_for_a_save_too() {
    let sandbox = Sandbox::new();
    let mut shell = sandbox.command("sh", "-c");
    shell.arg(format!("ulimit -f 1; exec '{}' --save game", crate::sandbox::PROGRAM));
    crate::sandbox::Run::of(shell, b"clue\n").fails(1, "too large");
}

#[test]
fn a_stored_table_keeps_its_guarded_seats_and_their_changes_of_hands() {
    let sandbox = Sandbox::new();
    let (host, expected) = host_sample(&sandbox, "table-1-seats");
    let text = |name: &str| expected[name].as_str().unwrap().to_owned();
    let ann = Device { url: host.url.clone(), code: text("code"), key: text("key") };

    let table = ann.look()["table"].take();
    assert_eq!(table["you"], 0);
    for n in 0..2 {
        assert_eq!(table["seat_changes"][n]["seat"], expected["seat_changes"][n]["seat"]);
        assert_eq!(table["seat_changes"][n]["how"], expected["seat_changes"][n]["how"]);
    }
    assert_eq!(ann.with_key(&text("old_key")).call("GET", "?after=0").0, 401);
    assert_eq!(table["seats"][1]["is_free"], true);
    assert_eq!(ann.with_key("").call("POST", "/seats/1").0, 403);
}

#[test]
fn a_stored_table_keeps_its_stand_in_its_request_to_undo_and_its_next_table() {
    let sandbox = Sandbox::new();
    let (host, expected) = host_sample(&sandbox, "table-1-evening");
    let text = |name: &str| expected[name].as_str().unwrap().to_owned();
    let ann = Device { url: host.url.clone(), code: text("code"), key: text("key") };

    let answer = ok(ann.call("GET", &format!("?after=0&looked={}", expected["looked"])));
    assert!(answer["meanwhile"].to_string().contains("A bot played 1 turn"), "{answer}");
    let table = &answer["table"];
    assert_eq!(table["offer"]["move_in_words"], "Bob played ask and ended the turn");
    assert!(table["offer"]["warning"].to_string().contains("a tip"), "{table}");
    assert_eq!(table["next_table"], expected["next_table"]);
}
