//! The whole board as characters, two to a cell.

use std::cmp::Reverse;
use std::iter::repeat;
use std::ops::Range;

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::Overlay;
use super::plan::{Walls, titled};
use crate::board::{Area, Board, Ground, Kind, Space, Square, Squares};
use crate::picture::Ink;

pub const WALL: &str = "░";
pub const REACH: &str = "•";
/// A space that the player has marked as a suspect.
pub const PENCIL: &str = "?";
/// A space that was marked for an earlier clue.
pub const FADED: &str = "-";
/// A space that one more clue can lead to from the marks.
pub const ONWARD: &str = ">";
/// Heat shows in the height of a bar as well as in colour.
pub const HEAT_BARS: [&str; 4] = ["▂", "▄", "▆", "█"];

/// The column of characters at which a cell starts. Column 0 is spare, for a number at the edge.
fn x_of(column: usize) -> usize {
    2 * column + 1
}

pub struct Canvas {
    rows: Vec<Vec<(char, Ink)>>,
    /// Which characters belong to numbers and their signs.
    taken: Vec<Vec<bool>>,
    /// The row and the columns of each space's digits.
    numbers: Vec<(Space, usize, Range<usize>)>,
    /// The buildings whose whole names are written on their walls.
    pub named: Vec<Area>,
    /// The detectives' tokens, from right to left. They are drawn after cropping, so that no edge cuts one.
    tokens: Vec<(Square, String, Ink)>,
}

impl Canvas {
    pub fn paint(board: &Board, squares: &Squares, overlay: &Overlay) -> Self {
        let width = x_of(squares.width()) + 1;
        let mut canvas = Self {
            rows: vec![vec![BLANK; width]; squares.height()],
            taken: vec![vec![false; width]; squares.height()],
            numbers: Vec::new(),
            named: Vec::new(),
            tokens: overlay.tokens.clone(),
        };
        canvas.tokens.sort_by_key(|(square, ..)| Reverse(square.column()));
        let walls = Walls::find(squares);
        canvas.walls(squares, &walls);
        canvas.ground(squares, overlay);
        // Indoor numbers have no choice of row, so they go first.
        for (square, ground) in squares.all().sorted_by_key(|(_, ground)| !ground.is_indoors()) {
            if let Ground::Numbered(space, kind) = ground {
                canvas.number(squares, square, space, kind, overlay);
            }
        }
        canvas.names(board, squares, &walls);
        for &(square, ..) in &overlay.tokens {
            canvas.clear(squares, square);
        }
        canvas
    }

    /// Some columns of a row. A number that the edge would cut is left out, as half would mislead.
    pub fn cropped(&self, row: usize, columns: &Range<usize>) -> Vec<(char, Ink)> {
        let mut line = self.rows[row].clone();
        let mut x = 0;
        let shown = x_of(columns.start) - 1..x_of(columns.end) + 1;
        for run in line.chunk_by_mut(|a, b| is_one_label(*a, *b)) {
            if x < shown.start || x + run.len() > shown.end {
                run.fill(BLANK);
            }
            x += run.len();
        }
        let mut line = line[shown.clone()].to_vec();
        for (square, token, ink) in self.tokens_in(row, columns) {
            put_token(&mut line, x_of(square.column()).saturating_sub(shown.start), token, *ink);
        }
        line
    }

    /// The detectives in some columns of a row, or just beyond their edges.
    pub fn tokens_in(
        &self,
        row: usize,
        columns: &Range<usize>,
    ) -> impl Iterator<Item = &(Square, String, Ink)> {
        let near = columns.start.saturating_sub(1)..=columns.end;
        self.tokens.iter().filter(move |(at, ..)| at.row() == row && near.contains(&at.column()))
    }

    /// Whether a row shows the number of a space in an area.
    pub fn has_number(&self, row: usize, area: Area) -> bool {
        self.numbers.iter().any(|&(space, its_row, _)| its_row == row && space.area() == area)
    }

    /// The row that shows a space's number.
    pub fn row_of(&self, space: Space) -> Option<usize> {
        self.numbers.iter().find(|(other, ..)| *other == space).map(|&(_, row, _)| row)
    }

    /// The spaces whose digits run into another's.
    pub fn crowded_numbers(&self) -> Vec<Space> {
        let crowded = self.numbers.iter().filter(|(space, row, places)| {
            self.numbers.iter().any(|(other, its_row, its)| {
                other != space
                    && its_row == row
                    && its.start <= places.end
                    && places.start <= its.end
            })
        });
        crowded.map(|&(space, ..)| space).collect()
    }

    fn put(&mut self, row: usize, x: usize, text: &str, ink: Ink) {
        for (place, c) in self.rows[row].iter_mut().skip(x).zip(text.chars()) {
            *place = (c, ink);
        }
    }

    fn walls(&mut self, squares: &Squares, walls: &Walls) {
        for row in 0..squares.height() {
            for column in (0..squares.width()).filter(|&column| walls.at(row, column)) {
                self.put(row, x_of(column), &WALL.repeat(2), Ink::Wall);
            }
        }
    }

    /// Writes each building's name, or else its digit, on a wall where it touches no number.
    fn names(&mut self, board: &Board, squares: &Squares, walls: &Walls) {
        for area in Area::all().filter(|area| area.is_indoors()) {
            let place = |name: String| {
                let length = name.chars().count();
                let is_apart = |row: usize, column| {
                    let beside = self.rows[row].iter().skip(x_of(column) - 1).take(length + 2);
                    let taken = self.taken[row].iter().skip(x_of(column)).take(length);
                    beside
                        .zip(taken.chain(repeat(&false)))
                        .all(|(c, taken)| is_filler(c.0) && !taken)
                };
                Some((walls.room_for_name(squares, area, length.div_ceil(2), is_apart)?, name))
            };
            let fits = |name: &String| name.chars().all(|c| c.width() == Some(1));
            let names = [titled(board, area), area.to_string()];
            if let Some(((row, column), name)) = names.into_iter().filter(fits).find_map(place) {
                self.put(row, x_of(column), &name, Ink::Strong);
                if name.len() > 1 {
                    self.named.push(area);
                }
            }
        }
    }

    fn ground(&mut self, squares: &Squares, overlay: &Overlay) {
        for (row, column, square, ground) in squares.cells() {
            let first = (square.row(), square.column()) == (row, column);
            let marked = overlay.marked.contains(&square);
            let reach = reach_sign(overlay, square);
            let (text, ink) = match ground {
                Ground::Station if first => ("Sb", Ink::Station),
                Ground::Agency if first => ("HQ", Ink::Strong),
                Ground::Floor | Ground::Street if marked && first => (reach.as_str(), Ink::Marked),
                _ if ground.is_indoors() => ("  ", Ink::Plain),
                _ => ("· ", Ink::Faint),
            };
            let ink = if marked { Ink::Marked } else { ink };
            self.put(row, x_of(column), &format!("{text:2}"), ink);
        }
    }

    /// Draws a space's number, with the sign of its kind before it and the overlay's mark after it.
    fn number(
        &mut self,
        squares: &Squares,
        square: Square,
        space: Space,
        kind: Kind,
        overlay: &Overlay,
    ) {
        let covers =
            |row, column| squares.cell(row, column).is_some_and(|(other, _)| other == square);
        let (sign, ink) = match kind {
            Kind::Crime if overlay.robbed.contains(&space) => ("", Ink::Faint),
            Kind::Crime => ("$", Ink::Crime),
            Kind::Door => ("+", Ink::Door),
            Kind::Window => ("=", Ink::Window),
            Kind::Subway => ("", Ink::Station),
            _ => ("", Ink::Plain),
        };
        let digits = &space.to_string()[usize::from(space.is_indoors())..];
        let overhang = usize::from(digits.len() == 3 && !covers(square.row(), square.column() + 1));
        let x = x_of(square.column()).saturating_sub(overhang + sign.len());
        let places = x..(x + sign.len() + digits.len() + 1).min(self.rows[0].len());
        let rows = (square.row()..).take_while(|&row| covers(row, square.column()));
        let row = rows
            .min_by_key(|&row| self.taken[row][places.clone()].contains(&true))
            .unwrap_or(square.row());
        self.taken[row][places].fill(true);
        self.numbers.push((space, row, x + sign.len()..x + sign.len() + digits.len()));

        let (mark, ink) = overlay_mark(overlay, space, square).unwrap_or((String::new(), ink));
        // Where numbers stand side by side, digits matter more than signs.
        let hidden = usize::from(!sign.is_empty() && self.rows[row][x].0.is_ascii_digit());
        self.put(row, x + hidden, &format!("{}{digits}{mark}", &sign[hidden..]), ink);
    }

    /// Takes away what a square shows, to make room for a detective. Half a number would mislead.
    fn clear(&mut self, squares: &Squares, square: Square) {
        let own =
            self.numbers.iter().find(|(space, ..)| squares.ground(square).space() == Some(*space));
        match own.cloned() {
            Some((_, row, places)) if row == square.row() => self.rows[row][places].fill(BLANK),
            _ => {
                let x = x_of(square.column());
                for cell in &mut self.rows[square.row()][x..x + 2] {
                    if "SbHQ".contains(cell.0) {
                        *cell = BLANK;
                    }
                }
            }
        }
    }
}

/// Inserts a pawn at `x`, and pushes aside any number that it would cover or run into.
fn put_token(row: &mut Vec<(char, Ink)>, x: usize, token: &str, ink: Ink) {
    let is_digit =
        |row: &[(char, Ink)], x: usize| row.get(x).is_some_and(|cell| cell.0.is_ascii_digit());
    let length = row.len();
    let mut x = x.min(length);
    while x > 0 && is_digit(row, x) && (is_digit(row, x - 1) || !is_filler(row[x - 1].0)) {
        x += 1;
    }
    let gap = is_digit(row, x).then_some(BLANK);
    row.splice(x..x, token.chars().map(|c| (c, ink)).chain(gap));
    // Restores the row's length by removing the nearest fillers that do not separate two digits.
    while row.len() > length {
        let spare = |&at: &usize| {
            is_filler(row[at].0) && !(at > 0 && is_digit(row, at - 1) && is_digit(row, at + 1))
        };
        // A spare cell on the right is preferred, unless one on the left is clearly nearer.
        let distance = |&at: &usize| if at > x { at - x } else { x - at + 3 };
        let Some(at) = (0..row.len()).filter(spare).min_by_key(distance) else { break };
        row.remove(at);
        x -= usize::from(at < x);
    }
}

/// The most important of the marks that an overlay has for a space.
fn overlay_mark(overlay: &Overlay, space: Space, square: Square) -> Option<(String, Ink)> {
    if overlay.pencilled.contains(&space) {
        Some((PENCIL.into(), Ink::Heat(3)))
    } else if overlay.onward.contains(&space) {
        Some((ONWARD.into(), Ink::Strong))
    } else if let Some(&level) = overlay.heat.get(&space) {
        Some((HEAT_BARS[usize::from(level)].into(), Ink::Heat(level)))
    } else if overlay.faded.contains(&space) {
        Some((FADED.into(), Ink::Faint))
    } else if let Some(letter) = overlay.steps.get(&space) {
        Some((letter.to_string(), Ink::Marked))
    } else {
        overlay.marked.contains(&square).then(|| (reach_sign(overlay, square), Ink::Marked))
    }
}

fn reach_sign(overlay: &Overlay, square: Square) -> String {
    overlay.ranges.get(&square).map_or(REACH.into(), char::to_string)
}

const BLANK: (char, Ink) = (' ', Ink::Plain);

fn is_one_label((one, _): (char, Ink), (next, _): (char, Ink)) -> bool {
    one.is_ascii_digit() && next.is_ascii_digit() || matches!((one, next), ('S', 'b') | ('H', 'Q'))
}

fn is_filler(c: char) -> bool {
    [" ", "·", WALL, REACH].iter().any(|filler| filler.starts_with(c))
}
