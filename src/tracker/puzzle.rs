//! Lists of clues that leave exactly one space.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Chain, Tracker};
use crate::board::Space;
use crate::dice::{Dice, Stream};
use crate::thief::Clue;

/// Routes to try before concluding that a board has no puzzle of some length.
const ATTEMPTS: u64 = 20_000;
/// The same for a board on which each attempt is costly, in states visited.
const EFFORT: usize = 100_000_000;

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The number of clues is outside [`Puzzle::LENGTHS`].
    #[error("a puzzle has 4 to 30 clues")]
    Length,
    /// The search found none.
    #[error(
        "found no list of that many clues that leaves exactly one space on this board: try \
         another --clues"
    )]
    NotFound,
}

/// Clues, without stays or escapes, that leave one space although the last alone does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    steps: Vec<(Clue, Vec<Space>)>,
    answer: Space,
}

impl Puzzle {
    /// How many clues a puzzle may have.
    pub const LENGTHS: RangeInclusive<usize> = 4..=30;

    /// The puzzle of `length` clues that this seed gives.
    pub fn new(chain: &Chain, length: usize, seed: u64) -> Result<Self, PuzzleError> {
        if !Self::LENGTHS.contains(&length) {
            return Err(PuzzleError::Length);
        }
        // The one space that a clue can mean, or `None` if there are several.
        let mut only_space: HashMap<Clue, Option<Space>> = HashMap::new();
        for edge in &chain.edges()[chain.openings().edges.len()..] {
            let space = Some(chain.space(edge.to));
            let known = only_space.entry(edge.clue).or_insert(space);
            *known = known.filter(|_| *known == space);
        }

        let mut effort = 0;
        for attempt in 0..ATTEMPTS {
            let mut dice = Dice::new(seed, Stream::Puzzle, attempt);
            let mut tracker = Tracker::new(chain.clone());
            let (mut choices, mut steps) = (chain.openings(), Vec::new());
            for _ in 0..length {
                let edge = choices.draw(&mut dice);
                tracker.observe(edge.clue.into()).expect("the true route always fits");
                let mut spaces: Vec<Space> =
                    tracker.states().map(|(state, _)| chain.space(state)).collect();
                effort += spaces.len();
                spaces.sort_unstable();
                spaces.dedup();
                steps.push((edge.clue, spaces));
                choices = chain.moves(edge.to);
            }
            if let Some((last, spaces)) = steps.last()
                && let (&[answer], None) = (&spaces[..], only_space[last])
            {
                return Ok(Self { steps, answer });
            }
            if effort > EFFORT {
                break;
            }
        }
        Err(PuzzleError::NotFound)
    }

    /// The clues, from the opening crime on.
    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        self.steps.iter().map(|&(clue, _)| clue)
    }

    /// Each clue with the spaces that are possible after it, in order of number.
    pub fn deduction(&self) -> impl Iterator<Item = (Clue, &[Space])> {
        self.steps.iter().map(|(clue, spaces)| (*clue, &spaces[..]))
    }

    /// The thief's space.
    pub fn answer(&self) -> Space {
        self.answer
    }
}
