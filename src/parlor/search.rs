//! Alpha-beta search for the two-player games, with a budget in nodes rather than in time,
//! so that a seed gives the same game on any machine.

use crate::dice::Dice;

/// With this few moves left, deepening step by step costs more than going straight to the end.
const MAX_ENDGAME_MOVES: usize = 16;

pub(super) struct MoveEffect {
    /// What the mover won by it.
    pub gain: i32,
    pub moves_again: bool,
    pub over: bool,
}

/// A position whose value is what the player to move will gain from now on, less the other's gain.
pub(super) trait Searchable {
    type Move: Copy;

    /// How many moves can still be made, at most.
    fn remaining(&self) -> usize;

    /// Equal only for positions of equal value.
    fn key(&self) -> u64;

    /// Adds the moves worth trying, the most promising first.
    fn expand(&self, moves: &mut Vec<Self::Move>);

    fn make(&mut self, step: Self::Move) -> MoveEffect;

    fn unmake(&mut self, step: Self::Move);

    /// A guess at the value.
    fn estimate(&self) -> i32;
}

/// An entry of the transposition table: bounds on the value of the position with this key.
#[derive(Clone, Copy, Default)]
struct TableEntry {
    key: u64,
    low: i16,
    high: i16,
    depth: u8,
    /// The index of the best move in the position's list of moves.
    best: u8,
}

struct AlphaBeta<'a, P: Searchable> {
    position: &'a mut P,
    table: Vec<TableEntry>,
    /// The move lists of the whole current line, end to end.
    moves: Vec<P::Move>,
    budget: u64,
}

const INFINITE: i32 = i16::MAX as i32;

/// The best move found within `budget` nodes and `deepest` moves, and its value. Dice break ties.
pub(super) fn best_move<P: Searchable>(
    position: &mut P,
    deepest: usize,
    budget: u64,
    dice: &mut Dice,
) -> (P::Move, i32) {
    let mut roots = Vec::new();
    position.expand(&mut roots);
    dice.shuffle(&mut roots);
    let remaining = position.remaining();
    let table = vec![TableEntry::default(); 1 << (4 + 2 * remaining.min(deepest)).min(20)];
    let mut search = AlphaBeta { position, table, moves: Vec::new(), budget };

    let mut best = (roots[0], 0);
    let skipped = |depth: usize| remaining <= MAX_ENDGAME_MOVES && (4..remaining).contains(&depth);
    for depth in (1..=remaining.min(deepest)).filter(|&depth| !skipped(depth)) {
        let mut value = -INFINITE;
        let mut leader = 0;
        for (index, &step) in roots.iter().enumerate() {
            let guess = if index == 0 { best.1 } else { value + 1 };
            let Some(score) = search.exact_value(step, depth, value, guess) else { return best };
            if score > value {
                value = score;
                leader = index;
            }
        }
        roots[..=leader].rotate_right(1);
        best = (roots[0], value);
    }
    best
}

impl<P: Searchable> AlphaBeta<'_, P> {
    /// The value of making `step`, or `floor` if it is no more than that. This is MTD(f):
    /// null-window searches around a guess prune far more than one search with a wide window.
    fn exact_value(
        &mut self,
        step: P::Move,
        depth: usize,
        floor: i32,
        mut guess: i32,
    ) -> Option<i32> {
        let mut low = floor;
        let mut high = INFINITE;
        while low < high {
            let target = guess.max(low + 1);
            guess = self.after(step, depth, target)?;
            if guess >= target {
                low = guess;
            } else {
                high = guess;
            }
        }
        Some(low)
    }

    /// Is making `step` worth `target`? Returns a lower bound that reaches it, an upper bound
    /// that does not, or `None` once the budget is spent.
    fn after(&mut self, step: P::Move, depth: usize, target: i32) -> Option<i32> {
        self.budget = self.budget.checked_sub(1)?;
        let MoveEffect { gain, moves_again, over } = self.position.make(step);
        let rest = if over {
            Some(0)
        } else if moves_again {
            self.bound(depth - 1, target - gain)
        } else {
            self.bound(depth - 1, gain - target + 1).map(|value| -value)
        };
        self.position.unmake(step);
        Some(gain + rest?)
    }

    /// Is the position worth `target`? Returns a bound, as [`Self::after`] does.
    fn bound(&mut self, depth: usize, target: i32) -> Option<i32> {
        if depth == 0 {
            return Some(self.position.estimate());
        }
        let key = self.position.key();
        let slot = key as usize & (self.table.len() - 1);
        let known = Some(self.table[slot]).filter(|entry| entry.key == key && entry.depth > 0);
        let (mut low, mut high) = match known {
            Some(entry) if usize::from(entry.depth) >= depth => {
                (entry.low.into(), entry.high.into())
            }
            _ => (-INFINITE, INFINITE),
        };
        if low >= target {
            return Some(low);
        } else if high < target {
            return Some(high);
        }

        let start = self.moves.len();
        self.position.expand(&mut self.moves);
        let count = self.moves.len() - start;
        let first = known.map_or(0, |entry| usize::from(entry.best).min(count - 1));
        let mut value = -INFINITE;
        let mut best = first;
        for index in [first].into_iter().chain((0..count).filter(|&index| index != first)) {
            value = value.max(self.after(self.moves[start + index], depth, target)?);
            if value >= target {
                best = index;
                break;
            }
        }
        self.moves.truncate(start);
        if value >= target {
            low = value;
        } else {
            high = value;
        }
        self.table[slot] = TableEntry {
            key,
            low: low as i16,
            high: high as i16,
            depth: depth as u8,
            best: best as u8,
        };
        Some(value)
    }
}

/// Hashes a small number to 64 bits, for Zobrist keys.
pub(super) fn scatter(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}
