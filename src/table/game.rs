//! What a game with seats must be able to do.

use std::fmt::{Debug, Display};

use super::{Level, Seat};
use crate::dice::Dice;
use crate::error::Result;

/// Whose turn it is, or how the game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Turn(Seat),
    /// The winners. There are none after a draw, or when a team loses.
    Over(Vec<Seat>),
}

/// The rules and the bots of one game.
pub trait SeatedGame: Clone + Send + 'static {
    /// All that is fixed for a whole game.
    type Rules: Clone + Send + Sync;
    /// A move's `Display` text goes into saves, and [`Self::read`] must parse it.
    type Move: Copy + Debug + Display + PartialEq + Send;
    type Event: Clone + Debug + PartialEq + Send;
    /// What the seat to act may know, which is all that a bot is handed.
    type View;

    /// The rules for a match, in which the first seat always starts.
    fn rules_for_match(rules: Self::Rules) -> Self::Rules {
        rules
    }

    fn start(rules: &Self::Rules, seed: u64, events: &mut Vec<Self::Event>) -> Self;

    fn status(&self) -> Status;

    /// Every move that [`Self::play`] accepts now, while the game is on.
    fn legal(&self) -> Vec<Self::Move>;

    /// Reads a move, which may yet be illegal.
    fn read(&self, text: &str) -> Result<Self::Move>;

    /// Makes a move while the game is on.
    fn play(&mut self, step: Self::Move, events: &mut Vec<Self::Event>) -> Result<()>;

    fn view(&self) -> Self::View;

    /// One or more moves in a row for the seat to act.
    fn choose(view: &Self::View, level: Level, dice: &mut Dice) -> Vec<Self::Move>;

    /// How many turns start in these events. It is 0 for a game whose matches report no lengths.
    fn turns(_events: &[Self::Event]) -> u64 {
        0
    }

    /// The random results in these events, such as rolls. A save stores them, and restoring checks them.
    fn chance_results(_events: &[Self::Event]) -> String {
        String::new()
    }
}
