//! A person or a bot who chooses the thief's moves.

use serde_json::{Value, json};
use stop_thief::thief::Crook;

use crate::sandbox::{Conversation, Sandbox, run};

/// The objects of one reply, up to the one that says who is to act.
fn reply(game: &mut Conversation) -> Vec<Value> {
    let mut objects = vec![game.reply()];
    let is_last = |object: &Value| {
        ["turn", "thief_turn", "over", "error"].contains(&object["event"].as_str().unwrap())
    };
    while !is_last(objects.last().unwrap()) {
        objects.push(game.reply());
    }
    objects
}

#[test]
fn a_script_gets_the_thiefs_turn_and_then_his_clue() {
    let objects = run("--thief Ann --seed 7 --stay 0 --json", "clue\nmove 376\nclue").objects();
    assert_eq!(objects[0]["space"], Value::Null);
    assert_eq!(objects[0]["legal"].as_array().unwrap().len(), 19);
    assert_eq!((&objects[1]["display"], &objects[1]["space"]), (&json!("3Cr"), &Value::Null));
    let choices =
        [("a", 365, "3dr", 7), ("b", 367, "3dr", 7), ("c", 375, "3FL", 5), ("d", 386, "3dr", 7)];
    let choices = choices.map(|(letter, space, clue, suspects)| {
        json!({
            "letter": letter, "command": format!("move {space}"), "space": space, "via": null,
            "clue": clue, "is_trick": false, "suspects": suspects, "steps": null,
        })
    });
    let mut stocked = objects[0]["stocked"].as_array().unwrap().clone();
    stocked.retain(|space| space != 376);
    let turn = json!({
        "event": "thief_turn", "seat": 1, "player": "Ann", "space": 376,
        "legal": ["move 365", "move 367", "move 375", "move 386"], "choices": choices,
        "suspects": [337, 352, 355, 376], "stocked": stocked, "flight": 0, "moves_left": 30,
    });
    assert_eq!(objects[2..], [turn]);
}

#[test]
fn an_illegal_move_names_its_rule_and_changes_nothing() {
    for (route, refused, rule) in [
        ("", "386", "you start by robbing"),
        ("376", "148", "148 is not one move from 376"),
        ("376", "376", "you must move"),
        ("376 386", "376", "you must go on through 386"),
        ("376 386 795 797", "795", "cannot turn straight back to 795"),
        ("376 386 795 797 799", "779", "you must ride"),
        ("376 386 795 797 799 599", "500", "after a ride you must walk"),
        ("376 365", "354", "the loot on 355"),
    ] {
        let moves: String = route.split_whitespace().map(|to| format!("clue\n{to}\n")).collect();
        let sandbox = Sandbox::new();
        let args = "--thief Ann --seed 7 --stay 0 --save game";
        sandbox.run(args, moves + "clue").ok();
        let before = sandbox.text("game");
        sandbox.run(args, format!("move {refused}")).fails(1, rule);
        assert_eq!(sandbox.text("game"), before);
    }
}

#[test]
fn an_escape_is_run_move_by_move_and_nothing_else_happens_meanwhile() {
    let start = "clue\n376\narrest 376\n";
    let args = "--thief Ann --seed 7 --escape 100 --json";
    run(args, format!("{start}clue")).fails(1, "the thief must move first");
    let events = run(args, format!("{start}{}", "move a\n".repeat(7))).events();
    let flight = events.split_once("arrest ").unwrap().1;
    assert!((5..=6).contains(&flight.matches("thief_turn clue").count()), "{events}");
    assert!(flight.ends_with("error"));
}

#[test]
fn every_legal_command_of_every_trick_is_accepted_and_keeps_him_among_the_suspects() {
    for crook in Crook::all() {
        let sandbox = Sandbox::new();
        let mut game =
            sandbox.converse(&format!("--thief Ann --wanted {crook} --seed 1 --stay 0 --reveal"));
        for turn in 0..40 {
            let legal = game.say("clue").reply()["legal"].as_array().unwrap().clone();
            let clue = game.say(legal[turn * 7 % legal.len()].as_str().unwrap()).reply();
            let chances = game.say("where").reply();
            let spaces = chances["spaces"].as_array().unwrap();
            assert!(spaces.iter().any(|each| each["space"] == clue["space"]), "{crook} {clue}");
            assert_eq!(chances["approximate"], true);
        }
    }
}

#[test]
fn a_heist_is_played_to_its_end_and_tells_the_thief_no_card_or_tip() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse("play --thief Ann --players easy,easy --seed 2 --save game");
    let mut all = reply(&mut game);
    while let Some(command) = all.last().unwrap()["legal"][0].as_str().map(String::from) {
        all.extend(reply(game.say(&command)));
    }
    let tips: Vec<_> = all.iter().filter(|object| object["event"] == "tip").collect();
    assert!(!tips.is_empty() && tips.iter().all(|tip| tip["space"].is_null()));
    assert!(all.iter().all(|object| object["hand"].is_null()));
    let over = all.last().unwrap();
    let has_won = over["crimes"].as_u64() > over["crime_limit"].as_u64();
    assert_eq!(over["winners"], if has_won { json!(["Ann"]) } else { json!(["easy1", "easy2"]) });
    assert_eq!(over["caught"] == 3, !has_won);
    drop(game);
    let story = sandbox.run("playback game", "").ok();
    assert!(story.contains("Thief 1: ") && story.contains("Thief 2: "), "{story}");
}

#[test]
fn a_script_never_gets_a_bots_turn_and_undo_takes_the_bots_choice_back_too() {
    let objects = run("--thief hard --seed 7 --json", "clue 3\nundo\nclue 3").objects();
    assert_eq!(objects.len(), 7);
    assert_eq!(objects[..3], objects[4..]);
    let events = run("play --thief hard --players Ann --seed 7 --json", "end\nend").events();
    assert!(events.matches("clue").count() == 4 && !events.contains("thief_turn"), "{events}");
}

#[test]
fn a_match_counts_the_thiefs_wins_as_the_teams_losses() {
    let args = "play --thief hard --players easy --escape 100 --max-escapes 99 --seed 1 --json";
    assert_eq!(run(args, "").last()["winners"], json!(["hard"]));
    let tally = run(&format!("{args} --games 4"), "").last();
    assert_eq!(tally["team_losses"], 4);
}

#[test]
fn seats_that_cannot_be_are_refused() {
    run("--thief Ann,Bob", "").fails(2, "one person or one bot");
    run("play --thief Ann --players Ann,Bob", "").fails(2, "both the thief and a detective");
    run("play --thief Ann --players hard --games 2", "").fails(2, "bot");
    run("track --thief hard", "").fails(2, "--thief");
}

#[test]
fn saves_with_a_thief_who_chooses_open_and_go_on() {
    for (mode, text) in [
        ("", include_str!("../samples/format-1-thief/scanner.save")),
        ("play", include_str!("../samples/format-1-thief/play.save")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game", text);
        sandbox.run(&format!("{mode} --save game"), "move a").ok();
        assert!(sandbox.text("game").len() > text.len());
    }
}

#[cfg(unix)]
#[test]
fn the_thiefs_turn_leaves_nothing_on_a_shared_screen() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("--thief Ann --seed 7 --stay 0 --mute");
    terminal.enter("clue").uncover().shows("first crime").press("386\r").shows("Not allowed");
    terminal.press("move 376\r").shows("3Cr").enter("clue").shows("For Ann only").pause(600);
    // Once Escape has been answered, every key before it has been read.
    assert!(!terminal.press("arrest 123\x1b").shows("Not shown").has_ever_shown("You are on 376"));
    terminal.enter("continue").uncover().shows("You are on 376");
    terminal.press("386\r").shows("3dr");
    // His next move is forced, or nearly, and is handed over all the same.
    terminal.enter("clue").shows("For Ann only").uncover().shows("You are on 386").press("a\r");
    terminal.shows("7St").prompt().press("\x1b[A\x1b[A\x1b[A\x1b[A").pause(100);
    let seen = terminal.scrollback();
    for secret in ["376", "386", "Not allowed", "suspect", "move a"] {
        assert!(!seen.contains(secret), "{secret} in {seen}");
    }
    terminal.press("\x15").enter("undo").shows("takes back the thief's choice");
}

#[cfg(unix)]
const ZED: &str = "--seed 7 --thief Zed --stay 0 --mute --save game";

#[cfg(unix)]
fn moves(sandbox: &Sandbox) -> Vec<String> {
    let text = sandbox.text("game");
    let moves = text.lines().filter(|line| line.starts_with("move "));
    moves.map(|line| line.split(" =").next().unwrap().into()).collect()
}

#[cfg(unix)]
#[test]
fn a_private_turn_ends_only_when_he_ends_it_and_no_key_of_it_reaches_the_table() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(ZED);
    terminal.enter("clue").uncover().shows("first crime").press("123\r").shows("1Cr");
    terminal.enter("clue").uncover().shows("You are on 123").press("back\r").shows("Not allowed");
    terminal.press("a").shows("> a").pause(200);
    assert_eq!(moves(&sandbox), ["move 123"]);
    terminal
        .press(" 113\r113\r")
        .shows("Hand the keyboard back")
        .enter("113")
        .shows("error: ")
        .enter("rules")
        .shows("Seed")
        .prompt();
    assert_eq!(moves(&sandbox), ["move 123", "move 113"]);
    let seen = terminal.scrollback() + &sandbox.text("state/stop-thief/history");
    assert!(["113", "123", "back\n"].iter().all(|secret| !seen.contains(secret)), "{seen}");
}

#[cfg(unix)]
#[test]
fn after_escape_only_his_private_turn_moves_him() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(ZED);
    terminal.enter("clue").uncover().shows("first crime").press("\x1b").shows("Zed is to move");
    for line in ["c", "a", "move a", "123"] {
        terminal.enter(line).shows("error: ").prompt();
        assert!(terminal.line().starts_with("Zed is to move") && moves(&sandbox).is_empty());
    }
    terminal.enter("continue").uncover().shows("first crime").press("123\r").shows("1Cr");
}

#[cfg(unix)]
#[test]
fn on_the_keypad_space_leads_back_to_a_turn_that_he_put_off() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(&format!("{ZED} --keypad"));
    terminal.shows("Esc prompt").press("c").shows("For Zed only").pause(600).press("\x1b");
    terminal.shows("Space goes back").pause(300).press(" ").shows("For Zed only");
    terminal.uncover().shows("first crime").press("123\r").shows("1Cr");
    assert_eq!(moves(&sandbox), ["move 123"]);
}

#[cfg(unix)]
#[test]
fn against_bots_there_is_no_ceremony_and_a_forced_move_is_one_key() {
    let sandbox = Sandbox::new();
    let args = "play --plain --thief Ann --players easy --seed 1 --stay 0 --mute";
    let mut terminal = sandbox.terminal(args);
    terminal.shows("first crime").enter("376").shows("You are on 376").enter("367");
    terminal.shows("You are on 367").enter("a").shows("Then you must go on to 337").enter("347");
    terminal.shows("You are on 347").prompt().press("\r").shows("You are on 337");
    assert!(!terminal.scrollback().contains("For Ann only") && !terminal.has_wrapped());
    assert!(terminal.has_ever_shown("Enter alone makes it") && !terminal.has_ever_shown("░"));
}
