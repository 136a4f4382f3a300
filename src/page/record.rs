//! A player's record, in the terms that the page draws.

use serde::Serialize;

use crate::solo::{Catalog, Date, Overview, Progress};
use crate::thief::Crook;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RecordSummary {
    pub overview: Overview,
    pub puzzles_at_first_guess: usize,
    /// The thieves who have been caught in any game, case or puzzle.
    pub caught: Vec<Crook>,
}

impl RecordSummary {
    pub fn new(progress: &Progress, today: Date) -> Self {
        Self {
            overview: Overview::new(&Catalog::built_in(), progress, today),
            puzzles_at_first_guess: progress.puzzles().filter(|&(_, guesses)| guesses == 1).count(),
            caught: Crook::all().filter(|&crook| progress.has_caught(crook)).collect(),
        }
    }
}
