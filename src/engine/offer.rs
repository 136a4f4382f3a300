//! The full game for a front end on which people point at things.

use itertools::Itertools;

use super::{Command, Hand, Notes};
use crate::board::Square;
use crate::chase;

/// What a person has pointed at. A place is named as in [`Command::Go`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OfferTarget<'a> {
    /// A place on the board.
    Place(&'a str),
    /// The card with this number, from 1, and a place if the card moves the detective to one.
    Card(usize, Option<&'a str>),
    /// The end of the turn.
    End,
    /// Whatever the hard bot would do. It needs assistance.
    Hint,
    /// A move that is being typed. If it lacks a movement card, each card that fits is offered.
    Command(&'a Command),
}

/// What a terminal asks for offers about. Unlike an [`OfferTarget`], it can be sent to a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OfferQuery {
    /// Under the modern rules this also offers to end the turn with each move, and an arrest
    /// there with each card that allows one.
    Square(Square),
    Card(usize, Option<Square>),
    Hint,
    Command(Command),
}

/// The main action of an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Deed"))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are named after the commands")]
pub enum OfferKind {
    End,
    Walk,
    Ride,
    Card,
    Arrest,
}

/// Something that the person to act can do now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// The command that does exactly this.
    pub command: Command,
    /// Its main action. A walk that ends in an arrest is an arrest.
    pub kind: OfferKind,
    /// The squares that would be walked, without the present one.
    pub path: Vec<Square>,
    /// Where the subway or a card would take the detective.
    pub leap: Option<Square>,
    /// Whether the turn would be over.
    pub ends_turn: bool,
    pub(crate) moves: chase::Plan,
    pub(crate) card: Option<chase::Card>,
    /// The place that was pointed at, if a walk stops short of it.
    pub(crate) toward: Option<Square>,
    /// How many steps the detective would then be from that place, or from naming it.
    pub(crate) short: u16,
    /// The steps that would be left.
    pub(crate) steps: u16,
}

impl Offer {
    /// For a movement card that leaves the turn open: the same moves, and then the end of the turn.
    pub(super) fn also_ending_turn(&self) -> Option<Self> {
        if self.ends_turn || !matches!(self.moves.first(), Some(chase::Move::Use(_))) {
            return None;
        }
        let moves = [&self.moves[..], &[chase::Move::End]].concat();
        let command = Command::Move(moves.iter().join(", "));
        Some(Self { command, moves, ends_turn: true, ..self.clone() })
    }
}

/// All that one detective may keep from rivals.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inventory {
    /// The cards, and the last tip.
    pub hand: Hand,
    /// For each of those cards: its `title`, its `effect`, whether it `needs_place`, and any `refusal`.
    pub cards: Vec<HeldCard>,
    /// The suspects in the notebook.
    pub notes: Notes,
}

/// A sleuth card in a hand.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HeldCard {
    pub title: String,
    pub effect: String,
    /// Whether it needs a place to move to.
    pub needs_place: bool,
    /// Why it cannot be played now, if it cannot.
    pub refusal: Option<String>,
}
