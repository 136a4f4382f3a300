//! How a puzzle stands. The engine keeps no record of one, so its guesses are kept here.

use serde::Serialize;
use stop_thief::board::{Board, Space};
use stop_thief::engine::{Deduced, Event};
use stop_thief::render;

/// What one clue leaves possible.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Inference {
    spaces: Vec<Space>,
    /// The spaces of the step before from which no such move leads on.
    dead_ends: Vec<Space>,
    text: String,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct PuzzleState {
    misses: Vec<Space>,
    /// Whether it was solved by a guess.
    caught: bool,
    /// One for each clue, once it is solved or given up on.
    solution: Vec<Inference>,
}

impl PuzzleState {
    /// Takes in an event, and returns whether that changed anything.
    pub(crate) fn note(&mut self, board: &Board, event: &Event) -> bool {
        match event {
            Event::Marks { .. } => {}
            Event::Guess { space, steps, .. } if steps.is_empty() => {
                self.misses.retain(|miss| miss != space);
                self.misses.push(*space);
            }
            Event::Guess { steps, .. } => {
                self.caught = true;
                self.solve(board, steps);
            }
            Event::Solve { steps, .. } => self.solve(board, steps),
            _ => return false,
        }
        true
    }

    /// Whether it is solved, and with how many guesses.
    pub(crate) fn how_far(&self) -> String {
        let guesses = |count| format!("{count} {}", if count == 1 { "guess" } else { "guesses" });
        match self.misses.len() {
            wrong if self.caught => format!("solved in {}", guesses(wrong + 1)),
            _ if !self.solution.is_empty() => "given up".into(),
            0 => "not solved yet".into(),
            wrong => format!("not solved after {}", guesses(wrong)),
        }
    }

    fn solve(&mut self, board: &Board, steps: &[Deduced]) {
        let lines = render::deduction(board, steps).into_iter().zip(steps);
        self.solution = lines
            .map(|((text, dead_ends), step)| Inference {
                spaces: step.spaces.clone(),
                dead_ends,
                text,
            })
            .collect();
    }
}
