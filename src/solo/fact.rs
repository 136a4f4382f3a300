//! One line of a player's record.

use std::fmt;

use strum::{Display, EnumString};

use super::{CaseId, Date, Stars};
use crate::thief::{Crook, Wanted};

/// Something that the player has been through, and is not to be shown again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Notice {
    LessonsOffered,
    LessonsSkipped,
}

/// What a line of the record is about. A record has one line for each.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// A try that has ended.
    Case(CaseId),
    /// A puzzle that was solved, by the query of its link.
    Puzzle(String),
    /// A day on which one of that day's puzzles or its case was solved.
    Day(Date),
    /// A thief who was caught at some time.
    Caught(Crook),
    /// A thief who is in jail in the game with this id. An undo there can let him out again.
    Jailed(String, Crook),
    Seen(Notice),
}

/// A subject, with a case's stars or a puzzle's guesses. Other subjects have the score 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub subject: Subject,
    pub score: u32,
}

pub fn crook_named(name: &str) -> Option<Crook> {
    if let Ok(Wanted::One(crook)) = name.parse() { Some(crook) } else { None }
}

impl Fact {
    /// The better of two scores for this subject.
    pub fn better(&self, other: u32) -> u32 {
        match self.subject {
            Subject::Puzzle(_) => self.score.min(other),
            _ => self.score.max(other),
        }
    }

    pub fn read(line: &str) -> Option<Self> {
        let case = |name: &str, date, try_number: &str, stars: &str| {
            let id = CaseId { name: name.into(), date, try_number: try_number.parse().ok()? };
            Some((Subject::Case(id), Stars::new(stars.parse().ok()?)?.count().into()))
        };
        let (subject, score) = match Vec::from_iter(line.split_whitespace())[..] {
            ["case", name, "try", number, "stars", stars] => case(name, None, number, stars)?,
            ["case", name, date, "try", number, "stars", stars] => {
                case(name, Some(date.parse().ok()?), number, stars)?
            }
            ["puzzle", link, "guesses", count] => {
                (Subject::Puzzle(link.into()), count.parse().ok()?)
            }
            ["day", date] => (Subject::Day(date.parse().ok()?), 0),
            ["caught", name] => (Subject::Caught(crook_named(name)?), 0),
            ["jailed", name, "in", game] => (Subject::Jailed(game.into(), crook_named(name)?), 0),
            ["seen", notice] => (Subject::Seen(notice.parse().ok()?), 0),
            _ => return None,
        };
        Some(Self { subject, score })
    }
}

impl From<Subject> for Fact {
    fn from(subject: Subject) -> Self {
        Self { subject, score: 0 }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let score = self.score;
        match &self.subject {
            Subject::Case(CaseId { name, date, try_number }) => {
                let date = date.map(|date| format!(" {date}")).unwrap_or_default();
                write!(f, "case {name}{date} try {try_number} stars {score}")
            }
            Subject::Puzzle(link) => write!(f, "puzzle {link} guesses {score}"),
            Subject::Day(date) => write!(f, "day {date}"),
            Subject::Caught(crook) => write!(f, "caught {crook}"),
            Subject::Jailed(game, crook) => write!(f, "jailed {crook} in {game}"),
            Subject::Seen(notice) => write!(f, "seen {notice}"),
        }
    }
}
