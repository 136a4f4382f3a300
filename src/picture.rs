//! Text with roles instead of colours, for the front end to paint.

use std::fmt;

/// What a piece of text is for. Every picture also reads without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Faint,
    Strong,
    Wall,
    Door,
    Window,
    Crime,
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
    pub fn line(&mut self) -> &mut Self {
        self.lines.push(Vec::new());
        self
    }

    /// Adds text to the last line.
    pub fn ink(&mut self, text: impl fmt::Display, ink: Ink) -> &mut Self {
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

    pub fn plain(&mut self, text: impl fmt::Display) -> &mut Self {
        self.ink(text, Ink::Plain)
    }

    /// Puts another picture under this one.
    pub fn append(&mut self, other: Self) -> &mut Self {
        self.lines.extend(other.lines);
        self
    }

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
