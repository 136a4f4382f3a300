//! The twelve pentominoes.

use std::fmt;

use crate::error::{Result, refuse};
use crate::text::quoted;

/// A row and a column.
pub(super) type Cell = (i32, i32);

const NAMES: &str = "FILNPTUVWXYZ";
const PICTURES: [&str; 12] = [
    ".##/##./.#.",
    "#####",
    "#.../####",
    "##../.###",
    "##/##/#.",
    "###/.#./.#.",
    "#.#/###",
    "#../#../###",
    "#../##./.##",
    ".#./###/.#.",
    ".#../####",
    "##./.#./.##",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub(super) usize);

impl Tile {
    pub(super) const COUNT: usize = 12;
    /// The only tile with a single orientation.
    pub(super) const X: Self = Self(9);

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub(super) fn read(typed: &str) -> Result<Self> {
        match Self::all().find(|tile| tile.to_string().eq_ignore_ascii_case(typed)) {
            Some(tile) => Ok(tile),
            None => {
                refuse!(Syntax, "{} is not a tile: they are F I L N P T U V W X Y Z", quoted(typed))
            }
        }
    }

    /// Its squares in reading order, as seen from the first of them.
    pub(super) fn cells(self, pose: Pose) -> [Cell; 5] {
        let mut squares = PICTURES[self.0].split('/').zip(0..).flat_map(|(line, row)| {
            line.match_indices('#').map(move |(column, _)| (row, column as i32))
        });
        let mut cells = [(); 5].map(|()| pose.apply(squares.next().unwrap_or_default()));
        cells.sort_unstable();
        cells.map(|(row, column)| (row - cells[0].0, column - cells[0].1))
    }

    /// The poses that look different.
    pub(super) fn poses(self) -> impl Iterator<Item = Pose> {
        Pose::all().filter(move |&pose| self.simplest(pose) == pose)
    }

    /// The first pose that looks like this one.
    pub(super) fn simplest(self, pose: Pose) -> Pose {
        Pose::all().find(|&other| self.cells(other) == self.cells(pose)).unwrap_or(pose)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&NAMES[self.0..=self.0])
    }
}

/// One of the eight ways to lay something: 0 to 3 quarter turns, and from 4 the same after a flip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose(pub(super) usize);

impl Pose {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub(super) fn apply(self, (row, column): Cell) -> Cell {
        let flipped = (row, if self.0 < 4 { column } else { -column });
        (0..self.0 % 4).fold(flipped, |(row, column), _| (column, -row))
    }

    /// A quarter turn clockwise from this.
    pub(super) fn turned(self) -> Self {
        Self(self.0 / 4 * 4 + (self.0 + 1) % 4)
    }

    /// This, mirrored left to right.
    pub(super) fn flipped(self) -> Self {
        Self((1 - self.0 / 4) * 4 + (4 - self.0 % 4) % 4)
    }
}
