//! The parlor's prompts and solvers.

use serde_json::json;

use crate::play::play_by_hints;
use crate::sandbox::{Sandbox, run};

#[test]
fn hints_win_every_game_against_easy() {
    let games = [
        "connect4 --columns 5 --rows 4 --align 3",
        "sos --size 4 --mode general --extra-turn",
        "cartagena --forward shared",
    ];
    for game in games {
        assert_eq!(
            play_by_hints(&format!("parlor {game} --players Ann,easy"))["winners"],
            json!(["Ann"]),
            "{game}"
        );
    }
    assert_eq!(play_by_hints("parlor tiles 5x12")["winners"], json!(["You"]));
}

#[test]
fn sizes_out_of_range_are_refused() {
    let causes = [
        ("connect4 --columns 16", "3..=15"),
        ("connect4 --rows 3 --align 4", "2 to 3"),
        ("connect4 --players A,B,C", "too many"),
        ("sos --size 2", "3..=10"),
        ("cartagena --players A,B,C,D,E,F", "2 to 5"),
    ];
    causes.into_iter().for_each(|(args, cause)| run(&format!("parlor {args}"), "").fails(2, cause));
    run("parlor tiles solve 8x8", "").fails(1, "64 squares");
}

#[test]
fn an_illegal_move_costs_no_turn() {
    let games = [
        ("connect4 --rows 3", "1\n1\n1", "1", "column 1 is full"),
        ("connect4", "1", "8", "1 to 7"),
        ("sos", "s 1 1", "o 1 1", "already holds"),
        ("cartagena", "", "back 40", "not a place"),
    ];
    for (game, opening, illegal, cause) in games {
        let args = format!("parlor {game} --players Ann,Bob --seed 1 --json");
        let result = run(&args, format!("{opening}\n{illegal}\nshow"));
        result.fails(1, cause);
        assert_eq!(result.last(), run(&args, opening).last());
    }
}

#[test]
fn undo_takes_back_the_bots_reply_and_even_a_new_game() {
    let after = |script: &str| run("parlor connect4 --seed 1 --json", script).last();
    assert_eq!(after("4\n3\nundo"), after("4"));
    assert_eq!(after("4\nnew"), after(""));
    assert_eq!(after("4\nnew\nundo"), after("4"));
}

#[test]
fn the_connect_4_solver_scores_each_line_and_refuses_impossible_ones() {
    let result = run("parlor connect4 solve --json", "112233\n1111111\n1212121\n8\n22334");
    assert_eq!(result.events(), "solved error error error solved");
    assert_eq!((&result.objects()[0]["score"], &result.last()["score"]), (&json!(18), &json!(-18)));
    ["column 1 is full", "move 7 wins", "1 to 7"]
        .into_iter()
        .for_each(|cause| result.fails(1, cause));
}

#[test]
fn the_tile_solver_reads_a_picture_and_shows_all_twelve_tiles() {
    let sandbox = Sandbox::new();
    let (rows, hole) = ("########\r\n".repeat(3), "###..###\r\n".repeat(2));
    sandbox.write("ring", format!("\u{feff}{rows}{hole}{rows}"));
    let counted = sandbox.run("parlor tiles solve ring --count --json", "").last();
    assert_eq!(counted, json!({"event": "solved", "solutions": 520, "unique": 65}));
    let picture = sandbox.run("parlor tiles solve ring", "").ok();
    assert!("FILNPTUVWXYZ".chars().all(|tile| picture.matches(tile).count() == 5), "{picture}");
    assert!(run("parlor tiles solve 2x30", "").ok().contains("no solution"));
}
