//! Which spaces are possible, without their chances. It uses whole numbers alone, so that whatever
//! is decided from it is the same on every platform.

use itertools::Itertools;

use super::Chain;
use crate::board::Space;
use crate::thief::{Clue, State};

/// The states that the thief can be in.
#[derive(Clone)]
pub(crate) struct Possible<'a> {
    chain: &'a Chain,
    /// `None` before his opening crime.
    states: Option<Vec<u32>>,
}

impl<'a> Possible<'a> {
    pub fn before_first_clue(chain: &'a Chain) -> Self {
        Self { chain, states: None }
    }

    /// For somebody who has heard this clue, and none of those before it.
    pub fn knowing_only(chain: &'a Chain, clue: Clue) -> Self {
        let groups = chain.moves_by_clue().groups.iter().filter(|((own, _), _)| *own == clue);
        let moved = groups.flat_map(|(_, moves)| moves).map(|pair| pair.to);
        let openings = Self::before_first_clue(chain).after(clue).states.unwrap_or_default();
        Self::of(chain, moved.chain(openings).collect())
    }

    fn of(chain: &'a Chain, mut states: Vec<u32>) -> Self {
        states.sort_unstable();
        states.dedup();
        Self { chain, states: Some(states) }
    }

    fn after_moves(&self, fits: impl Fn(Clue) -> bool) -> Self {
        let mut next = Vec::new();
        let mut add_moves = |from| {
            let moves = self.chain.moves_or_openings(from).edges.iter();
            next.extend(moves.filter(|edge| fits(edge.clue)).map(|edge| edge.to));
        };
        match &self.states {
            None => add_moves(None),
            Some(states) => states.iter().for_each(|&state| add_moves(Some(state))),
        }
        Self::of(self.chain, next)
    }

    pub fn after(&self, clue: Clue) -> Self {
        self.after_moves(|own| own == clue)
    }

    pub fn after_any_move(&self) -> Self {
        self.after_moves(|_| true)
    }

    pub fn keep(&mut self, is_kept: impl Fn(Space) -> bool) {
        if let Some(states) = &mut self.states {
            states.retain(|&state| is_kept(self.chain.space(state)));
        }
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        self.states.iter().flatten().map(|&state| self.chain.state(state))
    }

    fn each_space(&self) -> impl Iterator<Item = Space> {
        self.states.iter().flatten().map(|&state| self.chain.space(state))
    }

    /// In order of number.
    pub fn spaces(&self) -> Vec<Space> {
        let mut spaces = Vec::from_iter(self.each_space());
        spaces.sort_unstable();
        spaces.dedup();
        spaces
    }

    pub fn allows(&self, space: Space) -> bool {
        self.each_space().contains(&space)
    }

    pub fn only_space(&self) -> Option<Space> {
        self.each_space().all_equal_value().ok()
    }
}
