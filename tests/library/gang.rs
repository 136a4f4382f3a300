//! The ten tricks, against reference values and against the rules written a second time.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use stop_thief::board::{Board, Kind};
use stop_thief::thief::{Clue, Crook, Grab, HouseRules, Scanner, Sound, Wanted};
use stop_thief::tracker::{Chain, Observation, Tracker};

use crate::common::seeded;
use crate::model::{Thief, boards, house_rules};
use crate::space;

fn rules_of(name: &str) -> HouseRules {
    HouseRules::default().with_wanted(name.parse().unwrap())
}

fn chances(tracker: &Tracker) -> BTreeMap<u16, f64> {
    tracker.chances().iter().map(|chance| (chance.space.number(), chance.p)).collect()
}

fn is_close(one: &BTreeMap<u16, f64>, other: &BTreeMap<u16, f64>) -> bool {
    one.keys().eq(other.keys()) && one.iter().all(|(at, p)| (p - other[at]).abs() < 1e-9)
}

/// The reference chances come from an independent model with exact fractions.
#[test]
fn each_trick_gives_the_reference_chances() {
    type Shares = &'static [(u16, u32)];
    let references: [(&str, &str, Shares); 10] = [
        ("tansy", "2Cr 2dr 6St 2dr 2Cr 2FL", &[(233, 27), (252, 27), (276, 64)]),
        ("lou", "4Cr 4dr 4FL 4dr 8St 8St", &[(819, 2), (839, 3), (859, 2)]),
        ("finch", "1Cr 1FL 1FL 1Cr 1FL 1dr", &[(142, 3), (162, 7), (165, 5), (182, 4)]),
        ("vera", "4Cr 4FL 4FL 4FL 4GL 8St", &[(819, 4), (839, 13), (859, 9)]),
        ("dunn", "1Cr 1FL 1GL 1GL 1dr 5St", &[(507, 2), (591, 1), (593, 1)]),
        ("abe", "3Cr 3dr 7St 7St 3dr 3dr", &[(347, 3), (367, 3), (373, 4)]),
        ("crowbar", "3Cr 3dr 7St 7St 3GL 7St", &[(759, 3), (793, 4), (795, 4)]),
        ("moss", "2Cr 2-- 2FL 2 silent 2Cr 2--", &[(255, 16), (257, 27), (268, 3)]),
        ("quill", "4Cr 4dr 5St 5St 5St 1dr", &[(117, 183), (157, 3), (168, 2)]),
        ("nash", "3Cr 3dr 3FL 3GL 7St 7St", &[(328, 1), (719, 1), (799, 2)]),
    ];
    let board = Board::original();
    for (name, clues, shares) in references {
        let mut tracker = Tracker::new(Chain::new(&board, rules_of(name)).unwrap());
        for clue in Observation::parse_all(clues, &board) {
            tracker.observe(clue.unwrap()).unwrap();
        }
        let total: u32 = shares.iter().map(|(_, share)| share).sum();
        let expected = shares.iter().map(|&(at, share)| (at, f64::from(share) / f64::from(total)));
        assert!(
            is_close(&chances(&tracker), &expected.collect()),
            "{name}: {:?}",
            chances(&tracker)
        );
    }
}

/// A thief, with whether he has just used his trick or, for Abe, has lied in this building.
pub type Tricky = (Thief, bool);
/// What is heard, where it leaves him, and its chance.
pub type Moves = Vec<(Clue, Tricky, f64)>;

fn evenly(moves: Vec<Thief>) -> Moves {
    let p = 1.0 / moves.len() as f64;
    moves.into_iter().map(|next| (next.clue(), (next, false), p)).collect()
}

fn heard_as(clue: Clue, sound: Sound) -> Clue {
    Clue::new(clue.area(), sound)
}

pub fn openings(name: &str, board: &Board, grab: Grab) -> Moves {
    let crimes = evenly(Thief::openings(board));
    if name != "nash" {
        return crimes;
    }
    let run = |(clue, (thief, _), p): (Clue, Tricky, f64)| {
        evenly(thief.choices(board, grab)).into_iter().map(move |(_, next, q)| (clue, next, p * q))
    };
    crimes.into_iter().flat_map(run).collect()
}

pub fn moves(name: &str, board: &Board, grab: Grab, (thief, flag): &Tricky) -> Moves {
    let kind = |at| board.get(space(at)).unwrap().kind();
    let near = |at| board.get(space(at)).unwrap().neighbours().iter().map(|next| next.number());
    let is_outside = |at| kind(at) == Kind::Window && near(at).any(|next| next >= 500);
    let is_free = match name {
        "tansy" => !kind(thief.at).is_doorway(),
        "crowbar" => kind(thief.at).is_doorway(),
        _ => name == "dunn" && *flag,
    };
    let mut all = thief.steps(board, is_free);
    let walks = all.len();
    if name == "dunn" && !flag && is_outside(thief.at) {
        let windows = board.locations().map(|at| at.space().number()).filter(|&at| is_outside(at));
        let far = windows.filter(|&at| at / 100 == thief.at / 100 && at != thief.at);
        all.extend(
            far.filter(|&at| near(thief.at).all(|next| next != at))
                .map(|at| thief.arrive(board, at, false)),
        );
    }
    let climbs = all[walks..].to_vec();
    let mut result = Moves::new();
    for (clue, (next, _), p) in evenly(Thief::grabbing(all, grab)) {
        let fakes = [Sound::Floor, Sound::Door, Sound::Window];
        match (name, next.sound) {
            ("lou", Sound::Window) => result.push((heard_as(clue, Sound::Door), (next, false), p)),
            ("vera", Sound::Door) => result.push((heard_as(clue, Sound::Floor), (next, false), p)),
            ("finch", _) if !flag && matches!(thief.sound, Sound::Floor | Sound::Street) => {
                result.push((clue, (next, false), p * 2.0 / 3.0));
                result.push((thief.clue(), (thief.clone(), true), p / 3.0));
            }
            ("dunn", _) => result.push((clue, (next.clone(), climbs.contains(&next)), p)),
            ("abe", real) if !flag && fakes.contains(&real) => result.extend(fakes.map(|sound| {
                let share = if sound == real { 4.0 } else { 1.0 };
                (heard_as(clue, sound), (next.clone(), sound != real), p * share / 6.0)
            })),
            ("abe", _) => result.push((clue, (next.clone(), *flag && next.at < 500), p)),
            ("moss", sound) if !flag && sound != Sound::Crime => {
                result.push((heard_as(clue, Sound::Silent), (next, true), p));
            }
            ("quill", sound) if sound != Sound::Crime && sound != Sound::Subway => {
                let seconds = evenly(next.choices(board, grab)).into_iter();
                result.extend(seconds.map(|(clue, second, q)| (clue, second, p * q / 2.0)));
                result.push((clue, (next, false), p / 2.0));
            }
            ("nash", _) => result.push((thief.clue(), (next, false), p)),
            _ => result.push((clue, (next, false), p)),
        }
    }
    result
}

/// Where the plain model has him after an observation.
pub fn update(
    belief: &BTreeMap<Tricky, f64>,
    seen: Observation,
    next: impl Fn(&Tricky) -> Moves,
) -> BTreeMap<Tricky, f64> {
    let mut after = BTreeMap::new();
    for (thief, &p) in belief {
        let fitting: Vec<(Tricky, f64)> = match seen {
            Observation::At(at) if thief.0.at != at.number() => Vec::new(),
            Observation::NotAt(at) if thief.0.at == at.number() => Vec::new(),
            Observation::At(_) | Observation::NotAt(_) | Observation::Sound(_) => {
                vec![(thief.clone(), 1.0)]
            }
            _ => {
                let fits = |(clue, ..): &(Clue, _, _)| {
                    seen == Observation::Moved || seen == (*clue).into()
                };
                next(thief).into_iter().filter(fits).map(|(_, thief, q)| (thief, q)).collect()
            }
        };
        for (thief, q) in fitting {
            *after.entry(thief).or_insert(0.0) += p * q;
        }
    }
    after
}

fn by_space(belief: &BTreeMap<Tricky, f64>) -> BTreeMap<u16, f64> {
    let total: f64 = belief.values().sum();
    let mut spaces = BTreeMap::new();
    for ((thief, _), p) in belief {
        *spaces.entry(thief.at).or_insert(0.0) += p / total;
    }
    spaces
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_tracker_agrees_with_a_plain_model_through_arrests_tips_and_lost_clues(
        board in boards(),
        rules in house_rules(),
        seed in any::<u64>(),
        script in prop::collection::vec(0..10_u8, 12),
    ) {
        for crook in Crook::all() {
            let rules = rules.for_crook(Some(crook)).with_escape(100).unwrap().with_max_escapes(None);
            let name = crook.key();
            let mut scanner = Scanner::new(board.clone(), rules, seed);
            let mut tracker = Tracker::new(Chain::new(&board, rules).unwrap());
            let crime = scanner.clue().clue;
            tracker.observe(crime.into()).unwrap();
            let mut belief = BTreeMap::new();
            for (_, thief, p) in openings(name, &board, rules.grab()).into_iter().filter(|each| each.0 == crime) {
                *belief.entry(thief).or_insert(0.0) += p;
            }
            for &step in &script {
                let before = Observation::all_from(&scanner).count();
                let suspect = tracker.chances().last().unwrap().space;
                match step {
                    0 => drop(scanner.arrest(suspect)),
                    1 => {}
                    _ => drop(scanner.clue()),
                }
                let observe = |seen: Observation| match seen {
                    Observation::Clue(_) if step < 4 => Observation::Moved,
                    seen => seen,
                };
                let tip = (step == 1).then(|| Observation::At(scanner.tip().unwrap()));
                for seen in Observation::all_from(&scanner).skip(before).map(observe).chain(tip) {
                    tracker.observe(seen).unwrap();
                    belief = update(&belief, seen, |thief| moves(name, &board, rules.grab(), thief));
                    prop_assert!(is_close(&chances(&tracker), &by_space(&belief)), "{name} after {seen}");
                }
                prop_assert!(chances(&tracker).contains_key(&scanner.tip().unwrap().number()));
            }
        }
    }
}

#[test]
fn the_scanner_draws_each_choice_at_its_weight() {
    const THIEVES: usize = 20_000;
    let board = Board::original();
    for crook in Crook::all() {
        let name = crook.key();
        let rules = rules_of(name).with_stay(0).unwrap();
        let mut paths = openings(name, &board, Grab::All);
        for _ in 0..3 {
            let onward = |(_, thief, p): (Clue, Tricky, f64)| {
                let next = moves(name, &board, Grab::All, &thief).into_iter();
                next.map(move |(clue, thief, q)| (clue, thief, p * q))
            };
            paths = paths.into_iter().flat_map(onward).collect();
        }
        let mut surplus = BTreeMap::new();
        for (clue, (thief, _), p) in paths {
            surplus.entry((clue, thief.at)).or_insert((0.0, 0.0)).0 += p * THIEVES as f64;
        }
        let mut scanner = Scanner::new(board.clone(), rules, 1);
        for _ in 0..THIEVES {
            let last = scanner.clues(4).last().unwrap();
            surplus.get_mut(&(last.clue, last.space.number())).expect(name).1 += 1.0;
            scanner.give_up();
        }
        let chi_squared: f64 = surplus.values().map(|(due, seen)| (seen - due).powi(2) / due).sum();
        let freedom = surplus.len() as f64;
        assert!(
            chi_squared < freedom + 4.0 * (2.0 * freedom).sqrt(),
            "{name}: {chi_squared} of {freedom}"
        );
    }
}

#[test]
fn the_gang_turns_up_each_poster_once_in_ten_and_undo_brings_the_trick_back() {
    let mut scanner = Scanner::new(Board::original(), rules_of("gang"), 7);
    let mut next = || {
        scanner.give_up();
        scanner.clue().wanted.unwrap()
    };
    let pile: Vec<Crook> = (0..10).map(|_| next()).collect();
    assert_eq!(BTreeSet::from_iter(pile.clone()), Crook::all().collect());
    assert_eq!(Some(pile[3]), Wanted::Gang.crook(7, 3));
    scanner.undo().unwrap();
    assert_eq!(scanner.wanted(), Some(pile[8]));
}

#[test]
fn a_board_of_many_stations_overflows_no_weight() {
    let station = |at: u16| format!("{at} subway 500\n");
    let hub = format!(
        "500 crime {}\n",
        (501..517).map(|at| at.to_string()).collect::<Vec<_>>().join(" ")
    );
    let pair =
        |at: u16| format!("{at} subway {1}\n{0} subway {1}\n{1} street {at} {0}\n", at + 1, at + 2);
    let text =
        hub + &(501..517).map(station).chain((520..890).step_by(3).map(pair)).collect::<String>();
    for crook in Crook::all() {
        let mut scanner = Scanner::new(text.parse().unwrap(), rules_of(crook.key()), 1);
        assert_eq!(scanner.clues(300).count(), 300);
    }
}
