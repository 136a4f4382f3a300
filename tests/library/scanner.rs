//! The thief's moves, arrests, replay, undo and the streams of chance.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use stop_thief::board::Board;
use stop_thief::thief::{Grab, HouseRules, Outcome, Report, Scanner, ScannerError, Sound};
use stop_thief::tracker::Observation;

use crate::common::seeded;
use crate::model::{Thief, boards, house_rules};
use crate::space;

fn rules(stay: u8, escape: u8) -> HouseRules {
    HouseRules::default().with_stay(stay).unwrap().with_escape(escape).unwrap()
}

fn scanner(rules: HouseRules, seed: u64) -> Scanner {
    Scanner::new(Board::original(), rules, seed)
}

/// The spaces and sounds of many thieves on the 1979 board.
fn routes(thieves: usize, length: usize) -> Vec<Vec<(u16, Sound)>> {
    let mut scanner = scanner(rules(0, 50), 1);
    let route = |_| {
        scanner.give_up();
        scanner.clues(length).map(|report| (report.space.number(), report.clue.sound())).collect()
    };
    (0..thieves).map(route).collect()
}

/// Checks that there are `kinds` different items, each within four deviations of its fair share.
fn assert_even<T: Ord + std::fmt::Debug>(items: impl Iterator<Item = T>, kinds: usize) {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0.0) += 1.0;
    }
    let fair = counts.values().sum::<f64>() / kinds as f64;
    let even = counts.values().all(|count| (count - fair).abs() < 4.0 * fair.sqrt());
    assert!(counts.len() == kinds && fair > 50.0 && even, "{counts:?}");
}

fn moves(scanner: &Scanner) -> Vec<u16> {
    let moves = scanner.reports().filter(|report| report.clue.sound() != Sound::Stay);
    moves.map(|report| report.space.number()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_clue_follows_the_rules(board in boards(), rules in house_rules(), seed: u64) {
        let mut scanner = Scanner::new(board.clone(), rules, seed);
        let mut thief: Option<Thief> = None;
        let mut crimes = 0;
        let mut escapes = 0;
        for turn in 1..150 {
            let mut reports = vec![scanner.clue()];
            let mut caught = false;
            if turn % 15 == 0 {
                let arrest = scanner.arrest(scanner.tip().unwrap()).unwrap();
                caught = arrest.outcome == Outcome::Caught;
                escapes += u32::from(!caught);
                prop_assert!(escapes <= rules.max_escapes().unwrap_or(u32::MAX));
                let lengths = if caught { 0..=0 } else { 5..=6 };
                prop_assert!(lengths.contains(&arrest.clues.len()));
                prop_assert!(arrest.clues.iter().all(|report| report.clue.sound() != Sound::Stay));
                reports.extend(arrest.clues);
            }
            for report in reports {
                let at = report.space.number();
                let sound = report.clue.sound();
                let choices = match &thief {
                    Some(thief) if sound == Sound::Stay => {
                        prop_assert_eq!(at, thief.at);
                        continue;
                    }
                    Some(thief) => thief.choices(&board, rules.grab()),
                    None => Thief::openings(&board),
                };
                thief = choices.into_iter().find(|next| (next.at, next.clue()) == (at, report.clue));
                crimes += u64::from(sound == Sound::Crime);
                prop_assert!(thief.is_some() && report.crimes == crimes, "{report:?}");
            }
            if caught {
                thief = None;
                crimes = 0;
                escapes = 0;
            }
        }
    }

    #[test]
    fn a_route_depends_on_nothing_that_the_players_do(board in boards(), seed: u64) {
        let mut calm = Scanner::new(board.clone(), rules(0, 0), seed);
        let mut hunted = Scanner::new(board, rules(50, 100), seed);
        for _ in 0..2 {
            for _ in 0..5 {
                hunted.clues(4).count();
                hunted.arrest(space(500)).unwrap();
                hunted.arrest(hunted.tip().unwrap()).unwrap();
            }
            calm.clues(100).count();
            prop_assert!(moves(&calm).starts_with(&moves(&hunted)));
            calm.give_up();
            hunted.give_up();
        }
    }

    #[test]
    fn undo_goes_back_exactly_and_never_rolls_again(
        seed: u64,
        commands in prop::collection::vec(0..8_usize, 1..60),
    ) {
        let run = |scanner: &mut Scanner, command| match (command, scanner.tip()) {
            (0, _) => scanner.give_up(),
            (1, Ok(space)) => drop(scanner.arrest(space)),
            (2, Ok(_)) => drop(scanner.arrest(space(148))),
            _ => drop(scanner.clues(command).count()),
        };
        let look = |scanner: &Scanner| {
            let observations = Vec::from_iter(Observation::all_from(scanner));
            (scanner.tip(), Vec::from_iter(scanner.reports()), observations)
        };
        let mut scanner = scanner(HouseRules::default(), seed);
        let mut seen = vec![look(&scanner)];
        for &command in &commands {
            run(&mut scanner, command);
            seen.push(look(&scanner));
        }
        for before in seen.iter().rev().skip(1) {
            scanner.undo().unwrap();
            prop_assert_eq!(&look(&scanner), before);
        }
        prop_assert_eq!(scanner.undo(), Err(ScannerError::NothingToUndo));
        for (&command, after) in commands.iter().zip(&seen[1..]) {
            run(&mut scanner, command);
            prop_assert_eq!(&look(&scanner), after);
        }
    }
}

#[test]
fn every_crime_space_is_an_equally_likely_start_the_newsstand_too() {
    assert_even(routes(4000, 1).into_iter().map(|route| route[0].0), 19);
}

#[test]
fn the_first_move_loses_no_neighbour() {
    let from_123 = routes(8000, 2).into_iter().filter(|route| route[0].0 == 123);
    let seconds: Vec<u16> = from_123.map(|route| route[1].0).collect();
    assert_eq!(BTreeSet::from_iter(&seconds), [&113, &124, &132].into());
    assert_even(seconds.into_iter(), 3);
}

#[test]
fn he_rides_from_a_corner_and_walks_after_a_ride() {
    let route = &routes(1, 50_000)[0];
    let after = |wanted: fn(u16, Sound) -> bool| -> BTreeSet<bool> {
        let pairs = route.windows(2).filter(|pair| wanted(pair[0].0, pair[0].1));
        pairs.map(|pair| pair[1].1 == Sound::Subway).collect()
    };
    assert_eq!(after(|at, sound| at % 100 == 99 && sound == Sound::Street), [true].into());
    assert_eq!(after(|_, sound| sound == Sound::Subway), [false].into());
}

#[test]
fn the_centre_station_has_eight_equal_choices() {
    let route = &routes(1, 400_000)[0];
    let through = route.windows(3).filter(|three| (three[0].0, three[1].0) == (501, 500));
    assert_even(through.map(|three| three[2]), 8);
}

#[test]
fn the_newsstand_rings_once_for_each_thief() {
    let mut robberies = 0;
    for route in routes(40, 500) {
        let sounds: Vec<_> = route.iter().filter(|step| step.0 == 709).map(|step| step.1).collect();
        if let [first, later @ ..] = &sounds[..] {
            assert!(*first == Sound::Crime && later.iter().all(|&sound| sound == Sound::Street));
            robberies += usize::from(!later.is_empty());
        }
    }
    assert!(robberies > 20);
}

#[test]
fn the_chance_of_staying_is_a_percentage() {
    for (stay, expected) in [(0, 0..1), (2, 150..250), (25, 2350..2650), (99, 9860..9940)] {
        let mut scanner = scanner(rules(stay, 50), 3);
        let stays =
            scanner.clues(10_000).filter(|report| report.clue.sound() == Sound::Stay).count();
        assert!(expected.contains(&stays), "--stay {stay} gave {stays}");
    }
}

#[test]
fn half_of_all_arrests_hold_and_escapes_are_five_or_six_moves() {
    let mut scanner = scanner(HouseRules::default(), 4);
    let lengths: Vec<usize> = (0..4000)
        .map(|_| {
            let space = scanner.clue().space;
            scanner.arrest(space).unwrap().clues.len()
        })
        .collect();
    assert_even(lengths.iter().map(|&length| length == 0), 2);
    assert_even(lengths.iter().filter(|&&length| length > 0), 2);
}

#[test]
fn each_thief_has_his_own_allowance_of_escapes() {
    let mut scanner = scanner(rules(10, 100).with_max_escapes(Some(2)), 5);
    for _ in 0..2 {
        scanner.clue();
        let outcomes = [(); 3].map(|()| scanner.arrest(scanner.tip().unwrap()).unwrap().outcome);
        assert_eq!(outcomes, [Outcome::Escaped, Outcome::Escaped, Outcome::Caught]);
    }
}

#[test]
fn taking_back_an_arrest_does_not_change_how_the_next_one_ends() {
    for seed in 0..40 {
        let mut scanner = scanner(HouseRules::default(), seed);
        let first = scanner.clue().space;
        let outcome = scanner.arrest(first).unwrap().outcome;
        scanner.undo().unwrap();
        let later = scanner.clues(3).last().unwrap().space;
        assert_eq!(scanner.arrest(later).unwrap().outcome, outcome);
    }
}

#[test]
fn a_wrong_arrest_leaves_him_and_a_space_off_the_board_is_no_arrest() {
    let mut scanner = scanner(HouseRules::default(), 7);
    assert_eq!(scanner.arrest(space(148)), Err(ScannerError::NoThief));
    let here = scanner.clue().space;
    assert_eq!(scanner.arrest(space(100)), Err(ScannerError::NotOnBoard(space(100))));
    assert_eq!(Observation::all_from(&scanner).count(), 1);
    assert_eq!(scanner.arrest(space(148)).unwrap().outcome, Outcome::Wrong);
    assert_eq!(scanner.tip(), Ok(here));
}

#[test]
fn replay_counts_back_from_the_latest_move_and_skips_stays() {
    let mut scanner = scanner(rules(50, 50), 6);
    let mut moved: Vec<Report> =
        scanner.clues(30).filter(|report| report.clue.sound() != Sound::Stay).collect();
    moved.reverse();
    assert!((10..30).contains(&moved.len()));
    assert_eq!((0..10).map(|back| scanner.replay(back).unwrap()).collect::<Vec<_>>(), moved[..10]);
    scanner.give_up();
    scanner.clue();
    assert_eq!(scanner.replay(1), None);
}

#[test]
fn a_trail_is_of_the_last_closed_case_and_stops_undo() {
    let mut scanner = scanner(rules(50, 50), 8);
    scanner.clues(12).count();
    let route: Vec<_> = moves(&scanner).into_iter().map(space).collect();
    assert_eq!(scanner.trail(), Err(ScannerError::NoTrail));
    scanner.give_up();
    scanner.clue();
    assert_eq!(scanner.trail(), Ok(route));
    scanner.undo().unwrap();
    assert_eq!(scanner.undo(), Err(ScannerError::TrailShown));
}

#[test]
fn house_rules_refuse_what_is_out_of_range() {
    assert!(HouseRules::default().with_stay(100).is_err());
    assert!(HouseRules::default().with_escape(101).is_err());
    assert!("some".parse::<Grab>().is_err());
}
