//! The conversation with one program, for one game.

use std::time::Duration;

use serde::Serialize;

use super::fault::{Fault, Lapse};
use super::flags::{Launch, Terms};
use super::process::Process;
use super::stopwatch::TimeLimit;
use super::traffic::{Stream, Traffic};
use crate::cli::script::without_comment;

/// What the first move gets beyond the usual time, to start up.
const START: Duration = Duration::from_secs(10);
/// The most lines before a move. Asking about every space of a board takes fewer.
const MOST_LINES: usize = 1000;

/// The move that a program is working on.
struct Due {
    limit: TimeLimit,
    lines: usize,
    thought: Duration,
}

impl Due {
    fn check(&mut self) -> Result<(), Lapse> {
        if self.lines == MOST_LINES || self.limit.remaining().is_zero() {
            return Err(Lapse::EndlessQuestions(self.lines));
        }
        Ok(())
    }
}

pub struct Program {
    name: String,
    process: Process,
    think: Duration,
    traffic: Traffic,
    /// It is told nothing until it is asked, so it cannot think in the others' time.
    unsent: String,
    last_sent: String,
    last_answer: Option<String>,
    due: Option<Due>,
    has_moved: bool,
}

impl Program {
    pub fn start(name: &str, launch: &Launch, terms: &Terms, game: u64) -> Result<Self, Fault> {
        let traffic = terms.traffic.of(game, name);
        let advice = match launch.program.contains('=') {
            true => ". No shell runs the command, and join takes it without a name",
            false => "",
        };
        let process = Process::start(launch, traffic.clone()).map_err(|error| Fault {
            name: name.into(),
            lapse: Lapse::Unstartable(format!("{}: {error}{advice}", launch.program)),
            sent: "".into(),
            answer: None,
            errors: "".into(),
        })?;
        Ok(Self {
            name: name.into(),
            process,
            think: terms.think,
            traffic,
            unsent: String::new(),
            last_sent: String::new(),
            last_answer: None,
            due: None,
            has_moved: false,
        })
    }

    pub fn tell(&mut self, object: &impl Serialize) {
        self.unsent += &serde_json::to_string(object).expect("every key is a string");
        self.unsent.push('\n');
    }

    fn send(&mut self) {
        let Some(last) = self.unsent.lines().next_back() else { return };
        (self.last_sent, self.last_answer) = (last.into(), None);
        self.traffic.note(Stream::Input, &self.unsent);
        self.process.send(std::mem::take(&mut self.unsent));
    }

    /// Sends what it has been told, and gives its next command.
    pub fn ask(&mut self) -> Result<String, Lapse> {
        let time = if self.has_moved { self.think } else { self.think + START };
        // Before more is sent, so that the fault can quote its last question.
        if let Some(due) = &mut self.due {
            due.check()?;
        }
        self.send();
        let due = self.due.get_or_insert(Due {
            limit: TimeLimit::start(time),
            lines: 0,
            thought: Duration::ZERO,
        });
        let asked = due.limit.stopwatch.elapsed();
        loop {
            let line = self.process.answer(&mut due.limit)?;
            self.traffic.note(Stream::Output, &line);
            due.lines += 1;
            let command = without_comment(line.trim_start_matches('\u{feff}'));
            if !command.is_empty() {
                due.thought += due.limit.stopwatch.elapsed() - asked;
                return Ok(self.last_answer.insert(command.into()).clone());
            }
            due.check()?;
        }
    }

    /// Its last command was a move, and so its time starts afresh. Gives how long it thought.
    pub fn note_move(&mut self) -> Option<Duration> {
        self.process.note_move();
        self.has_moved |= self.due.is_some();
        self.due.take().map(|due| due.thought)
    }

    /// Stops it for a lapse.
    pub fn fail(self, lapse: Lapse) -> Fault {
        let (errors, answer) = (self.process.stop().into(), self.last_answer.map(Into::into));
        Fault { name: self.name, lapse, sent: self.last_sent.into(), answer, errors }
    }

    /// Sends the rest, and lets it end.
    pub fn dismiss(mut self) {
        self.send();
        self.process.close();
    }
}
