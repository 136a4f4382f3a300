//! What is drawn on a [`WideBoard`]: reach, a path, marks, pawns and chances. None of it covers a number.

use std::ops::Range;

use itertools::Itertools;

use super::wide::{Glyph, LABEL_WIDTH, Point, WideBoard};
use crate::board::{Space, Square, Squares};
use crate::picture::{Ink, Paint, Picture};
use crate::text::whole_percent;
use crate::tracker::Chance;

pub const REACH_SIGN: char = '∙';
const PATH_SIGN: char = 'o';
/// More labels than this would crowd the board, so the less likely spaces get only a sign.
const MAX_CHANCE_LABELS: usize = 12;
/// The chances at which a space gets the next hotter colour.
const HEAT_THRESHOLDS: [f64; 3] = [0.05, 0.2, 0.5];

/// A way to single out a number. It gets a colour, and a sign after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// A suspect in the notebook.
    Mark,
    /// A suspect for another clue than the one that the notebook is open at.
    OldMark,
    /// A space that one move can lead to.
    Next,
    /// A space on a route.
    Route,
    /// A space that the clues allow, where its chance does not matter.
    Possible,
    /// A space that has a chance, with its heat from 0 to 3.
    Chance(u8),
}

impl Highlight {
    pub fn look(self) -> (char, Paint) {
        match self {
            Self::Mark => ('?', Paint::Mark),
            Self::OldMark => ('\'', Paint::OldMark),
            Self::Next => ('<', Paint::Next),
            Self::Route => ('!', Paint::Path),
            Self::Possible => ('*', Paint::Chance(1)),
            // A percent sign would make the space's number read as its chance.
            Self::Chance(heat) => ('*', Paint::Chance(heat)),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Pawn {
    pub square: Square,
    /// Three characters.
    pub label: String,
    pub paint: Paint,
}

/// The part of a [`WideBoard`] that is shown, in characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Window {
    pub fn whole(wide: &WideBoard) -> Self {
        Self { columns: 0..wide.width(), rows: 0..wide.height() }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.columns.contains(&point.x) && self.rows.contains(&point.y)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Markings {
    pub reach: Vec<Square>,
    pub path: Vec<Square>,
    /// Of two highlights for one space, the later is shown.
    pub highlights: Vec<(Space, Highlight)>,
    /// Short texts that stand beside a number and point at it, the most important first.
    pub tags: Vec<(Space, String, Paint)>,
    /// Of several on one square, the first is drawn on it, and the others beside it.
    pub pawns: Vec<Pawn>,
    /// The crime spaces that have nothing left to steal.
    pub robbed: Vec<Space>,
    pub cursor: Option<Square>,
}

impl Markings {
    /// `chances` has the likeliest first.
    pub fn add_chances(&mut self, chances: &[Chance]) {
        for (rank, &Chance { space, p }) in chances.iter().enumerate() {
            let heat = HEAT_THRESHOLDS.iter().filter(|&&threshold| p >= threshold).count() as u8;
            self.highlights.push((space, Highlight::Chance(heat)));
            if rank < MAX_CHANCE_LABELS {
                self.tags.push((space, whole_percent(p), Paint::Chance(heat)));
            }
        }
    }

    /// Highlights a route's spaces, and the squares between them.
    pub fn add_route(&mut self, squares: &Squares, route: &[Space]) {
        self.highlights.extend(route.iter().map(|&space| (space, Highlight::Route)));
        self.path.extend(squares_between(squares, route));
    }

    /// The rows of glyphs inside `window`.
    pub fn draw(&self, wide: &WideBoard, squares: &Squares, window: &Window) -> Vec<Vec<Glyph>> {
        let mut painter = Painter { board: wide.clone(), squares, window };
        painter.light(&self.reach);
        for &square in &self.path {
            painter.add_step(square);
        }
        for &space in &self.robbed {
            painter.empty(space);
        }
        for &(space, highlight) in &self.highlights {
            painter.highlight(space, highlight);
        }
        painter.add_pawns(&self.pawns);
        for (space, text, paint) in &self.tags {
            if let Some(square) = squares.of_space(*space) {
                painter.add_tag(square, text, *paint);
            }
        }
        if let Some(square) = self.cursor {
            painter.add_cursor(square);
        }
        painter.cropped()
    }

    /// The same as a picture, for a prompt.
    pub fn picture(&self, wide: &WideBoard, squares: &Squares, window: &Window) -> Picture {
        let mut picture = Picture::default();
        for row in self.draw(wide, squares, window) {
            picture.line();
            for glyph in row {
                picture.ink(glyph.sign, Ink::Board(glyph.ink));
            }
        }
        picture
    }
}

/// For each move of a route, the unnumbered square that lies most directly between its two spaces.
pub fn squares_between(squares: &Squares, route: &[Space]) -> Vec<Square> {
    let between = |(&from, &to): (&Space, &Space)| {
        let from = squares.of_space(from)?;
        let to = squares.of_space(to).filter(|&to| to != from)?;
        let offset = |via: &Square| {
            (2 * via.row()).abs_diff(from.row() + to.row())
                + (2 * via.column()).abs_diff(from.column() + to.column())
        };
        let is_between = |via: &Square| {
            squares.touching(to).contains(via) && squares.ground(*via).space().is_none()
        };
        squares.touching(from).iter().copied().filter(is_between).min_by_key(offset)
    };
    route.iter().tuple_windows().unique().filter_map(between).collect()
}

fn is_one_word(one: &Glyph, next: &Glyph) -> bool {
    [one, next].iter().all(|glyph| glyph.is_text && glyph.sign.is_alphanumeric())
}

fn blank(glyph: &mut Glyph) {
    glyph.sign = ' ';
    glyph.ink.is_underlined = false;
}

struct Painter<'a> {
    board: WideBoard,
    squares: &'a Squares,
    window: &'a Window,
}

impl Painter<'_> {
    fn label_of(&mut self, square: Square) -> &mut [Glyph] {
        let anchor = self.board.anchor(square);
        &mut self.board.rows[anchor.y][anchor.x..anchor.x + LABEL_WIDTH]
    }

    fn has_label(&mut self, square: Square) -> bool {
        self.label_of(square)[LABEL_WIDTH / 2].is_text
    }

    fn repaint(&mut self, square: Square, paint: Paint) {
        for glyph in self.label_of(square) {
            glyph.ink.paint = paint;
        }
    }

    /// Shows reach: plain ground gets lighter and a dot, and a number is underlined.
    fn light(&mut self, reach: &[Square]) {
        let mut is_lit = vec![false; self.squares.slots()];
        for &square in reach {
            is_lit[self.squares.slot(square)] = true;
            if self.has_label(square) {
                self.label_of(square).iter_mut().for_each(|glyph| glyph.ink.is_underlined = true);
            } else {
                self.label_of(square)[LABEL_WIDTH / 2].sign = REACH_SIGN;
            }
        }
        for glyph in self.board.rows.iter_mut().flatten() {
            if glyph.square.is_some_and(|square| is_lit[self.squares.slot(square)]) {
                glyph.ink.paint = match glyph.ink.paint {
                    Paint::Floor(building) => Paint::LitFloor(building),
                    Paint::Street(shade) => Paint::LitStreet(shade),
                    other => other,
                };
            }
        }
    }

    fn add_step(&mut self, square: Square) {
        if !self.has_label(square) {
            let middle = &mut self.label_of(square)[LABEL_WIDTH / 2];
            middle.sign = PATH_SIGN;
        }
        for glyph in self.label_of(square) {
            // The sign of a neighbour's kind or mark may stand at the edge of this square.
            if glyph.square == Some(square) {
                glyph.ink.paint = Paint::Path;
            }
        }
    }

    fn empty(&mut self, space: Space) {
        let Some(square) = self.squares.of_space(space) else { return };
        let anchor = self.board.anchor(square);
        self.repaint(square, Paint::Robbed);
        self.board.put_sign(Point { x: anchor.x - 1, ..anchor }, '-', Paint::Robbed, square);
    }

    fn highlight(&mut self, space: Space, highlight: Highlight) {
        let Some(square) = self.squares.of_space(space) else { return };
        let anchor = self.board.anchor(square);
        let (sign, paint) = highlight.look();
        self.repaint(square, paint);
        self.board.put_sign(Point { x: anchor.x + LABEL_WIDTH, ..anchor }, sign, paint, square);
    }

    fn add_pawns(&mut self, pawns: &[Pawn]) {
        let mut beside = Vec::new();
        let mut occupied = Vec::new();
        for pawn in pawns {
            let anchor = self.board.anchor(pawn.square);
            if self.has_label(pawn.square) {
                if !occupied.contains(&pawn.square) {
                    self.repaint(pawn.square, pawn.paint);
                }
                beside.push(pawn);
            } else {
                self.make_room(pawn.square);
                self.board.write(anchor, &pawn.label, Some(pawn.paint));
            }
            occupied.push(pawn.square);
        }
        for pawn in beside {
            self.add_tag(pawn.square, &pawn.label, pawn.paint);
        }
    }

    /// A pawn needs its whole square, so a neighbour's sign that stands there moves above or below
    /// that neighbour's number.
    fn make_room(&mut self, square: Square) {
        let anchor = self.board.anchor(square);
        for (x, inward) in [(anchor.x, -1), (anchor.x + LABEL_WIDTH - 1, 1)] {
            let sign = self.board.rows[anchor.y][x];
            self.board.rows[anchor.y][x].square = Some(square);
            if !sign.is_text {
                continue;
            }
            let x = x.wrapping_add_signed(inward);
            let places = [anchor.y.wrapping_sub(1), anchor.y + 1].map(|y| Point { x, y });
            if let Some(place) = places.into_iter().find(|&place| self.is_free(place, 1)) {
                self.board.rows[place.y][place.x] = sign;
            }
        }
    }

    fn is_free(&self, start: Point, length: usize) -> bool {
        let end = Point { x: start.x.wrapping_add(length - 1), ..start };
        self.window.contains(start)
            && self.window.contains(end)
            && self.board.count_text(start.y, start.x..end.x + 1) == 0
    }

    /// Writes a text in the nearest free place around a square's label, with signs that point at it.
    fn add_tag(&mut self, square: Square, text: &str, paint: Paint) {
        let anchor = self.board.anchor(square);
        if !self.window.contains(self.board.centre(square)) {
            return;
        }
        let length = text.chars().count();
        let centred = (anchor.x + LABEL_WIDTH / 2).saturating_sub(length.div_ceil(2));
        let mut places = Vec::new();
        for distance in 1..=3 {
            let above = anchor.y.wrapping_sub(distance);
            let below = anchor.y + distance;
            for x in [centred, centred + 1, centred.wrapping_sub(1)] {
                places.push((Point { x, y: above }, format!("\\{text}/")));
                places.push((Point { x, y: below }, format!("/{text}\\")));
            }
            for gap in [0, 1].map(|gap| gap + (distance - 1) * (length + 1)) {
                let left = anchor.x.wrapping_sub(length + 1 + gap);
                places.push((Point { x: left, ..anchor }, format!("{text}>")));
                let right = anchor.x + LABEL_WIDTH + gap;
                places.push((Point { x: right, ..anchor }, format!("<{text}")));
            }
        }
        let free =
            places.into_iter().find(|(start, tag)| self.is_free(*start, tag.chars().count()));
        if let Some((start, tag)) = free {
            self.board.write(start, &tag, Some(paint));
        }
    }

    fn add_cursor(&mut self, square: Square) {
        if !self.has_label(square) {
            for (index, bracket) in [(0, '['), (LABEL_WIDTH - 1, ']')] {
                let glyph = &mut self.label_of(square)[index];
                if !glyph.is_text {
                    glyph.sign = bracket;
                }
            }
        }
        self.repaint(square, Paint::Cursor);
    }

    /// Text that the window's edge would cut is left out, since half a number would mislead.
    fn cropped(mut self) -> Vec<Vec<Glyph>> {
        let columns = self.window.columns.clone();
        let mut rows = Vec::new();
        for row in &mut self.board.rows[self.window.rows.clone()] {
            let mut x = 0;
            let mut cut_squares = Vec::new();
            for word in row.chunk_by_mut(is_one_word) {
                if word.len() > 1 && (x < columns.start || x + word.len() > columns.end) {
                    cut_squares.extend(word[0].square);
                    word.iter_mut().for_each(blank);
                }
                x += word.len();
            }
            // The signs of a number go with it.
            let is_stray = |glyph: &&mut Glyph| {
                glyph.is_text && glyph.square.is_some_and(|square| cut_squares.contains(&square))
            };
            row.iter_mut().filter(is_stray).for_each(blank);
            rows.push(row[columns.clone()].to_vec());
        }
        rows
    }
}
