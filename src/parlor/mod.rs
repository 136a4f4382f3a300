//! Four small games on the shared table. Each is its rules, its drawing and its bot.

pub mod cartagena;
pub mod connect4;
mod search;
pub mod sos;
pub mod tiles;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::picture::Picture;
use crate::table::{Game, Level, Players, Refusal, Seat, Table, refuse};
use crate::text::{joined, quoted};

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub seat: Seat,
    /// The command that makes it.
    pub command: String,
    /// The same in words, to follow the player's name.
    pub told: String,
}

impl Event {
    fn new(seat: Seat, command: impl ToString, told: String) -> Self {
        Self { seat, command: command.to_string(), told }
    }
}

/// What a parlor game shows to people.
pub trait Parlor: Game<Event = Event> {
    /// Each move's usage, short name and help.
    const MOVES: &[(&str, &str, &str)];
    /// The rules, in a few lines.
    const GUIDE: &str;
    const HAS_HANDS: bool = false;

    fn draw(&self, players: &Players) -> Picture;

    /// The move that a line without a command stands for.
    fn shorthand(_line: &str) -> Option<String> {
        None
    }

    /// The private cards of the seat to act.
    fn hand(&self) -> Option<Vec<String>> {
        None
    }

    fn scores(&self) -> Option<Vec<u32>> {
        None
    }

    /// A good command to give now. `None` says that the game can no longer be completed.
    fn hint(table: &Table<Self>, _watch: &Watch) -> Result<Option<String>, Refusal> {
        Ok(Some(joined(table.advice(Level::Hard)?, ", ")))
    }
}

/// Lets another thread follow a long search, and stop it.
#[derive(Debug, Default)]
pub struct Watch {
    stopped: AtomicBool,
    nodes: AtomicU64,
}

impl Watch {
    /// Searches look at the watch once in this many nodes.
    const INTERVAL: u64 = 1 << 14;

    pub const fn new() -> Self {
        Self { stopped: AtomicBool::new(false), nodes: AtomicU64::new(0) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Readies it for another search, and says whether the last was stopped.
    pub fn reset(&self) -> bool {
        self.nodes.store(0, Relaxed);
        self.stopped.swap(false, Relaxed)
    }

    /// How far the search has come.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    #[inline]
    fn allows(&self, nodes: u64) -> bool {
        !nodes.is_multiple_of(Self::INTERVAL) || {
            self.nodes.store(nodes, Relaxed);
            !self.stopped.load(Relaxed)
        }
    }
}

fn stopped() -> Refusal {
    Refusal("the search was stopped".into())
}

/// A number in a range, or a refusal that calls it `what`.
fn number(what: &str, typed: &str, range: RangeInclusive<usize>) -> Result<usize, Refusal> {
    match typed.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ if typed.is_empty() => {
            refuse!("the {what} is missing: it is {} to {}", range.start(), range.end())
        }
        _ => refuse!("the {what} is {} to {}, not {}", range.start(), range.end(), quoted(typed)),
    }
}

/// The lower-case words of a move, which commas may part too.
fn words(text: &str) -> Vec<String> {
    text.split(|c: char| c.is_whitespace() || c == ',')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}
