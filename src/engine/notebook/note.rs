//! A change to one person's marks, and its line in a save.

use std::fmt;

use itertools::Itertools;

use crate::board::{Board, Space};
use crate::engine::command::{BACK, spaces};
use crate::error::{Result, refuse};
use crate::text::{first_word, quoted};

const MARKS: &str = "marks";
const AGAIN: &str = "again";
const AFTER: &str = "after";
const STEP: &str = "step";
const AFRESH: &str = "afresh";

pub(in crate::engine) struct Note {
    /// Whether the marks of clues that were undone are dropped first.
    pub is_afresh: bool,
    pub edit: Edit,
}

pub(in crate::engine) enum Edit {
    /// All the marks, and those of them that are made again at the present clue.
    Marks {
        all: Vec<Space>,
        again: Vec<Space>,
    },
    /// More marks, for the clue of the thief's move with this number.
    After(u64, Vec<Space>),
    Step(Vec<Space>),
    StepBack,
}

impl Note {
    /// Reads a line of a save, if it is a note.
    pub fn read(board: &Board, line: &str) -> Result<Option<Self>> {
        let afresh = line.strip_prefix(AFRESH);
        let edit = match first_word(afresh.unwrap_or(line)) {
            (STEP, BACK) => Edit::StepBack,
            (STEP, list) => Edit::Step(spaces(board, list)?),
            (MARKS, list) if let Some((list, moves)) = list.split_once(AFTER) => {
                let Ok(moves) = moves.trim().parse::<u32>() else {
                    refuse!(Syntax, "{} is not a number of moves", quoted(moves))
                };
                Edit::After(moves.into(), spaces(board, list.trim())?)
            }
            (MARKS, list) => {
                let (all, again) = list.split_once(AGAIN).unwrap_or((list, ""));
                Edit::Marks { all: spaces(board, all.trim())?, again: spaces(board, again.trim())? }
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { is_afresh: afresh.is_some(), edit }))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |name: &str, spaces: &[Space]| {
            format!("{name} {}", spaces.iter().format(" ")).trim_end().to_owned()
        };
        if self.is_afresh {
            write!(f, "{AFRESH} ")?;
        }
        match &self.edit {
            Edit::Marks { all, again } if again.is_empty() => f.write_str(&list(MARKS, all)),
            Edit::Marks { all, again } => write!(f, "{} {}", list(MARKS, all), list(AGAIN, again)),
            Edit::After(moves, spaces) => write!(f, "{} {AFTER} {moves}", list(MARKS, spaces)),
            Edit::Step(spaces) => f.write_str(&list(STEP, spaces)),
            Edit::StepBack => write!(f, "{STEP} {BACK}"),
        }
    }
}
