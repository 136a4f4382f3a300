//! What a program can do wrong, in words that help to mend it.

use std::process::ExitStatus;
use std::time::Duration;

use itertools::Itertools;

use crate::text::printable;

const MAX_QUOTED_CHARS: usize = 200;
/// Some languages print the cause of a crash above a dozen lines of their stack.
const MAX_QUOTED_STDERR_LINES: usize = 16;

/// Each message follows the program's name.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ProgramError {
    #[error("could not be started: {0}")]
    CannotStart(String),
    #[error("ended before the game did ({0})")]
    Exited(ExitStatus),
    #[error("closed its output before the game ended")]
    ClosedOutput,
    #[error(
        "ran out of time: it gave no answer in {} s. Does it answer each turn and thief_turn with \
         a line, and flush its output?",
        .0.as_secs_f64()
    )]
    TimedOut(Duration),
    #[error(
        "ran out of time: it did not read its input in {} s. It must read every line, and flush \
         each answer",
        .0.as_secs_f64()
    )]
    NotReading(Duration),
    #[error("wrote a line that is too long: the limit is 64 KiB")]
    LineTooLong,
    #[error("asked questions without end: {0} lines, and no move")]
    TooManyQuestions(usize),
    #[error("flooded its standard error: the limit is 4 MiB a move")]
    StderrFlood,
    /// The message leaves out the reason, which may be a secret of the program's seat.
    #[error("gave an illegal command")]
    Refused(String),
    /// Ctrl-C, which is not the program's doing.
    #[error("was stopped")]
    Interrupted,
}

/// A program's error, and what led to it. It displays as a sentence that gives no secret away.
#[derive(Debug, thiserror::Error)]
#[error("{name} {error}")]
pub struct ProgramFailure {
    pub name: String,
    pub error: ProgramError,
    /// The last line that the program was sent, its answer to that, and the end of its standard error.
    pub(super) sent: Box<str>,
    pub(super) answer: Option<Box<str>>,
    pub(super) stderr: Box<str>,
}

fn shortened(line: &str) -> String {
    let start: String = line.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{}{}", printable(&start), if start.len() < line.len() { "..." } else { "" })
}

impl ProgramFailure {
    /// What led to the error, on indented lines. It may show the program's cards or the thief's space.
    pub fn details(&self) -> String {
        let mut lines = Vec::new();
        if !self.sent.is_empty() {
            lines.push(format!("It was last sent: {}", shortened(&self.sent)));
        }
        lines.extend(self.answer.iter().map(|line| format!("It answered: {}", shortened(line))));
        if let ProgramError::Refused(why) = &self.error {
            lines.push(format!("That was refused: {}", printable(why)));
            lines.push("If that was a note, write it to standard error.".into());
        }
        if !self.stderr.trim().is_empty() {
            lines.push("Its standard error ended with:".into());
            let written = self.stderr.lines().filter(|line| !line.trim().is_empty());
            let last = written.tail(MAX_QUOTED_STDERR_LINES);
            lines.extend(last.map(|line| format!("  {}", shortened(line))));
        }
        lines.iter().map(|line| format!("\n  {line}")).collect()
    }

    pub fn in_full(&self) -> String {
        format!("{self}{}", self.details())
    }
}
