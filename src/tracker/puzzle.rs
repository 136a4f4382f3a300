//! Lists of clues that leave exactly one space.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use litemap::LiteMap;

use super::{Chain, Tracker};
use crate::board::Space;
use crate::dice::{Dice, Stream};
use crate::thief::{Choice, Clue};

/// Routes to try before concluding that a board has no puzzle of some length.
const MAX_ATTEMPTS: u64 = 20_000;
/// The same for a board on which each attempt is costly, in states visited.
const MAX_STATES_VISITED: usize = 100_000_000;

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The number of clues is outside [`Puzzle::LENGTHS`].
    #[error("a puzzle has 4 to 30 clues")]
    Length,
    /// The search found none.
    #[error("found no list of that many clues that leaves exactly one space on this board")]
    NotFound,
}

/// Clues, without stays or escapes, that leave one space although the last alone does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    steps: Vec<PuzzleStep>,
    answer: Space,
}

/// What one clue does to the suspects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleStep {
    pub clue: Clue,
    /// The spaces that are possible after it.
    pub spaces: Vec<Space>,
    /// The spaces that were possible before it, and from which no move fits.
    pub dead_ends: Vec<Space>,
    /// For each space that only his trick leads to, how it does.
    pub tricks: Vec<String>,
}

fn deduce(chain: &Chain, clues: &[Clue]) -> Vec<PuzzleStep> {
    let mut states = vec![None];
    let step = |&clue: &Clue| {
        let (mut next, mut ways, mut ends) =
            (LiteMap::new_vec(), LiteMap::new_vec(), LiteMap::new_vec());
        for &from in &states {
            let moves = chain.moves_or_openings(from).edges.iter().zip(chain.choices(from));
            let mut leads_on = false;
            for (edge, choice) in moves.filter(|(edge, _)| edge.clue == clue) {
                let way: &mut Choice = ways.entry(choice.state.space).or_insert(choice);
                way.is_trick &= choice.is_trick;
                next.insert(edge.to, ());
                leads_on = true;
            }
            from.iter()
                .for_each(|&from| *ends.entry(chain.space(from)).or_insert(false) |= leads_on);
        }
        states = next.keys().copied().map(Some).collect();
        let deed = |way: &Choice| {
            Some(chain.rules().crook()?.tell_deed(way.state.space, way.via, way.sound))
        };
        PuzzleStep {
            clue,
            tricks: ways.values().filter(|way| way.is_trick).filter_map(deed).collect(),
            spaces: ways.keys().copied().collect(),
            dead_ends: ends
                .into_iter()
                .filter(|&(_, leads_on)| !leads_on)
                .map(|(space, _)| space)
                .collect(),
        }
    };
    clues.iter().map(step).collect()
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

        let mut states_visited = 0;
        for attempt in 0..MAX_ATTEMPTS {
            let mut dice = Dice::new(seed, Stream::Puzzle, attempt);
            let mut tracker = Tracker::new(chain.clone());
            let (mut choices, mut clues, mut has_trick) = (chain.openings(), Vec::new(), false);
            for _ in 0..length {
                let edge = choices.draw(&mut dice);
                tracker.observe(edge.clue.into()).expect("the true route always fits");
                states_visited += tracker.states().count();
                has_trick |= edge.is_trick;
                clues.push(edge.clue);
                choices = chain.moves(edge.to);
            }
            // His trick should play a part, unless this board gives it hardly any.
            let needs_trick = chain.rules().crook().is_some()
                && attempt < MAX_ATTEMPTS / 2
                && states_visited < MAX_STATES_VISITED / 2;
            let answer = tracker.states().map(|(state, _)| chain.space(state)).all_equal_value();
            if let (Ok(answer), None) = (answer, only_space[&clues[length - 1]])
                && (has_trick || !needs_trick)
                && let steps = deduce(chain, &clues)
                && (steps.iter().any(|step| !step.tricks.is_empty()) || !needs_trick)
            {
                return Ok(Self { steps, answer });
            }
            if states_visited > MAX_STATES_VISITED {
                break;
            }
        }
        Err(PuzzleError::NotFound)
    }

    /// The clues, from the opening crime on.
    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        self.steps.iter().map(|step| step.clue)
    }

    /// Each clue with the spaces that are possible after it, in order of number.
    pub fn deduction(&self) -> impl Iterator<Item = (Clue, &[Space])> {
        self.steps.iter().map(|step| (step.clue, &step.spaces[..]))
    }

    pub(crate) fn steps(&self) -> &[PuzzleStep] {
        &self.steps
    }

    /// The thief's space.
    pub fn answer(&self) -> Space {
        self.answer
    }
}
