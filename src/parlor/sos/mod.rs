//! SOS: write S or O, and score each line that reads S-O-S.

mod grid;
mod rules;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
pub use rules::{Scoring, SosRules};

use super::search::{Searchable, best_move};
use super::{Parlor, PlayedMove, number, words};
use crate::dice::Dice;
use crate::error::{Result, refuse};
use crate::picture::{Ink, Picture};
use crate::table::{Level, Players, Seat, SeatedGame, Status};
use crate::text::{counted, quoted};
use grid::{Letter, LetterAt, LetterGrid};

/// Each player's colour, and the brackets that stand for it.
const SIDES: [(&str, char, char); 2] = [("Blue", '[', ']'), ("Red", '(', ')')];

/// A letter, with its row and column counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SosMove(Letter, usize, usize);

impl fmt::Display for SosMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", if self.0 == Letter::S { 's' } else { 'o' }, self.1 + 1, self.2 + 1)
    }
}

#[derive(Clone, Debug)]
pub struct Sos {
    grid: LetterGrid,
    /// The latest player to score with each cell.
    scorers: Vec<Option<Seat>>,
    scores: [u32; 2],
    seat: Seat,
    over: bool,
}

impl Sos {
    fn as_move(&self, LetterAt { cell, letter }: LetterAt) -> SosMove {
        SosMove(letter, cell / self.grid.rules.size, cell % self.grid.rules.size)
    }
}

impl SeatedGame for Sos {
    type Rules = SosRules;
    type Move = SosMove;
    type Event = PlayedMove;
    type View = Self;

    fn start(rules: &SosRules, _seed: u64, _events: &mut Vec<PlayedMove>) -> Self {
        Self {
            grid: LetterGrid::new(*rules),
            scorers: vec![None; rules.size * rules.size],
            scores: [0; 2],
            seat: Seat(0),
            over: false,
        }
    }

    fn status(&self) -> Status {
        match self.scores[0].cmp(&self.scores[1]) {
            _ if !self.over => Status::Turn(self.seat),
            Ordering::Greater => Status::Over(vec![Seat(0)]),
            Ordering::Less => Status::Over(vec![Seat(1)]),
            Ordering::Equal => Status::Over(Vec::new()),
        }
    }

    fn legal(&self) -> Vec<SosMove> {
        let empty = (0..self.grid.letters.len()).filter(|&cell| self.grid.letters[cell].is_none());
        let writes =
            empty.flat_map(|cell| [Letter::S, Letter::O].map(|letter| LetterAt { cell, letter }));
        writes.map(|write| self.as_move(write)).collect()
    }

    fn read(&self, text: &str) -> Result<SosMove> {
        let words = words(text);
        let (letter, row, column) = match &words[..] {
            [letter, row, column] if letter == "s" => (Letter::S, row, column),
            [letter, row, column] if letter == "o" => (Letter::O, row, column),
            _ => refuse!(
                Syntax,
                "{} is not a move: type the letter, the row and the column, as in s 1 3",
                quoted(text)
            ),
        };
        let side = self.grid.rules.size;
        let row = number("row", row, 1..=side)?;
        let column = number("column", column, 1..=side)?;
        Ok(SosMove(letter, row - 1, column - 1))
    }

    fn play(&mut self, step: SosMove, events: &mut Vec<PlayedMove>) -> Result<()> {
        let SosMove(letter, row, column) = step;
        let seat = self.seat;
        let cell = row * self.grid.rules.size + column;
        let place = format!("row {}, column {}", row + 1, column + 1);
        if let Some(there) = self.grid.letters[cell] {
            refuse!(Illegal, "{place} already holds an {there:?}");
        }
        let made = self.grid.make(LetterAt { cell, letter });
        let lines: Vec<_> = self.grid.completed(cell).collect();
        for &cell in lines.iter().flatten() {
            self.scorers[cell] = Some(seat);
        }
        self.scores[seat.0] += lines.len() as u32;
        self.over = made.over;
        self.seat = if made.moves_again { seat } else { seat.next(2) };
        let mut description = format!("wrote {letter:?} in {place}");
        if !lines.is_empty() {
            description += &format!(" and completed {}", counted(lines.len(), "line"));
        }
        events.push(PlayedMove::new(seat, step, description));
        Ok(())
    }

    fn view(&self) -> Self {
        self.clone()
    }

    fn choose(view: &Self, level: Level, dice: &mut Dice) -> Vec<SosMove> {
        let (depth, budget) = match level {
            Level::Easy => return dice.pick(&view.legal()).copied().into_iter().collect(),
            Level::Medium => (1, u64::MAX),
            Level::Hard => (usize::MAX, view.grid.rules.budget()),
        };
        vec![view.as_move(best_move(&mut view.grid.clone(), depth, budget, dice).0)]
    }
}

impl Parlor for Sos {
    const MOVES: &[(&str, &str, &str)] =
        &[("s ROW COLUMN", "", "write an S"), ("o ROW COLUMN", "", "write an O")];
    const GUIDE: &str =
        "Write S or O in an empty cell: s 1 3 is an S in row 1, column 3. A line that
reads S-O-S across, down or diagonally counts for whoever completes it.";

    fn scores(&self) -> Option<Vec<u32>> {
        Some(self.scores.to_vec())
    }

    fn draw(&self, players: &Players, _width: usize) -> Picture {
        let SosRules { size: side, scoring, extra_turn } = self.grid.rules;
        let mut picture = Picture::default();
        picture.line().plain("   ");
        picture.ink((1..=side).map(|column| format!("{column:2}")).join(" "), Ink::Faint);
        for row in 0..side {
            picture.line().ink(format_args!("{:2} ", row + 1), Ink::Faint);
            for cell in row * side..(row + 1) * side {
                match (self.grid.letters[cell], self.scorers[cell]) {
                    (None, _) => picture.ink(" · ", Ink::Faint),
                    (Some(letter), None) => picture.plain(format_args!(" {letter:?} ")),
                    (Some(letter), Some(Seat(scorer))) => picture.ink(
                        format_args!("{}{letter:?}{}", SIDES[scorer].1, SIDES[scorer].2),
                        Ink::Colour(scorer as u8),
                    ),
                };
            }
        }
        picture.line();
        for (seat, (colour, open, close)) in players.seats().zip(SIDES) {
            picture.ink(format_args!("{open}{colour}{close}"), Ink::Colour(seat.0 as u8));
            picture.plain(format_args!(
                " {}: {}   ",
                players.name_on_screen(seat),
                self.scores[seat.0]
            ));
        }
        picture.line().plain(match (scoring, extra_turn) {
            (Scoring::Simple, _) => "The first SOS wins.",
            (Scoring::General, false) => "The most lines win.",
            (Scoring::General, true) => "The most lines win, and scoring earns another turn.",
        });
        picture
    }
}
