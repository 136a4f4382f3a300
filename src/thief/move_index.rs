//! What can be said of a thief's moves from the board alone, whatever he has robbed.

use rustc_hash::FxHashSet;

use super::{Clue, Crook, Grab, State, list_choices};
use crate::board::{Board, Space};

/// Both lists have a place for every number.
#[derive(Debug)]
pub(crate) struct MoveIndex {
    /// The moves that end on each space: from where, unless it is his opening, and with which clue.
    arrivals: Vec<Vec<(Option<Space>, Clue)>>,
    /// Where one clue can take him from each space, in order.
    onward: Vec<Vec<Space>>,
}

impl MoveIndex {
    pub fn new(board: &Board, crook: Option<Crook>) -> Self {
        let (mut arrivals, mut onward) =
            (vec![Vec::new(); Space::SLOTS], vec![Vec::new(); Space::SLOTS]);
        let (mut seen, mut choices) = (FxHashSet::default(), Vec::new());
        let mut waiting: Vec<Option<State>> = vec![None];
        while let Some(state) = waiting.pop() {
            list_choices(board, Grab::Never, crook, state, &mut choices);
            for choice in &choices {
                let (from, to) = (state.map(|state| state.space), choice.state.space);
                if !arrivals[to.slot()].contains(&(from, choice.clue)) {
                    arrivals[to.slot()].push((from, choice.clue));
                }
                if let Some(from) = from
                    && let Err(at) = onward[from.slot()].binary_search(&to)
                {
                    onward[from.slot()].insert(at, to);
                }
                // Nothing robbed and everything robbed give every sound that a space can have.
                let states = [0, u64::MAX].map(|robbed| State { robbed, ..choice.state });
                waiting.extend(states.into_iter().filter(|&state| seen.insert(state)).map(Some));
            }
        }
        Self { arrivals, onward }
    }

    pub fn fits(&self, space: Space, clue: Clue) -> bool {
        self.arrivals[space.slot()].iter().any(|&(_, heard)| clue.covers(heard))
    }

    /// The moves that end on a space: from where, and with which clue.
    pub fn steps_to(&self, space: Space) -> impl Iterator<Item = (Space, Clue)> {
        self.arrivals[space.slot()].iter().filter_map(|&(from, clue)| Some((from?, clue)))
    }

    pub fn onward(&self, space: Space) -> impl Iterator<Item = Space> {
        self.onward[space.slot()].iter().copied()
    }
}
