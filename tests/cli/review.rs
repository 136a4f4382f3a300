//! `why`, `review`, and marks that keep up with the clues.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, run};

const SEVEN: &str = "--seed 7 --stay 0 --escape 0";

fn scanner(script: &str) -> Vec<Value> {
    run(&format!("{SEVEN} --json"), script.replace(';', "\n")).objects()
}

#[test]
fn why_after_a_wrong_arrest_says_whether_it_could_have_been_right() {
    let text = run(SEVEN, "clue 2\narrest 365\nwhy 365\narrest 375\nwhy 375").ok();
    assert!(text.contains("Before the arrest there it was possible"), "{text}");
    assert!(text.contains("The clues had ruled it out before the arrest there"), "{text}");
}

#[test]
fn why_is_kept_back_only_while_it_would_spoil_something() {
    run("", "why 148").fails(1, "no thief");
    run("puzzle --seed 7", "why 148").fails(1, "solve the puzzle first");
    run("puzzle --seed 7", "solve\nwhy 148").ok();
    run("play --seed 7", "why 148").fails(1, "--assist");
    let over = run("play --seed 7 --players hard,hard --json", "why 148\nwhere\nreview").events();
    assert!(over.ends_with("over why over where over review over"), "{over}");
    // The capture itself is no evidence.
    assert_eq!(scanner("clue 2;arrest 386;why 367")[3]["route"], json!([376, 367]));
}

#[test]
fn a_review_tells_a_bad_guess_from_bad_luck() {
    let review = scanner("clue;arrest 337;clue;arrest 375;arrest 328;arrest 386;review").remove(6);
    let [first, impossible, ..] = &review["arrests"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(
        (&first["after"], &first["p"], &first["best"]["p"]),
        (&json!(1), &json!(0.25), &json!(0.25))
    );
    assert!(first["text"].as_str().unwrap().contains("bad luck"));
    assert!(
        impossible["p"] == 0.0
            && impossible["text"].as_str().unwrap().contains("The last clue was")
    );
    let clue = &review["clues"][0];
    assert_eq!([&clue["n"], &clue["space"], &clue["suspects"]], [1, 376, 4]);
}

#[test]
fn a_review_needs_a_closed_case_and_then_keeps_it_closed() {
    run(SEVEN, "clue\nreview").fails(1, "nothing to review");
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SEVEN} --save game"), "clue\narrest 376\nreview").ok();
    sandbox.run("--save game", "undo").fails(1, "trail");
    sandbox.run("--save game", "clue\nnew\nclue 3").ok();
    assert_eq!(sandbox.run("review game --json", "").events(), "review review");
}

#[test]
fn every_old_save_with_a_thief_can_be_reviewed() {
    for (text, cause) in [
        (include_str!("../samples/format-1/scanner.save"), ""),
        (include_str!("../samples/format-1/play.save"), ""),
        (include_str!("../samples/format-1/coop.save"), ""),
        (include_str!("../samples/format-1-notes/marks.save"), ""),
        (include_str!("../samples/format-1-notes/steps.save"), ""),
        (include_str!("../samples/format-1/track.save"), "thief to review"),
        (include_str!("../samples/format-1/sos.save"), "thief to review"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game", text);
        let run = sandbox.run("review game", "");
        if cause.is_empty() {
            assert!(!run.ok().is_empty())
        } else {
            run.fails(1, cause)
        }
        assert_eq!(sandbox.text("game"), text);
    }
}

#[test]
fn marks_step_through_an_escape_one_clue_at_a_time() {
    let sandbox = Sandbox::new();
    let args = "--seed 7 --escape 100 --save game --json";
    let notes = sandbox.run(args, "clue 2\nmark 386\narrest 386\nmark").last();
    assert_eq!(
        (&notes["marks"], &notes["next"]),
        (&json!([{"space": 386, "behind": 6}]), &json!("7St"))
    );
    assert_eq!(notes["onward"], json!([375, 376, 795, 797]));
    sandbox.run(args, "step 148").fails(1, "not one clue on");
    let last = sandbox
        .run(args, "step 795 797\nstep 384\nstep 374 375\nstep 376\nstep 367\nstep 357")
        .last();
    assert_eq!(
        (&last["marks"], &last["next"]),
        (&json!([{"space": 357, "behind": 0}]), &Value::Null)
    );
    sandbox.run(args, "step 347").fails(1, "at the last clue already");
    assert_eq!(sandbox.run(args, "clue\nmark 357").last()["marks"][0]["behind"], 0);
    assert_eq!(sandbox.run(args, "mark").last()["marks"][0]["behind"], 0);
}

#[test]
fn near_takes_several_spaces_or_the_marks() {
    assert_eq!(run("--json", "near 148 157\nnear 1 4 8").events(), "near near near");
    assert_eq!(
        run("puzzle --seed 7 --json", "mark 242 245\nnear").events(),
        "puzzle marks near near"
    );
    run("puzzle --seed 7", "near").fails(1, "near needs a space");
}

#[test]
fn only_fresh_marks_lead_a_suggestion() {
    let leads = |script| -> Vec<Value> {
        let turn = run("play --players Ann --coop easy --seed 7 --stay 0 --json", script).last();
        turn["suggestions"].as_array().unwrap().iter().map(|each| each["lead"].clone()).collect()
    };
    assert_eq!(leads(""), ["area", "station"]);
    assert_eq!(leads("mark 386"), ["mark", "area", "station"]);
    assert_eq!(leads("mark 386\nend"), ["area", "station"]);
}

#[test]
fn a_playback_draws_the_thief_and_gives_the_chances_only_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.run("play --seed 7 --players Ann,Bob --save game", "end\nend").ok();
    let shown = |flags| sandbox.run(&format!("playback game {flags}"), "").ok();
    assert_eq!(["", "--reveal"].map(|flags| shown(flags).contains("@T")), [false, true]);
    assert_eq!(
        ["", "--assist"].map(|flags| shown(flags).contains("thief can be on")),
        [false, true]
    );
}

#[test]
fn a_lost_games_review_names_each_kind_of_mistake_and_says_when_a_tip_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("game", include_str!("../samples/format-1-notes/lost.save"));
    let text = sandbox.run("review game", "").ok().split_whitespace().collect::<Vec<_>>().join(" ");
    for remark in [
        "Ann's arrest at 505 was wrong, and the clues had ruled it out.",
        "Ann marked 709 for the clue 8St, and left out 859.",
        "Ann missed a sure arrest. The thief could only be on 441",
        "Ann ended the turn on 693",
        "at 273 was right, and no other space was possible. The escape was pure chance. These chances use a tip",
    ] {
        assert!(text.contains(remark), "{remark}");
    }
    assert!(!text.contains("at 164 was right, and no other space was possible. This allows"));
}

#[test]
fn an_escape_can_be_followed_from_the_space_that_was_announced() {
    for before in ["", "mark 365\n"] {
        let with = |more: &str| {
            run("--seed 7 --escape 100 --json", format!("clue 2\n{before}arrest 386\n{more}"))
        };
        with("step 795").fails(1, "to follow the escape, first mark 386 at 2");
        let notes = with("mark 386\nstep 795").last();
        assert_eq!(notes["marks"], json!([{"space": 795, "behind": 5}]));
        // A second mark there means that he may have come back.
        let marks = &with("mark 386\nmark 386").last()["marks"];
        assert!(marks.as_array().unwrap().contains(&json!({"space": 386, "behind": 0})));
    }
}

#[test]
fn a_wrong_step_can_be_taken_back_and_stays_so_in_the_save() {
    let (sandbox, args) = (Sandbox::new(), "--seed 7 --save game --json");
    sandbox.run(args, "clue\nmark 376\nstep back").fails(1, "no earlier marks");
    sandbox.run(args, "clue\nstep 375\nstep 386").fails(1, "step back");
    sandbox.run(args, "step BACK").ok();
    assert_eq!(sandbox.run(args, "mark").last()["marks"], json!([{"space": 376, "behind": 1}]));
    assert_eq!(sandbox.run(args, "step 386").last()["spaces"], json!([386]));
}

/// What `review` shows at a terminal that is tall enough for all of it.
#[cfg(unix)]
fn review_at_a_terminal(sandbox: &Sandbox, args: &str, last_words: &str) -> String {
    let command = sandbox.command(crate::sandbox::PROGRAM, args);
    let mut terminal = crate::pty::Terminal::sized(command, 100, 400);
    terminal.prompt().enter("review").shows(last_words).scrollback()
}

#[cfg(unix)]
#[test]
fn at_a_terminal_the_review_of_a_finished_game_has_every_case() {
    let sandbox = Sandbox::new();
    sandbox.write("game", include_str!("../samples/format-1-notes/lost.save"));
    let cases = sandbox.run("review game --json", "").objects().len();
    assert!(cases > 1);
    let text =
        review_at_a_terminal(&sandbox, "play --plain --save game --mute", "Ann missed a sure");
    for case in 1..=cases {
        assert_eq!(text.matches(&format!("Case {case}: ")).count(), 1, "{text}");
    }
    assert!(text.contains("The moments that mattered") && !text.contains("Nothing stood out"));

    let script = sandbox.run("play --save game", "review").ok();
    assert!(script.contains(&format!("Case {cases}: ")) && !script.contains("Case 1: "));
    let events = sandbox.run("play --save game --json", "review").events();
    assert_eq!(events.matches("review").count(), 1);
}

#[cfg(unix)]
#[test]
fn at_a_terminal_the_review_of_a_flawless_game_says_that_nothing_stood_out() {
    let sandbox = Sandbox::new();
    let script = sandbox.run("play --players hard,hard --seed 1 --save game", "review").ok();
    assert!(!script.contains("Nothing stood out"));
    let text =
        review_at_a_terminal(&sandbox, "play --plain --save game --mute", "Nothing stood out");
    assert!(text.contains("Case 1: ") && text.contains("Case 2: "), "{text}");
    let command = sandbox.command(crate::sandbox::PROGRAM, "review game");
    crate::pty::Terminal::sized(command, 100, 400).shows("Nothing stood out");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_the_review_of_a_won_scanner_game_has_every_case() {
    let sandbox = Sandbox::new();
    let args = "--thief easy --seed 7 --escape 0 --save game";
    for _ in 0..3 {
        let clues = sandbox.run(&format!("{args} --reveal --json"), "clue").objects();
        let clue = clues.iter().rfind(|event| event["event"] == "clue").unwrap();
        sandbox.run(args, format!("arrest {}", clue["space"])).ok();
    }
    let text = review_at_a_terminal(&sandbox, "--save game --mute", "Case 3: ");
    assert!(text.contains("Case 1: ") && text.contains("Case 2: "), "{text}");
}
