//! What really happened at a press or an arrest.

use serde::Serialize;

use super::{Clue, Crook, Pick, Sound};
use crate::board::{Board, Kind, Space};

/// A clue together with the truth behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Its place among this thief's clues, from 1, stays included.
    pub number: u64,
    /// What the table learns.
    pub clue: Clue,
    /// Where he is after it, which is secret.
    pub space: Space,
    /// How many crimes he has committed so far.
    pub crimes: u64,
    /// Whether it is part of an escape.
    pub fleeing: bool,
    /// Whose trick he has, if any.
    pub wanted: Option<Crook>,
    /// How the move really sounded.
    pub(super) sound: Sound,
    /// Which of his choices it was, or `None` for a stay.
    pub(crate) choice: Option<Pick>,
    /// A space that he passed on the way.
    pub(crate) via: Option<Space>,
    pub(super) is_trick: bool,
}

impl Report {
    /// What the space counts as on arrival: the sound's name, but a station is always `subway`.
    pub fn kind(&self, board: &Board) -> &'static str {
        self.counts_as(board).name()
    }

    /// What he did, if he used his trick.
    pub(crate) fn trick(&self) -> Option<String> {
        let crook = self.wanted?;
        self.is_trick.then(|| crook.tell_deed(self.space, self.via, self.sound))
    }

    pub(crate) fn counts_as(&self, board: &Board) -> Sound {
        let on_station = board.get(self.space).is_some_and(|at| at.kind() == Kind::Subway);
        if on_station && self.sound == Sound::Street { Sound::Subway } else { self.sound }
    }
}

/// How an arrest ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// He was not there.
    Wrong,
    /// He was there, and ran.
    Escaped,
    /// The case is closed.
    Caught,
}

/// An arrest and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrest {
    /// The space that was named.
    pub space: Space,
    /// How it ended.
    pub outcome: Outcome,
    /// The five or six clues of an escape; otherwise none.
    pub clues: Vec<Report>,
    /// How many crimes the thief has committed, those of this escape included.
    pub crimes: u64,
    pub(crate) wanted: Option<Crook>,
    /// How many clues came before it.
    pub(crate) after: u64,
    /// Whether he got away by his card, and not by chance.
    pub(crate) is_slip: bool,
}

impl Arrest {
    /// What the table heard, as a save holds it: the outcome, and the clues of an escape.
    pub(crate) fn heard(&self) -> String {
        let add = |heard, report: &Report| format!("{heard} {}", report.clue);
        self.clues.iter().fold(self.outcome.to_string(), add)
    }
}
