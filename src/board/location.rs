//! One numbered space of a board.

use std::collections::HashMap;
use std::fmt;

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::{Area, Space};

/// What is printed on a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Something to steal, indoors or out.
    Crime,
    /// Plain floor.
    Floor,
    /// A door.
    Door,
    /// A window.
    Window,
    /// Plain street.
    Street,
    /// A station.
    Subway,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Crime, Self::Floor, Self::Door, Self::Window, Self::Street, Self::Subway];

    /// The word that board files use.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// Whether this is a door or a window.
    pub fn is_doorway(self) -> bool {
        matches!(self, Self::Door | Self::Window)
    }

    /// The name, the display code, and other words that people use.
    pub(crate) fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Crime => &["crime", "Cr", "alarm"],
            Self::Floor => &["floor", "FL"],
            Self::Door => &["door", "dr"],
            Self::Window => &["window", "GL", "glass"],
            Self::Street => &["street", "St"],
            Self::Subway => &["subway", "Sb", "station", "ride"],
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let spelled = |kind: &Self| kind.spellings().iter().any(|s| s.eq_ignore_ascii_case(word));
        Self::ALL.iter().copied().find(spelled)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A board's locations by number. Every move looks several up, and the default hasher is slow.
pub(super) type Locations = HashMap<u16, Location, FxBuildHasher>;

/// A space with its kind and its neighbours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub(super) space: Space,
    pub(super) kind: Kind,
    pub(super) neighbours: Vec<Space>,
    /// For a doorway, the neighbours on the other side from its lowest one.
    pub(super) far_side: Vec<Space>,
    pub(super) optional_ride: bool,
    /// A crime space's bit in a set of robbed spaces; otherwise 0.
    pub(crate) loot: u64,
}

impl Location {
    /// Its number.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Its building or street.
    pub fn area(&self) -> Area {
        self.space.area()
    }

    /// What is printed on it.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The spaces one step away on foot, in order.
    pub fn neighbours(&self) -> &[Space] {
        &self.neighbours
    }

    /// Whether this is a station that the thief may walk past.
    pub fn is_ride_optional(&self) -> bool {
        self.optional_ride
    }

    /// Whether two neighbours of a doorway lie on opposite sides of it.
    pub(crate) fn separates(&self, one: Space, other: Space) -> bool {
        self.far_side.contains(&one) != self.far_side.contains(&other)
    }

    /// A doorway's neighbours, grouped by side.
    pub fn sides(&self) -> Option<[Vec<Space>; 2]> {
        let near = self.neighbours();
        let (one, other) = near.iter().partition(|&&other| !self.separates(near[0], other));
        self.kind().is_doorway().then_some([one, other])
    }
}
