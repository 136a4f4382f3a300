//! Which kind of map comes with an answer.

use crate::save::{Mode, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapStyle {
    /// Two columns to a cell. Scripts always get this map.
    Compact,
    /// Whole numbers on coloured ground where there is room, and otherwise the compact map.
    Wide,
    /// No map. At a terminal, the full game answers in sentences.
    Omitted,
}

impl MapStyle {
    /// Only a terminal limits the rows: a script has `usize::MAX` of them.
    pub fn for_answers(setup: &Setup, (_, rows): (usize, usize)) -> Self {
        match setup.mode {
            Mode::Solo(_) => Self::Omitted,
            _ if rows == usize::MAX => Self::Compact,
            Mode::Play(_) => Self::Omitted,
            _ => Self::Wide,
        }
    }
}
