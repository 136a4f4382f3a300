//! A town's squares, and the board file that has them.

use std::fmt::Write;

use itertools::Itertools;

use super::grid::{Grid, Point, Rectangle, point};
use crate::board::Kind;

/// What is printed on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    /// Its word in a board file.
    Plain(char),
    /// A space of some kind, in an area.
    Space(Kind, u8),
}

pub struct Drawing {
    /// For each cell, which of the squares covers it.
    cells: Grid<Option<usize>>,
    pub squares: Vec<(Face, Rectangle)>,
}

impl Drawing {
    pub fn new(size: Point) -> Self {
        Self { cells: Grid::new(size), squares: Vec::new() }
    }

    /// Lays a square over whatever is there.
    pub fn add(&mut self, face: Face, cells: Rectangle) {
        self.cells.fill(&cells, Some(self.squares.len()));
        self.squares.push((face, cells));
    }

    pub fn add_cell(&mut self, face: Face, at: Point) {
        self.add(face, Rectangle::around(&[at]));
    }

    pub fn is_free(&self, at: Point) -> bool {
        self.cells.get(at).is_none()
    }

    /// Each square's number, or 0. Within an area, the tens count from the left and the units from the top.
    fn numbers(&self) -> Option<Vec<i32>> {
        let mut numbers = vec![0; self.squares.len()];
        for area in 1..=8 {
            let is_own = |&index: &usize| matches!(self.squares[index].0, Face::Space(_, own) if own == area);
            let own = Vec::from_iter((0..self.squares.len()).filter(is_own));
            let corners = Vec::from_iter(
                own.iter()
                    .map(|&index| &self.squares[index].1)
                    .map(|it| point(it.x.start, it.y.start)),
            );
            let bounds = Rectangle::around(&corners);
            // Spaces are two cells apart or more, so most get a column and a row of their own.
            let digit = |offset: i32, span: i32| {
                if span < 18 { offset / 2 + 1 } else { offset * 10 / (span + 1).max(20) }
            };
            for (index, at) in own.into_iter().zip(corners) {
                let tens = digit(at.x - bounds.x.start, bounds.size().x);
                let wanted = 100 * i32::from(area)
                    + 10 * tens
                    + digit(at.y - bounds.y.start, bounds.size().y);
                numbers[index] = Some(wanted).filter(|wanted| !numbers.contains(wanted))?;
            }
        }
        Some(numbers)
    }

    /// The lines of its spaces and its rows. It fails if two spaces would have one number.
    pub fn lines(&self, has_plaza: bool) -> Option<String> {
        let (numbers, mut text) = (self.numbers()?, String::new());
        if has_plaza {
            let _ = writeln!(text, "optional-ride {}", numbers[0]);
        }
        text += "\n# No space lists its neighbours, so the links follow the drawing below.";
        for area in 1..=8 {
            for (count, number) in
                (100 * area..100 * area + 100).filter(|it| numbers.contains(it)).enumerate()
            {
                let Face::Space(kind, _) =
                    self.squares[numbers.iter().position(|&it| it == number)?].0
                else {
                    continue;
                };
                let _ = write!(text, "{}{number} {kind}", if count == 0 { "\n\n" } else { "\n" });
            }
        }
        text += "\n\n# o floor, : street, S station, A agency, . wall or nothing, < and ^ more of a square\n";
        let word = |at: Point| match self.cells.get(at) {
            None => ".".into(),
            square if square == self.cells.get(at + point(-1, 0)) => "<".into(),
            square if square == self.cells.get(at + point(0, -1)) => "^".into(),
            Some(index) if let Face::Plain(sign) = self.squares[index].0 => sign.to_string(),
            Some(index) => numbers[index].to_string(),
        };
        for y in 0..self.cells.size.y {
            let row = (0..self.cells.size.x).map(|x| format!("{:^3}", word(point(x, y)))).join(" ");
            let _ = writeln!(text, "row {}", row.trim_end());
        }
        Some(text)
    }
}
