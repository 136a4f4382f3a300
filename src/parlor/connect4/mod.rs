//! Connect 4, at any size.

mod grid;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

use std::fmt;

use itertools::Itertools;
pub use rules::Connect4Rules;
pub use solver::{Bitboard, Solved, Solver};

use super::search::{Searchable, best_move};
use super::{Parlor, PlayedMove, number, words};
use crate::dice::Dice;
use crate::error::{Result, refuse};
use crate::interrupt::Interrupt;
use crate::picture::{Ink, Picture};
use crate::table::{Level, Players, Seat, SeatedGame, Status};
use crate::text::quoted;
use grid::ChipGrid;

const MAX_SOLVER_NODES: u64 = 4_000_000;
const MAX_SEARCH_NODES: u64 = 1_000_000;
/// Each player's chip and colour.
const CHIPS: [(char, u8); 2] = [('X', 1), ('O', 3)];

/// A chip into a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chip(usize);

impl fmt::Display for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "drop {}", self.0 + 1)
    }
}

#[derive(Clone, Debug)]
pub struct Connect4 {
    grid: ChipGrid,
    last: Option<Chip>,
    winner: Option<Seat>,
}

impl SeatedGame for Connect4 {
    type Rules = Connect4Rules;
    type Move = Chip;
    type Event = PlayedMove;
    type View = Self;

    fn start(rules: &Connect4Rules, _seed: u64, _events: &mut Vec<PlayedMove>) -> Self {
        Self { grid: ChipGrid::new(*rules), last: None, winner: None }
    }

    fn status(&self) -> Status {
        match self.winner {
            None if self.grid.remaining() > 0 => Status::Turn(Seat(self.grid.chips % 2)),
            winner => Status::Over(winner.into_iter().collect()),
        }
    }

    fn legal(&self) -> Vec<Chip> {
        let columns = 0..self.grid.rules.columns;
        columns.filter(|&column| self.grid.has_room(column)).map(Chip).collect()
    }

    fn read(&self, text: &str) -> Result<Chip> {
        match &words(text)[..] {
            [verb, column] if verb == "drop" => {
                Ok(Chip(number("column", column, 1..=self.grid.rules.columns)? - 1))
            }
            _ => refuse!(Syntax, "{} is not a move: type one column's number", quoted(text)),
        }
    }

    fn play(&mut self, chip: Chip, events: &mut Vec<PlayedMove>) -> Result<()> {
        let seat = Seat(self.grid.chips % 2);
        let column = chip.0 + 1;
        if !self.grid.has_room(chip.0) {
            refuse!(Illegal, "column {column} is full");
        }
        self.winner = (self.grid.make(chip.0).gain > 0).then_some(seat);
        self.last = Some(chip);
        events.push(PlayedMove::new(seat, chip, format!("dropped a chip in column {column}")));
        Ok(())
    }

    fn view(&self) -> Self {
        self.clone()
    }

    fn choose(view: &Self, level: Level, dice: &mut Dice) -> Vec<Chip> {
        let mut grid = view.grid.clone();
        let solve = || {
            let position = Bitboard::of(&view.grid.columns);
            Solver::limited(MAX_SOLVER_NODES, &Interrupt::new()).perfect_move(position)
        };
        let is_classic = grid.rules == Connect4Rules::default();
        let column = match level {
            Level::Easy => return dice.pick(&view.legal()).copied().into_iter().collect(),
            Level::Medium => best_move(&mut grid, 3, u64::MAX, dice).0,
            Level::Hard if is_classic && let Some(column) = solve() => column,
            Level::Hard => best_move(&mut grid, usize::MAX, MAX_SEARCH_NODES, dice).0,
        };
        vec![Chip(column)]
    }
}

impl Parlor for Connect4 {
    const MOVES: &[(&str, &str, &str)] =
        &[("drop COLUMN", "d", "drop a chip; the number alone will do")];
    const GUIDE: &str =
        "Type a column's number to drop a chip there. The first to line up enough wins.";

    fn shorthand(line: &str) -> Option<String> {
        line.starts_with(|c: char| c.is_ascii_digit() || c == '-').then(|| format!("drop {line}"))
    }

    fn draw(&self, players: &Players, width: usize) -> Picture {
        let Connect4Rules { columns, rows, align, diagonals } = self.grid.rules;
        let mut picture = Picture::default();
        let winning = self.grid.winning_cells();
        let side = if 3 * columns + 2 <= width { "│" } else { "" };
        for row in (0..rows).rev() {
            picture.line().ink(side, Ink::Faint);
            for (column, chips) in self.grid.columns.iter().enumerate() {
                let latest = self.last == Some(Chip(column)) && row + 1 == chips.len();
                match chips.get(row).map(|&player| CHIPS[player]) {
                    None => picture.ink(" · ", Ink::Faint),
                    Some((chip, colour)) if winning.contains(&(column, row)) => {
                        picture.ink(format_args!("[{chip}]"), Ink::Filled(colour))
                    }
                    Some((chip, colour)) if latest => {
                        picture.ink(format_args!("({chip})"), Ink::Colour(colour))
                    }
                    Some((chip, colour)) => {
                        picture.ink(format_args!(" {chip} "), Ink::Colour(colour))
                    }
                };
            }
            picture.ink(side, Ink::Faint);
        }
        picture.line().plain(" ".repeat(side.chars().count()));
        picture.plain((1..=columns).map(|column| format!("{column:2}")).join(" "));
        picture.line();
        for (seat, (chip, colour)) in players.seats().zip(CHIPS) {
            picture.ink(chip, Ink::Colour(colour));
            picture.plain(format_args!(" {}   ", players.name_on_screen(seat)));
        }
        let remark = if diagonals { "" } else { ", no diagonals" };
        picture.plain(format_args!("{align} in a line{remark}"));
        picture
    }
}
