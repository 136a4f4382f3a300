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
    /// Unless that first one is the thief's last, the clue that follows it.
    pub next: Option<Clue>,
    /// Then these are the spaces that one clue can lead to from its marks, whether or not they fit.
    pub onward: Vec<Space>,
    /// Whether there are marks for an earlier clue to step back to.
    pub has_earlier: bool,
    /// The start of his latest escape, until it or a later clue has been marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub escape: Option<Escape>,
}

/// A suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mark {
    /// The space.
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
    /// The clue.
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

    /// Those that are so many clues behind.
    pub(crate) fn at(&self, behind: u64) -> Vec<Space> {
        self.marks.iter().filter(|mark| mark.behind == behind).map(|mark| mark.space).collect()
    }

    /// How far behind the marks are that a step goes on from.
    pub(crate) fn behind(&self) -> u64 {
        self.clues.first().map_or(0, |clue| clue.behind)
    }
}

impl Escape {
    /// The command that starts to follow it.
    pub(crate) fn command(self) -> String {
        format!("mark {} at {}", self.space, self.clue.n)
    }
}
