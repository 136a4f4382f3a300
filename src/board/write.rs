//! Writes a board as a board file.

use std::fmt;

use itertools::Itertools;

use super::words::quote;
use super::{Area, Board};

/// Writes a board file that loads as an equal board.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "name {}", quote(self.name()))?;
        for area in Area::all() {
            writeln!(f, "area {area} {}", quote(self.area_name(area)))?;
        }
        for location in self.locations().filter(|location| location.optional_ride) {
            writeln!(f, "optional-ride {}", location.space)?;
        }
        for location in self.locations() {
            let near =
                location.neighbours.iter().filter(|other| !location.far_side.contains(other));
            write!(f, "{} {} {}", location.space, location.kind, near.format(" "))?;
            if location.kind.is_doorway() {
                write!(f, " | {}", location.far_side.iter().format(" "))?;
            }
            writeln!(f)?;
        }
        if let Some(squares) = self.squares() {
            for row in 0..squares.height() {
                let words = (0..squares.width()).map(|column| squares.word(row, column));
                writeln!(f, "row {}", words.format(" "))?;
            }
        }
        Ok(())
    }
}
