//! Text with roles instead of colours, for the front end to paint.

use std::fmt;

use unicode_width::UnicodeWidthChar;

/// The signs that pictures use, and what stands for each in ASCII.
const SIGNS: [(char, char); 9] = [
    ('∙', ':'),
    ('░', '#'),
    ('·', '.'),
    ('•', '*'),
    ('│', '|'),
    ('▂', '_'),
    ('▄', '~'),
    ('▆', '^'),
    ('█', '!'),
];

/// What a piece of text is for. Every picture also reads without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Ordinary text.
    Plain,
    /// Rulers and open ground.
    Faint,
    /// Labels.
    Strong,
    /// A wall.
    Wall,
    /// A door.
    Door,
    /// A window.
    Window,
    /// A crime space.
    Crime,
    /// A station.
    Station,
    /// Within the roll, or on the thief's route.
    Marked,
    /// From 0, the coolest, to 3.
    Heat(u8),
    /// A player's colour, or a tile's.
    Colour(u8),
    /// A player's colour, or a tile's, as a background.
    Filled(u8),
    /// Part of a board that has whole numbers on coloured ground.
    #[doc(hidden)]
    Board(BoardInk),
}

/// What a character of the board belongs to. A building's parts have its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Outside,
    Wall(u8),
    Name(u8),
    Floor(u8),
    /// Floor that is in reach.
    LitFloor(u8),
    /// With one of two shades.
    Street(u8),
    LitStreet(u8),
    Crime,
    Robbed,
    Door,
    Window,
    Station,
    Agency,
    /// With the detective's seat.
    Pawn(u8),
    Thief,
    Path,
    Mark,
    OldMark,
    Next,
    /// With its heat, from 0 to 3.
    Chance(u8),
    Cursor,
    Button,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardInk {
    pub paint: Paint,
    pub is_underlined: bool,
}

impl From<Paint> for BoardInk {
    fn from(paint: Paint) -> Self {
        Self { paint, is_underlined: false }
    }
}

/// The character that stands for one of a picture's signs in ASCII.
pub fn ascii_sign(sign: char) -> char {
    SIGNS.iter().find(|&&(known, _)| known == sign).map_or(sign, |&(_, ascii)| ascii)
}

/// Lines of inked text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string[]"))]
pub struct Picture {
    lines: Vec<Vec<(String, Ink)>>,
}

impl Picture {
    /// Starts a new, empty line.
    pub(crate) fn line(&mut self) -> &mut Self {
        self.lines.push(Vec::new());
        self
    }

    /// Adds text to the last line.
    pub(crate) fn ink(&mut self, text: impl fmt::Display, ink: Ink) -> &mut Self {
        if self.lines.is_empty() {
            self.line();
        }
        if let Some(line) = self.lines.last_mut() {
            match line.last_mut() {
                Some((last, same)) if *same == ink => *last += &text.to_string(),
                _ => line.push((text.to_string(), ink)),
            }
        }
        self
    }

    pub(crate) fn plain(&mut self, text: impl fmt::Display) -> &mut Self {
        self.ink(text, Ink::Plain)
    }

    /// Puts another picture under this one.
    pub(crate) fn append(&mut self, other: Self) -> &mut Self {
        self.lines.extend(other.lines);
        self
    }

    /// How many columns its widest line takes.
    pub(crate) fn width(&self) -> usize {
        self.lines.iter().map(|line| line_width(line)).max().unwrap_or(0)
    }

    /// Puts another picture to the right of this one, `gap` columns from its widest line.
    pub(crate) fn beside(mut self, other: Self, gap: usize) -> Self {
        let start = self.width() + gap;
        self.lines.resize(self.lines.len().max(other.lines.len()), Vec::new());
        for (line, more) in self.lines.iter_mut().zip(other.lines) {
            line.push((" ".repeat(start - line_width(line)), Ink::Plain));
            line.extend(more);
        }
        self
    }

    /// Each line's runs of text, with their inks.
    pub fn lines(&self) -> &[Vec<(String, Ink)>] {
        &self.lines
    }

    /// This picture in ASCII. People's own names, which are plain or strong, stay as they are.
    #[must_use]
    pub fn in_ascii(&self) -> Self {
        let mut picture = self.clone();
        for (text, ink) in picture.lines.iter_mut().flatten() {
            if !matches!(ink, Ink::Plain | Ink::Strong) {
                *text = text.chars().map(ascii_sign).collect();
            }
        }
        picture
    }

    /// This picture with no line wider than `width`. Lines break between words, and in a table
    /// between its columns. The continuation of an indented line is indented further.
    #[must_use]
    pub fn wrapped(&self, width: usize) -> Self {
        self.broken_at(break_point, width)
    }

    /// Like [`Self::wrapped`], but a file's path is never broken, so that it can be copied.
    pub(crate) fn wrapped_around_paths(&self, width: usize) -> Self {
        self.broken_at(break_point_after_path, width)
    }

    fn broken_at(&self, point: fn(&[(char, Ink)], usize) -> usize, width: usize) -> Self {
        let mut picture = Self::default();
        for line in &self.lines {
            let cells: Vec<_> =
                line.iter().flat_map(|(text, ink)| text.chars().map(|c| (c, *ink))).collect();
            let is_blank = |cell: &&(char, Ink)| cell.0 == ' ';
            let leading = cells.iter().take_while(is_blank).count();
            let hanging = if (1..width / 4).contains(&leading) { leading + 2 } else { 0 };
            let mut rest = &cells[..];
            let mut indent = 0;
            loop {
                let (part, after) = rest.split_at(point(rest, width - indent));
                picture.line().plain(" ".repeat(indent));
                for &(c, ink) in part {
                    picture.ink(c, ink);
                }
                rest = &after[after.iter().take_while(is_blank).count()..];
                indent = hanging;
                if rest.is_empty() {
                    break;
                }
            }
        }
        picture
    }

    /// The lines without their ink.
    pub fn text(&self) -> Vec<String> {
        let join = |line: &[(String, Ink)]| String::from_iter(line.iter().map(|run| &*run.0));
        self.lines.iter().map(|line| join(line).trim_end().to_owned()).collect()
    }
}

fn line_width(line: &[(String, Ink)]) -> usize {
    line.iter().flat_map(|(text, _)| text.chars()).map(|c| c.width().unwrap_or(1)).sum()
}

/// How many of the cells go on a line of `width`.
fn break_point(cells: &[(char, Ink)], width: usize) -> usize {
    let mut used = 0;
    let fits = |(c, _): &&(char, Ink)| {
        used += c.width().unwrap_or(1);
        used <= width
    };
    let fitting = cells.iter().take_while(fits).count().max(1);
    if fitting >= cells.len() {
        return cells.len();
    }
    let blank = |at: usize| cells.get(at).is_none_or(|cell| cell.0 == ' ');
    let word_ends = (1..=fitting).rev().filter(|&at| blank(at) && !blank(at - 1));
    let column_end = word_ends.clone().find(|&at| blank(at + 1) && at >= width / 2);
    column_end.or(word_ends.clone().next()).unwrap_or(fitting)
}

/// Like [`break_point`], but a line that holds a path goes on to the end of its last word.
fn break_point_after_path(cells: &[(char, Ink)], width: usize) -> usize {
    let (line, rest) = cells.split_at(break_point(cells, width));
    let has_path = line.iter().any(|cell| matches!(cell.0, '/' | '\\'));
    line.len() + rest.iter().take_while(|cell| has_path && cell.0 != ' ').count()
}

impl From<&str> for Picture {
    fn from(text: &str) -> Self {
        let lines = text.split_terminator('\n').map(|line| vec![(line.to_owned(), Ink::Plain)]);
        Self { lines: lines.collect() }
    }
}

/// A picture serializes as its lines, without their ink.
impl serde::Serialize for Picture {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text().serialize(serializer)
    }
}
