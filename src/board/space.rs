//! Space numbers and the areas that they lie in.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::error::{Error, Result, refuse};
use crate::text::{narrowed, quoted};

/// A building (1 to 4) or a street (5 to 8).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Area(u8);

impl Area {
    pub(crate) const COUNT: usize = 8;

    /// The area with this digit, if it is 1 to 8.
    pub fn new(digit: u8) -> Option<Self> {
        (1..=8).contains(&digit).then_some(Self(digit))
    }

    /// All eight areas, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=8).map(Self)
    }

    /// The digit that the scanner displays.
    pub fn digit(self) -> u8 {
        self.0
    }

    /// Whether this is a building.
    pub fn is_indoors(self) -> bool {
        self.0 < 5
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A space's number, 100 to 899. It parses from `148`, `1-48` or `1 4 8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Space(u16);

impl Space {
    /// The length of a table that is indexed by [`Self::slot`].
    pub(crate) const SLOTS: usize = 900;

    /// The space with this number, if it is 100 to 899.
    pub fn new(number: u16) -> Option<Self> {
        (100..900).contains(&number).then_some(Self(number))
    }

    /// The three digits.
    pub fn number(self) -> u16 {
        self.0
    }

    /// The building or street, which is the first digit.
    pub fn area(self) -> Area {
        Area((self.0 / 100) as u8)
    }

    /// Whether the space is in a building.
    pub fn is_indoors(self) -> bool {
        self.0 < 500
    }

    pub(crate) fn slot(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Space {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match digits(text, 3) {
            Some(number) if let Some(space) = Self::new(number) => Ok(space),
            Some(number) => refuse!(Syntax, "there is no space {number:03} on this board"),
            None => refuse!(
                Syntax,
                "{} is not a space: a space has three digits, such as 148",
                quoted(text)
            ),
        }
    }
}

/// Exactly `count` digits, with any dashes or blanks between them.
pub(super) fn digits(text: &str, count: usize) -> Option<u16> {
    let text = narrowed(text.trim());
    let mut number = 0;
    let mut seen = 0;
    for c in text.chars() {
        let is_gap = matches!(c, '-' | '–') || c.is_whitespace();
        if seen < count
            && let Some(digit) = c.to_digit(10)
        {
            number = number * 10 + digit as u16;
            seen += 1;
        } else if !is_gap || !(1..count).contains(&seen) {
            return None;
        }
    }
    (seen == count).then_some(number)
}
