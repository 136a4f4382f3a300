//! A place that is worth walking to.

use serde::Serialize;

use crate::board::Square;

/// Why a place is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lead {
    /// A tip showed him there, and he has not moved since.
    Tip,
    /// It is marked for the last clue.
    Mark,
    /// It is among the likeliest spaces.
    Chance,
    /// It is the middle of the last clue's area.
    Area,
    /// It is the nearest way into that building, or out to the street.
    Door,
    /// It is the nearest station.
    Station,
}

/// A place that `go` can name by its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub letter: char,
    pub square: Square,
    pub steps: u16,
    pub lead: Lead,
}
