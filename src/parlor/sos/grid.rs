//! The letters on an SOS grid, and the lines that they can still make.

use std::sync::Arc;

use itertools::Itertools;

use super::rules::MAX_SIDE_CELLS;
use super::{Scoring, SosRules};
use crate::parlor::search::{MoveEffect, Searchable, scatter};

const WORD: [Letter; 3] = [Letter::S, Letter::O, Letter::S];
const SYMMETRIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Letter {
    S,
    O,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LetterAt {
    pub cell: usize,
    pub letter: Letter,
}

/// Three cells in a row.
#[derive(Debug)]
struct Triple {
    cells: [usize; 3],
    /// For each set of its cells that is filled, a key in each turned or mirrored copy of the grid.
    keys: [[u64; SYMMETRIES]; 8],
}

#[derive(Debug)]
struct Triples {
    all: Vec<Triple>,
    /// For each cell, the lines through it and its place in each.
    through: Vec<Vec<(usize, usize)>>,
}

#[derive(Clone, Debug)]
pub(super) struct LetterGrid {
    pub rules: SosRules,
    pub letters: Vec<Option<Letter>>,
    lines: Arc<Triples>,
    /// For each line, three bits for its cells with the right letter, then three for the wrong one.
    states: Vec<u8>,
    empty: usize,
}

fn line_keys(cells: [usize; 3], side: usize) -> [[u64; SYMMETRIES]; 8] {
    let key = |filled: usize, symmetry: usize| {
        let copy = |place: usize| {
            let (row, column) = (cells[place] / side, cells[place] % side);
            let (row, column) = if symmetry & 1 == 0 { (row, column) } else { (column, row) };
            let flip = |at, bit| if symmetry & bit == 0 { at } else { side - 1 - at };
            (flip(row, 2) * side + flip(column, 4)) * 2 + (filled >> place & 1)
        };
        // A line reads the same from either end.
        scatter(copy(0).min(copy(2)) << 16 | copy(1) << 8 | copy(0).max(copy(2)))
    };
    std::array::from_fn(|filled| std::array::from_fn(|symmetry| key(filled, symmetry)))
}

impl LetterGrid {
    pub(super) fn new(rules: SosRules) -> Self {
        let side = rules.size;
        let mut lines = Triples { all: Vec::new(), through: vec![Vec::new(); side * side] };
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
        for (start, (down, right)) in (0..side * side).cartesian_product(directions) {
            if start / side + 2 * down < side
                && (start % side).checked_add_signed(2 * right).is_some_and(|end| end < side)
            {
                let cells = [0, 1, 2].map(|step| {
                    (start + step * down * side).wrapping_add_signed(step as isize * right)
                });
                for (place, cell) in cells.into_iter().enumerate() {
                    lines.through[cell].push((lines.all.len(), place));
                }
                lines.all.push(Triple { cells, keys: line_keys(cells, side) });
            }
        }
        Self {
            rules,
            letters: vec![None; side * side],
            states: vec![0; lines.all.len()],
            empty: side * side,
            lines: Arc::new(lines),
        }
    }

    /// The completed lines through a cell.
    pub(super) fn completed(&self, cell: usize) -> impl Iterator<Item = [usize; 3]> {
        let lines = self.lines.through[cell].iter().map(|&(line, _)| line);
        lines.filter(|&line| self.states[line] == 0b111).map(|line| self.lines.all[line].cells)
    }

    fn toggle(&mut self, LetterAt { cell, letter }: LetterAt) {
        for &(line, place) in &self.lines.through[cell] {
            self.states[line] ^= 1 << (place + if WORD[place] == letter { 0 } else { 3 });
        }
    }

    /// The lines that can still be completed, each with the set of its filled cells.
    fn open_lines(&self) -> impl Iterator<Item = (&Triple, usize)> {
        let lines = self.lines.all.iter().zip(&self.states);
        lines.filter(|&(_, &state)| state < 0b111).map(|(line, &state)| (line, state.into()))
    }
}

impl Searchable for LetterGrid {
    type Move = LetterAt;

    fn remaining(&self) -> usize {
        self.empty
    }

    /// Only the open lines and the number of empty cells matter to what is still to come,
    /// so the key is made of those alone. That merges most positions of the 4 x 4 grid.
    fn key(&self) -> u64 {
        let mut keys = [scatter(self.empty); SYMMETRIES];
        for (line, filled) in self.open_lines() {
            keys.iter_mut().zip(&line.keys[filled]).for_each(|(key, part)| *key ^= part);
        }
        keys.into_iter().min().unwrap_or_default()
    }

    fn expand(&self, moves: &mut Vec<LetterAt>) {
        let start = moves.len();
        let mut has_waiting_move = false;
        let mut ranks = [[0_i16; 2]; MAX_SIDE_CELLS * MAX_SIDE_CELLS];
        for cell in (0..self.letters.len()).filter(|&cell| self.letters[cell].is_none()) {
            let mut open = false;
            for &(line, place) in &self.lines.through[cell] {
                // Completing a line is best, and leaving one for the other player worst.
                // Among equals, a letter that closes lines leaves less to search.
                let (right, wrong) = match self.states[line] {
                    0 => (-1, -3),
                    0b001 | 0b010 | 0b100 => (8, -3),
                    0b011 | 0b101 | 0b110 => (-512, -3),
                    _ => continue,
                };
                open = true;
                ranks[cell][WORD[place] as usize] += right;
                ranks[cell][1 - WORD[place] as usize] += wrong;
            }
            if open {
                moves.extend([Letter::S, Letter::O].map(|letter| LetterAt { cell, letter }));
            } else if !has_waiting_move {
                // All cells outside the open lines are alike, so one of them is enough.
                has_waiting_move = true;
                moves.push(LetterAt { cell, letter: Letter::O });
            }
        }
        moves[start..].sort_by_key(|step| ranks[step.cell][step.letter as usize]);
    }

    fn make(&mut self, step: LetterAt) -> MoveEffect {
        self.letters[step.cell] = Some(step.letter);
        self.empty -= 1;
        self.toggle(step);
        let lines = self.completed(step.cell).count() as i32;
        let is_full = self.empty == 0;
        let has_scored = lines > 0;
        if self.rules.scoring == Scoring::Simple {
            MoveEffect { gain: lines.min(1), moves_again: false, over: has_scored || is_full }
        } else {
            let moves_again = has_scored && self.rules.extra_turn;
            MoveEffect { gain: lines, moves_again, over: is_full }
        }
    }

    fn unmake(&mut self, step: LetterAt) {
        self.letters[step.cell] = None;
        self.empty += 1;
        self.toggle(step);
    }

    /// The player to move can take a line that lacks one letter, and with extra turns all of them.
    fn estimate(&self) -> i32 {
        let is_ready = |state: &&u8| matches!(state, 0b011 | 0b101 | 0b110);
        let ready = self.states.iter().filter(is_ready).count() as i32;
        if self.rules.extra_turn { ready } else { ready.min(1) }
    }
}
