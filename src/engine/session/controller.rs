//! Who can play a seat.

use crate::table::Seat;

/// Who makes the moves of a seat. It is not saved: a restored game has only people and bots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Controller {
    /// A person. Undo takes back a person's last move, and all that others did after it.
    Person,
    /// A bot that the setup names.
    Bot,
    /// Another program, which sends commands as a person does.
    Program,
    /// A bot that plays for a person who is away.
    StandIn,
}

/// The seat that the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// In the scanner, the first seat stands for whoever holds it.
    pub seat: Seat,
    /// Who makes that seat's moves.
    pub controller: Controller,
    /// Whether the seat belongs to a person or a bot who plays the thief.
    pub is_thief: bool,
}
