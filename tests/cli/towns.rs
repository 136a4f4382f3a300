//! `board new`, `--town`, and the help for people who draw a board.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::common::{HARBOR, without_lists};
use crate::sandbox::{Sandbox, run};

#[test]
fn the_flag_and_the_file_give_the_same_town_in_every_mode() {
    let sandbox = Sandbox::new();
    sandbox.write("town", run("board new --seed 7 --size small", "").ok());
    for (mode, script) in [
        ("--seed 1 --reveal", "clue 40\nwhere"),
        ("track 1Cr", ""),
        ("puzzle --seed 1", "solve"),
        ("simulate --seed 1 --cases 50", ""),
        ("play --seed 1 --players medium,easy", ""),
        ("board check", ""),
        ("board show", ""),
        ("board svg", ""),
        ("board kit", ""),
    ] {
        let with = |flag: &str| sandbox.run(&format!("{mode} {flag}"), script).ok();
        assert!(with("--town 7-small") == with("--board town"), "{mode}");
    }
    sandbox.run("--town 7 --board town", "").fails(2, "cannot be used with");
    sandbox.run("--town paris", "").fails(2, "a town is a whole number");
}

#[test]
fn a_save_holds_its_town_and_refuses_another() {
    let sandbox = Sandbox::new();
    sandbox.run("--town 7 --seed 1 --save game", "clue 3").ok();
    let resumed = sandbox.run("--save game --json", "clue").last();
    assert_eq!(resumed, run("--town 7 --seed 1 --json", "clue 4").last());
    sandbox.run("--town 7 --save game", "").ok();
    sandbox.run("--town 8 --save game", "").fails(2, "board");
}

#[test]
fn a_town_without_a_seed_says_which_it_is() {
    let town = run("board new --json", "").last();
    let seed = town["seed"].as_str().unwrap();
    assert!(town["text"].as_str().unwrap().contains(&format!("(town {seed})")));
    assert_eq!(town["text"], run(&format!("board new --seed {seed}"), "").ok());
}

/// Each square of a `board` object, with those that a detective can step to.
fn steps(check: &Value) -> BTreeMap<&str, Vec<&str>> {
    fn square(entry: &Value) -> (&str, Vec<&str>) {
        let steps = entry["steps"].as_array().unwrap().iter();
        (entry["square"].as_str().unwrap(), steps.map(|to| to.as_str().unwrap()).collect())
    }
    check["grid"].as_array().unwrap().iter().map(square).collect()
}

#[test]
fn a_town_has_no_warning_and_a_detective_can_walk_to_all_but_its_windows() {
    for town in (0..8).flat_map(|seed| [format!("{seed}"), format!("{seed}-small")]) {
        let check = run(&format!("board check --town {town} --json"), "").last();
        assert_eq!(check["warnings"], json!([]), "{town}");
        let (steps, grid) = (steps(&check), check["grid"].as_array().unwrap());
        let agency = grid.iter().find(|entry| entry["ground"] == "agency").unwrap();
        let (mut todo, mut seen) = (vec![agency["square"].as_str().unwrap()], BTreeSet::new());
        while let Some(square) = todo.pop() {
            if seen.insert(square) {
                todo.extend(&steps[square]);
            }
        }
        assert_eq!(seen.len(), grid.iter().filter(|entry| entry["ground"] != "window").count());
    }
}

#[test]
fn the_grid_has_every_step_of_a_real_game() {
    let check = run("board check --json", "").last();
    let steps = steps(&check);
    assert_eq!(steps.len(), 599);
    let events = run("play --players medium,easy --seed 1 --json", "").objects();
    let paths = events.iter().filter_map(|event| event["path"].as_array());
    let pairs: Vec<_> = paths.flat_map(|path| path.windows(2)).collect();
    assert!(pairs.len() > 50);
    for pair in pairs {
        assert!(steps[pair[0].as_str().unwrap()].contains(&pair[1].as_str().unwrap()), "{pair:?}");
    }
}

#[test]
fn a_faulty_draft_is_drawn_with_its_faults_at_their_row_and_column() {
    let sandbox = Sandbox::new();
    let spaces = "500 crime\n502 street\n504 street\n506 street\n";
    sandbox.write("draft", format!("{spaces}row 500 : 502 : : 504\nrow . 506 . . . ."));
    let shown = sandbox.run("board show draft", "");
    shown.fails(1, "line 5: row 0, column 5: 504 is a dead end");
    shown.fails(1, "line 5: row 0, column 4: the way from 504 has two squares in a row");
    assert!(shown.out.contains("504!") && !shown.out.contains("502!"), "{}", shown.out);

    sandbox.write("typo", HARBOR.replacen("row  S ", "row  \x1bX ", 1));
    let shown = sandbox.run("board show typo", "");
    shown.fails(1, "row 0, column 0: ");
    assert!(shown.out.contains("\n 0  !!") && !shown.out.contains('\x1b'), "{}", shown.out);
}

#[test]
fn simulate_compares_another_board_with_the_original() {
    let simulate = |flags: &str| run(&format!("simulate --seed 1 --cases 200 {flags}"), "");
    let (original, town) = (simulate("--json").last(), simulate("--json --town 3-small").last());
    assert_eq!(original["original"], json!(null));
    assert_eq!(town["original"]["suspects"], original["suspects"]);
    assert!(town["suspects"].as_f64() < original["suspects"].as_f64());
    assert!(simulate("--town 3-small").ok().contains("1979"));
}

#[test]
fn a_match_says_how_long_its_games_were() {
    let args = "play --players medium,medium --seed 1 --games 20";
    let turns = |flags: &str| {
        let report = run(&format!("{args} --json {flags}"), "").last();
        let [mean, longest] = ["turns", "longest"].map(|field| report[field].as_f64().unwrap());
        assert!(mean > 2.0 && mean < longest);
        mean
    };
    assert!(turns("--town 3-small") < 0.75 * turns(""));
    assert!(run(args, "").ok().contains(&format!("took {:.1} turns on average", turns(""))));
}

/// Harbor with no lists of neighbours, and with one change.
fn drawn_harbor(from: &str, to: &str) -> Sandbox {
    let (sandbox, bare) = (Sandbox::new(), without_lists(HARBOR));
    assert!(bare.contains(from));
    sandbox.write("draft", bare.replacen(from, to, 1));
    sandbox
}

#[test]
fn each_slip_of_the_pen_is_named_where_it_was_made() {
    for (from, to, fault) in [
        ("500 : 502 : 504", "500 : 502 : : 504", "this row has"),
        ("row . 600 . . o o o", "row . 600 . . o o 150", "150 has no line of its own"),
        ("row . 600", ". 600", "'.' is neither a space's number"),
        ("row . : . . . 110", "row . : . # . 110", "this row has 3 cells"),
    ] {
        drawn_harbor(from, to).run("board check draft", "").fails(1, fault);
    }
}

#[test]
fn a_hole_in_a_wall_and_a_station_without_an_entrance_get_a_note() {
    for (from, to, note) in [
        ("500 : 502", "500 o 502", "row 1, column 2 is indoors, and touches the street"),
        ("row S", "row .", "no S touches 500"),
    ] {
        let said = drawn_harbor(from, to).run("board check draft", "").ok();
        assert!(said.contains(note), "{said}");
    }
}
