//! A lesson's exercises, as `cases/lessons.txt` and a save write them.

use std::fmt;
use std::str::FromStr;

use crate::chase::{Exercise, ExerciseWalk};
use crate::error::{Error, Result, refuse};
use crate::text::{first_word, quoted};

/// A save keeps all of a lesson's lines in one setting, with this between them.
pub(super) const LINE_BREAK: char = '|';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// What has been learned, to be said at the end.
    pub idea: String,
    pub exercises: Vec<Exercise>,
    /// The lines that it was read from.
    text: String,
}

/// Reads any line of an exercise but its `task`.
fn add_line(exercise: &mut Exercise, key: &str, value: &str) -> Option<()> {
    let mut words = value.split(' ');
    match key {
        "route" => exercise.route = words.map(|word| word.parse().ok()).collect::<Option<_>>()?,
        "shown" => exercise.shown = value.parse().ok()?,
        "walk" => {
            let start = words.next()?.parse().ok()?;
            let clues = words.next()?.parse().ok().filter(|&clues| clues > 0)?;
            exercise.walk = Some(ExerciseWalk { start, clues });
        }
        _ => return None,
    }
    Some(())
}

impl FromStr for Lesson {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut lesson = Self { idea: String::new(), exercises: Vec::new(), text: text.into() };
        for line in text.split(LINE_BREAK) {
            match first_word(line.trim()) {
                ("idea", idea) => lesson.idea = idea.into(),
                ("task", task) => {
                    lesson.exercises.push(Exercise { task: task.into(), ..Exercise::default() });
                }
                (key, value) => {
                    let last = lesson.exercises.last_mut();
                    if last.and_then(|exercise| add_line(exercise, key, value)).is_none() {
                        refuse!(Settings, "a lesson cannot have the line {}", quoted(line));
                    }
                }
            }
        }
        let is_whole = |exercise: &Exercise| {
            let first_clues = exercise.walk.map_or(1, |walk| walk.clues);
            exercise.route.len() >= first_clues.max(exercise.shown)
        };
        if lesson.exercises.is_empty() || !lesson.exercises.iter().all(is_whole) {
            refuse!(Settings, "a lesson needs tasks, each with a route that is long enough");
        }
        Ok(lesson)
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
