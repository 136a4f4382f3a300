//! Picking squares and cards, typing with a preview, and what is drawn on the board afterwards.

use super::*;
use crate::pty::CTRL_C;

fn underlined(terminal: &Terminal, number: &str) -> bool {
    let (x, y) = terminal.find(number);
    terminal.display().cell(y as u16, x as u16).unwrap().underline()
}

#[test]
fn a_turn_is_two_clicks_on_one_square() {
    for (rules, moves) in
        [("1979", "1 walk 12.18, end"), ("modern", "1 use stroll, walk 12.18, end")]
    {
        let sandbox = Sandbox::new();
        let mut terminal = play(&sandbox, &format!("--seed 41 --rules {rules}"));
        let spot = terminal.find("503");
        terminal.mouse(0, spot).says("to 503 and end your turn");
        assert!(saved(&sandbox).is_empty(), "the first click only shows what can be done");
        terminal.mouse(0, spot).until("the move", |it| !it.screen().contains("[Cancel]")).ready();
        assert!(saved(&sandbox)[0].starts_with(moves), "{:?}", saved(&sandbox));
    }
}

#[test]
fn a_capture_stays_in_sight_after_the_log_has_moved_on() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play --seed 41 --rules modern", (80, 24));
    terminal.ready().command("stroll 503").ready().says("Medium bot caught the thief on 467!");
}

#[test]
fn a_card_that_is_played_on_a_person_stays_in_sight_too() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play --seed 8", (80, 24));
    terminal.ready().says("Medium bot played \"Back to the agency\" on you.");
}

#[test]
fn the_arrow_keys_and_enter_do_the_same() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    terminal.press(DOWN).says("The detective agency.");
    terminal.press(&DOWN.repeat(3)).says("507 is a space on 5th Street. You could walk 3 steps");
    terminal.press(ENTER).says("[Walk to 507]").press(&RIGHT.repeat(2)).says("Your turn goes on.");
    terminal.press(ENTER).says("Your turn: 5 steps");
}

#[test]
fn a_move_that_is_being_typed_shows_its_path_and_whether_it_ends_the_turn() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    assert!(!terminal.screen().contains(" o "));
    terminal.press("go 505").says("Enter: walk 5 steps to 505 and end your turn.");
    assert_eq!(terminal.screen().matches(" o ").count(), 2, "{}", terminal.screen());
    terminal.press(CTRL_C).press("walk 505").says("Enter: walk 5 steps to 505. Your turn goes on.");
    terminal.press(CTRL_C).press("arrest 376").says("Not yet possible: you need");
    terminal.press(CTRL_C).press("undo").says("undo: ");
    assert!(saved(&sandbox).is_empty());
}

#[test]
fn a_move_without_a_card_offers_the_cards_that_get_there() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --rules modern");
    terminal.command("go 503").says("[Go by stroll] [Go by run] [Go by cab] [Cancel]");
    terminal.escape_from("[Cancel]").command("arrest 148");
    terminal
        .says("[Arrest, by climb] [Arrest, by stroll] [Arrest, by run] [Arrest, by cab] [Cancel]");
    terminal.press(RIGHT).says("play stroll").press(ENTER).says("You played stroll");
    assert!(saved(&sandbox)[0].contains("arrest 148"));
}

#[test]
fn reach_is_shown_for_one_card_at_a_time() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --rules modern");
    assert!(underlined(&terminal, "503") && underlined(&terminal, "413"));
    terminal.click("[ask 3]").says(">ask 3<");
    assert!(underlined(&terminal, "507") && !underlined(&terminal, "505"));
    // The chosen card is offered first, although it does not get there.
    terminal.click("503").says("play ask, walk 3 steps toward 503");
}

#[test]
fn a_sleuth_card_is_played_from_the_panel() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    terminal.click("[Take 5 extra clues]").says("The thief gives 5 more clues at once.");
    terminal.press(ENTER).says("Clue 7: ");
}

#[test]
fn the_command_line_has_history_completion_and_paste() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    terminal.press("arr\t").until("a completion", |it| it.line() == "> arrest ").press(CTRL_C);
    terminal.press("\x1b[200~walk 507\nwalk 505\n\x1b[201~").says("carry out these 2 commands");
    assert!(saved(&sandbox).is_empty(), "a paste waits for Enter");
    terminal.press(ENTER).says("Your turn: 3 steps").ready();
    terminal.press("\x10").until("the last line", |it| it.line() == "> walk 505");
    terminal.press(UP).until("the one before", |it| it.line() == "> walk 507").press(CTRL_C);
    terminal.command("quit").ends();
    assert!(sandbox.text("state/stop-thief/history").contains("walk 507\nwalk 505\nquit"));
}

#[test]
fn the_thief_sees_the_moves_that_a_choice_forces_on_him() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 7 --thief You --rules modern");
    terminal.command("123").says("You are on 123").ready();
    terminal.click("113<").says("Then you must go on to 503.");
    assert_eq!(terminal.signed('!'), [113, 123, 503]);
}

#[test]
fn a_review_a_trail_and_why_are_drawn_on_the_board() {
    let sandbox = Sandbox::new();
    sandbox.run("play --players hard,medium --seed 3 --save game.save", "").ok();
    let trail = sandbox.run("play --save game.save --json", "trail\n").objects();
    let trail = trail.iter().find(|event| event["event"] == "trail").unwrap();
    let mut route = Vec::from_iter(
        trail["spaces"].as_array().unwrap().iter().map(|it| it.as_u64().unwrap() as u16),
    );
    let last = *route.last().unwrap();
    route.sort_unstable();
    route.dedup();

    let mut terminal = play(&sandbox, "");
    terminal.command("trail").says("The thief's trail");
    assert_eq!(terminal.signed('!'), route);
    terminal.escape_from("The thief's trail").click("[Review]").says("1 of ");
    terminal
        .press("\x1b[F")
        .says("That is all.")
        .click(&last.to_string())
        .says(&format!("Could it be {last}?"));
    assert!(terminal.signed('!').contains(&last));
    terminal.escape_from("Could it be").says("That is all.");
}

#[test]
fn a_playback_steps_forward_and_back_and_shows_the_thief_only_if_asked() {
    let sandbox = Sandbox::new();
    sandbox.run("play --players hard,medium --seed 3 --save game.save", "").ok();
    for (flags, shows_thief) in [("", false), ("--reveal", true)] {
        let mut terminal = open(&sandbox, &format!("playback game.save {flags}"), (140, 45));
        terminal.shows("1 of ").press(" x").shows("3 of ").press(LEFT).shows("2 of ");
        assert_eq!(terminal.screen().contains("THF"), shows_thief);
        terminal.press("\x1b[F").shows("Medium bot won").press("q").ends();
        assert!(terminal.is_handed_back());
    }
}

#[test]
fn a_long_reply_scrolls_and_the_log_keeps_a_resumed_game_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("play --players hard,medium --seed 3 --save game.save", "").ok();
    let mut terminal = open(&sandbox, "play --save game.save", (80, 24));
    terminal.ready().press("\x1b[5~").says("Medium bot won").press("\x1b[H").says("Lines 1 to");
    assert!(terminal.words().contains("Clue 1: "), "{}", terminal.screen());
}
