//! What is fixed for one game of Connect 4.

use crate::error::Result;
use crate::parlor::require;
use crate::table::Players;

/// The grid of Connect 4, and what wins. The default is the classic game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Connect4Rules {
    /// 3 to 15.
    pub columns: usize,
    /// 3 to 15.
    pub rows: usize,
    /// How many chips make a line, from 2 to the shorter side.
    pub align: usize,
    /// Whether a line may be diagonal.
    pub diagonals: bool,
}

impl Default for Connect4Rules {
    fn default() -> Self {
        Self { columns: 7, rows: 6, align: 4, diagonals: true }
    }
}

impl Connect4Rules {
    pub(crate) fn checked(self, players: &Players) -> Result<Self> {
        players.require("Connect 4", 2..=2)?;
        require("number of columns", self.columns, 3..=15)?;
        require("number of rows", self.rows, 3..=15)?;
        require("number to align", self.align, 2..=self.columns.min(self.rows))?;
        Ok(self)
    }
}
