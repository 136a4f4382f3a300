//! Every move that a thief could make on a board, whatever he has robbed, indexed by space.

use rustc_hash::FxHashSet;

use super::{Clue, Crook, Grab, State, list_choices};
use crate::board::{Board, Space};

/// Both lists are indexed by [`Space::slot`].
#[derive(Debug)]
pub(crate) struct MoveIndex {
    /// The origin and the clue of each move that ends on a space. An opening crime has no origin.
    arrivals: Vec<Vec<(Option<Space>, Clue)>>,
    /// Where one clue can take him from each space, in order.
    onward: Vec<Vec<Space>>,
}

impl MoveIndex {
    pub fn new(board: &Board, crook: Option<Crook>) -> Self {
        let mut arrivals = vec![Vec::new(); Space::SLOTS];
        let mut onward = vec![Vec::new(); Space::SLOTS];
        let mut seen = FxHashSet::default();
        let mut choices = Vec::new();
        let mut waiting: Vec<Option<State>> = vec![None];
        while let Some(state) = waiting.pop() {
            list_choices(board, Grab::Never, crook, state, &mut choices);
            let from = state.map(|state| state.space);
            for choice in &choices {
                let to = choice.state.space;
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

    /// The origin and the clue of each move that ends on a space.
    pub fn steps_to(&self, space: Space) -> impl Iterator<Item = (Space, Clue)> {
        self.arrivals[space.slot()].iter().filter_map(|&(from, clue)| Some((from?, clue)))
    }

    pub fn onward(&self, space: Space) -> impl Iterator<Item = Space> {
        self.onward[space.slot()].iter().copied()
    }
}
