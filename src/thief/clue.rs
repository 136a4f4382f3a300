//! What the scanner gives away.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_with::SerializeDisplay;

use crate::board::{Area, Board, Kind, Space};

/// What the scanner plays for a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sound {
    /// He robs a space.
    Crime,
    /// Floor, or an indoor crime space already robbed.
    Floor,
    /// A door.
    Door,
    /// A window.
    Window,
    /// Street, a station reached on foot, or an outdoor crime space already robbed.
    Street,
    /// A ride.
    Subway,
    /// He did not move.
    Stay,
}

impl Sound {
    /// Every sound.
    pub const ALL: &[Self] = &[
        Self::Crime,
        Self::Floor,
        Self::Door,
        Self::Window,
        Self::Street,
        Self::Subway,
        Self::Stay,
    ];

    /// Its name, such as `door`.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// Its display code, such as `dr`.
    pub fn code(self) -> &'static str {
        self.spellings()[1]
    }

    pub(crate) fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Crime => Kind::Crime.spellings(),
            Self::Floor => Kind::Floor.spellings(),
            Self::Door => Kind::Door.spellings(),
            Self::Window => Kind::Window.spellings(),
            Self::Street => Kind::Street.spellings(),
            Self::Subway => Kind::Subway.spellings(),
            Self::Stay => &["stay", "---"],
        }
    }
}

impl fmt::Display for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A sound and an area: all that the table learns from one press. It displays as `1Cr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Clue {
    area: Area,
    sound: Sound,
}

impl Clue {
    /// The clue with this area and sound.
    pub fn new(area: Area, sound: Sound) -> Self {
        Self { area, sound }
    }

    /// Where the thief is after it.
    pub fn area(self) -> Area {
        self.area
    }

    /// What was heard.
    pub fn sound(self) -> Sound {
        self.sound
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.sound {
            Sound::Stay => f.write_str(self.sound.code()),
            sound => f
                .write_char(char::from(b'0' + self.area.digit()))
                .and_then(|()| f.write_str(sound.code())),
        }
    }
}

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
    /// How the move really sounded.
    pub(super) sound: Sound,
    /// Which of his choices it was. A stay is none.
    pub(super) choice: Option<u16>,
}

impl Report {
    /// What the space counts as on arrival: the sound's name, but a station is always `subway`.
    pub fn kind(&self, board: &Board) -> &'static str {
        self.counts_as(board).name()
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
}

impl Arrest {
    /// What the table heard, as a save holds it: the outcome, and the clues of an escape.
    pub(crate) fn heard(&self) -> String {
        let add = |heard, report: &Report| format!("{heard} {}", report.clue);
        self.clues.iter().fold(self.outcome.to_string(), add)
    }
}
