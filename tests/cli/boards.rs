//! `--board`, the `board` mode, and the pictures.

use serde_json::json;
use stop_thief::board::Board;

use crate::common::{HARBOR, ORIGINAL, tangled_board};
use crate::sandbox::{Sandbox, run};

fn with_board(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("board", text);
    sandbox
}

#[test]
fn a_bad_file_is_named_with_its_cause() {
    for (content, cause) in
        [(vec![], "empty"), (vec![0, 159, 0, 0], "binary"), (vec![b' '; 2 << 20], "1 MiB")]
    {
        with_board(content).run("--board board", "clue").fails(1, cause);
    }
    run("--board nowhere.txt", "").fails(1, "cannot read nowhere.txt");
    run("board check .", "").fails(1, "cannot read .");
}

#[test]
fn check_lists_every_fault_at_once() {
    let result = with_board(
        HARBOR.replace("110 door", "110 dor").replace("812 street 706 810", "812 street 706"),
    )
    .run("board check board", "");
    for fault in ["line 14: unknown kind", "line 56: one-way link", "line 57: 812 is a dead end"] {
        result.fails(1, fault);
    }
}

#[test]
fn a_reordered_spreadsheet_without_squares_gives_the_same_game_but_no_pictures() {
    let rows = ORIGINAL.lines().rev().filter(|line| !line.starts_with("row"));
    let sandbox = with_board(rows.map(|line| line.replace(' ', ";") + "\r\n").collect::<String>());
    let script = "clue 500\nwhere\nnew\ntrail";
    let game = sandbox.run("--seed 5 --reveal --json --board board", script).ok();
    assert_eq!(game, run("--seed 5 --reveal --json", script).ok());
    for mode in ["simulate --cases 9", "puzzle", "track 1Cr"] {
        assert_ne!(sandbox.run(&format!("{mode} --board board"), "").ok(), "");
    }
    for (args, status) in [
        ("board show board", 1),
        ("board svg board", 1),
        ("--board board", 1),
        ("play --board board", 1),
    ] {
        sandbox.run(args, "map").fails(status, "no squares");
    }
}

#[test]
fn check_notes_what_is_valid_but_will_not_work_well() {
    let ring = "500 crime 501 502\n501 street 500 502\n502 street 500 501\nrow 500 501\nrow . 502";
    let notes = with_board(ring).run("board check board", "").ok();
    assert!(notes.contains("no agency") && notes.contains("no room for 500 and 501"), "{notes}");
    for text in [ORIGINAL, HARBOR] {
        assert!(!with_board(text).run("board check board", "").ok().contains("Note"));
    }
}

#[test]
fn too_many_states_stop_tracking_but_not_the_scanner() {
    let sandbox = with_board(tangled_board(120, 30));
    let result = sandbox.run("--board board --json", "clue\nwhere\nclue");
    assert_eq!(result.events(), "clue error clue");
    for mode in ["track", "simulate", "puzzle"] {
        sandbox.run(&format!("{mode} --board board"), "").fails(1, "250,000");
    }
}

#[test]
fn the_map_fits_80_columns_and_shows_every_space_without_colour() {
    let map = run("board show", "").ok();
    assert!(map.lines().all(|line| line.chars().count() <= 80));
    let mut shown: Vec<&str> = map
        .lines()
        .take(38)
        .flat_map(|line| line.split(|c: char| !c.is_ascii_digit()))
        .filter(|digits| digits.len() > 1)
        .collect();
    let printed = |number: u16| (if number < 500 { number % 100 } else { number }).to_string();
    let mut expected: Vec<_> =
        Board::original().locations().map(|location| printed(location.space().number())).collect();
    shown.sort_unstable();
    expected.sort_unstable();
    assert_eq!(shown, expected);

    let drawn = run("--seed 7", "clue 3\nmap 3\nundo\nclue 3\nnew\ntrail").ok();
    assert!(["795▆", "$76a", "+86b", "795c"].iter().all(|mark| drawn.contains(mark)), "{drawn}");
}

#[test]
fn a_cropped_map_shows_no_half_number() {
    let numbers = |map: &str| -> Vec<String> {
        let rows = map.lines().take_while(|line| !line.starts_with("$ crime"));
        let runs = rows.flat_map(|row| row.split(' ').filter(|word| word.len() > 1));
        runs.flat_map(|word| word.split(|c: char| !c.is_ascii_digit())).map(String::from).collect()
    };
    let whole = numbers(&run("", "map all").ok());
    for area in 1..=8 {
        let part = run("", format!("map {area}")).ok();
        let halves = ["+1\n", "=1\n", "+2\n", "=2\n"].iter().any(|half| part.contains(half));
        assert!(!halves && numbers(&part).iter().all(|number| whole.contains(number)), "{part}");
    }
}

#[test]
fn names_stay_text_in_the_svg_and_on_the_screen() {
    let sandbox =
        with_board(HARBOR.replace("name Harbor", "name <script>&\x1b[2J").replace("Depot", "</g>"));
    let svg = sandbox.run("board svg board", "").ok();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert!(
        ["<script>&\u{fffd}[2J", "1 </G>", "706"].iter().all(|text| texts.contains(text)),
        "{texts:?}"
    );
    assert!(!sandbox.run("board check board", "").ok().contains('\x1b'));
}

#[test]
fn the_readmes_picture_is_current() {
    assert!(run("board svg", "").ok() == include_str!("../../docs/board.svg"));
}

#[test]
fn board_files_of_the_first_format_still_give_their_games() {
    let sandbox = with_board(include_bytes!("../samples/format-1/board.txt"));
    sandbox.write("sheet", include_bytes!("../samples/format-1/board.csv"));
    for file in ["board", "sheet"] {
        let trail =
            sandbox.run(&format!("--board {file} --seed 7 --json"), "clue 12\nnew\ntrail").last();
        assert_eq!(
            trail["spaces"].to_string(),
            "[211,230,231,808,810,812,706,612,610,608,606,604]"
        );
    }
}

#[test]
fn the_squares_of_both_boards_draw_exactly_their_links() {
    let check = |text: &str| with_board(text).run("board check board --json", "").last();
    for (text, count) in [(ORIGINAL, 599), (HARBOR, 91)] {
        assert_eq!(
            (&check(text)["squares"], &check(text)["warnings"]),
            (&json!(count), &json!([]))
        );
    }
    let linked = HARBOR
        .replace("131 floor  130 132", "131 floor 130 132 121")
        .replace("121 floor ", "121 floor 131");
    assert_eq!(check(&linked)["warnings"], json!(["121 and 131 are linked, but drawn apart"]));
}

#[test]
fn check_lists_the_locations_and_the_picture_names_the_streets() {
    let sandbox = Sandbox::new();
    let locations = sandbox.run("board check --json", "").last()["locations"].clone();
    assert_eq!(locations.as_array().unwrap().len(), 183);
    let door = json!({
        "space": 113, "kind": "door", "neighbours": [123, 124, 503], "sides": [[123, 124], [503]],
    });
    assert_eq!(locations[0], door);
    let svg = sandbox.run("board svg", "").ok();
    assert!((5..=8).all(|street| svg.contains(&format!(">{street}TH STREET<"))));
}

#[test]
fn a_column_of_row_numbers_makes_no_difference() {
    let game = |text: &str| {
        with_board(text).run("--board board --seed 3 --reveal --json", "clue 200").ok()
    };
    let without_ride = HARBOR.replace("optional-ride 806", "");
    assert_eq!(game(include_str!("../boards/hash-column.csv")), game(&without_ride));
}

#[test]
fn a_line_that_is_skipped_as_a_title_is_named() {
    let notes = with_board(include_str!("../boards/ride-dropped.txt")).run("board check board", "");
    assert!(
        notes
            .ok()
            .contains("line 5, 'ride 806', is skipped as a title: did you mean optional-ride?")
    );
}

#[test]
fn so_is_a_line_that_lands_in_an_ignored_column() {
    let sheet = format!("{}optinal-ride 806\n", include_str!("../boards/hash-column.csv"));
    assert!(
        with_board(sheet).run("board check board", "").ok().contains("line 45, 'optinal-ride 806'")
    );
}

#[test]
fn a_board_that_only_tracks_default_rule_overloads_is_told_so() {
    let sandbox = with_board(tangled_board(60, 11));
    assert!(sandbox.run("board check board", "").ok().contains("track needs a flag"));
    sandbox
        .run("track --board board", "")
        .fails(1, "--grab indoor; with --grab all he has few enough");
    sandbox.run("track --board board --grab all", "").ok();
}
