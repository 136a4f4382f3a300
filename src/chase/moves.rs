//! What a detective can do, and what comes of it.

use std::fmt;

use super::card::HAND_SIZE;
use super::{Card, Dollars, Movement, Paths, Poster, WalkMode};
use crate::board::{Space, Square};
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::text::{first_word, quoted};
use crate::thief::{Arrest, ChoiceName, Report, Ruse};

/// What a card is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    None,
    Square(Square),
    Detective(Seat),
}

/// One exact step of a turn. A typed command may stand for several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Use(Movement),
    Walk(Square),
    Ride(Square),
    /// The card in this slot of the hand, counted from 0.
    Card(usize, Target),
    Arrest(Space),
    End,
    /// A move that the thief's player chose.
    Thief(ChoiceName),
    /// A card that the thief's player plays before a move.
    Ruse(Ruse),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Walk(square) => write!(f, "walk {square}"),
            Self::Ride(square) => write!(f, "ride {square}"),
            Self::Card(slot, Target::None) => write!(f, "card {}", slot + 1),
            Self::Card(slot, Target::Square(square)) => write!(f, "card {} {square}", slot + 1),
            Self::Card(slot, Target::Detective(seat)) => write!(f, "card {} {seat}", slot + 1),
            Self::Arrest(space) => write!(f, "arrest {space}"),
            Self::End => f.write_str("end"),
            Self::Thief(name) => name.fmt(f),
            Self::Use(card) => write!(f, "use {card}"),
            Self::Ruse(ruse) => write!(f, "use {ruse}"),
        }
    }
}

/// Parses a card's number, 1 to 3, into a slot of the hand, counted from 0.
pub fn read_slot(typed: &str) -> Result<usize> {
    match typed.parse::<usize>() {
        Ok(number @ 1..=HAND_SIZE) => Ok(number - 1),
        _ => refuse!(
            Syntax,
            "{} is not a card in your hand: the cards are 1, 2 and 3",
            quoted(typed)
        ),
    }
}

impl Move {
    pub(super) fn read(paths: &Paths, text: &str) -> Result<Self> {
        Ok(match first_word(text) {
            ("walk", square) => Self::Walk(paths.read_square(square)?),
            ("ride", square) => Self::Ride(paths.read_square(square)?),
            ("arrest", space) => Self::Arrest(paths.board().find(space)?),
            ("move", name) => Self::Thief(ChoiceName::read(paths.board(), name)?),
            ("end", "") => Self::End,
            ("use", card) if let Ok(ruse) = card.parse() => Self::Ruse(ruse),
            ("use", card) => Self::Use(Movement::read(card)?),
            ("card", rest) => {
                let (slot, target) = first_word(rest);
                let target = match target.parse::<usize>() {
                    _ if target.is_empty() => Target::None,
                    Ok(number @ 1..) => Target::Detective(Seat(number - 1)),
                    _ => Target::Square(paths.read_square(target)?),
                };
                Self::Card(read_slot(slot)?, target)
            }
            _ => refuse!(Syntax, "{} is not a move", quoted(text)),
        })
    }
}

/// Something that happened. Only a tip's space and a clue's space are secret.
///
/// `Starts` names the winner of the opening roll. An arrest's `reward` is $0 unless the thief was
/// caught, and a fine's `debt` is what the detective still owes afterwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ChaseEvent {
    Starts { seat: Seat, roll: u8 },
    Poster(Poster),
    Clue(Report),
    Roll { seat: Seat, dice: [u8; 2] },
    Use { seat: Seat, card: Movement },
    Ruse { seat: Seat, ruse: Ruse },
    Walk { seat: Seat, walk_mode: WalkMode, from: Square, to: Square, steps: u16 },
    Ride { seat: Seat, to: Square },
    Card { seat: Seat, card: Card, target: Target, paid: Dollars },
    Tip { seat: Seat, space: Space },
    Arrest { seat: Seat, arrest: Arrest, reward: Dollars },
    End { seat: Seat },
    Fine { seat: Seat, paid: Dollars, debt: Dollars },
    LostTurn { seat: Seat },
}
