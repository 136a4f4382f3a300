//! The printed board: the squares that detectives walk on and that pictures show.

use std::fmt;
use std::sync::OnceLock;

use itertools::Itertools;
use litemap::LiteMap;
use rustc_hash::FxHashSet;

use super::fault::{Faults, Rows};
use super::location::Locations;
use super::{Kind, Location, Space, words};
use crate::text::quoted;

pub(crate) const MAX_SIDE_CELLS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Floor,
    Street,
    /// The entrance behind a subway space.
    Station,
    Agency,
    Numbered(Space, Kind),
}

impl Ground {
    pub fn space(self) -> Option<Space> {
        match self {
            Self::Numbered(space, _) => Some(space),
            _ => None,
        }
    }

    pub fn is_indoors(self) -> bool {
        self == Self::Floor || self.space().is_some_and(Space::is_indoors)
    }

    pub fn is_window(self) -> bool {
        matches!(self, Self::Numbered(_, Kind::Window))
    }

    pub fn is_doorway(self) -> bool {
        matches!(self, Self::Numbered(_, kind) if kind.is_doorway())
    }

    /// The agency, and a doorway on its street side, open straight ahead only.
    fn opens_diagonally_to(self, other: Self) -> bool {
        self != Self::Agency && (other.is_indoors() || !self.is_doorway())
    }
}

/// A square, named `row.column` after its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Square {
    row: u8,
    column: u8,
}

crate::text::serialize_as_text!(Square);

impl Square {
    /// Its first row, from 0.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// Its first column, from 0.
    pub fn column(self) -> usize {
        self.column.into()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.row, self.column)
    }
}

/// A grid of cells. A square covers one cell or several.
#[derive(Clone, Debug)]
pub struct Squares {
    width: usize,
    cells: Vec<Option<(Square, Ground)>>,
    /// Worked out on first use, since the scanner starts without it.
    touching: OnceLock<Vec<Vec<Square>>>,
}

impl PartialEq for Squares {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.cells == other.cells
    }
}

impl Eq for Squares {}

impl Squares {
    pub(super) fn read(
        rows: &Rows<'_>,
        locations: &Locations,
        faults: &mut Faults,
    ) -> Option<Self> {
        let first_line = rows.first()?.0;
        let width = rows.iter().map(|(_, cells)| cells.len()).max()?.max(1);
        if width.max(rows.len()) > MAX_SIDE_CELLS {
            let message = format!("the squares may have at most {MAX_SIDE_CELLS} rows and columns");
            faults.add(first_line, message);
            return None;
        }
        let mut squares =
            Self { width, cells: vec![None; width * rows.len()], touching: OnceLock::new() };
        let mut drawn = [false; Space::SLOTS];
        for (row, (_, words)) in rows.iter().enumerate() {
            for (column, word) in words.iter().enumerate() {
                match squares.read_cell(word, row, column, locations, &mut drawn) {
                    Ok(cell) => squares.cells[row * width + column] = cell,
                    Err(message) => faults.add_at(rows, (row, column), &message),
                }
            }
        }
        let missing = locations.values().map(Location::space).filter(|space| !drawn[space.slot()]);
        for space in missing.sorted() {
            faults.add(first_line, format!("space {space} is missing from the squares"));
        }
        for agency in squares.with_ground(Ground::Agency).skip(1) {
            faults.add_at(rows, (agency.row(), agency.column()), "a board has only one agency");
        }
        Some(squares)
    }

    fn read_cell(
        &self,
        word: &str,
        row: usize,
        column: usize,
        locations: &Locations,
        drawn: &mut [bool],
    ) -> Result<Option<(Square, Ground)>, String> {
        let continued = |cell: Option<_>| {
            cell.map(Some).ok_or_else(|| format!("{word} has no square to continue"))
        };
        let ground = match word {
            "." => return Ok(None),
            "<" => return continued(self.cell(row, column.wrapping_sub(1))),
            "^" => return continued(self.cell(row.wrapping_sub(1), column)),
            "o" | "O" => Ground::Floor,
            ":" => Ground::Street,
            "s" | "S" => Ground::Station,
            "a" | "A" => Ground::Agency,
            _ => {
                let location = words::space(word).and_then(|space| locations.get(&space.number()));
                let location = location.ok_or_else(|| match words::space(word) {
                    Some(space) => {
                        let kind = if space.is_indoors() { Kind::Floor } else { Kind::Street };
                        format!("{space} has no line of its own: add one, such as {space} {kind}")
                    }
                    None => format!("{} is neither a space nor one of . o : S A < ^", quoted(word)),
                })?;
                if std::mem::replace(&mut drawn[location.space.slot()], true) {
                    return Err(format!("space {} is drawn twice", location.space));
                }
                Ground::Numbered(location.space, location.kind)
            }
        };
        Ok(Some((Square { row: row as u8, column: column as u8 }, ground)))
    }

    /// The word that stands for a cell in a board file.
    pub(super) fn word(&self, row: usize, column: usize) -> String {
        let cell = self.cell(row, column);
        let word = match cell {
            None => ".",
            _ if cell == self.cell(row, column.wrapping_sub(1)) => "<",
            _ if cell == self.cell(row.wrapping_sub(1), column) => "^",
            Some((_, Ground::Floor)) => "o",
            Some((_, Ground::Street)) => ":",
            Some((_, Ground::Station)) => "S",
            Some((_, Ground::Agency)) => "A",
            Some((_, Ground::Numbered(space, _))) => return space.to_string(),
        };
        word.to_owned()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The square that covers a cell. Outside the grid there is none.
    pub fn cell(&self, row: usize, column: usize) -> Option<(Square, Ground)> {
        let is_inside = column < self.width && row < self.height();
        if is_inside { self.cells[row * self.width + column] } else { None }
    }

    /// Every covered cell's row and column, with its square.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, Square, Ground)> {
        let placed = |(at, cell): (usize, &Option<_>)| {
            cell.map(|(square, ground)| (at / self.width, at % self.width, square, ground))
        };
        self.cells.iter().enumerate().filter_map(placed)
    }

    /// Every square, in reading order.
    pub fn all(&self) -> impl Iterator<Item = (Square, Ground)> {
        self.cells()
            .filter(|&(row, column, square, _)| (square.row(), square.column()) == (row, column))
            .map(|(.., square, ground)| (square, ground))
    }

    pub fn with_ground(&self, wanted: Ground) -> impl Iterator<Item = Square> {
        self.all().filter(move |&(_, ground)| ground == wanted).map(|(square, _)| square)
    }

    /// The square that a space is printed on.
    pub fn of_space(&self, space: Space) -> Option<Square> {
        self.all().find(|(_, ground)| ground.space() == Some(space)).map(|(square, _)| square)
    }

    pub fn ground(&self, square: Square) -> Ground {
        self.cells[self.slot(square)].map_or(Ground::Floor, |(_, ground)| ground)
    }

    /// A square's place in a table of [`Self::slots`] entries.
    pub(crate) fn slot(&self, square: Square) -> usize {
        square.row() * self.width + square.column()
    }

    pub(crate) fn slots(&self) -> usize {
        self.cells.len()
    }

    /// The squares one step away, windows included, in order.
    pub fn touching(&self, square: Square) -> &[Square] {
        &self.touching.get_or_init(|| self.find_touching())[self.slot(square)]
    }

    /// The touching squares that a detective can step onto.
    pub fn steps_from(&self, square: Square) -> impl Iterator<Item = Square> {
        self.touching(square).iter().copied().filter(|&other| !self.ground(other).is_window())
    }

    /// The spaces on a square or one step from it, which a detective there may name in an arrest.
    pub fn spaces_beside(&self, square: Square) -> impl Iterator<Item = Space> {
        let near = [square].into_iter().chain(self.touching(square).iter().copied());
        near.filter_map(|near| self.ground(near).space())
    }

    /// The subway space that a station stands behind.
    pub fn space_at_station(&self, station: Square) -> Option<Space> {
        self.touching(station).iter().find_map(|&near| match self.ground(near) {
            Ground::Numbered(space, Kind::Subway) => Some(space),
            _ => None,
        })
    }

    fn find_touching(&self) -> Vec<Vec<Square>> {
        let mut touching = vec![LiteMap::new_vec(); self.slots()];
        for (row, column, square, ground) in self.cells() {
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell = self.cell(row + down, column.wrapping_add_signed(right));
                let Some((other, beside)) = cell else { continue };
                let is_straight = down == 0 || right == 0;
                let is_open =
                    ground.opens_diagonally_to(beside) && beside.opens_diagonally_to(ground);
                if other != square && (is_straight || is_open) {
                    touching[self.slot(square)].insert(other, ());
                    touching[self.slot(other)].insert(square, ());
                }
            }
        }
        touching.iter().map(|others| others.keys().copied().collect()).collect()
    }

    /// The pairs of spaces on which `links` and the drawing disagree, in no order.
    pub fn disagreements(
        &self,
        links: impl Iterator<Item = (Space, Space)>,
    ) -> Vec<(Space, Space)> {
        self.links().symmetric_difference(&links.collect()).copied().collect()
    }

    /// The pairs of spaces that are drawn as neighbours, the lower number first.
    pub(super) fn links(&self) -> FxHashSet<(Space, Space)> {
        let mut drawn = FxHashSet::default();
        for (square, ground) in self.all() {
            let near = self.touching(square).iter().map(|&other| self.ground(other));
            let near: Vec<Ground> = near.filter(|other| other.space().is_some()).collect();
            let ends = if ground.space().is_some() { &[ground][..] } else { &near };
            for (one, other) in ends.iter().cartesian_product(&near) {
                if !(ground == Ground::Street && one.is_doorway() && other.is_doorway()) {
                    drawn.extend(one.space().zip(other.space()).filter(|(one, other)| one < other));
                }
            }
        }
        drawn
    }
}
