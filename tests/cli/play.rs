//! The full game, and what every game with seats shares.

use serde_json::{Value, json};

use crate::sandbox::{Conversation, Sandbox, run};

/// The object that ends the reply to a command.
fn closing(game: &mut Conversation) -> Value {
    let closes =
        |object: &Value| ["turn", "over", "error"].iter().any(|name| object["event"] == *name);
    std::iter::repeat_with(|| game.reply()).find(closes).unwrap()
}

/// Follows `hint` to the end of a game, and checks that its save plays back to the same end.
pub fn play_by_hints(args: &str) -> Value {
    let sandbox = Sandbox::new();
    let mut game = sandbox.converse(&format!("{args} --seed 2 --save game"));
    let mut last = closing(&mut game);
    while last["event"] == "turn" {
        assert!(!last["legal"].as_array().unwrap().is_empty());
        let hint = game.say("hint").reply();
        closing(&mut game);
        last = closing(game.say(hint["commands"][0].as_str().unwrap()));
    }
    drop(game);
    assert_eq!(
        (&last["event"], &sandbox.run("playback game --json", "").last()),
        (&json!("over"), &last)
    );
    last
}

#[test]
fn a_script_can_play_a_whole_game() {
    let over = play_by_hints("play --assist");
    assert!(
        over["detectives"][over["seats"][0].as_u64().unwrap() as usize]["money"].as_u64()
            >= Some(2500)
    );
    let over = play_by_hints("play --assist --coop easy --players Ann");
    assert!(over["caught"] == 3 || over["crimes"].as_u64() > over["crime_limit"].as_u64());
}

#[test]
fn plain_play_seats_one_person_against_medium() {
    let detectives = &run("play --json", "").last()["detectives"];
    assert_eq!(
        (&detectives[0]["player"], &detectives[1]["player"], &detectives[2]),
        (&json!("You"), &json!("medium"), &Value::Null)
    );
}

#[test]
fn bad_seats_are_refused() {
    let causes = [
        ("Ann", "too few"),
        ("A,B,C,D,E", "too many"),
        ("Ann,ann", "repeated"),
        ("Ann,hrad", "typo of the bot hard"),
        ("Ann,", "empty"),
        ("2,1", "is a number"),
        ("Ann,hard --games 5", "Ann is a person"),
    ];
    for (players, cause) in causes {
        run(&format!("play --players {players}"), "").fails(2, cause);
    }
}

#[test]
fn an_illegal_move_says_why_and_costs_nothing() {
    let start = run("play --seed 11 --json", "").last();
    let causes = [
        ("arrest 709", "a square that touches 709"),
        ("go 3.3", "wall"),
        ("ride 148", "not a station"),
        ("card 4", "1, 2 and 3"),
        ("where", "--assist"),
        ("hint", "--assist"),
    ];
    for (command, cause) in causes {
        let result = run("play --seed 11 --json", format!("{command}\nstatus"));
        result.fails(1, cause);
        assert_eq!(result.last(), start);
    }
}

#[test]
fn a_save_resumes_in_the_middle_of_a_turn_and_undo_crosses_it() {
    let sandbox = Sandbox::new();
    let start = run("play --seed 11 --json", "").last();
    let walked = sandbox.run("play --seed 11 --json --save game", "walk 509").last();
    assert_eq!((&start["steps"], &walked["steps"]), (&json!(5), &json!(4)));
    assert_eq!(sandbox.run("play --json --save game", "").objects(), [walked]);
    let ended = sandbox.run("play --json --save game", "end").last();
    assert_eq!(sandbox.run("play --json --save game", "undo\nundo").last(), start);
    assert_eq!(sandbox.run("play --json --save game", "walk 509\nend").last(), ended);
}

#[test]
fn the_dice_and_the_first_thief_do_not_depend_on_who_plays() {
    let seen = |players: &str, event: &str, field: &str| -> Vec<Value> {
        let objects =
            run(&format!("play --seed 5 --reveal --json --players {players}"), "").objects();
        objects
            .iter()
            .filter(|object| object["event"] == event)
            .map(|object| object[field].clone())
            .collect()
    };
    assert_eq!(seen("easy,easy", "roll", "dice")[..9], seen("hard,medium", "roll", "dice")[..9]);
    assert_eq!(seen("easy,easy", "clue", "space")[..3], seen("hard,medium", "clue", "space")[..3]);
}

#[test]
fn undo_says_whose_command_it_took_back() {
    let text = run("play --seed 11 --players Ann,Bob,Cy", "card 1\nundo").ok();
    assert!(text.contains("Cy's last move was taken back."), "{text}");
}

#[test]
fn extra_clues_are_told_on_one_line() {
    let text = run("play --seed 21 --players Ann,medium", "card 3").ok();
    let heard = text.split_once("extra clues\", heard ").unwrap().1.lines().next().unwrap();
    assert_eq!(heard.split(' ').count(), 3);
}

#[test]
fn a_bots_tip_is_shown_to_nobody() {
    let objects = run("play --seed 5 --json --players medium,medium", "").objects();
    let tips: Vec<_> = objects.iter().filter(|object| object["event"] == "tip").collect();
    assert!(!tips.is_empty() && tips.iter().all(|tip| tip["space"].is_null()));
}

#[test]
fn a_match_depends_on_the_seed_alone_and_lists_wins_in_the_order_of_the_players() {
    let result = |flags: &str| run(&format!("play --games 40 --seed 1 --json {flags}"), "").last();
    let tally = result("--players easy,medium --threads 1");
    assert_eq!(tally, result("--players easy,medium --threads 3"));
    let wins = [0, 1].map(|seat| tally["wins"][seat].as_u64().unwrap());
    assert!(wins[0] + wins[1] == 40 && wins[1] > 30 && tally["draws"] == 0, "{tally}");
}

#[test]
fn hard_never_puts_off_a_sure_arrest() {
    let mut sure = 0;
    for seed in 22..28 {
        let sandbox = Sandbox::new();
        let mut game = sandbox.converse(&format!("play --players Ann,Bob --assist --seed {seed}"));
        let mut last = closing(&mut game);
        while last["event"] == "turn" {
            let best = game.say("where").reply()["spaces"][0].clone();
            closing(&mut game);
            let commands = game.say("hint").reply()["commands"].clone();
            closing(&mut game);
            let (arrest, first) =
                (json!(format!("arrest {}", best["space"])), commands[0].as_str().unwrap());
            if best["p"] == 1.0 && last["legal"].as_array().unwrap().contains(&arrest) {
                sure += 1;
                match first.strip_prefix("card ") {
                    Some(card) => {
                        let played = &last["hand"][usize::from(card.as_bytes()[0] - b'1')];
                        assert!(
                            !played.as_str().unwrap().starts_with("clues"),
                            "seed {seed}: {played}"
                        );
                    }
                    None => assert!(
                        commands.as_array().unwrap().contains(&arrest),
                        "seed {seed}: {commands}"
                    ),
                }
            }
            last = closing(game.say(first));
        }
    }
    assert!(sure > 10, "{sure}");
}
