//! `host` and `join` at a terminal.

use serde_json::json;

use super::{HOST, ok};
use crate::sandbox::Sandbox;

#[test]
fn a_host_shows_its_code_links_and_reach_on_one_screen() {
    let sandbox = Sandbox::new();
    for flags in ["", "--players Ann,Bob"] {
        let mut terminal = sandbox.terminal(&format!("{HOST} {flags}"));
        let screen = terminal.shows("loses nothing").screen();
        assert!(screen.contains("█▀▀▀▀▀█") && screen.contains("this computer only"), "{screen}");
        assert!(
            screen.contains(&format!("host={}", sandbox.text("tables/host.key").trim())),
            "{screen}"
        );
    }
}

#[test]
fn a_move_appears_above_a_half_typed_line() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let [ann, bob] = host.rivals();
    ok(bob.call("DELETE", "/seats/1"));
    let mut terminal = sandbox.terminal(&format!("join --plain {}", ann.link()));
    terminal.shows("If you were playing as Ann or Bob").enter("bob").shows("your number is");
    ann.answer_request(true);
    terminal.shows("Waiting for Ann.");
    terminal.prompt().press("mar\t14").until("the line", |it| it.line() == "Bob> mark 14");
    ok(ann.give("end"));
    terminal.until("the turn", |it| {
        it.screen().contains("It is Bob's turn.") && it.line() == "Bob> mark 14"
    });
    terminal.press("8\r").shows("Your mark is 148");
    ok(ann.give("undo"));
    terminal
        .shows("agree or refuse")
        .enter("refuse")
        .shows("Bob refuses")
        .enter("help")
        .shows("Type help table")
        .enter("help table")
        .shows("free [NAME]")
        .leave();

    let mut terminal = sandbox.terminal(&format!("join --plain {}", ann.link()));
    terminal
        .shows("Enter goes back to Bob.")
        .prompt()
        .press("\r")
        .shows("It is Bob's turn.")
        .prompt();
    ok(ann.with_key(&host.key).call("DELETE", "/seats/1"));
    terminal.shows("your seat has been freed");
}

#[test]
fn a_thief_has_her_choices_with_no_cover_and_the_others_never_do() {
    let sandbox = Sandbox::new();
    let host = sandbox.host("");
    let link = host.open(json!({ "players": "Ann", "thief": "Cy", "seed": 7 })).link();
    let [mut ann, mut cy] =
        ["Ann", "Cy"].map(|name| sandbox.terminal(&format!("join --plain {link} --as {name}")));
    ann.shows("Waiting for Cy");
    cy.shows("Choose your first crime.")
        .enter("a")
        .shows("You are on 123")
        .enter("a")
        .shows("Waiting for Ann");
    let seen = ann.shows("It is Ann's turn.").scrollback();
    assert!(cy.scrollback().contains("they hear") && !seen.contains("they hear"), "{seen}");
    assert!(!ann.has_wrapped() && !cy.has_wrapped());
}
