//! A grid of any size, which counts the chips in every line that could win.

use std::sync::Arc;

use super::Connect4Rules;
use crate::parlor::search::{MoveEffect, Searchable, scatter};

/// What a win gains, plus one for each cell that is left, so that sooner is better.
pub(super) const WIN: i32 = 20_000;

#[derive(Debug)]
struct WinningLines {
    cells: Vec<Vec<usize>>,
    /// The lines through each cell.
    through: Vec<Vec<usize>>,
}

#[derive(Clone, Debug)]
pub(super) struct ChipGrid {
    pub rules: Connect4Rules,
    lines: Arc<WinningLines>,
    /// Each column's chips from the bottom up, as the index of their player.
    pub columns: Vec<Vec<usize>>,
    pub chips: usize,
    /// How many chips each player has in each line.
    counts: Vec<[u8; 2]>,
    /// How much better the first player's open lines are than the second's.
    lead: i32,
    key: u64,
}

impl ChipGrid {
    pub(super) fn new(rules: Connect4Rules) -> Self {
        let Connect4Rules { columns, rows, align, diagonals } = rules;
        let mut lines =
            WinningLines { cells: Vec::new(), through: vec![Vec::new(); columns * rows] };
        for &(right, up) in &[(1, 0), (0, 1), (1, 1), (1, -1)][..if diagonals { 4 } else { 2 }] {
            for start in 0..columns * rows {
                let cell = |step: usize| {
                    let column = start / rows + step * right;
                    let row = (start % rows).checked_add_signed(step as isize * up)?;
                    (column < columns && row < rows).then_some(column * rows + row)
                };
                if let Some(cells) = (0..align).map(cell).collect::<Option<Vec<_>>>() {
                    for &cell in &cells {
                        lines.through[cell].push(lines.cells.len());
                    }
                    lines.cells.push(cells);
                }
            }
        }
        Self {
            rules,
            columns: vec![Vec::new(); columns],
            chips: 0,
            counts: vec![[0; 2]; lines.cells.len()],
            lead: 0,
            key: 0,
            lines: Arc::new(lines),
        }
    }

    pub(super) fn has_room(&self, column: usize) -> bool {
        self.columns[column].len() < self.rules.rows
    }

    /// The column and row of every chip in a completed line.
    pub(super) fn winning_cells(&self) -> Vec<(usize, usize)> {
        let Connect4Rules { rows, align, .. } = self.rules;
        let lines = self.counts.iter().zip(&self.lines.cells);
        let complete = lines.filter(|(counts, _)| counts.contains(&(align as u8)));
        complete.flat_map(|(_, cells)| cells).map(|cell| (cell / rows, cell % rows)).collect()
    }

    fn next_cell(&self, column: usize) -> usize {
        column * self.rules.rows + self.columns[column].len()
    }

    fn would_win(&self, column: usize, player: usize) -> bool {
        let lines = &self.lines.through[self.next_cell(column)];
        lines.iter().any(|&line| usize::from(self.counts[line][player]) + 1 == self.rules.align)
    }

    /// Adds a chip to the lines through the next cell of a column, or takes it out of them.
    fn count(&mut self, column: usize, change: i8) {
        let cell = self.next_cell(column);
        let player = self.chips % 2;
        let align = self.rules.align;
        let promise = |chips: u8| match align - usize::from(chips) {
            _ if chips == 0 => 0,
            0 | 1 => 12,
            2 => 4,
            _ => 1,
        };
        let lead = |counts: [u8; 2]| match counts {
            [first, 0] => promise(first),
            [0, second] => -promise(second),
            _ => 0,
        };
        for &line in &self.lines.through[cell] {
            let counts = &mut self.counts[line];
            self.lead -= lead(*counts);
            counts[player] = counts[player].wrapping_add_signed(change);
            self.lead += lead(*counts);
        }
        self.key ^= scatter(cell * 2 + player);
    }
}

impl Searchable for ChipGrid {
    type Move = usize;

    fn remaining(&self) -> usize {
        self.rules.columns * self.rules.rows - self.chips
    }

    fn key(&self) -> u64 {
        self.key
    }

    fn expand(&self, moves: &mut Vec<usize>) {
        let count = self.rules.columns;
        let outward = (0..count).map(|step| {
            if step % 2 == 0 { count / 2 + step / 2 } else { count / 2 - step.div_ceil(2) }
        });
        let open = outward.filter(|&column| self.has_room(column));
        // A winning move, or else a block of the other's win, is the only move worth trying.
        let forced = [self.chips % 2, 1 - self.chips % 2]
            .into_iter()
            .find_map(|player| open.clone().find(|&column| self.would_win(column, player)));
        match forced {
            Some(column) => moves.push(column),
            None => moves.extend(open),
        }
    }

    fn make(&mut self, column: usize) -> MoveEffect {
        let won = self.would_win(column, self.chips % 2);
        self.count(column, 1);
        self.columns[column].push(self.chips % 2);
        self.chips += 1;
        let gain = if won { WIN + self.remaining() as i32 } else { 0 };
        MoveEffect { gain, moves_again: false, over: won || self.remaining() == 0 }
    }

    fn unmake(&mut self, column: usize) {
        self.chips -= 1;
        self.columns[column].pop();
        self.count(column, -1);
    }

    fn estimate(&self) -> i32 {
        if self.chips.is_multiple_of(2) { self.lead } else { -self.lead }
    }
}
