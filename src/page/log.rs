//! All that has been told and not undone.

use std::collections::VecDeque;

use serde::Serialize;

use crate::engine::{Client, Event, Seat, Session, Viewer};
use crate::render::{Audience, Narrator, Shown, Subject};
use crate::thief::Clue;

/// A longer log loses its oldest lines. No real game comes near this.
const MAX_LINES: usize = 3000;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LogLine {
    text: String,
    clue: Option<Clue>,
    /// The clue's number within its case.
    n: Option<u64>,
    /// The game's count of changes after this line. A line without one survives every undo.
    #[serde(skip)]
    changes: Option<usize>,
}

/// What a person did with one command.
struct LoggedCommand {
    changes: usize,
    seat: Seat,
    words: String,
    took_tip: bool,
}

pub struct Log {
    narrator: Narrator,
    lines: VecDeque<LogLine>,
    commands: Vec<LoggedCommand>,
}

impl Log {
    /// The `announcements` are lines that are no part of the game, each with the version that it follows.
    pub fn new(session: &Session, viewer: Viewer, announcements: &[(u64, String)]) -> Self {
        let narrator = Narrator::new(session.setup()).addressing(Audience::Keypad);
        let mut log = Self { narrator, lines: VecDeque::new(), commands: Vec::new() };
        let mut announcements = announcements.iter().peekable();
        for (version, (events, changes)) in (1..).zip(session.versions(Client::guest(viewer))) {
            log.add_version(changes, events);
            while let Some((_, text)) = announcements.next_if(|(after, _)| *after <= version) {
                log.add_lasting(text.clone());
            }
        }
        log
    }

    /// Adds a line that no undo removes.
    fn add_lasting(&mut self, text: String) {
        self.lines.push_back(LogLine { text, clue: None, n: None, changes: None });
    }

    pub fn into_lines(mut self) -> Vec<LogLine> {
        self.lines.split_off(self.lines.len().saturating_sub(MAX_LINES)).into()
    }

    /// Adds the events of a command. `changes` is the game's count of changes after that command.
    fn add_version(&mut self, changes: usize, events: Vec<Event>) {
        let mut stands_at = Some(changes);
        match events.first() {
            None | Some(Event::Review(_) | Event::Tip { by: None, .. }) => {
                return;
            }
            Some(Event::Undo { .. }) => {
                let undone = self.first_after(changes).map(|command| command.words.clone());
                self.commands.retain(|command| command.changes <= changes);
                self.lines.retain(|line| line.changes.is_none_or(|then| then <= changes));
                if let Some(words) = undone {
                    return self.add_lasting(format!(
                        "This move was taken back, with all that followed it: {words}"
                    ));
                }
                stands_at = None;
            }
            Some(_) => self.commands.extend(self.command(changes, &events)),
        }
        for event in &events[events.len().saturating_sub(MAX_LINES)..] {
            self.narrator.tell_one(event, |beat| {
                let text = match beat.shown {
                    Shown::Lines(text) => text,
                    Shown::Picture(picture) => picture.text().join("\n"),
                    _ => return,
                };
                let mut line = LogLine { text, clue: None, n: None, changes: stands_at };
                if let Some(Subject::Clue(heard)) = beat.subject {
                    line.clue = Some(heard.display);
                    line.n = Some(heard.n);
                }
                self.lines.push_back(line);
            });
        }
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
    }

    /// What a detective did with a command, or `None` if the events are no detective's.
    fn command(&self, changes: usize, events: &[Event]) -> Option<LoggedCommand> {
        let mut deeds = Vec::new();
        let mut doer = None;
        for event in events {
            let (Event::Go { by, .. }
            | Event::Ride { by, .. }
            | Event::Card { by, .. }
            | Event::Arrest { by: Some(by), .. }
            | Event::End { by, .. }) = event
            else {
                continue;
            };
            let mut beats = Vec::new();
            self.narrator.tell_one(event, |beat| beats.push(beat.shown));
            if let Some(Shown::Lines(deed)) = beats.into_iter().next() {
                deeds.push(deed);
            } else if deeds.is_empty() {
                deeds.push(format!("{} ended the turn.", by.name_on_screen()));
            }
            doer = Some(by.seat);
        }
        let took_tip = events.iter().any(|event| matches!(event, Event::Tip { .. }));
        Some(LoggedCommand { changes, seat: doer?, words: deeds.join(" "), took_tip })
    }

    fn first_after(&self, changes: usize) -> Option<&LoggedCommand> {
        self.commands.iter().find(|command| command.changes == changes + 1)
    }

    /// What to ask before an undo that takes back a tip, or the turn of another person.
    pub(super) fn undo_question(&self, session: &Session) -> Option<String> {
        let LoggedCommand { seat, words, took_tip, .. } =
            self.first_after(session.changes_after_undo()?)?;
        if *took_tip {
            Some(format!("{words} Nobody can forget a tip. Take it back?"))
        } else if session.setup().seats().people() > 1 && session.actor() != Viewer::Seat(*seat) {
            Some(format!("{words} Take that back?"))
        } else {
            None
        }
    }
}
