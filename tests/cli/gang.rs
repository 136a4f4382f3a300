//! `--wanted`, as people meet it.

use stop_thief::thief::Crook;

use crate::common::tangled_board;
use crate::sandbox::{Sandbox, run};

#[test]
fn a_wrong_name_gets_the_list_and_the_nearest_and_track_needs_one_thief() {
    let refused = run("--wanted qill", "");
    refused.fails(2, "Did you mean quill?");
    refused.fails(2, "classic, gang, tansy, lou");
    run("track --wanted gang", "").fails(2, "track follows one thief");
    assert_eq!(run("--wanted Latchkey --seed 1", "clue"), run("--wanted lou --seed 1", "clue"));
    assert_eq!(run("--wanted classic --seed 1", "clue 9\nrules"), run("--seed 1", "clue 9\nrules"));
}

#[test]
fn a_trick_that_passes_the_limit_on_states_is_named_and_the_scanner_plays_on() {
    let sandbox = Sandbox::new();
    sandbox.write("board", tangled_board(120, 30));
    for mode in ["track", "simulate", "puzzle"] {
        sandbox
            .run(&format!("{mode} --board board --wanted moss"), "")
            .fails(1, "Midnight Moss has more than");
    }
    sandbox.run("--board board --wanted gang", "clue 50\nnear 500\nnew\n".repeat(10)).ok();
    sandbox.write("ring", "500 crime 501 502\n501 street 500 502\n502 street 500 501");
    sandbox
        .run("puzzle --board ring --wanted quill", "")
        .fails(1, "on this board for Tumbler Quill");
}

#[test]
fn each_thief_has_a_poster_a_screen_of_help_and_a_trail_that_shows_his_trick() {
    assert!(run("", "help gang").ok().lines().count() <= 22);
    for crook in Crook::all() {
        let help = run("", format!("help {crook}")).ok();
        assert!(help.lines().count() <= 22 && help.contains("The trick"), "{help}");
        let told = run(&format!("--wanted {crook} --seed 3"), "clue 300\nnew\ntrail").ok();
        assert!(
            told.starts_with(&format!("Wanted: {}, for $", crook.name()))
                && told.contains(crook.trick())
        );
        assert!(told.contains("The trick: at clue"), "{crook}");
    }
}

#[test]
fn no_clue_claims_more_than_was_heard() {
    let told = |name: &str| run(&format!("--wanted {name} --seed 3"), "clue 99").ok();
    assert!(!told("lou").contains("A door creaks") && told("lou").contains("door or a window"));
    assert!(!told("vera").contains("floorboard") && !told("vera").contains("He "));
    assert!(!told("abe").contains("Glass breaks") && !told("nash").contains("Footsteps hurry"));
}

#[test]
fn dashes_are_still_a_stay_unless_they_follow_an_area() {
    let history = run("track --wanted moss --json", "2Cr -- 2 -- 2FL silent -\nhistory").last();
    assert_eq!(history["clues"].to_string(), r#"["2Cr","---","2--","2FL","silent","---"]"#);
}

#[test]
fn alone_against_the_gang_no_card_needs_a_rival() {
    let hands = |wanted: &str| -> String {
        let hand = |seed| {
            run(&format!("play --coop easy --players A --seed {seed} {wanted} --json"), "").last()["hand"].to_string()
        };
        (0..12).map(hand).collect()
    };
    let (classic, gang) = (hands(""), hands("--wanted gang"));
    assert!(
        ["lose-turn", "collect"].iter().all(|card| classic.contains(card) && !gang.contains(card))
    );
}

#[test]
fn hard_beats_medium_against_the_gang() {
    let tally =
        run("play --players hard,medium --wanted gang --games 100 --seed 2 --json", "").last();
    assert!(tally["wins"][0].as_u64() >= Some(63), "{tally}");
}

#[test]
fn simulate_says_how_hard_a_thief_is_to_follow() {
    for (name, suspects, best) in [("classic", 2.2, 0.69), ("nash", 4.6, 0.43)] {
        let report =
            run(&format!("simulate --wanted {name} --length 21 --cases 2000 --seed 1 --json"), "")
                .last();
        assert!((report["suspects"].as_f64().unwrap() - suspects).abs() < 0.2, "{name}");
        assert!((report["best_guess"].as_f64().unwrap() - best).abs() < 0.02, "{name}");
    }
}

#[test]
fn saves_that_name_a_thief_open_and_go_on() {
    for (mode, text, command) in [
        ("", include_str!("../samples/format-1-gang/scanner.save"), "clue"),
        ("play", include_str!("../samples/format-1-gang/play.save"), "end"),
        ("track", include_str!("../samples/format-1-gang/track.save"), "?"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game", text);
        sandbox.run(&format!("{mode} --save game --wanted lou"), "").fails(2, "wanted");
        sandbox.run(&format!("{mode} --save game"), command).ok();
        assert!(sandbox.text("game").len() > text.len());
    }
}

#[cfg(unix)]
#[test]
fn the_trick_stays_in_sight() {
    let sandbox = Sandbox::new();
    sandbox.terminal("--wanted lou --mute").enter("clue 40").shows("lou (dr may be a window)> ");
    sandbox.terminal("--wanted lou --mute --keypad").shows("Esc").press("c").shows("lou: dr may");
    let mut terminal = sandbox.terminal("play --plain --wanted lou --players A,B --mute");
    let text = terminal.enter("end").enter("end").prompt().scrollback();
    assert_eq!(text.matches("He picks window locks").count(), 1, "{text}");
}
