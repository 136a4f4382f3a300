//! `near`, `mark` and `unmark`, and the suggestions that follow them.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, run};

fn marks(run: Run) -> Value {
    run.objects()
        .iter()
        .filter(|object| object["event"] == "marks")
        .map(|marks| marks["spaces"].clone())
        .collect()
}

#[test]
fn near_lists_neighbours_sides_and_rides_at_every_prompt() {
    for mode in ["", "track", "puzzle", "play"] {
        let objects = run(&format!("{mode} --json"), "near 113\nnear 599").objects();
        let near: Vec<_> = objects.iter().filter(|object| object["event"] == "near").collect();
        let spaces = json!([{"space": 123, "kind": "crime"}, {"space": 124, "kind": "door"}, {"space": 503, "kind": "street"}]);
        assert_eq!((&near[0]["spaces"], &near[0]["sides"]), (&spaces, &json!([[123, 124], [503]])));
        assert_eq!(near[1]["rides"], json!([500, 599, 699, 799, 899]));
    }
    run("", "near 999").fails(1, "999");
}

#[test]
fn each_person_has_their_own_marks_which_survive_undo_and_a_resume() {
    let (sandbox, args) = (Sandbox::new(), "play --seed 11 --players Ann,Bob --save game --json");
    let first = sandbox.run(args, "mark 144, 123 144\nend\nmark 1 4 8\nmark 113 999\nundo\nmark");
    assert_eq!(marks(first), json!([[123, 144], [148], [123, 144]]));
    let second =
        sandbox.run(args, "unmark 144\nend\nmark\nunmark\nmark 500\nnew\nmark\nundo\nmark");
    assert_eq!(marks(second), json!([[123], [148], [], [500], [], [500]]));
    assert_eq!(marks(sandbox.run("playback game --json", "")), json!([]));
}

#[test]
fn marks_are_cleared_with_a_new_thief_or_puzzle() {
    let puzzle = run("puzzle --seed 1 --json", "mark 123\nnew\nmark 144");
    assert_eq!(marks(puzzle), json!([[123], [144]]));
    assert!(run("puzzle --seed 1", "mark 123\nmap all").ok().contains("$23?"));

    let sandbox = Sandbox::new();
    let args = "play --seed 3 --players Ann,medium --save game --json";
    sandbox.run(args, "mark 123").ok();
    while sandbox.run(args, "end").last()["caught"] == 0 {
        assert_eq!(marks(sandbox.run(args, "mark")), json!([[123]]));
    }
    assert_eq!(marks(sandbox.run(args, "mark\nundo\nmark")), json!([[], [123]]));
}

#[test]
fn suggestions_say_what_they_are_and_put_a_persons_own_marks_first() {
    let args = "play --players Kim,hard --seed 549188743";
    assert!(run(args, "").ok().contains("Work out his space"));
    let first = |args: &str| {
        run(&format!("{args} --json"), "mark 267").last()["suggestions"][0]["space"].clone()
    };
    assert_eq!(first(args), 267);
    assert!(run(args, "mark 267").ok().contains("go a mark 267"));
    assert_eq!(first("play --players Kim,Lee --seed 549188743"), 267);
}

#[test]
fn marks_that_were_made_out_of_turn_are_there_when_the_game_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("game", include_str!("../samples/format-1-seats/waiting.save"));
    let objects = sandbox.run("play --save game --json", "mark\nend\nmark").objects();
    let marks = objects.iter().filter(|object| object["event"] == "marks");
    assert_eq!(Vec::from_iter(marks.map(|it| &it["spaces"])), [&json!([]), &json!([365, 386])]);
}
