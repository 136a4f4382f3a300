//! The full game in sentences, as `--plain` plays it at a terminal.

use crate::pty::Terminal;
use crate::sandbox::{PROGRAM, Sandbox};

/// A game at a terminal that is wide enough to leave each sentence on one line.
fn start(sandbox: &Sandbox, flags: &str) -> Terminal {
    Terminal::sized(sandbox.command(PROGRAM, &format!("play --plain --mute {flags}")), 400, 60)
}

/// The first walk or arrest that the latest turn suggests.
fn first_suggestion(screen: &str) -> &str {
    let turn = screen.rsplit_once("Ann's turn.").expect(screen).1;
    let suggested = turn.lines().filter_map(|line| line.strip_prefix("Type ")?.split_once(" to "));
    let is_wanted = |command: &&str| !command.starts_with("ride") && !command.starts_with("mark");
    suggested.map(|(command, _)| command).find(is_wanted).unwrap_or("end")
}

#[test]
fn a_whole_game_has_no_map_until_one_is_asked_for() {
    for rules in ["1979", "modern"] {
        let sandbox = Sandbox::new();
        let flags = format!("--seed 7 --players Ann,medium --assist --rules {rules}");
        let mut terminal = start(&sandbox, &flags);
        let has_ended = (0..500).any(|_| {
            if terminal.prompt().line().starts_with("new, undo or quit") {
                return true;
            }
            let screen = terminal.screen();
            terminal.enter(first_suggestion(&screen));
            false
        });
        assert!(has_ended && terminal.has_ever_shown(" won, with $"), "{}", terminal.screen());
        terminal.enter("trail").shows("The trail: ").prompt();
        for sign in ["░", "@1", "[crswga]", "error:"] {
            assert!(!terminal.has_ever_shown(sign), "{rules}: {sign}");
        }
        terminal.enter("map all").shows("░");
    }
}

#[test]
fn a_turn_tells_the_place_the_roll_and_the_moves_and_repeats_no_money() {
    let sandbox = Sandbox::new();
    let mut terminal = start(&sandbox, "--seed 7 --players Ann,easy");
    let screen = terminal.prompt().screen();
    for sentence in [
        "Ann has $300. Easy bot has $300.",
        "It is Ann's turn. You are at the agency. You can walk 2 steps.",
        "Type go a to head for the middle of Antiques, ",
    ] {
        assert!(screen.contains(sentence), "{sentence}\n{screen}");
    }
    let screen = terminal.enter("go a").enter("end").prompt().screen();
    assert!(screen.contains("You are next to 509, on 5th Street."), "{screen}");
    assert_eq!(screen.matches("Ann has $300.").count(), 1, "{screen}");
    assert!(screen.contains("Easy bot has $200."), "{screen}");
}

#[test]
fn the_notebook_and_the_questions_are_answered_without_a_map() {
    let sandbox = Sandbox::new();
    let mut terminal = start(&sandbox, "--seed 11 --players Ann,Bob --coop easy --assist");
    terminal.enter("mark 123 144").shows("Your marks are 123 and 144, from clue 2");
    terminal.enter("end").enter("end").shows("The thief has made 2 moves since.");
    terminal.enter("step").shows("One move on from there: door 113, door 124");
    terminal.enter("near 123 144").shows("144 crime, Furs. One move away:").prompt();
    let screen = terminal.screen();
    let likeliest = &screen.rsplit_once("the likeliest are ").unwrap().1[..3];
    terminal.enter(&format!("why {likeliest}")).shows(&format!("can be on {likeliest}")).prompt();
    assert!(!terminal.has_ever_shown("░"), "{}", terminal.scrollback());
}

#[test]
fn status_tells_the_money_the_trick_and_where_everybody_is() {
    let sandbox = Sandbox::new();
    let mut terminal = start(&sandbox, "--seed 7 --players Ann,Bob --rules modern --wanted lou");
    let screen = terminal.enter("status").shows("The latest clues").prompt().screen();
    let status = screen.rsplit_once("> status").unwrap().1;
    for part in ["Bob has $300.", "He picks window locks", "Bob is at the agency. Bob holds cab, "]
    {
        assert!(status.contains(part), "{part}:\n{status}");
    }
}

#[test]
fn the_map_has_the_pawns_and_for_a_thief_his_choices() {
    let sandbox = Sandbox::new();
    let mut terminal = start(&sandbox, "--seed 7 --players Ann,easy");
    terminal.enter("map").shows("The detectives' pawns: Ann, Eas for Easy bot.").shows("$376");
    let mut terminal = start(&sandbox, "--seed 1 --players easy --thief Ann --stay 0");
    terminal.enter("376").enter("map").shows("+386<").shows("< your choice");
}

#[test]
fn each_hint_comes_once() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("play --plain --seed 7 --players Ann,Bob --mute");
    for command in ["go 500", "go a"] {
        (0..8).for_each(|_| _ = terminal.enter(command));
    }
    let mut text = terminal.prompt().scrollback();
    text.retain(|c| c != '\r');
    let hints: Vec<_> = text.lines().filter(|line| line.starts_with("Hint:")).collect();
    for topic in ["a subway station", "one card", "A wrong arrest"] {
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
    let mut terminal = sandbox.terminal("play --plain --seed 7 --players Ann,Bob --mute");
    terminal.enter("mark 267").uncover().shows("Your mark is 267").press("x");
    assert!(!terminal.prompt().scrollback().contains("267"));
    let text = terminal.enter("map 2").enter("end").prompt().scrollback();
    assert!(!text.contains("mark is") && !text.contains("67?"), "{text}");
    assert!(!terminal.press("\x1b[A\x1b[A\x1b[A").shows("> map 2").line().contains("mark"));
}

#[test]
fn a_team_shares_its_marks() {
    let sandbox = Sandbox::new();
    let mut terminal =
        sandbox.terminal("play --plain --seed 7 --players Ann,Bob --mute --coop easy");
    terminal.enter("mark 267").shows("Your mark is 267");
    terminal.enter("end").enter("mark").shows("Bob's mark is 267");
}
