//! Plays every game with seats at random, and checks that no viewer is told a secret.
//!
//! At each position it makes a twin that differs in all that the viewer may not know: the thief,
//! other people's tips and hands, the deck and the dice. The viewer must not be able to tell them apart.

use super::handler::Handler;
use super::modes::{ChaseHandler, GameHandler, ParlorHandler, Seated};
use super::{Aim, Engine, Event, Request, Viewer};
use crate::chase;
use crate::dice::{Dice, Stream};
use crate::parlor::{cartagena, connect4, sos, tiles};
use crate::save::{Forward, Mode, Setup};
use crate::table::harness::Inspect;
use crate::table::{Game, Table};

/// Commands that only show something, and moves whose refusal could name a card.
const PROBES: &str = "history,replay,where,where 2,hand,rules,help,card 1,card 2 1,card 3 148,\
    card 1 nobody,go z,ride a,go 1.1,forward jail key,forward 1 hat,back jail,pass,move 148,move 500 via 501,y,mark,near 148";

fn engine<H: GameHandler + 'static>(table: &Table<H::Game>, setup: &Setup, assist: bool) -> Engine {
    let mut engine = Engine::with_handler(Box::new(Seated::<H>::at(table.clone())), setup.clone());
    if assist {
        engine.assist();
    }
    engine
}

/// All that a viewer gets from a command, or `None` if it is a move that was made.
fn probe(mut engine: Engine, line: &str, viewer: Viewer) -> Option<String> {
    let Ok(Request::Run(command)) = engine.parse(line).remove(0) else { return None };
    let error = match engine.run(command) {
        Ok(reply) if reply.changed() => return None,
        Ok(reply) => return Some(format!("{:?}", reply.events(viewer).collect::<Vec<_>>())),
        Err(error) => error,
    };
    Some(format!("{error:?} {error} {}", engine.reason(&error, viewer)))
}

/// Chance decides what a move gives, so twins cannot be compared. Its events are searched instead.
fn check_events(events: impl Iterator<Item = Event>, viewer: Viewer) {
    for event in events {
        let json = serde_json::to_value(&event).unwrap();
        assert!(!json.to_string().contains("\"kind\""), "{viewer:?} sees the thief: {json}");
        let own = json["seat"].as_u64().is_some_and(|seat| viewer.sees(super::Seat(seat as usize)));
        match json["event"].as_str().unwrap() {
            "tip" => assert_eq!(json["space"].is_u64(), own, "{viewer:?}: {json}"),
            "clue" => assert!(json["space"].is_null(), "{viewer:?}: {json}"),
            "hand" | "hint" if event.owner().is_some() => {
                assert!(viewer.sees(event.owner().unwrap()))
            }
            _ => {}
        }
    }
}

/// Returns how often the all-seeing viewer could tell the twins apart.
fn check<H>(mode: Mode, players: &str, rules: impl Fn(&Setup) -> <H::Game as Game>::Rules) -> usize
where
    H: GameHandler<Game: Inspect> + 'static,
{
    let mut differences = 0;
    for seed in 0..3 {
        let mut sides = players.split(" against ").map(|side| side.parse().unwrap());
        let (players, thief) = (sides.next().unwrap(), sides.next());
        let setup = Setup { players, thief, ..Setup::new(mode.clone(), seed) };
        let mut seated = Seated::<H>::new(rules(&setup), &setup);
        let (mut dice, assist) = (Dice::new(seed, Stream::Bot, u64::MAX), seed == 1);
        let seats = setup.seats();
        let viewers = || seats.seats().map(Some).chain([None]);
        for _ in 0..40 {
            let Ok(actor) = seated.table.seat_to_act() else { break };
            for seat in viewers() {
                let (viewer, mut twin) =
                    (seat.map_or(Viewer::Table, Viewer::Seat), seated.table.clone());
                twin.game_mut().disturb_secrets(seat, &mut dice);
                let both =
                    || [&seated.table, &twin].map(|table| engine::<H>(table, &setup, assist));
                let seen = |viewer| {
                    both().map(|each| {
                        // Among rivals, a tap on the board is answered in front of everybody.
                        let tapped =
                            (setup.players.people() > 1).then(|| each.offers(Aim::Place("500")));
                        let own = (each.view(viewer), each.hideout(viewer), each.choices(viewer));
                        let held =
                            [0, 1].map(|seat| each.belongings_for(viewer, super::Seat(seat)));
                        format!("{:?}", (each.standing(viewer), own, held, tapped))
                    })
                };
                let ([real, other], [all, all_of_twin]) = (seen(viewer), seen(Viewer::All));
                assert_eq!(real, other, "{viewer:?}");
                differences += usize::from(all != all_of_twin);
                let hint = (assist && dice.percent(5)).then_some("hint");
                for line in PROBES.split(',').chain(hint) {
                    if let [Some(real), Some(other)] = both().map(|each| probe(each, line, viewer))
                    {
                        assert_eq!(real, other, "{line} for {viewer:?}");
                    }
                }
            }
            // Cards are few among the legal moves, and they are where the secrets are.
            let game = seated.table.game();
            let card = game.read(&format!("card {}", 1 + dice.below(3))).ok();
            let step = card.filter(|card| game.legal().contains(card));
            seated
                .apply(&format!("{actor} {}", step.unwrap_or_else(|| game.random_move(&mut dice))))
                .unwrap();
            for viewer in viewers().map(|seat| seat.map_or(Viewer::Table, Viewer::Seat)) {
                check_events(seated.events().filter_map(|event| viewer.censor(event)), viewer);
            }
        }
    }
    differences
}

#[test]
fn no_viewer_of_the_full_game_is_told_a_secret() {
    let rules = |setup: &Setup| {
        chase::Rules::new(setup.board.clone(), setup.rules, None, &setup.players).unwrap()
    };
    for players in ["Ann,Bob,Cy", "Ann,easy"] {
        assert!(check::<ChaseHandler>(Mode::Play(None), players, rules) > 100);
    }
}

#[test]
fn the_thief_and_the_detectives_are_told_none_of_each_others_secrets() {
    let rules = |setup: &Setup| {
        chase::Rules::new(setup.board.clone(), setup.rules, Some(40), &setup.seats()).unwrap()
    };
    let mode = Mode::Play(Some(chase::Difficulty::Easy.into()));
    for players in ["Ann,Bob against Tom", "easy,easy against Tom"] {
        assert!(check::<ChaseHandler>(mode.clone(), players, rules) > 100);
    }
}

#[test]
fn no_viewer_of_a_parlor_game_is_told_a_secret() {
    let rules = |setup: &Setup| cartagena::Rules::new(Forward::Vacant, &setup.players).unwrap();
    for players in ["Ann,Bob,Cy", "Ann,easy"] {
        assert!(
            check::<ParlorHandler<cartagena::Cartagena>>(
                Mode::Cartagena(Forward::Vacant),
                players,
                rules
            ) > 100
        );
    }
    let (grid, letters) =
        (connect4::Rules { columns: 4, rows: 4, ..Default::default() }, sos::Rules::default());
    let shape: tiles::Shape = "6x10".parse().unwrap();
    let open = [
        check::<ParlorHandler<connect4::Connect4>>(Mode::Connect4(grid), "Ann,Bob", |_| grid),
        check::<ParlorHandler<sos::Sos>>(Mode::Sos(letters), "Ann,Bob", |_| letters),
        check::<ParlorHandler<tiles::Tiles>>(Mode::Tiles(shape.clone()), "You", |_| shape.clone()),
    ];
    assert_eq!(open, [0; 3], "these games have nothing to hide");
}
