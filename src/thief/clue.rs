//! What the scanner gives away.

use std::fmt::{self, Write};

use serde::Serialize;

use crate::board::{Area, Kind};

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
    /// He moved without a sound, as Midnight Moss does.
    Silent,
    /// He played the card `muffle`, so it was any move but a crime.
    Muffled,
    /// The first move of the card `dash`: no crime or ride, and perhaps not in the clue's area.
    Unheard,
}

impl Sound {
    /// Every sound that a thief makes without a card.
    pub const ALL: &[Self] = &[
        Self::Crime,
        Self::Floor,
        Self::Door,
        Self::Window,
        Self::Street,
        Self::Subway,
        Self::Stay,
        Self::Silent,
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
            Self::Silent => &["silent", "--"],
            Self::Muffled => &["muffled", "--"],
            Self::Unheard => &["unheard", "???"],
        }
    }
}

impl fmt::Display for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A sound and an area: all that the table learns from one press. It displays as `1Cr`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Clue {
    area: Area,
    sound: Sound,
}

crate::text::serialize_as_text!(Clue);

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

    /// Whether the table can hear this clue for a move whose clue, without a card, is `real`.
    pub(crate) fn covers(self, real: Self) -> bool {
        match self.sound {
            Sound::Muffled => real.area == self.area && real.sound != Sound::Crime,
            Sound::Unheard => !matches!(real.sound, Sound::Crime | Sound::Subway),
            _ => self == real,
        }
    }
}

impl Clue {
    /// Writes what the display shows. Called on a `String`, this is much quicker than `write!`.
    pub(crate) fn write_to(self, out: &mut impl Write) -> fmt::Result {
        if !matches!(self.sound, Sound::Stay | Sound::Unheard) {
            out.write_char(char::from(b'0' + self.area.digit()))?;
        }
        out.write_str(self.sound.code())
    }

    /// The same as `to_string`, at half the cost, which a script of many clues notices.
    pub(crate) fn text(self) -> String {
        let mut text = String::with_capacity(3);
        let _ = self.write_to(&mut text);
        text
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}
