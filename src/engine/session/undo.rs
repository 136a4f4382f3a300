//! Undo, for every kind of seat.
//!
//! A save knows only people and bots, so its line `undo` goes back to before the last change that
//! no bot made. Undo writes as many of those lines as it takes to reach a person's change.

use super::{Controller, Session};
use crate::engine::handler::check_line_length;
use crate::engine::{Client, Command, Event, Viewer};
use crate::error::{Result, refuse};
use crate::table::Seat;

pub(super) const UNDO: &str = "undo";

/// Who made a change that undo can take back. A scanner's game may have millions, so it is small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::engine) enum Author {
    Bot,
    /// Whoever controls the seat with this number.
    Seat(u8),
    /// Some person, who need not have had the turn.
    Anybody,
}

impl Session {
    /// Whether a person has given a command that undo could take back.
    pub fn can_undo(&self) -> bool {
        self.changes_after_undo().is_some() && self.handler.allows_undo()
    }

    /// How many changes stand, by people and bots. Undo lowers it; a tip or marks leave it as it is.
    pub(crate) fn changes(&self) -> usize {
        self.authors.len()
    }

    /// How many [changes](Self::changes) an undo would leave standing.
    pub(crate) fn changes_after_undo(&self) -> Option<usize> {
        self.authors.iter().rposition(|&author| match author {
            Author::Bot => false,
            Author::Seat(seat) => self.controller(Seat(seat.into())) == Some(Controller::Person),
            Author::Anybody => true,
        })
    }

    /// The words for the command that an undo would take back. It is tried on a copy.
    pub(crate) fn describe_undo(&self) -> Result<String> {
        let mut copy = Self::restore(self.record.clone())?;
        copy.controllers.clone_from(&self.controllers);
        match copy.run(Client::owner(), Command::Undo)?.events(Viewer::Table).next() {
            Some(Event::Undo { what }) => Ok(what),
            _ => unreachable!("an undo is told to everybody"),
        }
    }

    /// Takes back a person's last change, and all that followed it.
    pub(super) fn undo(&mut self) -> Result<Event> {
        check_line_length(UNDO.len(), self.max_line_length)?;
        let Some(target) = self.changes_after_undo() else {
            refuse!(Illegal, "there is nothing to undo");
        };
        loop {
            let event = self.undo_one_line()?;
            self.record.push(UNDO, "");
            if self.changes() == target {
                return Ok(event);
            }
        }
    }

    pub(super) fn undo_one_line(&mut self) -> Result<Event> {
        let Some(last) = self.authors.iter().rposition(|&author| author != Author::Bot) else {
            refuse!(Illegal, "there is nothing to undo");
        };
        let event = Event::Undo { what: self.handler.take_back(self.authors.len() - last)? };
        self.authors.truncate(last);
        self.undos += 1;
        self.add_version(Some(&event));
        Ok(event)
    }
}
