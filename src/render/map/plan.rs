//! What the terminal map and the printed board share: where the walls and the names go.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::board::{Area, Board, Ground, Square, Squares};
use crate::error::{Error, ErrorKind, Result};

pub fn squares_of(board: &Board) -> Result<&Squares> {
    let cause = "this board has no squares to draw: its file needs row lines";
    let error = || Error::new(ErrorKind::Board, cause).advising("see docs/board-format.md");
    board.squares().ok_or_else(error)
}

/// How many columns and rows a square fills. Of a square that surrounds another, only the top counts.
pub fn extent(squares: &Squares, square: Square) -> (usize, usize) {
    let covers = |row, column| squares.cell(row, column).is_some_and(|(other, _)| other == square);
    let width = (square.column()..).take_while(|&column| covers(square.row(), column)).count();
    let full =
        |&row: &usize| (square.column()..square.column() + width).all(|column| covers(row, column));
    (width, (square.row()..).take_while(full).count())
}

/// The cells that are wall: those no square covers, unless they are open ground at the edge.
pub struct Walls {
    width: usize,
    cells: Vec<bool>,
    /// The building that each cell of wall or floor belongs to.
    buildings: Vec<Option<Area>>,
}

impl Walls {
    pub fn find(squares: &Squares) -> Self {
        let height = squares.height();
        let width = squares.width();
        // The block of 3 by 3 cells. Every second one, from the second, shares a side with the middle.
        let around = |row: usize, column: usize| {
            (0..9)
                .map(move |at| ((row + at / 3).wrapping_sub(1), (column + at % 3).wrapping_sub(1)))
        };
        let mut cells: Vec<bool> =
            (0..height * width).map(|at| squares.cell(at / width, at % width).is_none()).collect();
        // A flood fill from the board's edge clears the cells that touch no building.
        let on_edge = |&(row, column): &(usize, usize)| {
            row == 0 || column == 0 || row + 1 == height || column + 1 == width
        };
        let mut open: Vec<_> =
            (0..height * width).map(|at| (at / width, at % width)).filter(on_edge).collect();
        while let Some((row, column)) = open.pop() {
            let by_building = || {
                around(row, column)
                    .any(|(r, c)| squares.cell(r, c).is_some_and(|(_, ground)| ground.is_indoors()))
            };
            if row < height && column < width && cells[row * width + column] && !by_building() {
                cells[row * width + column] = false;
                open.extend(around(row, column).skip(1).step_by(2));
            }
        }
        // A second flood fill spreads each building from its spaces over its floors and walls.
        let indoors = squares.cells().filter(|(.., ground)| ground.is_indoors());
        let seeds = indoors
            .filter_map(|(row, column, _, ground)| Some((row, column, ground.space()?.area())));
        let mut spreading = VecDeque::from_iter(seeds);
        let mut buildings = vec![None; cells.len()];
        while let Some((row, column, area)) = spreading.pop_front() {
            let at = row.wrapping_mul(width).wrapping_add(column);
            let is_floor = squares.cell(row, column).is_some_and(|(_, ground)| ground.is_indoors());
            if row < height && column < width && (cells[at] || is_floor) && buildings[at].is_none()
            {
                buildings[at] = Some(area);
                spreading.extend(
                    around(row, column).skip(1).step_by(2).map(|(row, column)| (row, column, area)),
                );
            }
        }
        Self { width, cells, buildings }
    }

    pub fn building(&self, row: usize, column: usize) -> Option<Area> {
        if column >= self.width {
            return None;
        }
        *self.buildings.get(row * self.width + column)?
    }

    pub fn at(&self, row: usize, column: usize) -> bool {
        column < self.width && self.cells.get(row * self.width + column) == Some(&true)
    }

    /// The start of the stretch of wall, `length` cells long, that is nearest a building's middle,
    /// among the starts that are `allowed`.
    pub fn room_for_name(
        &self,
        squares: &Squares,
        area: Area,
        length: usize,
        allowed: impl Fn(usize, usize) -> bool,
    ) -> Option<(usize, usize)> {
        let Bounds { top, bottom, left, right } = Bounds::of(squares, area)?;
        let starts = (top..=bottom).flat_map(|row| {
            (left..(right + 2).saturating_sub(length)).map(move |column| (row, column))
        });
        let clear = |&(row, column): &(usize, usize)| {
            (column..=column + length).all(|column| self.at(row, column))
                && self.building(row, column) == Some(area)
                && allowed(row, column)
        };
        let offset = |&(row, column): &(usize, usize)| {
            (2 * row).abs_diff(top + bottom) + (2 * column + length).abs_diff(left + right + 1)
        };
        starts.filter(clear).min_by_key(offset)
    }
}

/// The row and column of the middle of a stretch of cells, and its length.
pub type OpenStretch = ((usize, usize), usize);

/// The longest stretch of open ground that runs beside a street.
pub fn room_beside_street(squares: &Squares, area: Area) -> Option<OpenStretch> {
    let walls = Walls::find(squares);
    let bounds = Bounds::of(squares, area)?;
    let rows =
        [bounds.top.checked_sub(1), Some(bounds.bottom + 1).filter(|&row| row < squares.height())];
    let stretches = rows.into_iter().flatten().flat_map(|row| {
        let is_open = |column| squares.cell(row, column).is_none() && !walls.at(row, column);
        let columns: Vec<_> =
            (bounds.left..=bounds.right).map(|column| (column, is_open(column))).collect();
        let runs = columns.chunk_by(|one, other| one.1 == other.1).filter(|run| run[0].1);
        runs.map(|run| ((row, run[run.len() / 2].0), run.len())).collect::<Vec<_>>()
    });
    stretches.max_by_key(|&(_, length)| length).filter(|&(_, length)| length >= 4)
}

/// The first and last rows and columns of an area's spaces.
pub struct Bounds {
    pub top: usize,
    pub bottom: usize,
    pub left: usize,
    pub right: usize,
}

impl Bounds {
    pub fn of(squares: &Squares, area: Area) -> Option<Self> {
        let is_in_area = |ground: Ground| ground.space().is_some_and(|space| space.area() == area);
        let cells = || squares.cells().filter(|&(.., ground)| is_in_area(ground));
        let (top, bottom) = cells().map(|(row, ..)| row).minmax().into_option()?;
        let (left, right) = cells().map(|(_, column, ..)| column).minmax().into_option()?;
        Some(Self { top, bottom, left, right })
    }
}

/// An area's name, with its digit unless that is how the name starts.
pub fn titled(board: &Board, area: Area) -> String {
    let name = board.area_name(area);
    if name.starts_with(&area.to_string()) { name.into() } else { format!("{area} {name}") }
}
