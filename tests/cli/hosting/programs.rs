//! `join --bot`: a program at a table where people undo, and start other games.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{Device, events, ok};
use crate::sandbox::{Conversation, PROGRAM, Sandbox};

/// It keeps what its latest start was told, and ends each turn at once.
const PLAYER: &str = r#"
: >seen
while read -r line; do
    printf '%s\n' "$line" >>seen
    case $line in '{"event":"turn"'*) echo end ;; esac
done
"#;

fn seat_program(sandbox: &Sandbox, table: &Device) -> Conversation {
    sandbox.write("player", PLAYER);
    let mut command = sandbox.command(PROGRAM, &format!("join {} --as Py --json", table.link()));
    Conversation::with(command.args(["--bot", "sh player"]).stdout(Stdio::piped()).spawn().unwrap())
}

#[test]
fn after_an_undo_a_program_starts_again_without_the_undone_moves() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,Py", "seed": 1 }));
    let ann = table.sit(0);
    let _program = seat_program(&sandbox, &table);
    let play_a_round = || {
        ann.wait(|table| table["to_act"] == 0 && table["seats"][1]["is_free"] == false);
        ok(ann.give("end"));
        ann.wait(|table| table["to_act"] == 0);
    };
    play_a_round();
    let version = ann.version();
    ok(ann.give("undo"));
    ok(ann.call("GET", &format!("?after={version}")));
    ann.wait(|table| table["offer"].is_null());
    play_a_round();

    let seen = sandbox.text("seen");
    let seen =
        Vec::from_iter(seen.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let clues = seen.iter().filter(|it| it["event"] == "clue");
    let numbers = Vec::from_iter(clues.map(|clue| clue["n"].as_u64().unwrap()));
    assert_eq!(numbers, Vec::from_iter(1..=numbers.len() as u64));
    assert!(seen[0]["event"] == "board" && seen.iter().all(|it| it["event"] != "undo"));
    assert!(numbers.len() > 3 && events(&ann.look(), "undo").len() == 1);
}
