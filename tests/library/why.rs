//! The routes and the reasons of `why`, against the plain model.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use stop_thief::board::Board;
use stop_thief::engine::{Command, Event, Request, Viewer, Why};
use stop_thief::save::{Mode, Setup};
use stop_thief::thief::{Crook, Grab, HouseRules, Scanner, Sound};
use stop_thief::tracker::Observation;

use crate::common::seeded;
use crate::gang::{Moves, Tricky, moves, openings, update};
use crate::hot_seat::HotSeat;
use crate::model::{boards, house_rules};
use crate::space;

fn tracking(board: &Board, rules: HouseRules, line: &str) -> HotSeat {
    let mut setup = Setup::new(Mode::Track, 0);
    (setup.board, setup.rules) = (board.clone(), rules);
    let mut engine = HotSeat::new(setup).unwrap();
    for request in engine.parse(line) {
        let Ok(Request::Run(command)) = request else { panic!("{line}") };
        engine.run(command).unwrap();
    }
    engine
}

fn why(engine: &mut HotSeat, number: u16) -> Why {
    match engine.run(Command::Why(space(number))).unwrap().events(Viewer::Table).next() {
        Some(Event::Why { why, .. }) => why,
        other => panic!("{other:?}"),
    }
}

struct Model {
    openings: Moves,
    /// Every state that he can reach, with its moves.
    moves: BTreeMap<Tricky, Moves>,
}

impl Model {
    fn new(name: &str, board: &Board, grab: Grab) -> Self {
        let (openings, mut all) = (openings(name, board, grab), BTreeMap::new());
        let mut waiting: Vec<Tricky> = openings.iter().map(|(_, thief, _)| thief.clone()).collect();
        while let Some(thief) = waiting.pop() {
            all.entry(thief).or_insert_with_key(|thief| {
                let next = moves(name, board, grab, thief);
                waiting.extend(next.iter().map(|(_, thief, _)| thief.clone()));
                next
            });
        }
        Self { openings, moves: all }
    }

    /// Where he can be after these, if he could have been anywhere before.
    fn spaces_after(&self, seen: &[Observation]) -> BTreeSet<u16> {
        let start = self.moves.keys().map(|thief| (thief.clone(), 1.0)).collect();
        let step = |belief, &seen| update(&belief, seen, |thief| self.moves[thief].clone());
        seen.iter().fold(start, step).keys().map(|(thief, _)| thief.at).collect()
    }

    /// The chance of the likeliest way to each space, among those that follow a `route` if there is one.
    fn likeliest(&self, seen: &[Observation], route: Option<&[u16]>) -> BTreeMap<u16, f64> {
        let (mut best, mut count) = (vec![(None, 1.0)], 0);
        for &seen in seen {
            let Observation::Clue(heard) = seen else {
                let is_there = |at: u16, thief: &Option<&Tricky>| thief.unwrap().0.at == at;
                best.retain(|(thief, _)| match seen {
                    Observation::At(at) => is_there(at.number(), thief),
                    Observation::NotAt(at) => !is_there(at.number(), thief),
                    _ => unreachable!(),
                });
                continue;
            };
            let mut next = BTreeMap::new();
            for (thief, p) in best {
                // The model may list one move in several parts.
                let mut whole = BTreeMap::new();
                for (clue, to, q) in thief.map_or(&self.openings, |thief| &self.moves[thief]) {
                    if *clue == heard && route.is_none_or(|route| route[count] == to.0.at) {
                        *whole.entry(to).or_insert(0.0) += p * q;
                    }
                }
                whole.into_iter().for_each(|(to, p)| {
                    _ = next.insert(to, next.get(to).map_or(p, |&old| p.max(old)))
                });
            }
            (best, count) =
                (next.into_iter().map(|(thief, p)| (Some(thief), p)).collect(), count + 1);
        }
        let mut spaces = BTreeMap::new();
        for (thief, p) in best {
            let known = spaces.entry(thief.unwrap().0.at).or_insert(0.0);
            *known = f64::max(*known, p);
        }
        spaces
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn every_route_is_the_likeliest_and_every_reason_the_shortest(
        board in boards(),
        rules in house_rules(),
        seed in any::<u64>(),
        script in prop::collection::vec(0..6_u8, 1..9),
    ) {
        for crook in Crook::all().map(Some).chain([None]) {
            let (rules, name) = (rules.for_crook(crook).with_escape(100).unwrap().with_max_escapes(None), crook.map_or("classic", Crook::key));
            let (model, mut scanner) = (Model::new(name, &board, rules.grab()), Scanner::new(board.clone(), rules, seed));
            scanner.clue();
            for &step in &script {
                let beside = board.get(scanner.tip().unwrap()).unwrap().neighbours()[0];
                match step {
                    0 => drop(scanner.arrest(beside)),
                    1 if script.len() < 4 => drop(scanner.arrest(scanner.tip().unwrap())),
                    _ => drop(scanner.clue()),
                }
            }
            let all: Vec<Observation> = Observation::all_from(&scanner).collect();
            let mut engine = tracking(&board, rules, &all.iter().map(|seen| format!("{seen}, ")).collect::<String>());
            let seen: Vec<_> = all.into_iter().filter(|&seen| seen != Observation::Sound(Sound::Stay)).collect();
            let best = model.likeliest(&seen, None);
            let possible: Vec<_> = (0..seen.len()).map(|count| model.spaces_after(&seen[seen.len() - count..])).collect();
            for at in board.locations().map(|location| location.space().number()) {
                let Why { p, route, ruled_out_by, text, .. } = why(&mut engine, at);
                prop_assert_eq!((p > 0.0, route.is_some()), (best.contains_key(&at), best.contains_key(&at)));
                if let Some(route) = route {
                    let route: Vec<u16> = route.iter().map(|space| space.number()).collect();
                    let own = model.likeliest(&seen, Some(&route)).get(&at).copied().unwrap_or(0.0);
                    prop_assert!(own >= best[&at] * (1.0 - 1e-9), "{name}: {route:?} for {seen:?}");
                } else {
                    let fewest = possible.iter().position(|spaces| !spaces.contains(&at)).unwrap_or(seen.len());
                    prop_assert_eq!(ruled_out_by, Some(fewest), "{} on {} after {:?}", name, at, seen);
                    prop_assert_eq!(text.contains("No move on this board"), fewest == 0, "{}", text);
                    prop_assert!(!text.contains("had to .") && !text.contains("from ."), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_reason_names_the_spaces_and_the_rule() {
    for (clues, at, count, reason) in [
        (
            "3Cr 3dr",
            375,
            1,
            "The last clue was a door in Antiques, but 375 is a floor space in Antiques.",
        ),
        (
            "1Cr 1FL",
            176,
            2,
            "come from 165, 166, 167 or 185. But none of those fits the clue before, an alarm in Furs.",
        ),
        ("1Cr 1FL at 147", 157, 1, "was seen on 147"),
        ("4Cr 4dr 8St not 859", 859, 1, "The arrest there was wrong"),
        ("1Cr 1FL 1Cr 1FL", 147, 3, "turn straight back from 146 to 147"),
        ("4Cr 4dr 4FL 4GL", 482, 3, "walk from 472 to 482, past the loot on 463"),
    ] {
        let answer = why(&mut tracking(&Board::original(), HouseRules::default(), clues), at);
        assert!(
            answer.ruled_out_by == Some(count) && answer.text.contains(reason),
            "{clues}: {answer:?}"
        );
    }
}
