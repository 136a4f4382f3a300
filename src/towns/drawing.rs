//! A town's squares, and the board file that has them.

use std::fmt::Write;

use itertools::Itertools;

use super::grid::{DOWN, Grid, Point, RIGHT, Rectangle, point};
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

    /// Each square's number, or 0. In an area, tens count from the left and units from the top.
    fn numbers(&self) -> Option<Vec<i32>> {
        let mut numbers = vec![0; self.squares.len()];
        for area in 1..=8 {
            let is_own = |&index: &usize| matches!(self.squares[index].0, Face::Space(_, own) if own == area);
            let own = Vec::from_iter((0..self.squares.len()).filter(is_own));
            let rectangles = own.iter().map(|&index| &self.squares[index].1);
            let corners = Vec::from_iter(rectangles.map(|at| point(at.x.start, at.y.start)));
            let bounds = Rectangle::around(&corners);
            // Spaces are two cells apart or more, so most get a column and a row of their own.
            let digit = |offset: i32, span: i32| {
                if span < 18 { offset / 2 + 1 } else { offset * 10 / (span + 1).max(20) }
            };
            for (index, at) in own.into_iter().zip(corners) {
                let tens = digit(at.x - bounds.x.start, bounds.size().x);
                let units = digit(at.y - bounds.y.start, bounds.size().y);
                let number = 100 * i32::from(area) + 10 * tens + units;
                if numbers.contains(&number) {
                    return None;
                }
                numbers[index] = number;
            }
        }
        Some(numbers)
    }

    /// The board file's lines for the spaces and the rows. `None` if two spaces get one number.
    pub fn lines(&self, has_plaza: bool) -> Option<String> {
        let numbers = self.numbers()?;
        let mut text = String::new();
        if has_plaza {
            let _ = writeln!(text, "optional-ride {}", numbers[0]);
        }
        text += "\n# No space lists its neighbours, so the links follow the drawing below.";
        for area in 1..=8 {
            let used = (100 * area..100 * area + 100).filter(|number| numbers.contains(number));
            for (count, number) in used.enumerate() {
                let index = numbers.iter().position(|&other| other == number)?;
                let Face::Space(kind, _) = self.squares[index].0 else { continue };
                let _ = write!(text, "{}{number} {kind}", if count == 0 { "\n\n" } else { "\n" });
            }
        }
        text += "\n\n# o floor, : street, S station, A agency, . wall or nothing, < and ^ more of a square\n";
        let word = |at: Point| match self.cells.get(at) {
            None => ".".into(),
            square if square == self.cells.get(at - RIGHT) => "<".into(),
            square if square == self.cells.get(at - DOWN) => "^".into(),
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
