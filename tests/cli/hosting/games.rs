//! Whole games over HTTP, and what each device is told of them.

use serde_json::{Value, json};

use super::{Device, events, last, ok, play_one, refused};
use crate::sandbox::Sandbox;

fn seat_all(table: &Device) -> Vec<Device> {
    let seats = table.look()["table"]["seats"].take();
    let free = seats.as_array().unwrap().iter().enumerate().filter(|(_, it)| it["is_free"] == true);
    free.map(|(seat, _)| table.sit(seat)).collect()
}

#[test]
fn every_kind_of_game_is_played_to_its_end_and_opens_at_home() {
    let (sandbox, harbor) = (Sandbox::new(), include_str!("../../../boards/harbor.txt"));
    let host = sandbox.host("");
    for mut flags in [
        json!({ "players": "Ann,Bob,easy", "town": "7-small" }),
        json!({ "players": "Ann,medium", "coop": "hard", "wanted": "gang" }),
        json!({ "players": "Ann,Bob", "thief": "Cy", "board": harbor }),
        json!({ "players": "Ann", "thief": "easy", "town": "3-small" }),
    ] {
        (flags["assist"], flags["seed"]) = (true.into(), "8642097531000".into());
        let watcher = host.open(flags);
        let people = seat_all(&watcher);
        refused(watcher.call("GET", "/save"), 403, "when the game is over");
        assert_eq!(events(&ok(people[0].give("rules")), "rules")[0]["seed"], Value::Null);
        assert_eq!(watcher.look()["table"]["is_seed_chosen"], true);
        while play_one(&people) {}

        let told = watcher.look();
        assert_eq!(last(&told)["event"], "over");
        assert!(events(&told, "clue").iter().all(|it| it["space"].is_null()));
        assert_eq!(events(&ok(watcher.give("rules")), "rules")[0]["seed"], "8642097531000");
        assert_eq!(events(&ok(watcher.give("review")), "review").len(), 1);
        sandbox.write("game.save", ok(watcher.call("GET", "/save")).as_str().unwrap());
        assert_eq!(
            sandbox.run("playback game.save --json", "").last()["winners"],
            last(&told)["winners"]
        );
    }
}

#[test]
fn each_viewer_has_only_their_own_hand_and_moves() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let [own, rival, watcher] = [&ann, &bob, &ann.with_key("")].map(|it| last(&it.look()).clone());
    assert!(own["legal"].as_array().unwrap().len() > 1 && own["hand"].is_array());
    assert!(
        rival["legal"] == json!([]) && rival["hand"].is_array() && rival["hand"] != own["hand"]
    );
    assert!(watcher["legal"] == json!([]) && watcher["hand"].is_null());
    refused(bob.give("end"), 403, "the turn is with Ann");
    refused(bob.give("where"), 400, "shows the chances");
    refused(ann.with_key("").give("end"), 401, "key");
    refused(ann.with_key("guess").call("GET", ""), 401, "no seat");
    refused(ann.give("fly"), 400, "unknown command");

    let before = (ann.look(), ann.with_key("").look());
    assert_eq!(events(&ok(bob.give("mark 148")), "marks")[0]["spaces"], json!([148]));
    assert_eq!((ann.look(), ann.with_key("").look()), before, "a rival's mark shows");
}

#[test]
fn a_thief_sits_apart_while_the_table_uses_the_box() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let watcher = host.open(json!({ "mode": "scanner", "thief": "Cy", "escape": 0 }));
    let (scanner, thief) = (watcher.sit(0), watcher.sit(1));
    for _ in 0..3 {
        refused(thief.give("clue"), 403, "only the detectives");
        let waiting = ok(scanner.give("clue"));
        assert!(last(&waiting)["event"] == "thief_turn" && last(&waiting)["legal"] == json!([]));
        let choice = last(&thief.look())["legal"][0].as_str().unwrap().to_owned();
        refused(scanner.give(&choice), 403, "only the thief");
        ok(thief.give(&choice));
        ok(scanner.give(&choice.replace("move", "arrest")));
    }
    assert_eq!(last(&thief.look())["winners"], json!(["the detectives"]));
    assert_eq!(events(&ok(thief.give("trail")), "trail").len(), 1);
    let table = watcher.look()["table"].take();
    assert_eq!((&table["is_over"], &table["seats"][0]["wins"]), (&json!(true), &json!(1)));
}

#[test]
fn another_game_keeps_the_keys_passes_the_thiefs_seat_on_and_counts_the_wins() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let watcher = host.open(json!({ "players": "Ann,Bob", "thief": "Cy", "town": "7-small", "assist": true, "seed": 3 }));
    let people = seat_all(&watcher);
    refused(people[0].give("new"), 403, "under way");
    let (mut thieves, mut wins) = (Vec::new(), 0);
    for game in 1..=3 {
        while play_one(&people) {}
        let (end, version) = (watcher.look(), watcher.version());
        thieves.push(end["table"]["seats"][2]["player"].as_str().unwrap().to_owned());
        wins += last(&end)["seats"].as_array().unwrap().len() as u64;
        refused(people[0].give("undo"), 403, "over");
        ok(people[1].give("new"));
        let together = ok(people[0].post("new", version, &format!("again {game}")));
        assert_eq!(together["table"]["game"], game + 1, "two who ask at once get one game");
        let next = ok(watcher.call("GET", &format!("?after={version}")));
        assert!(next["events"][0]["event"] == "new" && next["table"]["is_seed_chosen"] == false);
        assert_eq!(
            next["table"]["seats"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["wins"].as_u64().unwrap())
                .sum::<u64>(),
            wins
        );
        ok(watcher.call("GET", &format!("/save?game={game}")));
        refused(watcher.call("GET", "/save"), 403, "over");
    }
    assert_eq!(thieves, ["Cy", "Ann", "Bob"]);
    let name = |device: &Device| {
        let table = device.look()["table"].take();
        table["seats"][table["you"].as_u64().unwrap() as usize]["player"].clone()
    };
    assert_eq!(Vec::from_iter(people.iter().map(name)), ["Ann", "Bob", "Cy"]);
}

#[test]
fn a_table_without_a_seed_has_one_that_cannot_be_guessed() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let seed = |_| {
        let table = host.open(json!({ "players": "medium,medium", "town": "7-small" }));
        table.wait(|table| table["is_over"] == true);
        events(&ok(table.give("rules")), "rules")[0]["seed"]
            .as_str()
            .unwrap()
            .parse::<u64>()
            .unwrap()
    };
    assert!((0..3).map(seed).max() > Some(1 << 50));
}

#[test]
fn a_device_that_lags_gets_its_games_ending_before_the_next_game() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let flags =
        json!({ "players": "Ann", "thief": "Cy", "town": "7-small", "assist": true, "seed": 3 });
    let watcher = host.open(flags);
    let people = seat_all(&watcher);
    let missed = ok(people[0].call("GET", "?after=1&now=1"))["version"].take();
    let mut endings = Vec::new();
    for _ in 0..2 {
        while play_one(&people) {}
        endings.push(ok(people[0].call("GET", &format!("?after={missed}"))));
        ok(people[1].give("new"));
    }
    drop(host);
    let host = sandbox.host("");
    let ann = people[0].at(&host.url);

    let first_game = endings[0]["events"].as_array().unwrap();
    let late = ok(ann.call("GET", &format!("?after={missed}")));
    let (earlier, later) = late["events"].as_array().unwrap().split_at(first_game.len());
    assert!(earlier == first_game && last(&endings[0])["event"] == "over");
    assert!(later[0]["event"] == "new" && late["table"]["game"] == 3);
    for form in ["page", "prompt"] {
        let ending = ok(ann.call("GET", &format!("?after={missed}&form={form}")));
        assert_eq!(ending["version"], endings[0]["version"]);
        assert_eq!(
            (&ending["table"]["is_over"], &ending["table"]["you"]),
            (&json!(true), &json!(0))
        );
        let next = ok(ann.call("GET", &format!("?after={}&form={form}", ending["version"])));
        assert_eq!(next["table"]["game"], 3);
    }
    let space = events(&ok(ann.give("board")), "board")[0]["locations"][0]["space"].clone();
    refused(
        ann.post(&format!("mark {space}"), missed.as_u64().unwrap(), "late"),
        409,
        "another has begun",
    );
}

#[test]
fn a_scanners_game_that_the_thief_wins_ends_with_over_and_shows_his_trail() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let watcher = host.open(json!({ "mode": "scanner", "thief": "hard", "seed": 1 }));
    let scanner = watcher.sit(0);
    ok(scanner.give("clue"));
    refused(scanner.give("trail"), 400, "");
    ok(scanner.give("clue 100"));
    watcher.wait(|table| table["is_over"] == true);
    let told = watcher.look();
    assert_eq!(
        (&last(&told)["event"], &last(&told)["winners"]),
        (&json!("over"), &json!(["hard"]))
    );
    let moves = events(&told, "clue").iter().filter(|clue| clue["sound"] != "stay").count();
    for device in [&scanner, &watcher] {
        let trail = events(&ok(device.give("trail")), "trail")[0]["spaces"].clone();
        assert_eq!(trail.as_array().unwrap().len(), moves);
    }
}

#[test]
fn a_new_table_refuses_names_that_look_the_same() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    refused(host.try_open(json!({ "players": "Mary Jo,Mary\u{a0}Jo" })), 400, "is repeated");
    refused(host.try_open(json!({ "players": "Ann", "thief": "\u{410}nn" })), 400, "is repeated");
    sandbox
        .run("host --listen 127.0.0.1:0 --tables other --players Ann,A\u{200b}nn", "")
        .fails(1, "is repeated");
}
