//! `join` in a script.

use std::io::Write;
use std::net::TcpListener;

use serde_json::json;

use super::{ok, play_one};
use crate::sandbox::{Sandbox, run};

#[test]
fn a_script_watches_or_takes_a_seat_and_comes_back_to_it() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let link = host.open(json!({ "players": "Ann,Bob", "seed": 1 })).link();
    assert!(sandbox.run(&format!("join {link} --json"), "").last()["hand"].is_null());
    sandbox.run(&format!("join {link}"), "end\n").fails(1, "you are watching");
    let hand =
        |link: &str| sandbox.run(&format!("join {link} --as ann --json"), "").last()["hand"].take();
    let first = hand(&link);
    assert!(first.is_array());
    for same in [
        link.clone(),
        format!("<{link}>."),
        link.to_lowercase(),
        link.replace("http://", ""),
        link.replace("#table=", ""),
    ] {
        assert_eq!(hand(&same), first, "{same}");
    }
    run(&format!("join {link} --as Ann"), "").fails(1, "seat is taken");
    run(&format!("join {link} --as Zed"), "").fails(1, "name Ann or Bob");
    run(&format!("join {}", host.url), "").fails(2, "#table=");
    run(&format!("join {}#table=000000000000", host.url), "").fails(1, "no such table");

    let private =
        sandbox.run(&format!("join {link} --as Ann --json"), "link\n").last()["link"].take();
    assert_eq!(
        run(&format!("join {} --json", private.as_str().unwrap()), "").last()["hand"],
        first
    );
    run(&format!("join {link}"), "free Ann\n").fails(1, "host's own link");
    run(&format!("join {link}&host={}", host.key), "free Ann\n").ok();
    sandbox.run(&format!("join {link} --as Ann"), "").fails(1, "has been played");
    assert_eq!(hand(&format!("{link}&host={}", host.key)), first);
    run(&format!("join {link}&host={}", host.key), "close\n").ok();
    sandbox.run(&format!("join {link} --as Ann"), "").fails(1, "no such table");
}

#[test]
fn a_program_hears_each_move_once_and_outlasts_a_killed_host() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let mut program = sandbox.converse(&format!("join {}&key={}", bob.link(), bob.key));
    assert_eq!(program.until("turn")["legal"], json!([]));
    let address = host.address().to_owned();
    drop(host);
    let mut host = sandbox.converse(&format!("host --tables tables --listen {address}"));
    host.until("host");
    ok(ann.give("end"));
    assert_eq!(program.until("turn")["player"], "Bob");
    ok(ann.give("undo"));
    assert_eq!(
        [program.reply(), program.reply()].map(|it| it["event"].clone()),
        ["table", "offer"]
    );
    program.say("agree").until("undo");
    assert_eq!(program.until("turn")["player"], "Ann");
}

#[test]
fn everybody_can_keep_and_watch_a_game_that_is_over() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann,medium", "town": "7-small", "assist": true }));
    let (ann, join) = ([table.sit(0)], format!("join {}", table.link()));
    sandbox.run(&join, "save early.save\n").fails(1, "when the game is over");
    while play_one(&ann) {}
    ok(ann[0].give("new"));
    assert!(sandbox.run(&join, "playback\nsave game.save\n").ok().contains("Saved in game.save"));
    sandbox.run(&join, "save game.save\n").fails(1, "cannot save to game.save");
    assert!(sandbox.run("review game.save", "").ok().contains("Case 1"));
}

#[test]
fn a_hosts_text_never_steers_the_terminal() {
    let bad = "a\x1b]0;x\x07\u{9b}2J\rb";
    let sitter = json!({ "player": bad, "is_bot": false, "is_thief": false, "is_free": false, "is_guarded": false, "is_away": false, "has_stand_in": false, "wins": 0 });
    let offer =
        json!({ "seat": 9, "player": bad, "what": bad, "waiting": [7], "refused_by": null });
    let table = json!({ "mode": bad, "game": 0, "is_over": false, "assist": false, "is_seed_chosen": false, "has_speaker": false, "seats": [sitter], "you": 5, "to_act": 0, "offer": offer, "rules": bad, "requests": [{ "number": 1, "seat": 9, "text": bad, "can_answer": true }], "seat_changes": [{ "n": 1, "seat": 9, "how": "moved", "text": bad }] });
    let pieces = [
        json!({ "Lines": bad }),
        json!({ "Part": bad }),
        json!({ "Picture": [[[bad, { "Heat": 200 }]]] }),
    ];
    let beats = pieces.map(|piece| json!({ "piece": piece, "cues": [[bad, 1]], "waits": true }));
    let text = json!({ "beats": beats, "lessons": [bad], "position": [[[bad, "Plain"]]], "steps": 1, "choices": [bad] });
    let answer = json!({ "version": 1, "events": [{ "event": bad }], "text": text, "table": table, "stamp": bad });
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let link = format!("http://{}/#table=000000000000", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let is_post =
                super::network::read_request(&client).is_some_and(|it| it.starts_with(b"POST"));
            let (status, body) = if is_post {
                (400, json!({ "event": "error", "message": bad }))
            } else {
                (200, answer.clone())
            };
            let _ = write!(client, "HTTP/1.1 {status} X\r\nconnection: close\r\n\r\n{body}");
        }
    });
    for flags in ["", "--json"] {
        let run = run(&format!("join {link} {flags}"), "who\nend\n");
        assert!(run.out.contains("2J") && run.err.contains("2J"), "{run:?}");
        assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'));
    }
}
