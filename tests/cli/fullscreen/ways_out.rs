//! The terminal is handed back as it was, the game is saved, and a line says how to go on.

use rexpect::process::Signal;

use super::*;
use crate::pty::{CTRL_C, CTRL_D};

fn after_one_move(sandbox: &Sandbox) -> Terminal {
    let mut terminal = open(sandbox, "play --seed 41", (80, 24));
    terminal.ready().command("walk 505").says("Your turn: 3 steps").ready();
    assert!(!terminal.is_handed_back());
    terminal
}

#[track_caller]
fn assert_can_go_on(sandbox: &Sandbox, terminal: &Terminal) {
    let screen = terminal.scrollback();
    assert!(terminal.is_handed_back(), "{screen}");
    assert_eq!(screen.matches("Continue with: stop-thief play --resume").count(), 1, "{screen}");
    assert!(!screen.contains("Clue"), "{screen}");
    open(sandbox, "play --resume", (80, 24)).ready().says("Your turn: 3 steps");
}

#[test]
fn quit_ctrl_c_and_ctrl_d() {
    for keys in ["quit\r", CTRL_C, CTRL_D] {
        let sandbox = Sandbox::new();
        let mut terminal = after_one_move(&sandbox);
        terminal.press(keys).ends();
        assert_can_go_on(&sandbox, &terminal);
    }
}

#[test]
fn a_signal() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT] {
        let sandbox = Sandbox::new();
        let mut terminal = after_one_move(&sandbox);
        assert!(terminal.kill(signal));
        assert_can_go_on(&sandbox, &terminal);
    }
}

#[test]
fn a_game_without_a_move_says_how_to_get_it_again() {
    let sandbox = Sandbox::new();
    let mut terminal = open(&sandbox, "play --seed 41", (80, 24));
    terminal.ready().press(CTRL_C).ends();
    assert!(terminal.words().contains("--seed 41"), "{}", terminal.screen());
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_and_fg_comes_back_with_secrets_hidden() {
    let sandbox = Sandbox::new();
    let mut shell = sandbox.command("sh", "-i");
    shell.env("PS1", "shell> ");
    let mut terminal = Terminal::new(shell);
    terminal.shows("shell>").press(&format!("'{PROGRAM}' play --seed 41 --players Ann,Bob\r"));
    terminal.ready().click("[I am Ann").says("extra clues").ready();
    for _ in 0..2 {
        terminal.press("\x1a").until("the shell", |it| it.line() == "shell> ");
        assert!(terminal.is_handed_back() && !terminal.scrollback().contains("extra clues"));
        let before = terminal.transcript().len();
        terminal.press("fg\r").says("[I am Ann");
        assert!(
            !terminal.transcript()[before..].contains("extra clues") && !terminal.is_handed_back()
        );
    }
    terminal.command("quit").until("the shell", |it| it.line() == "shell> ");
}

#[test]
fn ctrl_z_without_a_shell_does_not_leave_the_terminal_stuck() {
    let sandbox = Sandbox::new();
    after_one_move(&sandbox)
        .press("\x1a")
        .says("There is no shell to go back to")
        .command("quit")
        .ends();
}

#[test]
fn the_mouse_can_be_given_back_for_selecting_text() {
    let sandbox = Sandbox::new();
    let mut terminal = play(&sandbox, "--seed 41");
    let has_mouse =
        |it: &Terminal| it.display().mouse_protocol_mode() != vt100::MouseProtocolMode::None;
    assert!(has_mouse(&terminal));
    assert!(!has_mouse(terminal.command("mouse").says("The mouse now selects text")));
    assert!(has_mouse(terminal.command("mouse").says("The mouse plays the game again")));
}
