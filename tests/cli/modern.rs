//! The modern rules, as scripts and people meet them.

use serde_json::{Value, json};

use crate::sandbox::{Conversation, Sandbox, run};

const RIVALS: &str = "play --rules modern --players Ann,Bob --seed 7 --assist --json";

#[test]
fn a_script_sees_the_cards_and_plays_one() {
    let objects = run(RIVALS, "use run\nend").objects();
    let turns = Vec::from_iter(objects.iter().filter(|it| it["event"] == "turn"));
    let all = ["cab", "run", "stroll", "climb", "regroup", "ask"];
    assert_eq!(turns[0]["legal"], json!(all.map(|card| format!("use {card}"))));
    assert!(objects.contains(
        &json!({ "event": "use", "seat": 0, "player": "Ann", "card": "run", "steps": 11 })
    ));
    assert!(objects.iter().all(|it| it["event"] != "roll"));
    let cards = |seat: usize| turns[2]["detectives"][seat]["cards"].as_array().unwrap().len();
    assert_eq!((cards(0), cards(1)), (5, 6));
    assert!(!run("play --seed 7 --json", "").ok().contains("\"cards\""));
}

#[test]
fn a_turn_is_one_command_and_a_refused_one_spends_no_card() {
    assert!(run(RIVALS, "CAB 500").events().contains("use go"));
    for (line, cause) in [
        ("go 500", "as in: run 500"),
        ("ask arrest 148", "type ask 148 to walk toward it"),
        ("run nowhere", "is not a place"),
        ("run arrest", "needs a place"),
        ("use jog", "not a movement card"),
        ("use muffle", "not the thief's turn"),
    ] {
        let run = run(RIVALS, format!("{line}\nuse cab"));
        let objects = run.objects();
        let error = objects.iter().find(|it| it["event"] == "error").expect(line);
        assert!(error.to_string().contains(cause), "{line}: {error}");
        assert_eq!(run.events().matches("use").count(), 1, "{line}");
    }
}

#[test]
fn the_thief_escapes_only_if_a_flag_says_so() {
    let escape = |flags| run(&format!("{flags} --json"), "rules").last()["escape"].clone();
    assert_eq!(
        [escape("--rules modern"), escape("--escape 30 --rules modern"), escape("--rules 1979")],
        [0, 30, 50]
    );
}

/// Plays each of a person's turns by the line that `choose` gives, or else by the hint.
fn play_out(sandbox: &Sandbox, args: &str, choose: impl Fn(&Value) -> Option<&'static str>) {
    let mut game = sandbox.converse(args);
    let standing = |game: &mut Conversation| loop {
        let reply = game.reply();
        assert_ne!(reply["event"], "error", "{reply}");
        if reply["event"] == "turn" || reply["event"] == "over" {
            return reply;
        }
    };
    let mut turn = standing(&mut game);
    while turn["event"] != "over" {
        let commands = choose(&turn).map(|line| json!([line])).unwrap_or_else(|| {
            let hint = game.say("hint").until("hint");
            standing(&mut game);
            hint["commands"].clone()
        });
        for command in commands.as_array().unwrap() {
            turn = standing(game.say(command.as_str().unwrap()));
        }
    }
}

#[test]
fn whoever_obeys_every_hint_wastes_no_card_and_a_review_names_one_that_was() {
    let args = "play --rules modern --players Ann,medium --seed 3 --assist --save game";
    let (obedient, idle) = (Sandbox::new(), Sandbox::new());
    play_out(&obedient, args, |_| None);
    assert!(!obedient.run("review game", "").ok().contains("Ann played the card"));
    play_out(&idle, args, |turn| match turn["legal"][0].as_str() {
        Some("use cab") => Some("cab end"),
        _ => Some("regroup end"),
    });
    assert!(idle.run("review game", "").ok().contains("Ann played the card regroup"));
}

#[test]
fn saves_under_the_modern_rules_open_and_go_on() {
    for (mode, text, line) in [
        ("play", include_str!("../samples/format-1-modern/rivals.save"), "regroup end"),
        ("play", include_str!("../samples/format-1-modern/heist.save"), "move a"),
        ("", include_str!("../samples/format-1-modern/scanner.save"), "move a"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game", text);
        sandbox.run(&format!("{mode} --save game"), line).ok();
        assert!(sandbox.text("game").len() > text.len());
        assert!(sandbox.run("playback game", "").ok().contains(" played "));
    }
}

#[test]
fn the_kit_has_the_cards_and_the_rules() {
    let kit = run("board kit --rules modern", "").ok();
    assert_eq!((kit.matches("<b>cab ").count(), kit.matches("<b>muffle").count()), (4, 1));
    assert!(
        kit.contains("There are no dice")
            && !kit.contains("Sleuth cards")
            && !kit.contains("two dice")
    );
}

const HEIST: &str = "play --rules modern --thief hard --players hard,hard";

#[test]
fn a_slip_is_called_a_slip_and_no_luck() {
    let sandbox = Sandbox::new();
    let game = sandbox.run(&format!("{HEIST} --seed 1 --save game"), "help arrests").ok();
    assert!(game.contains("slips away, this once") && !game.contains("muffle dash slip"), "{game}");
    assert!(game.contains("from the first right arrest") && !game.contains("rival"));
    let review = sandbox.run("review game", "").ok();
    assert!(review.contains("his card slip") && !review.contains("pure chance"), "{review}");
}

#[test]
fn the_hard_thief_has_many_openings() {
    let opening = |seed| {
        let args = format!("play --rules modern --thief hard --seed {seed} --reveal --json");
        run(&args, "").objects().into_iter().find(|it| it["event"] == "clue").unwrap()["space"]
            .to_string()
    };
    let openings = std::collections::HashSet::<_>::from_iter((1..=12).map(opening));
    assert!(openings.len() >= 5, "{openings:?}");
}

#[test]
fn hand_has_the_cards_that_are_left() {
    let team = "play --rules modern --players Ann,Bob --coop easy --seed 7";
    let text = run(team, "run end\nhand").ok();
    assert!(text.contains("You hold: cab, run, stroll") && text.contains("Ann holds: cab, stroll"));
}

#[test]
fn on_a_station_a_ride_is_offered_and_no_walk_to_another() {
    let text = run("play --rules modern --players Ann --coop easy --seed 5", "cab ride 799").ok();
    let (before, after) = text.split_once("rode to the station by 799").unwrap();
    assert!(before.contains("station by") && !before.contains("CARD ride STATION"), "{before}");
    assert!(after.contains("CARD ride STATION") && !after.contains("station by"), "{after}");
}

#[test]
fn the_words_of_1979_lead_to_the_cards() {
    for (line, advice) in [("roll", "run 148"), ("card 1", "run 148"), ("tip", "the card ask")] {
        run("play --rules modern --seed 7", line).fails(1, advice);
    }
    run("--rules modern --thief Ann", "Muffle a").fails(1, "use muffle");
    assert_eq!(run("track --json", "1Cr ???").last(), run("track --json", "1Cr ?").last());
}
