//! Screens that once said what was not so.

use serde_json::json;

use crate::sandbox::{Sandbox, run};

#[test]
fn a_lone_persons_tips_count_in_the_chances_and_the_suggestions() {
    let flags = "play --players Ann,easy --seed 23 --assist --json";
    let objects = run(flags, "card 1\nwhere").objects();
    let chances = objects.iter().rfind(|object| object["event"] == "where").unwrap();
    assert_eq!(chances["spaces"], json!([{"space": 444, "p": 1.0}]));

    // Two clues later he is at most two moves from there.
    let later = |script: &str| {
        let objects = run(flags, script).objects();
        let chances = &objects.iter().rfind(|object| object["event"] == "where").unwrap()["spaces"];
        let spaces = chances.as_array().unwrap().iter().map(|chance| chance["space"].clone());
        (spaces.collect::<Vec<_>>(), objects.last().unwrap()["suggestions"][0]["space"].clone())
    };
    let ((tipped, first), (untipped, _)) = (later("card 1\nend\nwhere"), later("end\nwhere"));
    assert!(tipped.len() < untipped.len() && tipped.iter().all(|space| untipped.contains(space)));
    assert!(tipped.contains(&first));
}

#[test]
fn every_name_that_the_screen_gives_a_place_leads_there() {
    let flags = "play --coop normal --players Me --seed 77";
    assert!(run(flags, "card 3\ngo 331").ok().contains("station by 500 (4 steps)"));
    let stop = |name: &str| {
        let objects =
            run(&format!("{flags} --json"), format!("card 3\ngo 331\ngo {name}")).objects();
        objects.iter().rfind(|object| object["event"] == "go").unwrap()["square"].clone()
    };
    for name in ["station by 500", "the station by 500", "Station 500 (4)", "station"] {
        assert_eq!(stop(name), stop("b"), "{name}");
    }
    assert_ne!(stop("500"), stop("b"));
    for (name, plain) in [
        ("door 113", "113"),
        ("148?", "148"),
        ("mark 148", "148"),
        ("tip 148 (3)", "148"),
        ("Antiques", "a"),
        ("the agency", "agency"),
    ] {
        assert_eq!(stop(name), stop(plain));
    }
    run(flags, "go station by 148").fails(1, "'148' is not a station");
}

#[test]
fn at_a_terminal_a_card_never_ends_the_turn_and_go_says_that_it_does() {
    let sandbox = Sandbox::new();
    let flags = "play --plain --players Ann,Bob --seed 11 --mute";
    let mut terminal = sandbox.terminal(flags);
    terminal.enter("card 1 station by 500").shows("no steps left").shows("Bob (0 steps)> ");
    terminal.enter("end").enter("go a").shows("ended the turn.");
    assert_eq!(run(&format!("{flags} --json"), "card 1 station by 500").last()["player"], "Ann");
}

#[test]
fn after_new_the_rules_give_the_seed_of_this_game() {
    for game in ["play --players Ann,easy", "parlor cartagena --players Ann,easy"] {
        let objects = run(&format!("{game} --seed 5 --json"), "new\nrules").objects();
        let seed = objects[objects.len() - 2]["seed"].as_str().unwrap();
        let again = run(&format!("{game} --seed {seed} --json"), "").last();
        assert_eq!(objects.last(), Some(&again));
    }
}

#[test]
fn an_error_about_a_flag_sends_no_escape() {
    let sandbox = Sandbox::new();
    for flag in ["--seed", "--stay", "--grab", "play --players", "play --coop", ""] {
        let mut command = sandbox.command(crate::sandbox::PROGRAM, flag);
        let output = command.arg("\x1b[2J\x07").env("CLICOLOR_FORCE", "1").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(!output.stderr.iter().any(|byte| b"\x1b\x07".contains(byte)), "{flag}");
    }
}

#[test]
fn no_label_touches_a_number_and_no_name_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("board", include_str!("../boards/museum.txt"));
    let (map, svg) =
        (sandbox.run("board show board", "").ok(), sandbox.run("board svg board", "").ok());
    assert!(!map.contains("+101") && !map.contains("+302") && map.contains("+10"), "{map}");
    for name in ["1 Museum", "2 Vault", "5 North Road", "7 Mid Lane"] {
        assert!(map.contains(name) && svg.contains(&name.to_uppercase()), "{name}");
    }
}

#[test]
fn a_long_trail_fits_the_screen() {
    for clues in [26, 60, 400] {
        let sandbox = Sandbox::new();
        let mut terminal = sandbox.terminal("--seed 7 --stay 0 --mute");
        terminal.enter(&format!("clue {clues}")).enter("new").shows("Give up").press("y\r");
        let all = terminal.enter("trail").shows("On the map").prompt().scrollback();
        let map = all.rsplit_once("> trail").unwrap().1.lines().filter(|line| line.contains('░'));
        let screen = terminal.screen();
        assert!(
            map.clone().count() > 5 && map.clone().all(|line| screen.contains(line)),
            "{screen}"
        );
        assert!(screen.contains('z'));
    }
}
