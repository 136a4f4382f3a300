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
/// Ends the search sooner on a board where each attempt is costly.
const MAX_STATES_VISITED: usize = 100_000_000;

/// Why there is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PuzzleError {
    #[error("a puzzle has 4 to 30 clues")]
    Length,
    #[error("found no list of that many clues that leaves exactly one space on this board")]
    NotFound,
}

/// Clues, without stays or escapes, that leave one space although the last alone does not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Puzzle {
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
    /// A description of the trick, for each space that he can reach only by it.
    pub tricks: Vec<String>,
}

fn deduce(chain: &Chain, clues: &[Clue]) -> Vec<PuzzleStep> {
    let mut states = vec![None];
    let mut steps = Vec::new();
    for &clue in clues {
        let mut next_states = LiteMap::new_vec();
        // The first move found to each space. It counts as a trick only if all moves there are.
        let mut arrivals = LiteMap::new_vec();
        // Whether any move from each of the previous spaces fits the clue.
        let mut leads_on = LiteMap::new_vec();
        for &from in &states {
            let moves = chain.moves_or_openings(from).edges.iter().zip(chain.choices(from));
            let mut has_move = false;
            for (edge, choice) in moves.filter(|(edge, _)| edge.clue == clue) {
                arrivals.entry(choice.state.space).or_insert(choice).is_trick &= choice.is_trick;
                next_states.insert(edge.to, ());
                has_move = true;
            }
            if let Some(from) = from {
                *leads_on.entry(chain.space(from)).or_insert(false) |= has_move;
            }
        }
        states = next_states.keys().copied().map(Some).collect();
        let describe = |way: &Choice| {
            Some(chain.rules().crook()?.tell_deed(way.state.space, way.via, way.sound))
        };
        let dead_ends = leads_on.into_iter().filter(|&(_, has_move)| !has_move);
        steps.push(PuzzleStep {
            clue,
            tricks: arrivals.values().filter(|way| way.is_trick).filter_map(describe).collect(),
            spaces: arrivals.keys().copied().collect(),
            dead_ends: dead_ends.map(|(space, _)| space).collect(),
        });
    }
    steps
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
            if *known != space {
                *known = None;
            }
        }

        let mut states_visited = 0;
        for attempt in 0..MAX_ATTEMPTS {
            let mut dice = Dice::new(seed, Stream::Puzzle, attempt);
            let mut tracker = Tracker::new(chain.clone());
            let mut choices = chain.openings();
            let mut clues = Vec::new();
            let mut has_trick = false;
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

    pub fn steps(&self) -> &[PuzzleStep] {
        &self.steps
    }

    pub fn answer(&self) -> Space {
        self.answer
    }
}
