//! The scanner's commands that a save records, and how they are played again.

use std::fmt::{self, Write};

use anyhow::{Result, bail};
use stop_thief::board::{Board, Space};
use stop_thief::table::{Line, Record};
use stop_thief::text::{first_word, quoted};
use stop_thief::thief::{Action, Arrest, Report, Scanner};

use crate::cli::prompt;

#[derive(Clone, Copy)]
pub enum Step {
    Clue(usize),
    Tip,
    Arrest(Space),
    New,
    Trail,
    Undo,
}

/// What a step gave.
pub enum Done {
    Clue(Report),
    /// The history after so many entries. A million reports would be too many to copy.
    Clues {
        after: usize,
    },
    Tip(Space),
    Arrest(Arrest),
    New {
        gave_up: bool,
    },
    Trail(Vec<Space>),
    Undo(Action),
}

impl Step {
    pub fn parse(board: &Board, command: &str, args: &str) -> Result<Self> {
        Ok(match command {
            "clue" => Self::Clue(prompt::number("clue", args, 1..=1_000_000, 1)?),
            "tip" => Self::Tip,
            "arrest" => Self::Arrest(board.find(args)?),
            "new" => Self::New,
            "trail" => Self::Trail,
            "undo" => Self::Undo,
            _ => bail!("unknown command {}", quoted(command)),
        })
    }

    pub fn of_line(board: &Board, line: Line<'_>) -> Result<Self> {
        let (command, args) = first_word(line.command);
        Ok(Self::parse(board, command, args).map_err(|error| line.damaged(error))?)
    }

    /// The most characters that its line in a save can take.
    pub fn longest_line(self) -> usize {
        match self {
            Self::Clue(count) => "clue 1000000 =".len() + count * " 1Cr".len(),
            _ => "arrest 148 = escaped".len() + 6 * " 1Cr".len(),
        }
    }

    /// Carries the step out, and puts what the table heard in `result`.
    pub fn apply(self, scanner: &mut Scanner, result: &mut String) -> Result<Done> {
        result.clear();
        let mut note = |word: &dyn fmt::Display| {
            let _ = write!(result, "{}{word}", if result.is_empty() { "" } else { " " });
        };
        Ok(match self {
            Self::Clue(1) => {
                let report = scanner.clue();
                note(&report.clue);
                Done::Clue(report)
            }
            Self::Clue(count) => {
                scanner.clues(count).for_each(|report| note(&report.clue));
                Done::Clues { after: scanner.history_len() - count }
            }
            Self::Tip => Done::Tip(scanner.tip()?),
            Self::Arrest(space) => {
                let arrest = scanner.arrest(space)?;
                note(&arrest.outcome);
                arrest.clues.iter().for_each(|report| note(&report.clue));
                Done::Arrest(arrest)
            }
            Self::New => {
                let gave_up = scanner.is_at_large();
                scanner.give_up();
                Done::New { gave_up }
            }
            Self::Trail => Done::Trail(scanner.trail()?),
            Self::Undo => Done::Undo(scanner.undo()?),
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clue(1) => f.write_str("clue"),
            Self::Clue(count) => write!(f, "clue {count}"),
            Self::Tip => f.write_str("tip"),
            Self::Arrest(space) => write!(f, "arrest {space}"),
            Self::New => f.write_str("new"),
            Self::Trail => f.write_str("trail"),
            Self::Undo => f.write_str("undo"),
        }
    }
}

/// The scanner after everything in a record, each line checked against what it gives now.
pub fn restore(record: &Record) -> Result<Scanner> {
    let setup = &record.setup;
    let mut scanner = Scanner::new(setup.board()?, setup.house_rules()?, setup.get("seed")?);
    let mut result = String::new();
    for line in record.lines() {
        Step::of_line(scanner.board(), line)?
            .apply(&mut scanner, &mut result)
            .map_err(|error| line.damaged(error))?;
        line.expect(&result)?;
    }
    Ok(scanner)
}
