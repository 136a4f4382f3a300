//! `join` in a script.

use std::collections::BTreeSet;
use std::io::Write;
use std::net::TcpListener;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use super::network::read_request;
use super::{ok, play_one};
use crate::common::seeded;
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

/// A stand-in for a host, which gives this answer to every request for news, and refuses every command.
fn fake_host(answer: Value, refusal: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let link = format!("http://{}/#table=000000000000", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut client in listener.incoming().flatten() {
            let request = read_request(&client).unwrap_or_default();
            if request.starts_with(b"POST") {
                let body = json!({ "event": "error", "message": refusal });
                let _ = write!(client, "HTTP/1.1 400 X\r\nconnection: close\r\n\r\n{body}");
            } else {
                let _ = write!(client, "HTTP/1.1 200 X\r\nconnection: close\r\n\r\n{answer}");
            }
        }
    });
    link
}

/// What a real host tells a terminal that joins a game in which some moves have been made.
fn real_answer() -> Value {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table =
        host.open(json!({ "players": "Ann,Bob", "town": "7-small", "assist": true, "seed": 1 }));
    let people = [table.sit(0), table.sit(1)];
    for _ in 0..8 {
        play_one(&people);
    }
    ok(people[0].give("undo"));
    people[1].take_over(1, &host);
    ok(people[0].call("GET", "?after=0&form=script"))
}

#[test]
fn a_hosts_text_never_steers_the_terminal() {
    const BAD: &str = "a\x1b]0;x\x07\u{9b}2J\rb";
    let mut answer = real_answer();
    let setup = answer["terminal"]["setup"].take();
    let escaped = json!(BAD).to_string();
    let mut answer: Value =
        answer.to_string().replace("Bob", escaped.trim_matches('"')).parse().unwrap();
    answer["terminal"]["setup"] = setup;
    let link = fake_host(answer, BAD);
    for flags in ["", "--json"] {
        let run = run(&format!("join {link} {flags}"), "who\nstatus\nend\n");
        assert!(run.out.contains("2J") && run.err.contains("2J"), "{run:?}");
        assert!(!(run.out + &run.err).contains(|c: char| c.is_control() && c != '\n'));
    }
}

#[test]
fn a_host_of_another_release_is_named() {
    let mut answer = real_answer();
    answer["terminal"]["release"] = "99.0.0".into();
    run(&format!("join {}", fake_host(answer, "")), "").fails(1, "runs stop-thief 99.0.0");
}

#[test]
fn a_host_that_sends_wrong_numbers_cannot_crash_join() {
    fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, found)),
            Value::Object(fields) => fields.values_mut().for_each(|field| numbers(field, found)),
            Value::Number(_) => found.push(value),
            _ => {}
        }
    }
    let real = real_answer();
    let mut statuses = BTreeSet::new();
    let mut runner = TestRunner::new(seeded(40));
    let edits = prop::collection::vec(
        (any::<Index>(), select(&[0_u32, 1, 2, 3, 9, 148, u32::MAX][..])),
        1..6,
    );
    for _ in 0..runner.config().cases {
        let mut answer = real.clone();
        let mut found = Vec::new();
        numbers(&mut answer, &mut found);
        for (index, number) in edits.new_tree(&mut runner).unwrap().current() {
            **index.get_mut(&mut found) = number.into();
        }
        // `run` fails if the program crashes.
        statuses
            .insert(run(&format!("join {}", fake_host(answer, "")), "who\nstatus\nmap\n").status);
    }
    assert_eq!(statuses, BTreeSet::from([0, 1]));
}
