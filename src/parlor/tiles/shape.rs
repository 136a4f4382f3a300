//! The board that the tiles must fill.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::tile::{Cell, Pose, Tile};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::text::narrowed;

const AREA: usize = 5 * Tile::COUNT;
const MAX_SIDE_CELLS: i32 = 60;

/// The sixty squares of a tile puzzle. It parses from `6x10`, or from a picture whose rows are
/// separated by line ends or `/`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// In order along the shorter side, which is the order that makes the solver fast.
    cells: Vec<Cell>,
    pub(super) rows: i32,
    pub(super) columns: i32,
}

impl Shape {
    fn new(mut cells: Vec<Cell>) -> Self {
        let top = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        for cell in &mut cells {
            *cell = (cell.0 - top, cell.1 - left);
        }
        let rows = cells.iter().map(|cell| cell.0 + 1).max().unwrap_or(0);
        let columns = cells.iter().map(|cell| cell.1 + 1).max().unwrap_or(0);
        cells.sort_by_key(|&cell| if rows < columns { (cell.1, cell.0) } else { cell });
        Self { cells, rows, columns }
    }

    /// The rows and columns in a text of the form `6x10`.
    pub(crate) fn rectangle(text: &str) -> Option<(u32, u32)> {
        let text = narrowed(text);
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
    }

    pub(super) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// A square's bit in a set of squares.
    pub(super) fn bit(&self, cell: Cell) -> Option<u64> {
        self.cells.iter().position(|&other| other == cell).map(|index| 1 << index)
    }

    /// The squares under a tile whose first square is on `at`, if all are on the board.
    pub(super) fn cover(&self, cells: [Cell; 5], at: Cell) -> Option<u64> {
        cells.into_iter().map(|(row, column)| self.bit((at.0 + row, at.1 + column))).sum()
    }

    /// For each turn or mirroring that leaves the shape as it is, where each square's bit goes.
    pub(super) fn symmetries(&self) -> Vec<Vec<u64>> {
        let moved = |pose: Pose| {
            let one = pose.apply((0, 0));
            let other = pose.apply((self.rows - 1, self.columns - 1));
            let back =
                |(row, column): Cell| (row - one.0.min(other.0), column - one.1.min(other.1));
            self.cells.iter().map(|&cell| self.bit(back(pose.apply(cell)))).collect()
        };
        Pose::all().filter_map(moved).collect()
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong_area = |area: u64| {
            let message =
                format!("the board has {area} squares, but the twelve tiles cover {AREA}");
            Error::new(ErrorKind::Board, message)
        };
        if let Some((rows, columns)) = Self::rectangle(text) {
            let area = u64::from(rows) * u64::from(columns);
            if area != AREA as u64 {
                return Err(wrong_area(area));
            }
            return Ok(Self::new((0..rows as i32).cartesian_product(0..columns as i32).collect()));
        }
        let marked = |is_square: fn(char) -> bool| -> Vec<Cell> {
            let mut cells = Vec::new();
            for (line, row) in text.split(['\n', '/']).zip(0..) {
                let squares = line.chars().zip(0..).filter(|&(c, _)| is_square(c));
                cells.extend(squares.map(|(_, column)| (row, column)));
            }
            cells
        };
        // Some people draw the squares, and others draw dots between walls.
        let drawn = marked(|c| !c.is_whitespace() && !matches!(c, '.' | '-' | '_' | '0'));
        let dots = marked(|c| c == '.');
        let uses_dots = drawn.is_empty() || drawn.len() != AREA && dots.len() == AREA;
        let cells = if uses_dots { dots } else { drawn };
        if cells.len() != AREA {
            return Err(wrong_area(cells.len() as u64));
        }
        let mut shape = Self::new(cells);
        if shape.cells.iter().all(|cell| cell.1 % 2 == 0) {
            // The squares were typed with blanks between them.
            shape = Self::new(shape.cells.iter().map(|&(row, column)| (row, column / 2)).collect());
        }
        if shape.rows.max(shape.columns) > MAX_SIDE_CELLS {
            refuse!(Board, "the board may have at most {MAX_SIDE_CELLS} rows and columns");
        }
        Ok(shape)
    }
}

/// One line, for a save.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if (self.rows * self.columns) as usize == AREA {
            return write!(f, "{}x{}", self.rows, self.columns);
        }
        let sign = |cell| if self.bit(cell).is_some() { 'o' } else { '.' };
        let line = |row| String::from_iter((0..self.columns).map(|column| sign((row, column))));
        (0..self.rows).map(line).format("/").fmt(f)
    }
}
