//! Opponents who share the keyboard.

use super::*;

/// Presses Space until it counts: a key that comes too soon after the question does not.
fn consent(terminal: &mut Terminal) -> &mut Terminal {
    if !terminal.screen().contains("nobody else is looking") {
        terminal.shows("nobody else is looking");
    }
    for _ in 0..50 {
        if !terminal.pause(600).screen().contains("nobody else is looking") {
            break;
        }
        terminal.press(" ");
    }
    assert!(!terminal.screen().contains("nobody else is looking"));
    terminal
}

fn history(sandbox: &Sandbox) -> String {
    std::fs::read_to_string(sandbox.path("state/stop-thief/history")).unwrap_or_default()
}

#[test]
fn cards_and_marks_show_only_while_their_owner_has_uncovered_them() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --players Ann,Bob");
    terminal.press("card 2").says("that would show your cards");
    terminal.pause(100).press("\x15").says("Click where you want to go");
    assert!(!terminal.has_ever_shown("extra clues"), "not even a preview shows a card");

    terminal.click("[I am Ann").says("For Ann only").says("[Take 5 extra clues]");
    terminal.command("mark 443").says("443?").ready().command("go 505");
    let covered = terminal.ready().says("Bob's turn").screen();
    assert!(
        !covered.contains("extra clues") && !covered.contains("443?") && !covered.contains("Marks")
    );
    terminal.pause(700).click("[I am Bob").says("For Bob only");
    assert!(terminal.signed('?').is_empty() && terminal.signed('\'').is_empty());
    terminal.escape_from("For Bob only").pause(50).command("quit").ends();
    assert_eq!(history(&sandbox).lines().skip(1).collect::<Vec<_>>(), ["quit"]);
    assert!(!terminal.scrollback().contains("443") && !terminal.has_ever_shown("\x1b[2J"));
}

#[test]
fn a_private_answer_waits_for_its_owner_and_leaves_no_trace() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --players Ann,Bob");
    terminal.command("hand").shows("For Ann only").press("go 505 \r").pause(100);
    assert!(!terminal.has_ever_shown("extra clues"), "a blank in a command is no consent");
    consent(terminal.pause(1100)).shows("Take 5 extra clues").press("x").says("[Menu]");
    assert!(!terminal.screen().contains("extra clues") && terminal.line() == "> ");

    consent(terminal.command("near 443")).shows("443 floor").press("x").says("[Menu]");
    terminal.command("card 9").says("is not a card").press("\x1b[5~").says("Escape closes this");
    assert!(!terminal.screen().contains("443") && !terminal.screen().contains("card"));
    terminal.command("quit").ends();
    assert_eq!(history(&sandbox).lines().skip(1).collect::<Vec<_>>(), ["hand", "quit"]);
}

#[test]
fn a_tip_at_the_end_of_a_turn_stays_until_its_owner_hides_it() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41 --players Ann,Bob --rules modern");
    terminal.click("[I am Ann").says("For Ann only").ready().command("ask 507");
    terminal.shows("The tip: the thief is on").pause(200).shows("Press a key to hide it.");
    assert!(!terminal.screen().contains("Bob's turn"));
    let covered = terminal.press("x").says("Bob's turn").press("\x1b[5~").pause(100).screen();
    assert!(!covered.contains("the thief is on") && !covered.contains("Tip"), "{covered}");
}

#[test]
fn the_thief_moves_in_private_and_his_stray_keys_and_his_view_go_nowhere() {
    let sandbox = Sandbox::new();
    let mut screens = Vec::new();
    // Two openings that sound alike must leave the detectives the same screen.
    for [first, second] in [["463", "472"], ["467", "466"]] {
        let mut terminal =
            open(&sandbox, "play --seed 7 --players Ann --thief Cy --rules modern", (80, 24));
        consent(&mut terminal).command(first).says(&format!("You are on {first}"));
        terminal.ready().press(&format!("{second}\r{second}")).ready().says("Ann's turn");
        assert_eq!(terminal.line(), "> ");
        screens.push(terminal.display().contents_formatted());
        terminal.pause(700).command("quit").ends();
        assert!(!terminal.scrollback().contains(first) && !history(&sandbox).contains(first));
        std::fs::remove_dir_all(sandbox.path("state")).unwrap();
    }
    assert_eq!(screens[0], screens[1]);
}
