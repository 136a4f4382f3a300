//! Pictures on any terminal: narrow, without UTF-8, with or without colour.

use stop_thief::board::Board;

use crate::pty::Terminal;
use crate::sandbox::{PROGRAM, Sandbox, run};

const TOURS: [(&str, &str); 8] = [
    ("--seed 7 --assist", "help,clue 4,map,map 5,map all,where 3,history,new,y,trail"),
    ("track", "? ?,where,map,help"),
    ("puzzle --seed 1", "map,solve,help"),
    ("play --plain --seed 7 --assist", "map,status,go a,map all,help"),
    ("parlor connect4 --columns 15 --players A,B", "15"),
    ("parlor sos --size 10 --players A,B", "s 1 1"),
    ("parlor cartagena --seed 1", "help"),
    ("parlor tiles 2x30", "place I 1 26"),
];

fn tour(sandbox: &Sandbox, args: &str, script: &str, columns: u16) -> Terminal {
    let mut terminal =
        Terminal::sized(sandbox.command(PROGRAM, &format!("{args} --mute")), columns, 24);
    for line in script.split(',') {
        match line {
            "y" => terminal.shows("[y/N]").press("y\r"),
            _ => terminal.enter(line),
        };
    }
    terminal.leave();
    terminal
}

#[test]
fn at_45_columns_nothing_runs_over_the_edge_and_no_map_is_broken_into_lines() {
    for (args, script) in TOURS {
        let terminal = tour(&Sandbox::new(), args, script, 45);
        assert!(!terminal.has_wrapped(), "{args}:\n{}", terminal.scrollback());
    }
    let sandbox = Sandbox::new();
    for args in ["board show", "simulate --cases 99"] {
        let mut terminal = Terminal::sized(sandbox.command(PROGRAM, args), 45, 120);
        terminal.ends();
        let screen = terminal.screen();
        assert_eq!(
            screen.lines().position(|line| line.starts_with("Further")),
            Some(38),
            "{screen}"
        );
        let board = Board::original();
        let mut streets =
            board.locations().map(|location| location.space()).filter(|space| !space.is_indoors());
        assert!(streets.all(|space| screen.contains(&space.to_string())));
    }
    let mut terminal =
        Terminal::sized(sandbox.command(PROGRAM, "play --plain --seed 7 --mute"), 45, 24);
    terminal.enter("map").shows("@1").shows("map all shows");
}

#[test]
fn ascii_prints_nothing_else_but_names() {
    let others = [("board show", ""), ("simulate --cases 99", ""), ("parlor tiles solve 3x20", "")];
    for (args, script) in TOURS.into_iter().chain(others) {
        for format in ["", "--json"] {
            let result = run(&format!("{args} --ascii {format}"), script.replace(',', "\n"));
            assert!(
                result.out.is_ascii() && result.err.is_ascii() && !result.out.is_empty(),
                "{args} {format}"
            );
        }
    }
    assert!(run("parlor connect4 --ascii --players Gal·la,B", "").ok().contains("Gal·la"));

    for (name, value, ascii) in
        [("LC_ALL", "C", true), ("TERM", "dumb", true), ("LC_ALL", "ca_ES.utf8", false)]
    {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(PROGRAM, "board show");
        command.env(name, value);
        let mut terminal = Terminal::new(command);
        terminal.ends();
        assert_eq!(terminal.screen().is_ascii(), ascii, "{name}={value}");
    }
}

#[test]
fn a_pawn_never_runs_into_a_number_or_covers_a_neighbours() {
    let numbers = |lines: &[String]| -> Vec<String> {
        let rows = lines.iter().map(|line| line.replace("@1", " ").replace("@2", " "));
        let words = rows.flat_map(|row| {
            row.split(|c: char| !c.is_ascii_digit()).map(String::from).collect::<Vec<_>>()
        });
        words.filter(|word| word.len() > 1).collect()
    };
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse("play --seed 11 --players Ann,Bob");
    let mut map = |commands: &str| -> (Vec<String>, usize) {
        game.say(commands).say("map all");
        let lines = std::iter::repeat_with(|| game.reply())
            .find(|object| object["event"] == "map")
            .unwrap();
        let on_number = usize::from(game.reply()["detectives"][1]["space"].is_u64());
        (
            lines["lines"].as_array().unwrap()[1..39]
                .iter()
                .map(|line| line.as_str().unwrap()[2..].into())
                .collect(),
            on_number,
        )
    };
    let all = numbers(&map("").0);
    let start = run("play --seed 11 --players Ann,Bob --json", "").last();
    let legal = start["legal"].as_array().unwrap().iter().filter_map(|command| command.as_str());
    let moves: Vec<_> = legal.filter(|command| command.starts_with("card 1 ")).collect();
    assert!(moves.len() > 500);
    for command in moves {
        let (lines, on_number) = map(command);
        let shown = numbers(&lines);
        let after = lines.iter().find_map(|line| line.split_once("@2")).expect(command).1;
        assert!(!after.starts_with(|c: char| c.is_ascii_digit()), "{command}");
        assert!(
            shown.len() + on_number >= all.len() && shown.iter().all(|number| all.contains(number)),
            "{command}"
        );
        map("undo");
    }
}

#[test]
fn clicolor_and_clicolor_force_are_honoured() {
    let sandbox = Sandbox::new();
    let coloured = |variables: &[(&str, &str)], flag: &str| {
        let mut command = sandbox.command(PROGRAM, &format!("board show {flag}"));
        command.envs(variables.iter().copied()).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(coloured(&[("CLICOLOR_FORCE", "1")], "") && !coloured(&[("CLICOLOR_FORCE", "0")], ""));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")], ""));
    assert!(!coloured(&[("CLICOLOR_FORCE", "1")], "--color never"));
    for (value, colour) in [("0", false), ("1", true)] {
        let mut command = sandbox.command(PROGRAM, "board show");
        command.env("CLICOLOR", value);
        let mut terminal = Terminal::new(command);
        terminal.ends();
        assert_eq!(terminal.has_colour(), colour);
    }
}

/// A game at a terminal with 256 colours.
fn in_colour(sandbox: &Sandbox, args: &str, columns: u16, rows: u16) -> Terminal {
    let mut command = sandbox.command(PROGRAM, &format!("{args} --mute"));
    command.env("TERM", "xterm-256color");
    Terminal::sized(command, columns, rows)
}

#[test]
fn the_notebook_has_whole_numbers_and_a_key_in_words_with_or_without_colour() {
    for flags in ["", "--color never --ascii"] {
        let sandbox = Sandbox::new();
        let mut terminal = in_colour(&sandbox, &format!("--seed 7 {flags}"), 80, 24);
        let screen = terminal.enter("clue").enter("mark 376").shows("Your marks").prompt().screen();
        assert!(screen.contains("$376?") && screen.contains("? mark"), "{screen}");
        assert!(!screen.contains("one move on") && !screen.contains("agency"), "{screen}");
        let screen = terminal.enter("clue").enter("step").shows("spaces with <").prompt().screen();
        assert!(screen.contains("+386<") && screen.contains("< one move on"), "{screen}");
        assert_eq!(terminal.has_colour(), flags.is_empty());
        assert_eq!(screen.is_ascii(), !flags.is_empty());
        assert!(!terminal.has_wrapped());
    }
}

#[test]
fn a_route_has_numbered_steps_where_there_is_room_and_letters_elsewhere() {
    for (rows, parts) in [(24, ["$376!", "#2", "#7"]), (8, ["+86b", "795c", "+67g"])] {
        let sandbox = Sandbox::new();
        let mut terminal = in_colour(&sandbox, "--seed 7 --escape 0", 80, rows);
        terminal.enter("clue 7").enter("arrest 367").enter("trail");
        let screen = terminal.prompt().scrollback();
        assert!(parts.iter().all(|part| screen.contains(part)), "{screen}");
    }
}

#[test]
fn the_scanners_thief_sees_his_choices_on_the_map_and_the_moves_that_they_force() {
    let sandbox = Sandbox::new();
    let mut terminal = in_colour(&sandbox, "--thief Ann --seed 7 --stay 0", 80, 24);
    terminal.enter("clue").uncover().shows("first crime").press("376\r").shows("3Cr");
    let screen = terminal.enter("clue").uncover().shows("Esc leaves").screen();
    for part in ["+386<", "+367<", "(T) is the thief", "Then you must go on to 355"] {
        assert!(screen.contains(part), "{part}:\n{screen}");
    }
    assert!(!run("--thief Ann --seed 7", "clue\n376\nclue").ok().contains("must go on"));
}

#[test]
fn every_area_has_whole_numbers_at_80_by_24_and_the_whole_board_needs_116_columns() {
    let board = Board::original();
    let sandbox = Sandbox::new();
    let mut terminal = in_colour(&sandbox, "--seed 7 --assist", 80, 24);
    terminal.enter("clue");
    for area in 1..=8 {
        let screen = terminal.enter(&format!("map {area}")).prompt().screen();
        let spaces = board.locations().map(|location| location.space());
        for space in spaces.filter(|space| space.area().digit() == area) {
            assert!(screen.contains(&space.to_string()), "{space}:\n{screen}");
        }
    }
    for (columns, parts) in [(116, ["$376*", "25%/"]), (115, ["$76▆", "put the building's"])] {
        let mut terminal = in_colour(&sandbox, "--seed 7 --assist", columns, 45);
        let screen = terminal.enter("clue").enter("map all").prompt().screen();
        assert!(parts.iter().all(|part| screen.contains(part)), "{screen}");
    }
}
