//! Names that look the same are refused in a new game, and still open in a stored one.

use stop_thief::engine::Engine;
use stop_thief::save::{Mode, Setup};

use crate::sandbox::{Sandbox, run};

/// The second name has a zero-width space.
const TWINS: &str = "Ann,A\u{200b}nn";

#[test]
fn flags_cannot_start_a_game_with_names_that_look_the_same() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("play --players {TWINS} --save game"), "").fails(2, "is repeated");
    assert!(!sandbox.path("game").exists());
    run(&format!("parlor sos --players {TWINS}"), "").fails(2, "is repeated");
    run("play --players Ann,Bob --thief \u{410}nn", "").fails(2, "both the thief and a detective");
    run("play --players Ann,h\u{430}rd", "").fails(2, "looks like the bot hard");
    run("--thief \u{200b}", "").fails(2, "invisible");
}

#[test]
fn a_save_with_such_names_opens_and_starts_its_next_game() {
    let mut setup = Setup::new(Mode::Play(None), 7);
    setup.players = TWINS.parse().unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("game", Engine::new(setup).unwrap().record().text());
    for flags in [String::new(), format!("--players {TWINS}")] {
        let events = sandbox.run(&format!("play --save game --json {flags}"), "end\nnew").events();
        assert!(events.contains("end") && events.contains("new"), "{events}");
    }
}
