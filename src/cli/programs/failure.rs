//! What a program can do wrong, in words that help to mend it.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;

use crate::text::printable;

/// The most characters of one line that a message repeats.
const MAX_QUOTED_CHARS: usize = 200;
/// Some languages print the cause of a crash above a dozen lines of their stack.
const MAX_QUOTED_STDERR_LINES: usize = 16;

#[derive(Clone, Debug)]
pub enum ProgramError {
    /// With the program's name and the system's reason.
    CannotStart(String),
    /// With its exit status, unless it only closed its output.
    Ended(Option<String>),
    TimedOut(Duration),
    NotReading(Duration),
    LineTooLong,
    TooManyQuestions(usize),
    StderrFlood,
    /// With the reason, which may be a secret of its seat.
    Refused(String),
    /// Ctrl-C, which is not the program's doing.
    Interrupted,
}

impl fmt::Display for ProgramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CannotStart(why) => write!(f, "could not be started: {why}"),
            Self::Ended(Some(status)) => write!(f, "ended before the game did ({status})"),
            Self::Ended(None) => write!(f, "closed its output before the game ended"),
            Self::TimedOut(time) => write!(
                f,
                "ran out of time: it gave no answer in {} s. Does it answer each turn and thief_turn \
                 with a line, and flush its output?",
                time.as_secs_f64()
            ),
            Self::NotReading(time) => write!(
                f,
                "ran out of time: it did not read its input in {} s. It must read every line, and \
                 flush each answer",
                time.as_secs_f64()
            ),
            Self::LineTooLong => write!(f, "wrote a line that is too long: the limit is 64 KiB"),
            Self::TooManyQuestions(count) => {
                write!(f, "asked questions without end: {count} lines, and no move")
            }
            Self::StderrFlood => write!(f, "flooded its standard error: the limit is 4 MiB a move"),
            Self::Refused(_) => write!(f, "gave an illegal command"),
            Self::Interrupted => write!(f, "was stopped"),
        }
    }
}

/// A lapse, and what led to it. It displays as a sentence that gives no secret away.
#[derive(Debug, thiserror::Error)]
#[error("{name} {error}")]
pub struct ProgramFailure {
    pub name: String,
    pub error: ProgramError,
    /// The last line that it was sent, its answer to that, and the end of its standard error.
    pub(super) sent: Box<str>,
    pub(super) answer: Option<Box<str>>,
    pub(super) stderr: Box<str>,
}

fn shortened(line: &str) -> String {
    let start: String = line.chars().take(MAX_QUOTED_CHARS).collect();
    format!("{}{}", printable(&start), if start.len() < line.len() { "..." } else { "" })
}

impl ProgramFailure {
    /// The rest, on lines of its own. That may show the program's cards, or where the thief is.
    pub fn details(&self) -> String {
        let mut lines = Vec::new();
        if !self.sent.is_empty() {
            lines.push(format!("It was last sent: {}", shortened(&self.sent)));
        }
        lines.extend(self.answer.iter().map(|it| format!("It answered: {}", shortened(it))));
        if let ProgramError::Refused(why) = &self.error {
            lines.push(format!("That was refused: {}", printable(why)));
            lines.push("If that was a note, write it to standard error.".into());
        }
        if !self.stderr.trim().is_empty() {
            lines.push("Its standard error ended with:".into());
            let last = self
                .stderr
                .lines()
                .filter(|line| !line.trim().is_empty())
                .tail(MAX_QUOTED_STDERR_LINES);
            lines.extend(last.map(|line| format!("  {}", shortened(line))));
        }
        lines.iter().map(|line| format!("\n  {line}")).collect()
    }

    pub fn in_full(&self) -> String {
        format!("{self}{}", self.details())
    }
}

impl std::error::Error for ProgramError {}
