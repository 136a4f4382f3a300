//! Alpha-beta search for the two-player games, with a budget in nodes rather than in time,
//! so that a seed gives the same game on any machine.

use crate::dice::Dice;

/// With this few moves left, deepening step by step costs more than going straight to the end.
const ENDGAME: usize = 16;

/// What a move did.
pub(super) struct Made {
    /// What the mover won by it.
    pub gain: i32,
    pub moves_again: bool,
    pub over: bool,
}

/// A position whose value is what the player to move will gain from now on, less the other's gain.
pub(super) trait Searchable {
    type Move: Copy;

    /// The most moves that are left.
    fn remaining(&self) -> usize;

    /// Adds the moves worth trying, the most promising first. Returns a key that is equal only
    /// for positions of equal value.
    fn expand(&self, moves: &mut Vec<Self::Move>) -> u64;

    fn make(&mut self, step: Self::Move) -> Made;

    fn unmake(&mut self, step: Self::Move);

    /// A guess at the value.
    fn estimate(&self) -> i32;
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    low: i16,
    high: i16,
    depth: u8,
    /// The place of the best move in the list.
    best: u8,
}

struct Search<'a, P: Searchable> {
    position: &'a mut P,
    table: Vec<Entry>,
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
    let table = vec![Entry::default(); 1 << (4 + 2 * remaining.min(deepest)).min(19)];
    let mut search = Search { position, table, moves: Vec::new(), budget };

    let mut best = (roots[0], 0);
    let skipped = |depth: usize| remaining <= ENDGAME && (4..remaining).contains(&depth);
    for depth in (1..=remaining.min(deepest)).filter(|&depth| !skipped(depth)) {
        let (mut value, mut leader) = (-INFINITE, 0);
        for (index, &step) in roots.iter().enumerate() {
            let Some(score) = search.after(step, depth, value, INFINITE) else { return best };
            if score > value {
                (value, leader) = (score, index);
            }
        }
        roots[..=leader].rotate_right(1);
        best = (roots[0], value);
    }
    best
}

impl<P: Searchable> Search<'_, P> {
    /// The value of making `step`, or `None` once the budget is spent.
    fn after(&mut self, step: P::Move, depth: usize, alpha: i32, beta: i32) -> Option<i32> {
        self.budget = self.budget.checked_sub(1)?;
        let Made { gain, moves_again, over } = self.position.make(step);
        let rest = if over {
            Some(0)
        } else if moves_again {
            self.value(depth - 1, alpha - gain, beta - gain)
        } else {
            self.value(depth - 1, gain - beta, gain - alpha).map(|value| -value)
        };
        self.position.unmake(step);
        Some(gain + rest?)
    }

    fn value(&mut self, depth: usize, alpha: i32, beta: i32) -> Option<i32> {
        if depth == 0 {
            return Some(self.position.estimate());
        }
        let start = self.moves.len();
        let key = self.position.expand(&mut self.moves);
        let value = self.best_of(start, key, depth, alpha, beta);
        self.moves.truncate(start);
        value
    }

    fn best_of(
        &mut self,
        start: usize,
        key: u64,
        depth: usize,
        mut alpha: i32,
        mut beta: i32,
    ) -> Option<i32> {
        let (slot, count) = (key as usize % self.table.len(), self.moves.len() - start);
        let known = Some(self.table[slot]).filter(|entry| entry.key == key && entry.depth > 0);
        let (mut low, mut high) = match known {
            Some(entry) if usize::from(entry.depth) >= depth => {
                (entry.low.into(), entry.high.into())
            }
            _ => (-INFINITE, INFINITE),
        };
        if low >= beta || low == high {
            return Some(low);
        } else if high <= alpha {
            return Some(high);
        }
        (alpha, beta) = (alpha.max(low), beta.min(high));

        let first = known.map_or(0, |entry| usize::from(entry.best).min(count - 1));
        let (mut value, mut best) = (-INFINITE, first);
        for index in [first].into_iter().chain((0..count).filter(|&index| index != first)) {
            let score = self.after(self.moves[start + index], depth, alpha.max(value), beta)?;
            if score > value {
                (value, best) = (score, index);
            }
            if value >= beta {
                break;
            }
        }
        if value > alpha {
            low = value;
        }
        if value < beta {
            high = value;
        }
        self.table[slot] =
            Entry { key, low: low as i16, high: high as i16, depth: depth as u8, best: best as u8 };
        Some(value)
    }
}

/// Spreads a small number over 64 bits, to build keys from.
pub(super) fn scatter(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    mixed ^ mixed >> 32
}
