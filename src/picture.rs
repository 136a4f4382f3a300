//! Text with roles instead of colours, for the front end to paint.

use std::fmt;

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
    /// The same, as a background.
    Filled(u8),
}

/// Lines of inked text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    lines: Vec<Vec<(String, Ink)>>,
}

impl Picture {
    /// Starts a new line.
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

    /// Each line's runs of text, with their inks.
    pub fn lines(&self) -> &[Vec<(String, Ink)>] {
        &self.lines
    }

    /// The lines without their ink.
    pub fn text(&self) -> Vec<String> {
        let join = |line: &Vec<(String, Ink)>| {
            line.iter().map(|(text, _)| text.as_str()).collect::<String>()
        };
        self.lines.iter().map(|line| join(line).trim_end().to_owned()).collect()
    }
}

impl From<&str> for Picture {
    fn from(text: &str) -> Self {
        Self { lines: text.lines().map(|line| vec![(line.to_owned(), Ink::Plain)]).collect() }
    }
}

/// A picture serializes as its lines, without their ink.
impl serde::Serialize for Picture {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text().serialize(serializer)
    }
}
