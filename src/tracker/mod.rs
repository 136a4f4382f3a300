//! The exact chance that the thief is on each space.
//!
//! ```
//! use stop_thief::board::Board;
//! use stop_thief::thief::HouseRules;
//! use stop_thief::tracker::{Chain, Observation, Tracker};
//!
//! let board = Board::original();
//! let mut tracker = Tracker::new(Chain::new(&board, HouseRules::default())?);
//! for observation in Observation::parse_all("7Cr 7St", &board) {
//!     tracker.observe(observation?)?;
//! }
//! let chances: Vec<_> = tracker.chances().iter().map(|c| (c.space.number(), c.p)).collect();
//! assert_eq!(chances, [(707, 0.5), (719, 0.5)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod belief;
mod chain;
mod correction;
mod grade;
mod observation;
mod possible;
mod puzzle;
mod simulation;
#[cfg(test)]
mod tests;
mod tiny_float;
mod updater;
pub(crate) mod why;

pub use belief::Chance;
pub use chain::{Chain, TooManyStates};
pub(crate) use correction::Correction;
pub(crate) use grade::Grade;
pub use observation::{Observation, ObservationError};
pub(crate) use possible::Possible;
pub(crate) use puzzle::{Puzzle, PuzzleError, PuzzleStep};
pub(crate) use simulation::Simulation;

use crate::thief::{Clue, Sound};
use belief::Belief;
use updater::Updater;

/// All checkpoints together hold no more states than this, which take 32 MB.
const MAX_CHECKPOINT_STATES: usize = 2_000_000;
/// Observations between the latest checkpoints.
const CHECKPOINT_INTERVAL: usize = 32;

/// No route fits an observation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is impossible")]
pub struct Impossible(Observation);

/// The exact chance of each space, given the observations of one thief.
#[derive(Clone, Debug)]
pub struct Tracker {
    chain: Chain,
    observations: Vec<Observation>,
    belief: Belief,
    /// The buffer in which the next belief is built.
    spare: Belief,
    updater: Updater,
    /// Earlier beliefs, with how many observations led to each, for going back.
    checkpoints: Vec<(usize, Belief)>,
    checkpoint_states: usize,
}

impl Tracker {
    /// A tracker that has observed nothing.
    pub fn new(chain: Chain) -> Self {
        Self {
            updater: Updater::new(&chain),
            chain,
            observations: Vec::new(),
            belief: Belief::default(),
            spare: Belief::default(),
            checkpoints: Vec::new(),
            checkpoint_states: 0,
        }
    }

    /// The board and rules that it assumes.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Everything observed, in order.
    pub fn observations(&self) -> &[Observation] {
        &self.observations
    }

    /// Whether the first observation was not a crime. Then every state started out equally
    /// likely, and the chances are approximate.
    pub fn joined_late(&self) -> bool {
        self.observations.first().is_some_and(|first| first.sound() != Some(Sound::Crime))
    }

    /// Takes in an observation. An impossible one changes nothing.
    pub fn observe(&mut self, observation: Observation) -> Result<(), Impossible> {
        self.updater.observe(&self.chain, &self.belief, observation, &mut self.spare);
        if self.spare.is_empty() {
            return Err(Impossible(observation));
        }
        std::mem::swap(&mut self.belief, &mut self.spare);
        self.observations.push(observation);
        if self.observations.len().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoint();
        }
        Ok(())
    }

    /// Forgets all but the first `keep` observations.
    pub fn rewind(&mut self, keep: usize) {
        if keep < self.observations.len() {
            while let Some((_, dropped)) = self.checkpoints.pop_if(|(count, _)| *count > keep) {
                self.checkpoint_states -= dropped.len();
            }
            let (done, belief) = self.checkpoints.last().cloned().unwrap_or_default();
            self.belief = belief;
            self.observations.truncate(keep);
            // Observing them again lays new checkpoints where the old ones were thinned out.
            for observation in self.observations.split_off(done) {
                self.observe(observation).expect("it was possible before");
            }
        }
    }

    /// Each possible space, likeliest first and then by number. Before any observation: none.
    pub fn chances(&self) -> Vec<Chance> {
        self.belief.chances(&self.chain)
    }

    /// The chances after this many more presses of CLUE, stays included.
    pub fn forecast(&self, presses: usize) -> Vec<Chance> {
        let mut belief = self.belief.clone();
        let mut next = Belief::default();
        let mut updater = Updater::new(&self.chain);
        for _ in 0..presses {
            updater.press(&self.chain, &belief, &mut next);
            std::mem::swap(&mut belief, &mut next);
        }
        belief.chances(&self.chain)
    }

    /// How many spaces would be possible after one more clue.
    pub(crate) fn spaces_after(&self, clue: Clue) -> usize {
        let after = self.advance(self.belief.clone(), &[clue.into()]);
        after.map_or(0, |belief| belief.chances(&self.chain).len())
    }

    /// Each possible state of the chain, with its probability.
    pub(crate) fn states(&self) -> impl Iterator<Item = (u32, f64)> {
        self.belief.shares()
    }

    fn checkpoint(&mut self) {
        self.checkpoint_states += self.belief.len();
        self.checkpoints.push((self.observations.len(), self.belief.clone()));
        if self.checkpoint_states > MAX_CHECKPOINT_STATES {
            // Thinning out the older ones alone keeps the latest steps quick to undo.
            let older = self.checkpoints.len() * 3 / 4;
            let mut index = 0;
            self.checkpoints.retain(|_| {
                index += 1;
                index > older || index % 2 == 0
            });
            self.checkpoint_states = self.checkpoints.iter().map(|(_, belief)| belief.len()).sum();
        }
    }

    fn belief_after(&self, count: usize) -> Belief {
        let checkpoint = self.checkpoints.iter().rfind(|(done, _)| *done <= count);
        let (done, belief) = checkpoint.cloned().unwrap_or_default();
        self.advance(belief, &self.observations[done..count]).unwrap_or_default()
    }

    /// The belief after more observations, unless one is impossible.
    fn advance(&self, mut belief: Belief, observations: &[Observation]) -> Option<Belief> {
        let mut updater = Updater::new(&self.chain);
        let mut next = Belief::default();
        for &observation in observations {
            updater.observe(&self.chain, &belief, observation, &mut next);
            if next.is_empty() {
                return None;
            }
            std::mem::swap(&mut belief, &mut next);
        }
        Some(belief)
    }
}
