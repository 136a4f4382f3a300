//! Corrections, puzzles and simulation, checked against the tracker.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chain, Correction, Observation, Puzzle, PuzzleError, Simulation, Tracker};
use crate::board::{Board, Space};
use crate::thief::{Crook, HouseRules, Sound};

fn chain(crook: Option<Crook>) -> Chain {
    Chain::new(&Board::original(), HouseRules::default().for_crook(crook)).unwrap()
}

fn read(text: &str) -> Vec<Observation> {
    Observation::parse_all(text, &Board::original()).map(Result::unwrap).collect()
}

fn tracked(chain: &Chain, observations: &[Observation]) -> Tracker {
    let mut tracker = Tracker::new(chain.clone());
    for &observation in observations {
        tracker.observe(observation).unwrap();
    }
    tracker
}

#[test]
fn each_kind_of_slip_is_found() {
    let clue = |text| match read(text)[0] {
        Observation::Clue(clue) => clue,
        other => panic!("{other}"),
    };
    let slips = [
        ("1Cr 1FL 1dr 1dr 5St 5St", "7St", Correction::Misheard { at: 6, clue: clue("7Sb") }),
        ("7Cr 7St", "3FL", Correction::Missed { at: 2, clue: clue("3GL") }),
        ("7Cr", "7Cr", Correction::Extra { at: 1 }),
    ];
    for (before, refused, slip) in slips {
        let mut tracker = tracked(&chain(None), &read(before));
        let refused = read(refused)[0];
        assert!(tracker.observe(refused).is_err(), "{before} {refused}");
        let offers = tracker.corrections(refused);
        assert!(offers.len() <= 3 && offers.contains(&slip), "{before} {refused}: {offers:?}");
    }
}

/// Checks that the clues leave only the answer, and that the last clue alone does not.
fn check_puzzle(chain: &Chain, length: usize, seed: u64) {
    let spaces_after = |clues: &[Observation]| -> Vec<Space> {
        tracked(chain, clues).chances().iter().map(|chance| chance.space).collect()
    };
    let puzzle = Puzzle::new(chain, length, seed).unwrap();
    let clues: Vec<Observation> = puzzle.clues().map(Into::into).collect();
    assert!(clues.len() == length && !clues.contains(&Observation::Sound(Sound::Stay)));
    assert_eq!(spaces_after(&clues), [puzzle.answer()], "{clues:?}");
    assert!(spaces_after(&[Observation::Moved, clues[length - 1]]).len() > 1, "{clues:?}");
}

#[test]
fn a_puzzle_of_any_allowed_length_has_one_answer() {
    let chain = chain(None);
    for length in Puzzle::LENGTHS {
        check_puzzle(&chain, length, length as u64);
    }
    for length in [3, 31] {
        assert_eq!(Puzzle::new(&chain, length, 1), Err(PuzzleError::Length));
    }
}

#[test]
fn a_puzzle_with_a_trick_has_one_answer() {
    for chain in Crook::all().map(Some).map(chain) {
        for (seed, length) in [(1, 4), (2, 7), (3, 30)] {
            check_puzzle(&chain, length, seed);
        }
    }
}

#[test]
fn simulated_visits_approach_the_exact_ones() {
    const CASES: u64 = 100_003;
    const LENGTH: u32 = 6;
    let chain = chain(None);
    let simulation = Simulation::run(&chain, 1, CASES, LENGTH, |_| {});
    let mut exact = BTreeMap::new();
    for moves in 0..LENGTH as usize {
        for chance in tracked(&chain, &read(&format!("crime {}", "? ".repeat(moves)))).chances() {
            *exact.entry(chance.space).or_insert(0.0) += chance.p * CASES as f64;
        }
    }
    let visited = simulation.visits.iter().filter(|(_, visits)| **visits > 0);
    assert_eq!(visited.map(|(space, _)| space).collect::<BTreeSet<_>>(), exact.keys().collect());
    for (space, expected) in exact {
        let error = simulation.visits[&space] as f64 - expected;
        assert!(error.abs() < 5.0 * expected.sqrt(), "{space}");
    }
    assert_eq!(simulation.sounds.values().sum::<u64>(), CASES * u64::from(LENGTH));
}
