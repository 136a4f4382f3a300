//! Draws the board, and the tiles that are still to place.

use std::ops::Range;

use super::shape::Shape;
use super::solver::TileCovers;
use super::tile::{Cell, Pose, Tile};
use crate::picture::{Ink, Picture};

/// A board too wide for `room` is drawn in parts, from left to right.
pub(super) fn board(shape: &Shape, layout: &TileCovers, numbered: bool, room: usize) -> Picture {
    let room = room.saturating_sub(if numbered { 3 } else { 0 }).clamp(2, 200) as i32;
    let width = if numbered && 3 * shape.columns <= room { 3 } else { 2 };
    let mut picture = Picture::default();
    for first in (0..shape.columns).step_by((room / width) as usize) {
        if first > 0 {
            picture.line().ink(format_args!("From column {}:", first + 1), Ink::Strong);
        }
        let columns = first..shape.columns.min(first + room / width);
        picture.append(part(shape, layout, numbered, columns, width as usize));
    }
    picture
}

fn part(
    shape: &Shape,
    layout: &TileCovers,
    numbered: bool,
    columns: Range<i32>,
    width: usize,
) -> Picture {
    let mut picture = Picture::default();
    if numbered {
        picture.line().plain("   ");
        // Where two digits would run together, the last one has to do.
        let label = |column: i32| if width == 3 { column } else { column % 10 };
        for column in columns.clone() {
            picture.ink(format_args!("{:^width$}", label(column + 1)), Ink::Faint);
        }
    }
    for row in 0..shape.rows {
        let label = if numbered { format!("{:2} ", row + 1) } else { String::new() };
        picture.line().ink(label, Ink::Faint);
        for column in columns.clone() {
            let tile_on = |bit: u64| Tile::all().find(|tile| layout[tile.0] & bit != 0);
            let (text, ink) = match shape.bit((row, column)).map(tile_on) {
                None => (" ".into(), Ink::Plain),
                Some(None) => ("·".into(), Ink::Faint),
                Some(Some(tile)) => (tile.to_string(), Ink::Filled(tile.0 as u8)),
            };
            picture.ink(format_args!("{text:^width$}"), ink);
        }
    }
    picture
}

pub(super) fn tray(tiles: impl Iterator<Item = (Tile, Pose)>, room: usize) -> Picture {
    // The tray's width, in squares of two characters each.
    let tray = (room / 2).clamp(5, 39) as i32;
    let mut squares: Vec<(Cell, Tile, bool)> = Vec::new();
    let mut top = 1;
    let mut left = 0;
    let mut height = 0;
    for (tile, pose) in tiles {
        let cells = tile.cells(pose);
        let (first, last) =
            cells.iter().fold((0, 0), |(first, last), cell| (first.min(cell.1), last.max(cell.1)));
        if left + last - first >= tray {
            top = height + 1;
            left = 0;
        }
        squares.extend(cells.map(|(row, column)| {
            ((top + row, left + column - first), tile, (row, column) == (0, 0))
        }));
        left += last - first + 2;
        height = height.max(top + cells[4].0 + 1);
    }
    let mut picture = Picture::default();
    for row in 0..height {
        picture.line();
        for column in 0..tray {
            match squares.iter().find(|(cell, ..)| *cell == (row, column)) {
                Some((_, tile, true)) => picture.ink("@ ", Ink::Filled(tile.0 as u8)),
                Some((_, tile, false)) => {
                    picture.ink(format_args!("{tile} "), Ink::Filled(tile.0 as u8))
                }
                None => picture.plain("  "),
            };
        }
    }
    picture
}
