//! What helps a table to play: dice, help, teams, the trail and the summary.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, run};

fn named(objects: &[Value], event: &str) -> Vec<Value> {
    objects.iter().filter(|object| object["event"] == event).cloned().collect()
}

#[test]
fn rolls_are_fair_leave_the_thief_alone_and_are_the_same_after_undo_and_a_resume() {
    let plain = run("--seed 7 --reveal --json", "clue 20").objects();
    let mixed = run("--seed 7 --reveal --json", "roll\nclue\n".repeat(20)).objects();
    assert_eq!(named(&mixed, "clue"), plain);

    let (sandbox, rolls) = (Sandbox::new(), named(&mixed, "roll"));
    let first =
        sandbox.run("--seed 7 --save game --json", "roll\nclue\nroll\nundo\nroll").objects();
    assert_eq!(named(&first, "roll"), [0, 1, 1].map(|at| rolls[at].clone()));
    let second =
        sandbox.run("--save game --json", "roll\nundo\nundo\nundo\nundo\nroll\nclue").objects();
    assert_eq!(named(&second, "roll"), [2, 0].map(|at| rolls[at].clone()));
    assert_eq!(second.last().unwrap()["n"], 1);

    let many = run("--seed 1 --json", "roll\n".repeat(3000)).objects();
    for face in 1..=6 {
        let count = many
            .iter()
            .flat_map(|roll| roll["dice"].as_array().unwrap())
            .filter(|die| **die == face)
            .count();
        assert!((900..1100).contains(&count), "{count} times {face}");
    }
}

#[test]
fn verdicts_name_their_money_and_a_replay_is_marked() {
    let text = run("--seed 7 --escape 0", "clue 6\n0\narrest 148\narrest 376").ok();
    for part in
        ["(replay of clue 6)", "lose a turn and pay $100", "Add $100 to the poster's reward"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
}

#[test]
fn help_and_every_topic_fit_one_screen() {
    for mode in ["", "play", "play --coop easy", "track", "puzzle"] {
        let topics: &[_] = match mode {
            "track" | "puzzle" => &["", "thief", "subway"],
            _ => &["", "thief", "turn", "cards", "subway", "arrests", "winning"],
        };
        let script: String = topics.iter().map(|topic| format!("help {topic}\n")).collect();
        let replies = named(&run(&format!("{mode} --json"), script).objects(), "help");
        assert_eq!(replies.len(), topics.len(), "{mode}");
        for text in replies.iter().map(|reply| reply["text"].as_str().unwrap()) {
            let rows: usize = text.lines().map(|line| line.len().div_ceil(80).max(1)).sum();
            assert!((3..=23).contains(&rows), "{mode}: {rows} rows\n{text}");
        }
    }
}

#[test]
fn a_walk_has_a_path_of_touching_squares() {
    let objects = run("play --seed 3 --players easy,medium --json", "").objects();
    let walks = named(&objects, "go");
    assert!(walks.len() > 10);
    for walk in walks {
        let path = walk["path"].as_array().unwrap();
        assert_eq!((&json!(path.len()), path.last().unwrap()), (&walk["steps"], &walk["square"]));
    }
    let walk =
        &named(&run("play --seed 11 --players Ann,Bob --json", "walk 507").objects(), "go")[0];
    assert_eq!(walk["path"], json!(["2.18", "3.18", "4.18"]));
}

#[test]
fn the_trail_is_that_of_the_last_thief_and_the_summary_adds_up() {
    run("play --seed 3 --players Ann,Bob", "trail").fails(1, "no trail yet");
    let args = "play --seed 3 --players easy,medium --reveal";
    let objects = run(&format!("{args} --json"), "trail").objects();
    let start = objects.iter().rposition(|object| object["event"] == "poster").unwrap();
    let clues = objects[start..]
        .iter()
        .flat_map(|object| object["clues"].as_array().cloned().unwrap_or(vec![object.clone()]));
    let route: Vec<_> = clues
        .filter(|clue| clue["event"] == "clue" && clue["sound"] != "stay")
        .map(|clue| clue["space"].clone())
        .collect();
    assert_eq!(named(&objects, "trail")[0]["spaces"], json!(route));

    let text = Sandbox::new().run(&format!("{args} --save it's"), "").ok().replace(',', "");
    for (seat, name) in ["Easy bot", "Medium bot"].iter().enumerate() {
        let sum = |event, field: &str| -> u64 {
            let own = named(&objects, event).into_iter().filter(|object| object["seat"] == seat);
            own.map(|object| object[field].as_u64().unwrap()).sum()
        };
        let term = |amount, text: String| if amount == 0 { String::new() } else { text };
        let (rewards, fines) = (sum("arrest", "reward"), sum("fine", "paid"));
        let line = format!("{name}: $300")
            + &term(rewards, format!(" + ${rewards} in rewards"))
            + &term(fines, format!(" - ${fines} in fines"));
        assert!(text.contains(&line), "{line}");
    }
    let last = named(&objects, "poster").len();
    for part in [
        &format!(" caught thief {last} for $"),
        "Type trail to see the route",
        "stop-thief playback ",
    ] {
        assert!(text.contains(part), "{part}");
    }
    assert!(cfg!(windows) || text.ends_with("playback \"it's\"\n"), "{text}");
    assert!(!text.contains("Hint:"));
}

#[test]
fn a_team_shares_its_hands_and_tips() {
    let sandbox = Sandbox::new();
    let args = "play --seed 1 --players Ann,Bob --coop easy --assist --save game --json";
    let opening = sandbox.run(args, "hand").objects();
    let (hand, turn) = (&named(&opening, "hand")[0], opening.last().unwrap());
    assert_eq!(hand["partners"][0]["cards"].as_array().unwrap().len(), 3);
    let slot = 1 + turn["hand"]
        .as_array()
        .unwrap()
        .iter()
        .position(|card| card.as_str().unwrap().starts_with("tip"))
        .unwrap();

    let objects = sandbox.run(args, format!("card {slot}\nwhere\nend\nwhere")).objects();
    let (tip, wheres) = (&named(&objects, "tip")[0]["space"], named(&objects, "where"));
    assert_eq!(wheres[0]["spaces"], json!([{"space": tip, "p": 1.0}]));
    let near = run("--json", format!("near {tip}")).last()["spaces"].clone();
    for chance in wheres[1]["spaces"].as_array().unwrap() {
        let space = &chance["space"];
        assert!(
            space == tip || near.as_array().unwrap().iter().any(|next| next["space"] == *space)
        );
    }
    assert_eq!(&named(&sandbox.run("playback game --json", "").objects(), "tip")[0]["space"], tip);
}

#[test]
fn a_save_with_rolls_or_marks_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("rolls", include_str!("../samples/format-1-notes/rolls.save"));
    sandbox.write("marks", include_str!("../samples/format-1-notes/marks.save"));
    assert_eq!(sandbox.run("playback rolls --json", "").events(), "clue roll roll undo clue");
    assert_eq!(
        named(&sandbox.run("play --save marks --json", "mark").objects(), "marks")[0]["spaces"],
        json!([123, 144])
    );
}
