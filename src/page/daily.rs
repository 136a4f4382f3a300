//! The two puzzles of a day.

use super::PageError;
use crate::board::Space;
use crate::save::{Mode, Setup};
use crate::thief::Wanted;
use crate::tracker::{Chain, Puzzle};

pub(super) const CLUES: usize = 7;
/// The seed of a day's second puzzle is the date followed by three more digits.
const SEEDS_PER_DAY: u64 = 1000;

/// Every space that a puzzle's solution shows: the thief's route, and each suspect along it.
fn spaces_in_solution(seed: u64, wanted: Wanted) -> Option<Vec<Space>> {
    let setup = Setup::new(Mode::Puzzle(CLUES), seed);
    let rules = setup.rules.with_wanted(wanted).for_crook(wanted.crook(seed, 0));
    let chain = Chain::new(&setup.board, rules).ok()?;
    let puzzle = Puzzle::new(&chain, CLUES, seed).ok()?;
    let mut spaces = Vec::new();
    for step in puzzle.steps() {
        spaces.extend_from_slice(&step.spaces);
    }
    Some(spaces)
}

/// The seed of a day's puzzle with a trick. `day` is a date such as `20270131`, which is also the
/// seed of the day's plain puzzle. The two solutions share no space, so neither gives the other away.
pub(super) fn seed_with_trick(day: &str) -> Result<u64, PageError> {
    let Ok(date) = day.parse::<u32>() else {
        return Err(PageError::of_settings("day is a date, such as 20270131"));
    };
    let date = u64::from(date);
    let plain = spaces_in_solution(date, Wanted::Classic).unwrap_or_default();
    for seed in date * SEEDS_PER_DAY..(date + 1) * SEEDS_PER_DAY {
        if let Some(spaces) = spaces_in_solution(seed, Wanted::Gang)
            && spaces.iter().all(|space| !plain.contains(space))
        {
            return Ok(seed);
        }
    }
    Err(PageError::of_settings("that day has no puzzle with a trick"))
}
