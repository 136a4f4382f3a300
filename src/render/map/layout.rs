//! The board for a front end that draws on top of it, and is told what was tapped.

use itertools::Itertools;
use serde::Serialize;

use super::plan::{extent, squares_of};
use super::svg::bare_svg;
use crate::board::{Area, Board, Ground, Space, Square};
use crate::error::Result;
use crate::render::Audience;
use crate::render::deeds::place_for;

/// A picture of the board, and where its squares are. All lengths are in cells.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Layout {
    /// The picture, which fills the width and the height exactly.
    pub svg: String,
    /// How many columns there are.
    pub width: usize,
    /// How many rows there are.
    pub height: usize,
    /// Every square, in reading order.
    pub squares: Vec<LayoutSquare>,
}

/// One square of a [`Layout`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LayoutSquare {
    /// What commands call it.
    pub square: Square,
    /// The number that is printed on it, if any.
    pub space: Option<Space>,
    /// The area of that number, or else of the nearest one on the same side of the walls.
    pub area: Option<Area>,
    /// Whether it is in a building.
    pub indoors: bool,
    /// What people call it.
    pub name: String,
    /// The column and the row of the rectangle that holds its number or a pawn, and that one's size.
    pub frame: [usize; 4],
    /// The column and the row of every cell that it covers.
    pub cells: Vec<[usize; 2]>,
}

impl Layout {
    /// Fails for a board without squares.
    pub fn new(board: &Board) -> Result<Self> {
        let squares = squares_of(board)?;
        let cells = squares.cells().map(|(row, column, square, _)| (square, [column, row]));
        let mut cells = cells.into_group_map();
        let numbered: Vec<_> =
            squares.all().filter_map(|(square, ground)| Some((square, ground.space()?))).collect();
        let area = |square: Square, ground: Ground| {
            let alike =
                numbered.iter().filter(|(_, space)| space.is_indoors() == ground.is_indoors());
            let distance = |(other, _): &&(Square, Space)| {
                other.row().abs_diff(square.row()) + other.column().abs_diff(square.column())
            };
            alike.min_by_key(distance).map(|(_, space)| space.area())
        };
        let all = squares.all().map(|(square, ground)| {
            let (width, height) = extent(squares, square);
            LayoutSquare {
                square,
                space: ground.space(),
                area: area(square, ground),
                indoors: ground.is_indoors(),
                name: place_for(board, square, Audience::Keypad),
                frame: [square.column(), square.row(), width, height],
                cells: cells.remove(&square).unwrap_or_default(),
            }
        });
        Ok(Self {
            svg: bare_svg(board)?,
            width: squares.width(),
            height: squares.height(),
            squares: all.collect(),
        })
    }
}
