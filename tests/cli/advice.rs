//! Words that must be true of this thief, this game and this player.

use serde_json::Value;
use stop_thief::thief::Crook;

use crate::sandbox::{Sandbox, run};

#[test]
fn the_scanners_review_knows_of_a_tip() {
    let text = run("--seed 7 --escape 0", "clue 2\ntip\narrest 365\narrest 386\nreview").ok();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        text.contains("386 was right, and no other space was possible. These chances use a tip")
    );
    // Whoever tried that one may not have seen the tip.
    assert!(text.contains("365 was wrong. That was bad luck"), "{text}");
}

#[test]
fn why_says_that_nash_has_moved_on() {
    let text = run("--seed 7 --wanted nash", "clue\nwhy 376\nwhy 148").ok();
    assert!(
        text.contains("If the last clue, an alarm in Antiques, came from there, he has moved on"),
        "{text}"
    );
    assert!(text.contains("and no space that fits it leads there"), "{text}");
}

#[test]
fn a_routes_numbers_are_those_of_its_clues() {
    let args = "--seed 7 --stay 50 --json --reveal";
    let clues = run(args, "clue 12").objects();
    let moves = clues.iter().filter(|clue| clue["sound"] != "stay").map(|clue| clue["n"].clone());
    let why = run(args, format!("clue 12\nwhy {}", clues[11]["space"])).last();
    assert_eq!(why["numbers"], Value::from_iter(moves));
}

#[test]
fn a_closed_case_can_be_questioned_while_the_game_goes_on() {
    let (sandbox, args) = (Sandbox::new(), "play --players Ann,hard --seed 3 --save game --json");
    sandbox.run(args, "why 148").fails(1, "--assist");
    while sandbox.run(args, "end").last()["caught"] == 0 {}
    let answer =
        |args: &str, line: &str| sandbox.run(args, line).objects().into_iter().nth_back(1).unwrap();
    let review = answer(args, "review");
    let (first, last) = (&review["clues"][0], review["clues"].as_array().unwrap().last().unwrap());
    let why = answer(args, &format!("why {}", last["space"]));
    assert!(why["p"].as_f64() > Some(0.0) && why["text"].to_string().contains("end of case 1"));
    let line = format!("why {} case 1 at 1", first["space"]);
    assert_eq!(answer(&format!("{args} --assist"), &line)["p"], first["p"]);
    sandbox.run(args, "why 148 case 2").fails(1, "no closed case 2");
}

#[test]
fn the_review_of_a_heist_tells_of_the_thiefs_play() {
    let sandbox = Sandbox::new();
    let args = "play --thief Ann --players medium,medium --seed 2 --escape 0 --save game";
    sandbox.run(args, "move a\n".repeat(200));
    let reviews = sandbox.run("review game --json", "").objects();
    assert!(reviews.iter().all(|review| review["thief"].to_string().contains("Ann made ")));
    let moments = Vec::from_iter(reviews.iter().flat_map(|it| it["moments"].as_array().unwrap()));
    assert!(
        !moments.is_empty() && moments.iter().all(|it| it["kind"] == "exposed" && it["seat"] == 2)
    );
    assert!(moments[0]["text"].to_string().contains(" from a pawn"), "{moments:?}");
}

#[test]
fn a_bot_says_why_it_plays_a_card_on_a_partner() {
    let games = (0..6)
        .map(|seed| run(&format!("play --players easy,hard --coop easy --seed {seed}"), "").ok());
    let text = games.collect::<String>();
    for card in ["\"Lose a turn\"", "\"Collect $"] {
        let plays = Vec::from_iter(text.split(card).skip(1));
        let says_why =
            |rest: &&str| rest.split([',', '.']).next().unwrap().contains("to draw a new card");
        assert!(!plays.is_empty() && plays.iter().all(says_why), "{card}: {text}");
    }
}

#[test]
fn the_scanner_shows_a_gangs_reward_and_adds_it_up() {
    let text = run("--seed 7 --wanted lou --escape 0", "clue\narrest 376").ok();
    assert!(text.contains("Latchkey Lou, for $800") && text.contains("Take the reward of $800"));
    let text = run("play --seed 7", "help lou").ok();
    assert!(text.contains("This game has no such trick"));
}

#[test]
fn no_woman_is_called_he() {
    let script = "clue 30\ntip\nwhere\nwhere 2\nnear 113\nwhy 113\nwhy 500\narrest 113\nmark 113\n\
                  history\nmap\nnew\nundo\nnew\ntrail\nreview\nend\nend\nhint\nsolve";
    for crook in Crook::all().filter(|crook| crook.trick().starts_with("She")) {
        for mode in ["", "puzzle", "play --assist --players Ann,hard"] {
            let run = run(&format!("{mode} --seed 7 --wanted {crook}"), script);
            let text = run.out + &run.err;
            let is_male = |word: &str| ["he", "his", "him"].contains(&&*word.to_lowercase());
            let line =
                text.lines().find(|line| line.split(|c: char| !c.is_alphabetic()).any(is_male));
            assert_eq!(line, None, "{mode} {crook}");
        }
    }
}

#[test]
fn a_robbed_space_is_no_loot() {
    let script = "376 375 374 365 355 345".replace(' ', "\nclue\n");
    let text =
        run("--thief Ann --seed 7 --stay 0 --wanted tansy", format!("clue\n{script}\nclue")).ok();
    assert!(
        text.contains("Rob 355")
            && text.rsplit_once("You are on").unwrap().1.contains("355 (robbed)")
    );
}

#[test]
fn the_scanners_score_says_why_it_was_won_and_then_stands_still() {
    let text = run("--thief hard --seed 7", "clue\n".repeat(300)).ok();
    let after = text.split_once("The thief has won, with 14 crimes").expect(&text).1;
    assert!(after.contains("Cr  ") && !after.contains("Crimes ") && !after.contains("has won"));
}

#[test]
fn the_thiefs_opening_map_has_every_choice() {
    for args in ["--thief Ann --seed 7", "play --thief Ann --seed 7"] {
        let text = run(args, if args.starts_with("play") { "" } else { "clue" }).ok();
        let map = text.split_once("@T you").unwrap().0;
        let is_drawn = |letter: char| {
            map.as_bytes().windows(2).any(|it| it[0].is_ascii_digit() && it[1] == letter as u8)
        };
        assert_eq!(
            String::from_iter("abcdefghijklnoprstu".chars().filter(|&letter| !is_drawn(letter))),
            "",
            "{map}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_long_review_waits_before_its_start_scrolls_away() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("--seed 7 --mute");
    terminal.enter("clue 40").enter("new").shows("[y/N]").press("y\r").enter("review");
    assert!(terminal.shows("Press a key for more").screen().contains("Case 1: still free"));
    assert!(!terminal.press(" ").shows(" 40  ").prompt().scrollback().contains("for more"));
}

#[cfg(unix)]
#[test]
fn a_yes_to_why_is_for_one_answer() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("--seed 7 --mute");
    terminal.enter("clue").enter("why 376").shows("[y/N]").press("y\r").shows("can be on 376");
    terminal.enter("map").until("the question", |it| it.line().ends_with("[y/N] "));
}

#[test]
fn why_at_a_clue_asks_about_the_case_that_has_just_ended() {
    let text =
        run("--seed 7 --escape 0", "clue 2\narrest 386\nclue 2\nreview\nwhy 376 at 1\n").ok();
    assert!(text.contains("as in: why 386 case 1 at 2"), "{text}");
    assert!(
        text.contains("could have been on 376 at clue 1 of case 1, with a chance of 25%"),
        "{text}"
    );
    run("--seed 7", "clue 2\nwhy 376 at 1\n").fails(1, "that is for a closed case");
    assert!(run("puzzle --seed 7", "solve\nwhy 242 at 1\n").ok().contains("on 242 at clue 1"));
    run("puzzle --seed 7", "why 242 at 1\n").fails(1, "solve the puzzle first");
}
