//! What is fixed for one game of SOS.

use strum::{Display, EnumString, VariantNames};

use crate::error::{Result, refuse};
use crate::parlor::require;
use crate::table::Players;

pub(super) const MAX_SIDE_CELLS: usize = 10;

/// What wins a game of SOS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Scoring {
    /// The first line.
    Simple,
    /// The most lines.
    General,
}

/// The grid of SOS, and what wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SosRules {
    /// The side of the grid, 3 to 10.
    pub size: usize,
    /// What wins.
    pub scoring: Scoring,
    /// Whether completing a line earns another turn.
    pub extra_turn: bool,
}

impl Default for SosRules {
    fn default() -> Self {
        Self { size: 3, scoring: Scoring::Simple, extra_turn: false }
    }
}

impl SosRules {
    pub(crate) fn checked(self, players: &Players) -> Result<Self> {
        players.require("SOS", 2..=2)?;
        require("size", self.size, 3..=MAX_SIDE_CELLS)?;
        if self.extra_turn && self.scoring == Scoring::Simple {
            refuse!(
                Settings,
                "--extra-turn needs --mode general, since the first SOS ends a simple game"
            );
        }
        Ok(self)
    }

    /// The nodes that `hard` may visit.
    pub(super) fn budget(self) -> u64 {
        match self.size {
            // Twice what solving the empty 4 x 4 grid takes.
            ..=4 => 3_000_000,
            // A node's cost grows with the number of cells.
            size => 12_000_000 / (size * size) as u64,
        }
    }
}
