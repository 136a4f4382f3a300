//! What can be said of a thief's moves from the board alone, whatever he has robbed.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{Clue, Crook, Grab, State, list_choices};
use crate::board::{Board, Space};

#[derive(Debug, Default)]
pub(crate) struct Sketch {
    /// Where he can be after each clue.
    after: BTreeMap<Clue, BTreeSet<Space>>,
    /// Where one clue can take him from each space.
    onward: BTreeMap<Space, BTreeSet<Space>>,
    /// The moves that end on each space: from where, and with which clue.
    steps: BTreeMap<Space, BTreeSet<(Space, Clue)>>,
}

impl Sketch {
    pub fn new(board: &Board, crook: Option<Crook>) -> Self {
        let (mut sketch, mut seen, mut choices) =
            (Self::default(), FxHashSet::default(), Vec::new());
        let mut waiting: Vec<Option<State>> = vec![None];
        while let Some(from) = waiting.pop() {
            list_choices(board, (Grab::Never, crook), from, &mut choices);
            for choice in &choices {
                let space = choice.state.space;
                sketch.after.entry(choice.clue).or_default().insert(space);
                if let Some(from) = from {
                    sketch.onward.entry(from.space).or_default().insert(space);
                    sketch.steps.entry(space).or_default().insert((from.space, choice.clue));
                }
                // Nothing robbed and everything robbed give every sound that a space can have.
                let states = [0, u64::MAX].map(|robbed| State { robbed, ..choice.state });
                waiting.extend(states.into_iter().filter(|&state| seen.insert(state)).map(Some));
            }
        }
        sketch
    }

    pub fn fits(&self, space: Space, clue: Clue) -> bool {
        self.after.get(&clue).is_some_and(|spaces| spaces.contains(&space))
    }

    pub fn steps_to(&self, space: Space) -> impl Iterator<Item = (Space, Clue)> {
        self.steps.get(&space).into_iter().flatten().copied()
    }

    pub fn onward(&self, space: Space) -> impl Iterator<Item = Space> {
        self.onward.get(&space).into_iter().flatten().copied()
    }
}
