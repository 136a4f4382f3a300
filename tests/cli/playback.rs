//! Playback shows what the table saw, as it saw it.

use serde_json::json;

use crate::common::{sealed, unsealed};
use crate::sandbox::Sandbox;

#[test]
fn playback_shows_no_hand_and_no_tip_without_reveal() {
    let sandbox = Sandbox::new();
    let live = sandbox.run("play --seed 1 --save game --json", "card 2").last();
    assert_eq!(live["suggestions"][0]["space"], 447);
    assert_eq!(sandbox.run("playback game --json --reveal", "").last(), live);

    let watched = sandbox.run("playback game --json", "").last();
    let before = sandbox.run("play --seed 1 --json", "").last();
    assert_eq!((&watched["hand"], &watched["suggestions"]), (&json!(null), &before["suggestions"]));
    assert_ne!(watched["suggestions"], live["suggestions"]);

    sandbox.run("play --seed 1 --players Ann,Bob --save fresh", "").ok();
    sandbox.run("parlor cartagena --seed 1 --save pirates", "").ok();
    for (file, command) in [("fresh", "card "), ("pirates", "forward ")] {
        let shows = |flag| {
            sandbox.run(&format!("playback {file} --json {flag}"), "").ok().contains(command)
        };
        assert_eq!([shows(""), shows("--reveal")], [false, true]);
    }
}

#[test]
fn playback_tells_events_in_the_order_and_the_words_of_live_play() {
    let games = [
        ("play --seed 11 --players Ann,Bob", "walk 509,undo,card 1 709,end,new,undo,end"),
        ("play --seed 21 --players Ann,medium,easy", "card 3,end,undo,go a,end"),
    ];
    for (args, script) in games {
        let sandbox = Sandbox::new();
        // Only the lines that tell an event end in a full stop.
        let told = |text: String| {
            text.lines().filter(|line| line.ends_with('.')).collect::<Vec<_>>().join("\n")
        };
        let live =
            told(sandbox.run(&format!("{args} --save game"), script.replace(',', "\n")).ok());
        assert_eq!(told(sandbox.run("playback game", "").ok()), live);
        assert!(
            !args.contains("Bob")
                || live.contains("Bob walked to 509.\nBob's last move was taken back.")
        );
    }
}

#[test]
fn an_impossible_move_is_refused_even_if_it_was_undone() {
    let games = [
        ("play --players Ann,Bob --seed 11", "2 walk 30.30"),
        ("parlor connect4 --players Ann,Bob", "1 drop 9"),
        ("--seed 7", "arrest 148 = wrong"),
        ("track", "1Cr\n8GL"),
    ];
    for (args, impossible) in games {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("{args} --save game"), "").ok();
        let (head, body) = unsealed(&sandbox.text("game"));
        assert_eq!(sealed(&head, &body), sandbox.text("game"));
        sandbox.write("game", sealed(&head, &format!("{body}{impossible}\nundo\n")));
        let resumed = sandbox.run(&format!("{args} --save game"), "");
        resumed.fails(1, "damaged at line");
        assert_eq!(sandbox.run("playback game", ""), resumed);
    }
}
