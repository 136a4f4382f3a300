//! A day of the calendar.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};

use crate::error::{Error, Result, refuse};
use crate::text::{narrowed, quoted};

/// It displays as `2027-01-31`, and also parses from `20270131`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string", rename = "Day"))]
pub struct Date(NaiveDate);

crate::text::serialize_as_text!(Date);

impl Date {
    /// Counts days from a Monday long ago.
    pub fn day_number(self) -> u32 {
        (self.0.num_days_from_ce() - 1).unsigned_abs()
    }

    pub fn day_before(self) -> Self {
        Self(self.0.pred_opt().unwrap_or(self.0))
    }

    /// The date where this computer is.
    #[cfg(feature = "cli")]
    pub fn today() -> Self {
        Self(chrono::Local::now().date_naive())
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0.year(), self.0.month(), self.0.day())
    }
}

impl FromStr for Date {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = narrowed(text.trim());
        let parts: Option<Vec<u32>> = typed.split('-').map(|part| part.parse().ok()).collect();
        let (year, month, day) = match parts.as_deref() {
            Some(&[year @ 1000..=9999, month, day]) => (year, month, day),
            Some(&[all @ 10_000_000..=99_999_999]) => (all / 10_000, all / 100 % 100, all % 100),
            _ => refuse!(Settings, "a date is written like 2027-01-31, not {}", quoted(text)),
        };
        match NaiveDate::from_ymd_opt(year as i32, month, day) {
            Some(date) => Ok(Self(date)),
            None => refuse!(Settings, "the calendar has no date {}", quoted(text)),
        }
    }
}
