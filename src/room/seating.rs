//! Who sits at a hosted table, as every device is told it.

use serde::Serialize;

use crate::engine::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Seating {
    /// `play` or `scanner`.
    pub mode: String,
    /// Which game of the table this is, from 1.
    pub game: u64,
    pub is_over: bool,
    /// `1979` or `modern`.
    #[serde(default)]
    pub rules: String,
    pub assist: bool,
    /// Whether whoever opened the table chose the seed, and so could know every secret.
    pub is_seed_chosen: bool,
    /// Whether a television sounds the clues, so that the phones need not.
    pub has_speaker: bool,
    pub seats: Vec<Sitter>,
    /// The seat of the device that is told this.
    pub you: Option<Seat>,
    pub to_act: Option<Seat>,
    pub offer: Option<UndoOffer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sitter {
    pub player: String,
    pub is_bot: bool,
    pub is_thief: bool,
    /// Whether it is a person's seat that nobody has taken.
    pub is_free: bool,
    pub is_away: bool,
    /// Whether a bot plays it until its owner returns.
    pub has_stand_in: bool,
    pub wins: u64,
}

/// A person's wish to undo. It lasts until it is granted, or somebody moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UndoOffer {
    pub seat: Seat,
    pub player: String,
    /// What it would take back, in words.
    pub what: String,
    /// Those who have yet to agree.
    pub waiting: Vec<Seat>,
    pub refused_by: Option<Seat>,
}
