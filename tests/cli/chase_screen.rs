//! What a turn of the full game shows at a terminal.

use std::collections::BTreeSet;

use stop_thief::board::Board;

use crate::pty::Terminal;
use crate::sandbox::{PROGRAM, Sandbox};

#[test]
fn at_80_by_24_every_turn_shows_the_detectives_and_every_number_of_the_area() {
    let (board, mut areas) = (Board::original(), BTreeSet::new());
    for seed in 1..=12 {
        let sandbox = Sandbox::new();
        let mut terminal =
            sandbox.terminal(&format!("play --seed {seed} --players A,B,C,D --mute"));
        for _ in 0..12 {
            let screen = terminal.prompt().screen();
            let clues = screen.rsplit_once("Clues ").unwrap().1.lines().take(4);
            let is_clue = |word: &&str| {
                word.len() == 3
                    && ["Cr", "FL", "dr", "GL", "St", "Sb"].iter().any(|code| word.ends_with(code))
            };
            let words =
                clues.take_while(|line| !line.contains("deduced")).flat_map(str::split_whitespace);
            let area = words.filter(is_clue).last().unwrap().as_bytes()[0] - b'0';
            areas.insert(area);
            let map: String = screen
                .lines()
                .map(|line| line.chars().skip(2).take(46).collect::<String>() + "\n")
                .collect();
            let numbers: Vec<_> = map.split(|c: char| !c.is_ascii_digit()).collect();
            for space in
                board.locations().map(|at| at.space()).filter(|at| at.area().digit() == area)
            {
                let digits = &space.to_string()[usize::from(space.is_indoors())..];
                assert!(numbers.contains(&digits), "{space}:\n{screen}");
            }
            for token in ["@1", "@2", "@3", "@4"] {
                assert!(screen.matches(token).count() >= 2, "{token}:\n{screen}");
            }
            terminal.enter("end");
        }
        assert!(!terminal.has_wrapped());
    }
    assert_eq!(areas.len(), 8, "{areas:?}");
}

#[test]
fn at_120_by_40_the_whole_board_has_the_status_and_the_news_beside_it() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::sized(sandbox.command(PROGRAM, "play --seed 7 --mute"), 120, 40);
    let screen = terminal.prompt().screen();
    for part in
        ["899", "599", "799", "699", "Reward", "card 1", "go a", "medium heard", "You rolled"]
    {
        assert!(screen.contains(part), "{part}:\n{screen}");
    }
}

#[test]
fn each_hint_comes_once() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("play --seed 7 --players Ann,Bob --mute");
    for command in ["go 500", "go a"] {
        (0..8).for_each(|_| _ = terminal.enter(command));
    }
    let mut text = terminal.prompt().scrollback();
    text.retain(|c| c != '\r');
    let hints: Vec<_> = text.lines().filter(|line| line.starts_with("Hint:")).collect();
    for topic in ["a station", "one card", "arrest SPACE"] {
        let times = hints.iter().filter(|hint| hint.contains(topic)).count();
        assert_eq!(times, 1, "{topic}: {hints:?}");
    }

    let mut terminal = sandbox.terminal("--seed 7 --escape 100 --mute");
    terminal
        .enter("clue")
        .enter("arrest 376")
        .shows("Hint: each of those")
        .enter("undo")
        .enter("arrest 376");
    assert_eq!(terminal.prompt().screen().matches("Hint:").count(), 1);
}

#[test]
fn marks_leave_no_trace_for_a_rival() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("play --seed 7 --players Ann,Bob --mute");
    terminal.enter("mark 267").uncover().shows("Your marks: 267").press("x");
    let text = terminal.enter("map 2").enter("end").prompt().scrollback();
    assert!(!text.contains("267") && !text.contains("67?"), "{text}");
    assert!(!terminal.press("\x1b[A\x1b[A\x1b[A").shows("> map 2").line().contains("mark"));
}

#[test]
fn a_team_shares_its_marks() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("play --seed 7 --players Ann,Bob --mute --coop easy");
    assert!(!terminal.enter("mark 267").shows("Marks 267").prompt().screen().contains("Before"));
    terminal.enter("end").enter("mark").shows("Bob's marks: 267");
}
