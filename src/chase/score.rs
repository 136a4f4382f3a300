//! Who wins when the detectives are a team: with the scanner, and in the full game.

use serde::Serialize;

/// How many thieves a team must catch.
pub const TEAM_GOAL: u64 = 3;

/// How a scanner's game against a thief who chooses stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Score {
    /// The crimes of all his thieves.
    pub crimes: u64,
    /// How many of them were caught.
    pub captures: u64,
    /// The most crimes that the detectives can allow.
    pub crime_limit: u64,
    /// Whether the thief has won, once either side has. The scanner plays on.
    pub thief_won: Option<bool>,
}

impl Score {
    /// Fills in `thief_won` once a side has won. Only a thief who chooses has `moves_left`.
    pub(crate) fn judged(self, moves_left: Option<u64>) -> Self {
        let has_won = self.crimes > self.crime_limit;
        let has_lost = self.captures >= TEAM_GOAL || moves_left == Some(0);
        Self { thief_won: self.thief_won.or((has_won || has_lost).then_some(has_won)), ..self }
    }
}
