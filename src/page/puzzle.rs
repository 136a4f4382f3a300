//! How a puzzle stands.

use serde::Serialize;

use crate::board::Space;
use crate::engine::{DeductionStep, PuzzleView};

/// What one clue leaves possible.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Inference {
    spaces: Vec<Space>,
    /// The spaces of the step before from which no such move leads on.
    dead_ends: Vec<Space>,
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct PuzzleState {
    misses: Vec<Space>,
    /// Whether the puzzle was solved by a guess.
    caught: bool,
    /// One for each clue, once it is solved or given up on.
    solution: Vec<Inference>,
}

impl From<&PuzzleView> for PuzzleState {
    fn from(view: &PuzzleView) -> Self {
        let inference = |step: &DeductionStep| Inference {
            spaces: step.spaces.clone(),
            dead_ends: step.dead_ends.clone(),
            text: step.explanation(),
        };
        let solution = view.solution.iter().map(inference).collect();
        Self { misses: view.misses.clone(), caught: view.is_caught, solution }
    }
}
