//! The exact score of a 7 x 6 position: bitboards, null-window negamax and a table of bounds.
//! The method and the scale of scores are those that Pascal Pons describes for his solver.

use std::str::FromStr;

use crate::error::{Error, Result, refuse};
use crate::interrupt::{Interrupt, stopped};
use crate::text::quoted;

const COLUMNS: usize = 7;
const CELLS: i32 = 42;
/// A column takes seven bits. The top one stays empty, so that lines do not wrap.
const BOTTOM: u64 = 0x0408_1020_4081;
const BOARD: u64 = BOTTOM * 0x3f;
const CENTRE_OUT: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

const fn column_mask(column: usize) -> u64 {
    0x3f << (7 * column)
}

/// The empty cells that would complete a line of `chips`.
#[inline]
fn threats(chips: u64, filled: u64) -> u64 {
    let mut cells = chips << 1 & chips << 2 & chips << 3;
    for step in [6, 7, 8] {
        let before = chips << step & chips << (2 * step);
        let after = chips >> step & chips >> (2 * step);
        cells |= before & (chips << (3 * step) | chips >> step)
            | after & (chips >> (3 * step) | chips << step);
    }
    cells & BOARD & !filled
}

/// A 7 x 6 position that nobody has won. It parses from the columns played, such as `4453`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitboard {
    /// The chips of the player to move.
    mine: u64,
    filled: u64,
    chips: i32,
}

impl Bitboard {
    /// Columns list their chips from the bottom up: 0 is the first player's.
    pub(super) fn of(columns: &[Vec<usize>]) -> Self {
        let chips: usize = columns.iter().map(Vec::len).sum();
        let mut position = Self { chips: chips as i32, ..Self::default() };
        for (column, stack) in columns.iter().enumerate() {
            for (row, &player) in stack.iter().enumerate() {
                position.filled |= 1 << (7 * column + row);
                position.mine |= u64::from(player == chips % 2) << (7 * column + row);
            }
        }
        position
    }

    fn playable(self) -> u64 {
        (self.filled + BOTTOM) & BOARD
    }

    fn wins(self) -> u64 {
        threats(self.mine, self.filled) & self.playable()
    }

    fn their_threats(self) -> u64 {
        threats(self.mine ^ self.filled, self.filled)
    }

    fn after(self, cell: u64) -> Self {
        Self { mine: self.mine ^ self.filled, filled: self.filled | cell, chips: self.chips + 1 }
    }

    /// The score of winning with the next chip.
    fn best_possible(self) -> i32 {
        (CELLS + 1 - self.chips) / 2
    }
}

impl FromStr for Bitboard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut position = Self::default();
        for (number, c) in (1..).zip(text.chars()) {
            let Some(column @ 1..=7) = c.to_digit(10) else {
                let typed = quoted(&c.to_string());
                refuse!(Syntax, "move {number} is {typed}: the columns are 1 to 7");
            };
            let cell = position.playable() & column_mask(column as usize - 1);
            if cell == 0 {
                refuse!(Syntax, "move {number} is impossible: column {column} is full");
            } else if position.wins() & cell != 0 {
                refuse!(
                    Syntax,
                    "move {number} wins, so the game is over and there is nothing to solve"
                );
            }
            position = position.after(cell);
        }
        Ok(position)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    /// 0 for a draw; else 22 less the winner's chips, negative if the player to move loses.
    pub score: i32,
    pub nodes: u64,
}

/// Late positions are many and cheap, so they get a table that fits the processor's cache.
const MIN_LATE_CHIPS: i32 = 22;
const LATE_TABLE_BITS: u32 = 17;

pub struct Solver<'a> {
    /// The late table and then the early one. From the top, an entry holds 32 bits of its key,
    /// 16 of its generation, and a byte each for its lower and upper bound.
    table: Vec<u64>,
    early_bits: u32,
    /// Entries of other generations count as empty, which clears the table at no cost.
    generation: u16,
    nodes: u64,
    budget: u64,
    interrupt: &'a Interrupt,
}

impl<'a> Solver<'a> {
    /// A solver for any position, which needs up to 65 MiB.
    pub fn new(interrupt: &'a Interrupt) -> Self {
        Self::with_table(23, u64::MAX, interrupt)
    }

    /// A solver that gives up after `budget` nodes.
    pub(super) fn limited(budget: u64, interrupt: &'a Interrupt) -> Self {
        Self::with_table(19, budget, interrupt)
    }

    fn with_table(early_bits: u32, budget: u64, interrupt: &'a Interrupt) -> Self {
        let table = vec![0; (1 << LATE_TABLE_BITS) + (1 << early_bits)];
        Self { table, early_bits, generation: 1, nodes: 0, budget, interrupt }
    }

    /// Solves a position, remembering nothing of earlier ones.
    pub fn solve(&mut self, position: Bitboard) -> Result<Solved> {
        self.generation = self.generation.checked_add(1).unwrap_or_else(|| {
            self.table.fill(0);
            1
        });
        self.nodes = 0;
        let score = self.score(position).ok_or_else(stopped)?;
        Ok(Solved { score, nodes: self.nodes })
    }

    /// A column that keeps the position's score, if the budget allows finding one.
    pub(super) fn perfect_move(&mut self, position: Bitboard) -> Option<usize> {
        let score = self.score(position)?;
        // The score is known, so the table holds most of the proof.
        self.budget = self.budget.saturating_mul(2);
        for column in CENTRE_OUT {
            let cell = position.playable() & column_mask(column);
            let next = position.after(cell);
            let keeps = match position.wins() {
                _ if cell == 0 => false,
                0 if next.wins() != 0 => -next.best_possible() >= score,
                0 => self.bound(next, next.their_threats(), -score)? <= -score,
                wins => wins & cell != 0,
            };
            if keeps {
                return Some(column);
            }
        }
        None
    }

    fn score(&mut self, position: Bitboard) -> Option<i32> {
        if position.wins() != 0 {
            return Some(position.best_possible());
        }
        let mut low = -(CELLS - position.chips) / 2;
        let mut high = position.best_possible();
        while low < high {
            // Probes for a quick win or loss are cheap, so they come before probes near a draw.
            let middle = low + (high - low) / 2;
            let probe = if middle <= 0 { middle.min(low / 2) } else { middle.max(high / 2) };
            match self.bound(position, position.their_threats(), probe)? {
                bound if bound <= probe => high = bound,
                bound => low = bound,
            }
        }
        Some(low)
    }

    /// A position's index in the table, and the top 48 bits of its entry.
    #[inline]
    fn slot(&self, position: Bitboard) -> (usize, u64) {
        // An odd factor permutes the 49-bit keys, so index and check together are the whole key.
        let hash = (position.mine + position.filled).wrapping_mul(0x9e37_79b9_7f4a_7c15) << 15;
        let index = if position.chips >= MIN_LATE_CHIPS {
            hash >> (64 - LATE_TABLE_BITS)
        } else {
            (1 << LATE_TABLE_BITS) + (hash >> (64 - self.early_bits))
        };
        (index as usize, (hash >> 15) << 32 | u64::from(self.generation) << 16)
    }

    #[inline]
    fn known(&self, (index, check): (usize, u64)) -> Option<(i32, i32)> {
        let entry = self.table[index];
        (entry & !0xffff == check).then(|| (i32::from((entry >> 8) as i8), i32::from(entry as i8)))
    }

    /// Is the score above `probe`? Returns a lower bound above it, or an upper bound that is not.
    /// The player to move cannot win at once, and `danger` holds the other's threats.
    fn bound(&mut self, position: Bitboard, danger: u64, probe: i32) -> Option<i32> {
        self.nodes += 1;
        if self.nodes > self.budget || !self.interrupt.allows(self.nodes) {
            return None;
        }
        if position.chips == CELLS {
            return Some(0);
        }
        let forced = position.playable() & danger;
        let safe = if forced == 0 { position.playable() } else { forced } & !(danger >> 1);
        if safe == 0 || forced & forced.wrapping_sub(1) != 0 {
            return Some(-(CELLS - position.chips) / 2);
        } else if position.chips >= CELLS - 2 {
            return Some(0);
        }
        let mut low = -(CELLS - 2 - position.chips) / 2;
        let mut high = (CELLS - 1 - position.chips) / 2;
        let slot = self.slot(position);
        if (low..high).contains(&probe) {
            (low, high) = self.known(slot).unwrap_or((low, high));
        }
        if low > probe {
            return Some(low);
        } else if high <= probe {
            return Some(high);
        }

        // Moves that make more threats go first. One that the table already knows to be good enough
        // ends the search here.
        let mut moves = [(0, 0, 0); COLUMNS];
        let mut count = 0;
        let cells = CENTRE_OUT.map(|column| safe & column_mask(column));
        for cell in cells.into_iter().filter(|&cell| cell != 0) {
            if let Some((_, their_high)) = self.known(self.slot(position.after(cell)))
                && -their_high > probe
            {
                return Some(-their_high);
            }
            let made = threats(position.mine | cell, position.filled | cell);
            let mut place = count;
            while place > 0 && moves[place - 1].0 < made.count_ones() {
                moves[place] = moves[place - 1];
                place -= 1;
            }
            moves[place] = (made.count_ones(), cell, made);
            count += 1;
        }

        let mut best = low;
        for &(_, cell, made) in &moves[..count] {
            best = best.max(-self.bound(position.after(cell), made, -probe - 1)?);
            if best > probe {
                break;
            }
        }
        if best > probe {
            low = best;
        } else {
            high = best;
        }
        self.table[slot.0] = slot.1 | u64::from(low as u8) << 8 | u64::from(high as u8);
        Some(best)
    }
}
