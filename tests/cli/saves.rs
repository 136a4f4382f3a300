//! Saved games: resuming, damage, locks and old formats.

use std::io::{BufRead, BufReader, Write};

use crate::common::{HARBOR, sealed, unsealed, utf16};
use crate::sandbox::{Sandbox, run};

/// A sandbox whose file `game` holds two clues of seed 7.
fn saved() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("--seed 7 --save game", "clue\nclue").ok();
    sandbox
}

#[test]
fn five_clues_and_five_more_equal_ten() {
    let sandbox = Sandbox::new();
    sandbox.write("game", "");
    let halves = sandbox.run("--seed 7 --save game", "clue 5\nquit").ok()
        + &sandbox.run("--save game", "clue 5").ok();
    assert_eq!(halves, run("--seed 7", "clue 10").ok());
}

#[test]
fn every_split_of_a_game_equals_the_whole() {
    let script = "clue 2,arrest 148,undo,arrest 386,clue,undo,undo,tip,arrest 386,clue 3,new,clue,undo,undo,new,trail,clue 2,history,where";
    let commands: Vec<_> = script.split(',').collect();
    let flags = "--seed 7 --escape 100 --json --reveal";
    let whole = run(flags, commands.join("\n")).ok();
    assert!(whole.contains("escaped"));
    for split in 0..=commands.len() {
        let sandbox = Sandbox::new();
        let first = sandbox.run(&format!("{flags} --save game"), commands[..split].join("\n")).ok();
        let rest = sandbox.run("--json --reveal --save game", commands[split..].join("\n")).ok();
        assert_eq!(first + &rest, whole, "split at {split}");
    }
}

#[test]
fn a_save_outlives_its_board_file() {
    let sandbox = Sandbox::new();
    sandbox.write("board", HARBOR);
    let whole = sandbox.run("--seed 1 --board board", "clue 9\nmap").ok();
    let first = sandbox.run("--seed 1 --board board --save game", "clue 4").ok();
    std::fs::remove_file(sandbox.path("board")).unwrap();
    assert_eq!(first + &sandbox.run("--save game", "clue 5\nmap").ok(), whole);
}

#[test]
fn the_save_command_keeps_the_past_and_never_takes_another_file() {
    let sandbox = saved();
    sandbox.write("notes", "milk");
    let before = sandbox.bytes("game");
    let result =
        sandbox.run("--seed 1", "clue\nsave game\nsave notes\nsave My Game#2 # mine\nclue");
    assert_eq!(
        (result.err.lines().count(), sandbox.bytes("game"), sandbox.text("notes")),
        (2, before, "milk".into())
    );
    assert_eq!(sandbox.text("My Game#2").matches("\nclue = ").count(), 2);
}

#[test]
fn whatever_was_shown_survives_a_kill() {
    for wanted in [1, 700, 5000] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn("--seed 7 --save game");
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || while stdin.write_all(b"clue\n").is_ok() {});
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut shown = lines.by_ref().take(wanted).count();
        child.kill().unwrap();
        child.wait().unwrap();
        shown += lines.count();
        let kept = sandbox.run("--save game --json", "replay").last()["clue"]["n"].as_u64();
        assert!(kept.is_some() && sandbox.run("playback game", "").out.lines().count() >= shown);
    }
}

#[test]
fn a_file_that_cannot_be_continued_is_refused_and_left_alone() {
    let sandbox = saved();
    let good = sandbox.text("game");
    let lines: Vec<_> = good.split_inclusive('\n').collect();
    let causes = [
        ("Dear diary\n".into(), "not a saved game"),
        ("\0\0\0\x01".into(), "binary"),
        (good.replace("save 1", "save 2"), "newer"),
        (good.replace("seed 7", "seed 8"), "damaged"),
        (good.replace("= 3Cr", "= 4Cr"), "damaged at line"),
        (good.replace(lines[lines.len() - 2], ""), "damaged at line"),
        (good[..good.len() / 2].into(), "cut short"),
    ];
    for (content, cause) in causes {
        sandbox.write("game", &content);
        sandbox.run("--save game", "clue").fails(1, cause);
        sandbox.run("playback game", "").fails(1, cause);
        assert_eq!(sandbox.text("game"), content);
    }
    sandbox.write("game", good);
    sandbox.run("play --save game", "").fails(1, "another kind of game");
}

#[test]
fn a_last_line_cut_anywhere_is_dropped_with_a_warning() {
    let sandbox = saved();
    let good = sandbox.text("game");
    for end in good.rfind("clue").unwrap() + 1..good.len() - 1 {
        sandbox.write("game", &good[..end]);
        sandbox.run("--save game", "clue").fails(0, "cut short");
        assert_eq!(sandbox.text("game"), good);
    }
}

#[test]
fn a_save_that_went_through_an_editor_opens_whole_and_goes_on() {
    let sandbox = saved();
    let good = sandbox.text("game");
    let crlf = good.replace('\n', "\r\n");
    let forms = [
        format!("\u{feff}{crlf}"),
        good.trim_end().into(),
        good.replace('\n', " \n") + "\n\n",
        good.replace('\n', "\r"),
    ];
    for form in forms.map(String::into_bytes).into_iter().chain([utf16(&crlf, u16::to_le_bytes)]) {
        sandbox.write("game", form);
        sandbox.run("--save game", "clue").ok();
        assert_eq!(sandbox.run("playback game", "").ok(), run("--seed 7", "clue 3").ok());
    }
}

#[test]
fn a_save_in_another_encoding_is_left_alone_until_a_move_makes_it_utf_8() {
    let (sandbox, args) = (Sandbox::new(), "play --seed 7 --players Zoë,Peña --save game");
    sandbox.run(args, "end").ok();
    let before = sandbox.text("game");
    sandbox.run(args, "end").ok();
    let after = sandbox.text("game");
    let (little, big) = (utf16(&before, u16::to_le_bytes), utf16(&before, u16::to_be_bytes));
    let windows: Vec<u8> = before.chars().map(|c| c as u8).collect();
    for form in [&little[2..], &big[2..], &little, &big, &windows] {
        sandbox.write("game", form);
        sandbox.run(args, "status").ok();
        assert_eq!(sandbox.bytes("game"), form);
        sandbox.run(args, "end").ok();
        assert_eq!(sandbox.text("game"), after);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn a_missing_setting_has_its_default_and_an_unknown_one_is_from_a_newer_program() {
    let sandbox = saved();
    let (head, body) = unsealed(&sandbox.text("game"));
    sandbox.write("game", sealed(&head.replace("grab all\n", ""), &body));
    assert_eq!(sandbox.run("--save game --json", "rules").last()["grab"], "all");
    sandbox.write("game", sealed(&head.replace("grab all", "fog thick"), &body));
    sandbox.run("--save game", "clue").fails(1, "'fog', from a newer");
}

#[test]
fn a_second_program_on_the_same_save_is_refused() {
    let sandbox = saved();
    let mut first = sandbox.converse("--save game");
    first.say("clue").reply();
    sandbox.run("--save game", "clue").fails(1, "another program");
    drop(first);
    assert_eq!(sandbox.run("--save game --json", "clue").last()["n"], 4);
}

#[test]
fn flags_may_repeat_a_save_but_not_contradict_it() {
    let sandbox = saved();
    sandbox.write("board", HARBOR);
    for flags in
        ["--seed 8", "--stay 11", "--escape 0", "--max-escapes 1", "--grab never", "--board board"]
    {
        sandbox.run(&format!("--save game {flags}"), "clue").fails(2, "contradict");
    }
    assert_eq!(sandbox.run("--save game --seed 7 --stay 10 --json", "clue").last()["n"], 3);
}

#[test]
fn a_script_stops_if_it_cannot_save() {
    let result = run("--save no/such/directory", "clue");
    result.fails(1, "cannot save");
    assert_eq!(result.out, "");
}

#[test]
fn a_save_cannot_pass_its_limit() {
    let sandbox = saved();
    let mut padded = sandbox.bytes("game");
    padded.resize((64 << 20) - 100, b' ');
    padded.push(b'\n');
    sandbox.write("game", &padded);
    let result = sandbox.run("--save game --json", "clue 100\nclue");
    result.fails(1, "64 MiB");
    assert_eq!(result.last()["n"], 3);
    padded.resize((64 << 20) + 1, b'\n');
    sandbox.write("game", &padded);
    sandbox.run("--save game", "").fails(1, "64 MiB");
}

#[test]
fn playback_keeps_tips_secret_unless_asked() {
    let sandbox = saved();
    sandbox.run("--save game", "tip").ok();
    assert!(!sandbox.run("playback game", "").ok().contains("386"));
    assert!(sandbox.run("playback game --reveal", "").ok().contains("is on 386"));
}

/// Each sample's name, the mode that continues it, and a command that is legal next.
pub const SAMPLES: [(&str, &str, &str); 8] = [
    ("scanner", "", "clue"),
    ("track", "track", "?"),
    ("play", "play", "end"),
    ("coop", "play", "end"),
    ("connect4", "parlor connect4", "1"),
    ("sos", "parlor sos", "s 4 4"),
    ("cartagena", "parlor cartagena", "undo"),
    ("tiles", "parlor tiles", "turn Z"),
];

pub fn sample(name: &str) -> String {
    let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/format-1");
    std::fs::read_to_string(format!("{directory}/{name}.save")).unwrap()
}

#[test]
fn saves_of_the_first_format_open_whole_and_go_on() {
    for (name, mode, command) in SAMPLES {
        let sandbox = Sandbox::new();
        sandbox.write("game", sample(name));
        let steps = sample(name).lines().skip_while(|line| !line.starts_with("begin")).count() - 1;
        assert!(sandbox.run("playback game --json", "").ok().lines().count() >= steps, "{name}");
        sandbox.run(&format!("{mode} --save game"), command).ok();
        let added = sandbox.text("game").strip_prefix(&sample(name)).map(str::len);
        assert!(added > Some(0), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn earlier_games_are_listed_and_one_is_continued() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("games", "").ok().contains("no saved games"));
    sandbox.terminal("--seed 7 --mute").enter("clue 2").leave();
    sandbox.terminal("--seed 8 --mute").enter("clue").leave();
    sandbox.terminal("play --plain --seed 7 --players Ann,easy --mute").enter("end").leave();
    sandbox.write("state/stop-thief/sos-1.save", "rubbish");
    let list = sandbox.run("games", "").ok();
    for part in
        ["2 clues, the latest 3Cr 3dr", "scanner-2", "Ann $300, Easy bot", "cannot be opened"]
    {
        assert!(list.contains(part), "{part}: {list}");
    }
    sandbox.terminal("games scanner-1 --mute").shows("Seed: 7").enter("clue").shows("7St").leave();
    let latest = sandbox.run("games --json", "").last();
    assert_eq!(latest["name"], "scanner-1");
    assert!(latest["summary"].as_str().unwrap().starts_with("3 clues"));
    sandbox.run("games scanner-9", "").fails(1, "no saved game 'scanner-9'");
}
