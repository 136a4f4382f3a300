//! The full screen at a hosted table.

use serde_json::json;

use super::*;
use crate::hosting::{Device, ok};

fn join(sandbox: &Sandbox, seat: &Device, flags: &str) -> Terminal {
    let args = format!("join {}&key={} {flags}", seat.link(), seat.key);
    Terminal::sized(sandbox.command(PROGRAM, &args), 140, 45)
}

fn bells(terminal: &Terminal) -> usize {
    terminal.transcript().matches('\x07').count()
}

#[test]
fn a_bell_and_the_title_say_when_it_is_ones_turn_and_mute_silences_the_bell() {
    for (flags, expected_bells) in [("", 1), ("--mute", 0), ("--plain", 1)] {
        let sandbox = Sandbox::new();
        let host = sandbox.host("");
        let [ann, bob] = host.rivals();
        let mut terminal = join(&sandbox, &bob, flags);
        terminal
            .shows("Waiting for Ann")
            .until("a title", |it| it.has_ever_shown("\x1b]2;Waiting for Ann"));
        assert_eq!(bells(&terminal), 0);
        ok(ann.give("end"));
        terminal.until("the title", |it| it.has_ever_shown("\x1b]2;Your turn")).pause(200);
        terminal.press("quit\r").ends();
        assert_eq!(bells(&terminal), expected_bells, "{flags}");
        assert!(terminal.has_ever_shown("\x1b[23;0t"), "the window gets its title back");
    }
}

#[test]
fn a_seat_points_marks_while_it_waits_and_answers_a_request_to_undo() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    let mut terminal = join(&sandbox, &bob, "--mute");
    let spot = terminal.ready().says("Waiting for Ann").find("443");
    terminal.mouse(2, spot).says("443?").press("go 50").says("> go 50");
    ok(ann.give("end"));
    terminal.says("Your turn: ").says("> go 50").press("\x15");
    let spot = terminal.ready().find("509");
    terminal
        .mouse(0, spot)
        .says("[Walk to 509]")
        .mouse(0, spot)
        .says("Bob rolled")
        .says("Waiting for Ann");
    assert_eq!(crate::hosting::last(&ann.look())["detectives"][1]["space"], 509);

    ok(ann.give("undo"));
    terminal
        .says("[Agree]")
        .click("[Agree]")
        .says("Bob's last move was taken back")
        .says("Your turn: ");
    terminal.ready().command("quit").ends();
    assert!(
        terminal.is_handed_back() && terminal.words().contains("--as Bob"),
        "{}",
        terminal.screen()
    );
    assert!(!terminal.scrollback().contains(&bob.key));
}

#[test]
fn a_lost_host_hands_the_terminal_back_and_says_how_to_return() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, _] = host.rivals();
    let mut terminal = join(&sandbox, &ann, "--mute --lost-after 1");
    terminal.ready();
    drop(host);
    assert_eq!(terminal.exit_status(), 1);
    let words = terminal.words();
    assert!(terminal.is_handed_back() && words.contains("the host has not answered"), "{words}");
    assert!(words.contains(&format!("stop-thief join \"{}\" --as Ann", ann.link())), "{words}");
}

#[test]
fn a_thief_has_her_board_with_no_cover_and_a_watcher_never_sees_her() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let table = host.open(json!({ "players": "Ann", "thief": "Cy", "seed": 7, "rules": "modern" }));
    let mut watcher = open(&sandbox, &format!("join {}", table.link()), (140, 45));
    watcher.shows("watch").prompt().press("watch\r");
    let mut cy = join(&sandbox, &table.sit(1), "--mute");
    cy.ready().command("123").says("You are on 123").ready().command("124").says("Waiting for Ann");
    assert!(cy.screen().contains("THF"));
    watcher.says("Waiting for Ann").says("Clue 2");
    assert!(!watcher.has_ever_shown("THF"));
}
