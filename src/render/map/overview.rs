//! The whole board in miniature, to show where everybody is.

use itertools::Itertools;

use super::Overlay;
use super::canvas::WALL;
use super::plan::{Bounds, Walls};
use crate::board::{Area, Ground, Squares};
use crate::picture::{Ink, Picture};

const MAX_OVERVIEW_ROWS: usize = 7;
const OVERVIEW_COLUMNS: usize = 15;

/// Shows the buildings' digits, the stations and the pawns. It highlights `area`, a street with stars.
pub fn overview(squares: &Squares, overlay: &Overlay, area: Area) -> Picture {
    let rows = squares.height().min(MAX_OVERVIEW_ROWS);
    let columns = OVERVIEW_COLUMNS;
    let shrunk = |row: usize, column: usize| {
        let y = (2 * row + 1) * rows / (2 * squares.height());
        let x = (2 * column + 1) * columns / (2 * squares.width());
        (y, x)
    };
    let walls = Walls::find(squares);
    let wall = WALL.chars().next().unwrap_or(' ');
    let mut cells = vec![vec![(wall, Ink::Wall); columns]; rows];
    for (row, column) in (0..squares.height()).cartesian_product(0..squares.width()) {
        let indoors = squares.cell(row, column).is_some_and(|(_, ground)| ground.is_indoors());
        let (y, x) = shrunk(row, column);
        if !indoors && !walls.at(row, column) {
            cells[y][x] = ('·', Ink::Faint);
        }
    }
    for building in Area::all().filter(|area| area.is_indoors()) {
        if let Some(Bounds { top, bottom, left, right }) = Bounds::of(squares, building) {
            let (y, x) = shrunk((top + bottom) / 2, (left + right) / 2);
            let ink = if building == area { Ink::Heat(3) } else { Ink::Strong };
            cells[y][x] = (char::from(b'0' + building.digit()), ink);
        }
    }
    for (square, ground) in squares.all() {
        let (y, x) = shrunk(square.row(), square.column());
        if !area.is_indoors() && ground.space().is_some_and(|space| space.area() == area) {
            cells[y][x] = ('*', Ink::Heat(3));
        }
    }
    for station in squares.with_ground(Ground::Station) {
        let (y, x) = shrunk(station.row(), station.column());
        cells[y][x] = ('S', Ink::Station);
    }
    for (square, token, ink) in overlay.tokens.iter().rev() {
        let (y, x) = shrunk(square.row(), square.column());
        let is_free =
            |&x: &usize| cells[y][x..x + 2].iter().all(|cell| !matches!(cell.1, Ink::Filled(_)));
        let x = (0..columns - 1).filter(is_free).min_by_key(|near| near.abs_diff(x)).unwrap_or(0);
        // A building's digit would read as part of the token's.
        if cells[y].get(x + 2).is_some_and(|cell| cell.0.is_ascii_digit()) {
            cells[y][x + 2] = (wall, Ink::Wall);
        }
        for (cell, c) in cells[y][x..].iter_mut().zip(token.chars()) {
            *cell = (c, *ink);
        }
    }
    let mut picture = Picture::default();
    for row in cells {
        picture.line();
        for (c, ink) in row {
            picture.ink(c, ink);
        }
    }
    picture
}
