//! Which case is played, and on what terms.

use std::num::NonZeroU32;

use serde::Serialize;

use super::{Date, Lesson};
use crate::chase::Mission;

pub const DAILY: &str = "daily";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum CaseKind {
    Lesson,
    Campaign,
    Daily,
}

/// Names one route of one case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CaseId {
    /// Such as `lou-3`.
    pub name: String,
    /// Only the daily case has one.
    pub date: Option<Date>,
    #[serde(rename = "try")]
    pub try_number: NonZeroU32,
}

impl CaseId {
    pub fn first_try(name: &str, date: Option<Date>) -> Self {
        Self { name: name.into(), date, try_number: NonZeroU32::MIN }
    }

    pub fn is_same_case(&self, other: &Self) -> bool {
        (&self.name, self.date) == (&other.name, other.date)
    }

    /// The same case with the route after this one.
    pub fn next_try(&self) -> Self {
        Self {
            try_number: self.try_number.checked_add(1).unwrap_or(NonZeroU32::MIN),
            ..self.clone()
        }
    }

    /// The command that opens this route.
    pub fn command(&self) -> String {
        let mut text = format!("stop-thief solo {}", self.name);
        if let Some(date) = self.date {
            text += &format!(" --date {date}");
        }
        if self.try_number > NonZeroU32::MIN {
            text += &format!(" --try {}", self.try_number);
        }
        text
    }
}

/// How hard a case's routes are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    /// The first turn in which the clues leave one space. A careful detective can be there by then.
    pub par: u32,
    /// It takes at least this many of the latest clues to leave only that space.
    pub depth: u32,
    /// How many tries get routes with different clues, before the first route comes again.
    /// A small town has only a few of one grade, and each further one takes longer to find.
    pub routes: u32,
}

/// All that a game of `solo` has besides its seed, board and thief.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub id: CaseId,
    /// Such as "Latchkey Lou, case 3".
    pub title: String,
    pub grade: Grade,
    pub turn_limit: u32,
    pub lesson: Option<Lesson>,
}

impl Default for Assignment {
    fn default() -> Self {
        let id = CaseId::first_try("", None);
        Self { id, title: String::new(), grade: Grade::default(), turn_limit: 1, lesson: None }
    }
}

impl Assignment {
    pub fn kind(&self) -> CaseKind {
        match (&self.lesson, self.id.date) {
            (Some(_), _) => CaseKind::Lesson,
            (None, Some(_)) => CaseKind::Daily,
            (None, None) => CaseKind::Campaign,
        }
    }

    pub fn mission(&self) -> Mission {
        let exercises = self.lesson.iter().flat_map(|lesson| &lesson.exercises);
        Mission { turn_limit: self.turn_limit, exercises: exercises.cloned().collect() }
    }
}
