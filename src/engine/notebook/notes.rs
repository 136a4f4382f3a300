//! One person's marks, as they are shown.

use serde::Serialize;

use crate::board::Space;
use crate::thief::Clue;

/// One person's marks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Notes {
    /// In order of number.
    pub marks: Vec<Mark>,
    /// The clues that they belong to: first the one that a step goes on from, and then the latest.
    pub clues: Vec<MarkedClue>,
    /// The clue that follows the first of `clues`, if the thief has moved since.
    pub next: Option<Clue>,
    /// If there is a `next` clue: the spaces one move on from the marks, whether or not they fit it.
    pub onward: Vec<Space>,
    /// Whether there are marks for an earlier clue to step back to.
    pub has_earlier: bool,
    /// The start of his latest escape, until it or a later clue has been marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub escape: Option<Escape>,
    /// What was marked for each of the latest clues, including marks that have since moved on.
    #[serde(skip)]
    pub(crate) past: Vec<Mark>,
}

/// A suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mark {
    pub space: Space,
    /// How often he has moved since the clue that it belongs to.
    pub behind: u64,
}

/// A clue that marks belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MarkedClue {
    /// Its number, as in the history.
    pub n: u64,
    pub display: Clue,
    /// How often he has moved since.
    pub behind: u64,
}

/// Where an escape began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Escape {
    /// The space that he ran from.
    pub space: Space,
    /// The clue that had brought him there.
    #[serde(flatten)]
    pub clue: MarkedClue,
}

impl Notes {
    /// The spaces of all the marks.
    pub fn spaces(&self) -> Vec<Space> {
        self.marks.iter().map(|mark| mark.space).collect()
    }

    /// The spaces that were marked for the clue from `behind` moves ago.
    pub(crate) fn at(&self, behind: u64) -> Vec<Space> {
        self.marks.iter().filter(|mark| mark.behind == behind).map(|mark| mark.space).collect()
    }

    /// How far behind the marks are that a step goes on from.
    pub(crate) fn behind(&self) -> u64 {
        self.clues.first().map_or(0, |clue| clue.behind)
    }
}

impl Escape {
    /// The command that marks the start of the escape.
    pub(crate) fn command(self) -> String {
        format!("mark {} at {}", self.space, self.clue.n)
    }
}
