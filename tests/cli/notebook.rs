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
    assert!(run(args, "").ok().contains("Work out the space"));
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

fn clues(notes: &Value) -> Vec<(u64, u64)> {
    let clue = |it: &Value| (it["n"].as_u64().unwrap(), it["behind"].as_u64().unwrap());
    notes["clues"].as_array().unwrap().iter().map(clue).collect()
}

fn last_marks(run: Run) -> Value {
    run.objects().into_iter().rfind(|object| object["event"] == "marks").expect(&run.err)
}

#[test]
fn a_mark_goes_to_the_clue_that_is_named_and_says_so() {
    for (args, start) in [("play --seed 7", ""), ("--seed 7", "clue 2\n"), ("puzzle --seed 7", "")]
    {
        let notes =
            last_marks(run(&format!("{args} --json"), format!("{start}mark 376 337 AT clue 1")));
        assert_eq!(clues(&notes)[0].0, 1);
        assert!(notes["onward"].as_array().unwrap().contains(&json!(386)), "{notes}");
        assert!(run(args, format!("{start}mark 376 at 1")).ok().contains("376 at clue 1 ("));
        run(args, format!("{start}mark 376 at 99")).fails(1, "there is no clue 99");
        run(args, format!("{start}mark 376 at")).fails(1, "at takes one number");
        run(args, format!("{start}mark at 1")).fails(1, "at follows the spaces");
    }
    assert!(run("--seed 7", "clue 3\nmark 797").ok().contains("797 at clue 3 (7St)"));
}

#[test]
fn a_mark_at_a_stay_belongs_to_the_move_before_it() {
    let objects = run("--seed 7 --stay 50 --json", "clue 12").objects();
    let stay = objects.iter().position(|clue| clue["sound"] == "stay").unwrap() as u64 + 1;
    let notes = run("--seed 7 --stay 50 --json", format!("clue 12\nmark 376 at {stay}")).last();
    assert_eq!(clues(&notes)[0].0, stay - 1);
}

#[test]
fn steps_go_on_from_the_named_clue_and_later_marks_stay() {
    let (sandbox, args) = (Sandbox::new(), "--seed 7 --stay 0 --save game --json");
    let notes = sandbox.run(args, "clue 5\nmark 148\nmark 376 at 1\nstep 386").last();
    assert_eq!((clues(&notes), &notes["spaces"]), (vec![(2, 3), (5, 0)], &json!([148, 386])));
    let notes = sandbox.run(args, "step back").last();
    assert_eq!((clues(&notes), &notes["spaces"]), (vec![(1, 4), (5, 0)], &json!([148, 376])));
    assert_eq!(clues(&sandbox.run(args, "mark 123").last())[0], (5, 0));
}

#[test]
fn in_a_puzzle_every_step_can_be_taken_back() {
    let steps = run("puzzle --seed 7 --json", "solve").last()["steps"].clone();
    let list = |step: &Value| step["spaces"].to_string().replace(['[', ']'], "");
    let lists = Vec::from_iter(steps.as_array().unwrap().iter().map(list));
    let script = format!("mark {}\n{}", lists.join("\nstep "), "step back\n".repeat(6));
    let all = marks(run("puzzle --seed 7 --json", script));
    let (there, back) = all.as_array().unwrap().split_at(6);
    assert_eq!(Vec::from_iter(there), Vec::from_iter(back[1..].iter().rev()));
}

#[test]
fn after_an_undo_the_marks_of_a_later_clue_wait_for_it() {
    let (sandbox, args) = (Sandbox::new(), "--seed 7 --stay 0 --save game --json");
    let script =
        "clue\nmark 376\nclue\nstep 386\nundo\nmark\nclue\nmark\nundo\nmark 337\nclue\nmark";
    assert_eq!(
        marks(sandbox.run(args, script)),
        json!([[376], [386], [376], [386], [337, 376], [337, 376]])
    );
    assert_eq!(clues(&sandbox.run(args, "mark").last()), [(1, 1)]);
}

#[test]
fn an_escape_says_how_to_follow_it_however_many_moves_come_after_it() {
    let sandbox = Sandbox::new();
    sandbox.write("game", include_str!("../samples/format-1-seats/late-escape.save"));
    let text = sandbox.run("play --save game", "arrest 123").ok();
    let advice =
        text.split_once("To follow the escape, type ").expect(&text).1.split_once(',').unwrap().0;
    assert!(text.contains(&format!("{advice} follows the escape")), "{text}");
    let notes = last_marks(sandbox.run("play --save game --json", advice));
    assert!(notes["marks"][0]["behind"].as_u64() > Some(9) && notes["escape"].is_null(), "{notes}");
    assert!(notes["onward"].as_array().unwrap().contains(&json!(113)));
}

#[test]
fn a_save_with_marks_at_named_clues_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("game", include_str!("../samples/format-1-seats/named-clues.save"));
    let notes = sandbox.run("--save game --json", "mark").last();
    assert_eq!((clues(&notes), &notes["spaces"]), (vec![(1, 1), (2, 0)], &json!([365, 376, 386])));
}

#[test]
fn a_step_can_be_taken_back_after_its_marks_were_rubbed_out() {
    for rub in ["unmark 386", "unmark 386 at 2", "unmark"] {
        let script = format!("clue 2\nmark 355 376 at 1\nstep 386\n{rub}\nstep back\n");
        let last = run("--seed 7 --json", script).last();
        assert_eq!(
            (last["spaces"].to_string(), &last["clues"][0]["n"]),
            ("[355,376]".into(), &1.into()),
            "{rub}"
        );
    }
}
