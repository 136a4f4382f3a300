//! Every state that the thief can reach, and the moves between them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use litemap::LiteMap;
use rustc_hash::FxHashMap;

use crate::board::{Board, Space};
use crate::cache::WeakCache;
use crate::dice::Dice;
use crate::error::{Error, ErrorKind};
use crate::thief::{Choice, Clue, Crook, Grab, HouseRules, MoveIndex, State, list_choices};

const MAX_STATES: usize = 250_000;

/// The board has too many states to track or simulate.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} ({})", self.cause(), self.advice())]
pub struct TooManyStates {
    crook: Option<Crook>,
    grab: Grab,
    /// A stricter rule under which the board is within the limit.
    fitting: Option<Grab>,
}

impl TooManyStates {
    fn cause(&self) -> String {
        format!(
            "{} has more than 250,000 reachable states on this board, which is the limit for \
             tracking, simulation and bots",
            self.crook.map_or("the thief", Crook::name)
        )
    }

    fn advice(&self) -> String {
        let cure = self.fitting.map(|grab| format!("; with --grab {grab} he has few enough"));
        format!("that is with --grab {}{}", self.grab, cure.unwrap_or_default())
    }
}

impl From<TooManyStates> for Error {
    fn from(error: TooManyStates) -> Self {
        Self::new(ErrorKind::Board, error.cause()).advising(error.advice())
    }
}

/// A move to the state with the index `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: u32,
    pub clue: Clue,
    pub is_trick: bool,
    pub(super) weight: u32,
}

/// The moves from one state. Their weights are not public, so callers get each move's chance from
/// [`Self::with_chances`] and cannot assume that the moves are equally likely.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StateMoves<'a> {
    pub(crate) edges: &'a [Edge],
    /// The sum of their weights.
    pub(super) total: u32,
}

impl StateMoves<'_> {
    /// Each move with its part of the chance `p`.
    pub(crate) fn with_chances(self, p: f64) -> impl Iterator<Item = (Edge, f64)> {
        let unit = p / f64::from(self.total);
        self.edges.iter().map(move |&edge| (edge, unit * f64::from(edge.weight)))
    }

    pub(super) fn draw(self, dice: &mut Dice) -> Edge {
        self.edges[dice.weighted(self.edges.iter().map(|edge| edge.weight))]
    }
}

/// A move between the states with these indexes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StatePair {
    pub from: u32,
    pub to: u32,
}

/// All of a chain's moves, grouped so that one pass can apply every move that fits a clue.
#[derive(Debug)]
pub(crate) struct MovesByClue {
    /// For each state, the chance of a move of weight 1.
    pub units: Vec<f64>,
    /// The moves, by their clue and their weight.
    pub groups: LiteMap<(Clue, u32), Vec<StatePair>>,
}

/// The thief's moves as a Markov chain, tabulated from the function that moves him.
/// Clones are cheap.
#[derive(Clone, Debug)]
pub struct Chain {
    board: Board,
    rules: HouseRules,
    graph: Arc<Graph>,
}

#[derive(Debug, Default)]
struct Graph {
    spaces: Vec<Space>,
    states: Vec<State>,
    /// The opening crimes, and then each state's moves.
    edges: Vec<Edge>,
    /// Where each state's moves start in `edges`, and where the last one's end.
    starts: Vec<u32>,
    /// The weight of the opening crimes, and then of each state's moves.
    totals: Vec<u32>,
    /// Built on first use, since a tracker needs it only while many states are possible.
    by_clue: OnceLock<MovesByClue>,
    move_index: OnceLock<MoveIndex>,
}

impl Chain {
    /// Walks over every state that a thief can reach under these rules. A chain has one trick at
    /// most: for a thief of the gang, give the [rules for him](HouseRules::for_crook).
    pub fn new(board: &Board, rules: HouseRules) -> Result<Self, TooManyStates> {
        Self::within_limit(board, rules).ok_or_else(|| {
            let stricter = Grab::ALL.iter().copied().take_while(|&grab| grab != rules.grab());
            let fits = |&grab: &Grab| Self::within_limit(board, rules.with_grab(grab)).is_some();
            let fitting = stricter.filter(fits).last();
            TooManyStates { crook: rules.crook(), grab: rules.grab(), fitting }
        })
    }

    pub(crate) fn within_limit(board: &Board, rules: HouseRules) -> Option<Self> {
        static GRAPHS: WeakCache<(Board, Grab, Option<Crook>), Graph> = WeakCache::new();
        let key = (board.clone(), rules.grab(), rules.crook());
        let graph = GRAPHS.get(key, || Self::tabulate(board, rules).ok_or(())).ok()?;
        Some(Self { board: board.clone(), rules, graph })
    }

    fn tabulate(board: &Board, rules: HouseRules) -> Option<Graph> {
        let mut graph = Graph::default();
        let mut states: Vec<State> = Vec::new();
        let mut indexes = FxHashMap::default();
        let mut from = None;
        let mut choices = Vec::new();
        loop {
            list_choices(board, rules.grab(), rules.crook(), from, &mut choices);
            for choice in &choices {
                let to = *indexes.entry(choice.state).or_insert_with(|| {
                    states.push(choice.state);
                    states.len() as u32 - 1
                });
                let Choice { clue, weight, is_trick, .. } = *choice;
                graph.edges.push(Edge { to, clue, is_trick, weight });
            }
            graph.totals.push(choices.iter().map(|choice| choice.weight).sum());
            if states.len() > MAX_STATES {
                return None;
            }
            graph.starts.push(graph.edges.len() as u32);
            let Some(&state) = states.get(graph.spaces.len()) else { break };
            graph.spaces.push(state.space);
            from = Some(state);
        }
        graph.states = states;
        graph.states.shrink_to_fit();
        graph.edges.shrink_to_fit();
        Some(graph)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The house rules.
    pub fn rules(&self) -> HouseRules {
        self.rules
    }

    /// How many states the thief can reach.
    pub fn states(&self) -> usize {
        self.graph.spaces.len()
    }

    /// Roughly how many bytes its tables can take, including those that are built on demand.
    #[cfg(feature = "cli")]
    pub(crate) fn largest_size(&self) -> usize {
        let per_state = size_of::<(State, Space, u32, u32, f64)>();
        let per_move = size_of::<Edge>() + size_of::<StatePair>();
        self.states() * per_state + self.graph.edges.len() * per_move
    }

    /// The spaces that no thief can ever reach, in order.
    pub fn unreachable(&self) -> Vec<Space> {
        let mut reached = [false; Space::SLOTS];
        for space in &self.graph.spaces {
            reached[space.slot()] = true;
        }
        let spaces = self.board.locations().map(|location| location.space());
        spaces.filter(|space| !reached[space.slot()]).collect()
    }

    pub(crate) fn space(&self, state: u32) -> Space {
        self.graph.spaces[state as usize]
    }

    pub(crate) fn state(&self, index: u32) -> State {
        self.graph.states[index as usize]
    }

    pub(crate) fn index_of(&self, state: State) -> Option<u32> {
        self.graph.states.iter().position(|&other| other == state).map(|index| index as u32)
    }

    /// The choice behind each of [`Self::moves_or_openings`], in the same order.
    pub(crate) fn choices(&self, state: Option<u32>) -> Vec<Choice> {
        let state = state.map(|index| self.state(index));
        let mut choices = Vec::new();
        list_choices(&self.board, self.rules.grab(), self.rules.crook(), state, &mut choices);
        choices
    }

    /// A state's moves. Without a state, the opening crimes.
    pub(crate) fn moves_or_openings(&self, state: Option<u32>) -> StateMoves<'_> {
        state.map_or_else(|| self.openings(), |state| self.moves(state))
    }

    pub(crate) fn stay_chance(&self) -> f64 {
        f64::from(self.rules.stay()) / 100.0
    }

    pub(super) fn edges(&self) -> &[Edge] {
        &self.graph.edges
    }

    pub(crate) fn openings(&self) -> StateMoves<'_> {
        let Graph { edges, starts, totals, .. } = &*self.graph;
        StateMoves { edges: &edges[..starts[0] as usize], total: totals[0] }
    }

    /// Where a state's moves lie in [`Self::edges`].
    pub(super) fn span(&self, state: u32) -> Range<usize> {
        let starts = &self.graph.starts[state as usize..];
        starts[0] as usize..starts[1] as usize
    }

    pub(crate) fn move_index(&self) -> &MoveIndex {
        self.graph.move_index.get_or_init(|| MoveIndex::new(&self.board, self.rules.crook()))
    }

    pub(crate) fn moves_by_clue(&self) -> &MovesByClue {
        self.graph.by_clue.get_or_init(|| {
            let mut units = Vec::new();
            let mut groups = LiteMap::<_, Vec<StatePair>>::new();
            for from in 0..self.states() as u32 {
                units.push(1.0 / f64::from(self.moves(from).total));
                for &Edge { to, clue, weight, .. } in self.moves(from).edges {
                    groups.entry((clue, weight)).or_default().push(StatePair { from, to });
                }
            }
            MovesByClue { units, groups }
        })
    }

    pub(crate) fn moves(&self, state: u32) -> StateMoves<'_> {
        let total = self.graph.totals[state as usize + 1];
        StateMoves { edges: &self.graph.edges[self.span(state)], total }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_1979_board_has_the_known_states_and_a_move_from_each() {
        for (grab, states) in [(Grab::All, 6530), (Grab::Indoor, 6543), (Grab::Never, 9878)] {
            let chain =
                Chain::new(&Board::original(), HouseRules::default().with_grab(grab)).unwrap();
            assert_eq!(chain.states(), states);
            assert!((0..states as u32).all(|state| chain.moves(state).total > 0));
            assert_eq!(chain.unreachable(), []);
        }
    }
}
