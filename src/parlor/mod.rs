//! Four small games on the shared table. Each is its rules, its drawing and its bot.

pub mod cartagena;
pub mod connect4;
mod search;
pub mod sos;
pub mod tiles;

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::picture::Picture;
use crate::table::{GameTable, Level, Players, Seat, SeatedGame};
use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedMove {
    pub seat: Seat,
    /// The command that makes it.
    pub command: String,
    /// The move in words, to follow the player's name.
    pub description: String,
}

impl PlayedMove {
    fn new(seat: Seat, command: impl ToString, description: String) -> Self {
        Self { seat, command: command.to_string(), description }
    }
}

/// What a parlor game shows to people.
pub trait Parlor: SeatedGame<Event = PlayedMove> {
    /// Each move's usage, short name and help.
    const MOVES: &[(&str, &str, &str)];
    /// The rules, in a few lines.
    const GUIDE: &str;
    const HAS_HANDS: bool = false;

    /// The position, in at most `width` columns.
    fn draw(&self, players: &Players, width: usize) -> Picture;

    /// The move that a line without a command stands for.
    fn shorthand(_line: &str) -> Option<String> {
        None
    }

    /// The private cards of the seat to act.
    fn hand(&self) -> Option<Vec<String>> {
        None
    }

    /// Whether only a certain hand allows a move.
    fn needs_card(_step: Self::Move) -> bool {
        false
    }

    fn scores(&self) -> Option<Vec<u32>> {
        None
    }

    /// A good command to give now. `None` says that the game can no longer be completed.
    fn hint(table: &GameTable<Self>, _interrupt: &Interrupt) -> Result<Option<String>> {
        Ok(Some(table.advice(Level::Hard)?.iter().join(", ")))
    }
}

/// Refuses a setting that is out of range.
fn require(what: &str, value: usize, range: RangeInclusive<usize>) -> Result<()> {
    let checked = number(what, &value.to_string(), range);
    checked.map(drop).map_err(|error| Error::new(ErrorKind::Settings, error))
}

/// A number in a range, or a refusal that calls it `what`.
fn number(what: &str, typed: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let (min, max) = (range.start(), range.end());
    match typed.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if typed.is_empty() => refuse!(Syntax, "the {what} is missing: it is {min} to {max}"),
        _ => refuse!(Syntax, "the {what} is {min} to {max}, not {}", quoted(typed)),
    }
}

/// The words of a move in lower case. Blanks or commas separate them.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c.is_whitespace() || c == ',');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
