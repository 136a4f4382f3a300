//! The sizes of towns.

use std::ops::RangeInclusive;

use strum::{Display, EnumString, VariantNames};

/// How large a town is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Size {
    /// Two or three buildings, for a short game that fits a phone.
    Small,
    /// About the size of the 1979 board.
    #[default]
    Classic,
}

impl Size {
    /// The allowed number of spaces, and the allowed mean number of suspects after a clue.
    pub(super) fn allowed_ranges(self) -> (RangeInclusive<usize>, RangeInclusive<f64>) {
        match self {
            Self::Small => (42..=70, 1.35..=1.7),
            Self::Classic => (160..=205, 2.2..=3.0),
        }
    }
}
