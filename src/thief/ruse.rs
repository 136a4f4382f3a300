//! The three cards of a thief who chooses, under the modern rules.

use strum::{Display, EnumString, VariantArray};

use super::{Clue, Sound};
use crate::board::Area;

/// How many moves he runs after a slip.
pub(crate) const SLIP_MOVES: usize = 3;

/// Each new thief can play each of these once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Ruse {
    Muffle,
    Dash,
    /// It plays itself, since no thief would rather be caught.
    Slip,
}

/// The index of one of his choices, and the card that he played before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub index: u16,
    pub ruse: Option<Ruse>,
}

impl From<u16> for Pick {
    fn from(index: u16) -> Self {
        Self { index, ruse: None }
    }
}

impl Ruse {
    pub fn effect(self) -> String {
        let text = match self {
            Self::Muffle => "The table learns only the area of this move. It cannot be a crime.",
            Self::Dash => "Two moves, and only the second is heard. The first is no crime or ride.",
            Self::Slip => {
                &format!("It plays itself at the first right arrest: run {SLIP_MOVES} moves.")
            }
        };
        text.into()
    }

    /// What the table gets in place of the next clue.
    pub(crate) fn sound(self) -> Option<Sound> {
        match self {
            Self::Muffle => Some(Sound::Muffled),
            Self::Dash => Some(Sound::Unheard),
            Self::Slip => None,
        }
    }

    /// What the table hears of a move with this `clue`, if the card can hide it. An unheard move
    /// must not give its area away, so its clue has `before`, the area of the previous clue.
    pub(crate) fn hide(self, clue: Clue, before: Area) -> Option<Clue> {
        let heard = Clue::new(if self == Self::Dash { before } else { clue.area() }, self.sound()?);
        heard.covers(clue).then_some(heard)
    }
}
