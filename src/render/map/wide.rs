//! The board with whole numbers on coloured ground, at three or more columns to a cell.
//!
//! It reads without colour too: a sign before a number gives its kind, and walls have a pattern.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthChar;

use super::plan::{Walls, extent, room_beside_street, titled};
use crate::board::{Area, Board, Ground, Kind, Square, Squares};
use crate::picture::{BoardInk, Paint};

/// A number, a pawn and a station's label all have this many characters.
pub const LABEL_WIDTH: usize = 3;
/// The spare column at each side, for the signs of a number at the edge.
const MARGIN: usize = 1;
pub const WALL_SIGN: char = '░';
pub const STREET_SIGN: char = '.';

/// A column and a row of characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

/// How many columns and rows of characters one cell of the board gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zoom {
    pub columns: usize,
    pub rows: usize,
}

impl Zoom {
    pub const SMALLEST: Self = Self { columns: 3, rows: 1 };
    /// From the largest to the smallest. All keep a cell roughly as wide as it is high.
    const ALL: [Self; 6] = [
        Self { columns: 7, rows: 3 },
        Self { columns: 6, rows: 2 },
        Self { columns: 5, rows: 2 },
        Self { columns: 4, rows: 2 },
        Self { columns: 4, rows: 1 },
        Self::SMALLEST,
    ];

    /// The columns and rows that the whole board takes.
    pub fn size_of(self, squares: &Squares) -> (usize, usize) {
        (squares.width() * self.columns + 2 * MARGIN, squares.height() * self.rows)
    }

    /// The largest zoom at which the whole board fits, or else the smallest.
    pub fn to_fit(squares: &Squares, columns: usize, rows: usize) -> Self {
        let fits = |zoom: &Self| {
            let (width, height) = zoom.size_of(squares);
            width <= columns && height <= rows
        };
        Self::ALL.into_iter().find(fits).unwrap_or(Self::SMALLEST)
    }
}

/// One character of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub sign: char,
    pub ink: BoardInk,
    /// The square that a click here means.
    pub square: Option<Square>,
    /// Whether it is part of a number or a label, which nothing may cover.
    pub is_text: bool,
}

/// The sign that stands before a number, and the ground that the number is on, if its kind has them.
pub fn look_of(kind: Kind) -> Option<(char, Paint)> {
    match kind {
        Kind::Crime => Some(('$', Paint::Crime)),
        Kind::Door => Some(('+', Paint::Door)),
        Kind::Window => Some(('=', Paint::Window)),
        Kind::Subway => Some(('~', Paint::Station)),
        _ => None,
    }
}

/// Whether every terminal gives this character one column. East Asian ones give some signs two.
pub fn has_sure_width(sign: char) -> bool {
    sign.width() == Some(1) && sign.width_cjk() == Some(1)
}

/// The empty board. [`Markings`](super::Markings) adds the pawns and all else that changes.
#[derive(Clone)]
pub struct WideBoard {
    pub zoom: Zoom,
    pub(super) rows: Vec<Vec<Glyph>>,
    /// Where each square's label starts, or would start if it had one.
    anchors: FxHashMap<Square, Point>,
}

impl WideBoard {
    pub fn new(board: &Board, squares: &Squares, zoom: Zoom) -> Self {
        let (width, height) = zoom.size_of(squares);
        let outside = Glyph { sign: ' ', ink: Paint::Outside.into(), square: None, is_text: false };
        let mut wide =
            Self { zoom, rows: vec![vec![outside; width]; height], anchors: FxHashMap::default() };
        let walls = Walls::find(squares);
        wide.paint_ground(squares, &walls);
        // A square of one cell has no choice of place for its label, so those go first.
        for (square, ground) in squares.all().sorted_by_key(|&(square, _)| extent(squares, square))
        {
            wide.label(squares, square, ground);
        }
        wide.write_names(board, squares, &walls);
        wide
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Vec::len)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn glyph(&self, point: Point) -> Option<Glyph> {
        self.rows.get(point.y)?.get(point.x).copied()
    }

    /// Where a square's label starts.
    pub fn anchor(&self, square: Square) -> Point {
        self.anchors.get(&square).copied().unwrap_or_default()
    }

    /// The middle of a square's label.
    pub fn centre(&self, square: Square) -> Point {
        let anchor = self.anchor(square);
        Point { x: anchor.x + LABEL_WIDTH / 2, ..anchor }
    }

    fn corner_of(&self, row: usize, column: usize) -> Point {
        Point { x: MARGIN + column * self.zoom.columns, y: row * self.zoom.rows }
    }

    fn paint_ground(&mut self, squares: &Squares, walls: &Walls) {
        let shades = street_shades(squares);
        for (row, column) in (0..squares.height()).cartesian_product(0..squares.width()) {
            let building = walls.building(row, column).map_or(0, Area::digit);
            let cell = squares.cell(row, column);
            let paint = match cell {
                None if walls.at(row, column) => Paint::Wall(building),
                None => continue,
                Some((_, Ground::Station)) => Paint::Station,
                Some((_, Ground::Agency)) => Paint::Agency,
                Some((_, Ground::Numbered(space, kind)))
                    if space.is_indoors()
                        && let Some((_, paint)) = look_of(kind) =>
                {
                    paint
                }
                Some((_, ground)) if ground.is_indoors() => Paint::Floor(building),
                Some((square, _)) => Paint::Street(shades.get(&square).copied().unwrap_or(0)),
            };
            let glyph = Glyph {
                sign: if cell.is_none() { WALL_SIGN } else { ' ' },
                ink: paint.into(),
                square: cell.map(|(square, _)| square),
                is_text: false,
            };
            let corner = self.corner_of(row, column);
            for line in &mut self.rows[corner.y..corner.y + self.zoom.rows] {
                line[corner.x..corner.x + self.zoom.columns].fill(glyph);
            }
        }
    }

    /// Writes a square's number or name, as near to its middle as other labels allow.
    fn label(&mut self, squares: &Squares, square: Square, ground: Ground) {
        let corner = self.corner_of(square.row(), square.column());
        let (columns, rows) = extent(squares, square);
        let spare_x = columns * self.zoom.columns - LABEL_WIDTH;
        let spare_y = rows * self.zoom.rows - 1;
        let cost = |&(right, down): &(usize, usize)| {
            // Two more columns at each side leave room for both neighbours' signs.
            let x = corner.x + right;
            let near = x.saturating_sub(2)..x + LABEL_WIDTH + 2;
            let crowding = self.count_text(corner.y + down, near);
            (crowding, (2 * down).abs_diff(spare_y), (2 * right).abs_diff(spare_x))
        };
        let places = (0..=spare_x).cartesian_product(0..=spare_y);
        let (right, down) = places.min_by_key(cost).unwrap_or_default();
        let anchor = Point { x: corner.x + right, y: corner.y + down };
        self.anchors.insert(square, anchor);
        match ground {
            Ground::Floor => {}
            Ground::Street => self.rows[anchor.y][anchor.x + 1].sign = STREET_SIGN,
            Ground::Station => self.write(anchor, "SUB", None),
            Ground::Agency => self.write(anchor, "HQ ", None),
            Ground::Numbered(space, kind) => {
                let look = look_of(kind);
                self.write(anchor, &space.to_string(), look.map(|(_, paint)| paint));
                if let Some((sign, paint)) = look {
                    self.put_sign(Point { x: anchor.x - 1, ..anchor }, sign, paint, square);
                }
            }
        }
    }

    pub(super) fn count_text(&self, y: usize, columns: Range<usize>) -> usize {
        let line = self.rows[y].iter().skip(columns.start).take(columns.len());
        line.filter(|glyph| glyph.is_text).count()
    }

    /// Writes text that nothing may cover. Without a `paint`, the ground stays as it is.
    pub(super) fn write(&mut self, start: Point, text: &str, paint: Option<Paint>) {
        for (glyph, sign) in self.rows[start.y].iter_mut().skip(start.x).zip(text.chars()) {
            glyph.sign = sign;
            glyph.is_text = true;
            if let Some(paint) = paint {
                glyph.ink = paint.into();
            }
        }
    }

    /// Puts a sign beside a square's number, unless another number is there.
    pub(super) fn put_sign(&mut self, point: Point, sign: char, paint: Paint, square: Square) {
        if let Some(glyph) = self.rows[point.y].get_mut(point.x)
            && (!glyph.is_text || glyph.square == Some(square))
        {
            *glyph = Glyph { sign, ink: paint.into(), square: Some(square), is_text: true };
        }
    }

    /// Writes each building's name on its wall, and each street's beside it, where there is room.
    fn write_names(&mut self, board: &Board, squares: &Squares, walls: &Walls) {
        for area in Area::all() {
            let names = [titled(board, area), area.to_string()];
            for name in names.iter().filter(|name| name.chars().all(has_sure_width)) {
                let length = name.chars().count();
                if area.is_indoors() {
                    let is_free = |row: usize, column: usize| {
                        let start = self.corner_of(row, column);
                        self.count_text(start.y, start.x - 1..start.x + length + 3) == 0
                    };
                    let cells = (length + 2).div_ceil(self.zoom.columns) - 1;
                    if let Some((row, column)) = walls.room_for_name(squares, area, cells, is_free)
                    {
                        let start = self.corner_of(row, column);
                        self.write(start, &format!(" {name} "), Some(Paint::Name(area.digit())));
                        break;
                    }
                } else if let Some(((row, column), cells)) = room_beside_street(squares, area)
                    && length > 1
                    && length + 2 * self.zoom.columns <= cells * self.zoom.columns
                {
                    let middle = self.corner_of(row, column);
                    let start = Point { x: middle.x.saturating_sub(length / 2), ..middle };
                    if self.count_text(start.y, start.x..start.x + length) == 0 {
                        self.write(start, name, None);
                    }
                    break;
                }
            }
        }
    }
}

/// One of two shades for each outdoor square, so that most neighbours differ and steps can be counted.
fn street_shades(squares: &Squares) -> FxHashMap<Square, u8> {
    let mut shades = FxHashMap::default();
    for (square, _) in squares.all().filter(|(_, ground)| !ground.is_indoors()) {
        let above = squares.cell(square.row().wrapping_sub(1), square.column());
        let left = squares.cell(square.row(), square.column().wrapping_sub(1));
        let earlier = left.into_iter().chain(above).find_map(|(other, _)| shades.get(&other));
        shades.insert(square, earlier.map_or(0, |shade| 1 - shade));
    }
    shades
}
