//! The conversation with one program, for one game.

use std::time::Duration;

use serde::Serialize;

use super::failure::{ProgramError, ProgramFailure};
use super::flags::{CommandLine, ProgramOptions};
use super::process::{EndingProcess, Process};
use super::stopwatch::TimeLimit;
use super::traffic::{Pipe, TrafficLog};
use crate::cli::script::without_comment;

/// Extra time for the first move.
const STARTUP_TIME: Duration = Duration::from_secs(10);
/// Enough to ask a question about every space of a board.
const MAX_LINES_PER_MOVE: usize = 1000;

/// The move that a program is working on.
struct PendingMove {
    limit: TimeLimit,
    lines: usize,
    thought: Duration,
}

impl PendingMove {
    fn check(&mut self) -> Result<(), ProgramError> {
        if self.lines == MAX_LINES_PER_MOVE || self.limit.remaining().is_zero() {
            return Err(ProgramError::TooManyQuestions(self.lines));
        }
        Ok(())
    }
}

pub struct Program {
    name: String,
    process: Process,
    think: Duration,
    traffic: TrafficLog,
    /// Events wait here until the program's turn, so that it cannot think in the others' time.
    unsent: String,
    last_sent: String,
    last_answer: Option<String>,
    pending: Option<PendingMove>,
    has_moved: bool,
}

impl Program {
    pub fn start(
        name: &str,
        command_line: &CommandLine,
        options: &ProgramOptions,
        game: u64,
    ) -> Result<Self, ProgramFailure> {
        let traffic = options.traffic.for_program(game, name);
        let process = Process::start(command_line, traffic.clone()).map_err(|error| {
            let mut reason = format!("{}: {error}", command_line.program);
            if command_line.program.contains('=') {
                reason += ". No shell runs the command, and join takes it without a name";
            }
            ProgramFailure {
                name: name.into(),
                error: ProgramError::CannotStart(reason),
                sent: "".into(),
                answer: None,
                stderr: "".into(),
            }
        })?;
        Ok(Self {
            name: name.into(),
            process,
            think: options.think,
            traffic,
            unsent: String::new(),
            last_sent: String::new(),
            last_answer: None,
            pending: None,
            has_moved: false,
        })
    }

    pub fn tell(&mut self, object: &impl Serialize) {
        self.unsent += &serde_json::to_string(object).expect("every key is a string");
        self.unsent.push('\n');
    }

    fn send(&mut self) {
        let Some(last) = self.unsent.lines().next_back() else { return };
        self.last_sent = last.into();
        self.last_answer = None;
        self.traffic.note(Pipe::Stdin, &self.unsent);
        self.process.send(std::mem::take(&mut self.unsent));
    }

    /// Sends the waiting events, and returns the program's next command.
    pub fn ask(&mut self) -> Result<String, ProgramError> {
        let time = if self.has_moved { self.think } else { self.think + STARTUP_TIME };
        // Check before sending more, so that a failure can quote the program's last question.
        if let Some(pending) = &mut self.pending {
            pending.check()?;
        }
        self.send();
        let pending = self.pending.get_or_insert(PendingMove {
            limit: TimeLimit::start(time),
            lines: 0,
            thought: Duration::ZERO,
        });
        let asked = pending.limit.stopwatch.elapsed();
        loop {
            let line = self.process.answer(&mut pending.limit)?;
            self.traffic.note(Pipe::Stdout, &line);
            pending.lines += 1;
            let command = without_comment(line.trim_start_matches('\u{feff}'));
            if !command.is_empty() {
                pending.thought += pending.limit.stopwatch.elapsed() - asked;
                return Ok(self.last_answer.insert(command.into()).clone());
            }
            pending.check()?;
        }
    }

    /// Resets the limits after a move, and returns how long the program thought about it.
    pub fn note_move(&mut self) -> Option<Duration> {
        self.process.note_move();
        self.has_moved |= self.pending.is_some();
        self.pending.take().map(|pending| pending.thought)
    }

    /// Kills the program because of `error`.
    pub fn fail(self, error: ProgramError) -> ProgramFailure {
        let stderr = self.process.stop().into();
        let answer = self.last_answer.map(Into::into);
        ProgramFailure { name: self.name, error, sent: self.last_sent.into(), answer, stderr }
    }

    /// Sends the waiting events, and lets the program end.
    pub fn dismiss(mut self) -> EndingProcess {
        self.send();
        self.process.close()
    }
}
