//! What every game shares: seats, moves, records and matches.

#[cfg(test)]
pub(crate) mod harness;
mod matches;
mod record;
mod seat;
mod setup;
mod sitting;

use std::fmt::{Debug, Display};

pub use matches::{Tally, play_match};
pub use record::{Line, Parsed, Record, RecordError, Seal};
pub use seat::{Level, Players, Seat};
pub use setup::Setup;
pub use sitting::{MOST_BOT_PLAYS, Played, Table};

use crate::dice::Dice;

/// Why a move or a setup is not allowed. A refusal changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

/// Returns a [`Refusal`] with a formatted reason.
macro_rules! refuse {
    ($($reason:tt)*) => { return Err($crate::table::Refusal(format!($($reason)*))) };
}
pub(crate) use refuse;

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        Self(error.to_string())
    }
}

impl From<crate::board::SpaceError> for Refusal {
    fn from(error: crate::board::SpaceError) -> Self {
        Self(error.to_string())
    }
}

/// Whose turn it is, or how the game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Seat),
    /// The winners. There are none after a draw, or when a team loses.
    Over(Vec<Seat>),
}

/// The rules and the bots of one game.
pub trait Game: Clone {
    /// All that is fixed for a whole game.
    type Rules: Clone + Sync;
    /// It displays as [`Self::read`] reads it, and saves hold that text.
    type Move: Copy + Debug + Display + PartialEq;
    type Event: Debug + PartialEq;
    /// What the seat to act may know, which is all that a bot is handed.
    type View;

    fn rules(setup: &Setup, players: &Players) -> Result<Self::Rules, Refusal>;

    /// The rules for a match, in which the first seat always starts.
    fn rules_for_match(rules: Self::Rules) -> Self::Rules {
        rules
    }

    fn start(rules: &Self::Rules, seed: u64, events: &mut Vec<Self::Event>) -> Self;

    fn status(&self) -> Status;

    /// Every move that [`Self::play`] accepts now, while the game is on.
    fn legal(&self) -> Vec<Self::Move>;

    /// Reads a move, which may yet be illegal.
    fn read(&self, text: &str) -> Result<Self::Move, Refusal>;

    /// Makes a move while the game is on.
    fn play(&mut self, step: Self::Move, events: &mut Vec<Self::Event>) -> Result<(), Refusal>;

    fn view(&self) -> Self::View;

    /// One or more moves in a row for the seat to act.
    fn choose(view: &Self::View, level: Level, dice: &mut Dice) -> Vec<Self::Move>;

    /// What chance showed in these events, for a save to hold and to be checked against.
    fn witness(_events: &[Self::Event]) -> String {
        String::new()
    }
}
