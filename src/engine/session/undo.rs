//! Undo, for every kind of seat.
//!
//! A save knows only people and bots, so its line `undo` goes back to before the last change that
//! no bot made. Undo writes as many of those lines as it takes to reach a person's change.

use super::{Author, Controller, Session, UNDO};
use crate::engine::handler::check_line_length;
use crate::engine::{Client, Command, Event, Player, Viewer};
use crate::error::{Result, refuse};
use crate::table::Seat;

impl Session {
    /// Whether a person has given a command that undo could take back.
    pub fn can_undo(&self) -> bool {
        self.changes_after_undo().is_some() && self.handler.allows_undo()
    }

    /// How many moves people and bots have made, less those that were undone. Tips and marks do not count.
    pub(crate) fn changes(&self) -> usize {
        self.authors.len()
    }

    /// What [`Self::changes`] would be after an undo, or `None` if there is nothing to undo.
    pub(crate) fn changes_after_undo(&self) -> Option<usize> {
        self.authors.iter().rposition(|&author| match author {
            Author::Bot => false,
            Author::Seat(seat) => self.controller(Seat(seat.into())) == Some(Controller::Person),
            Author::Anybody => true,
        })
    }

    /// Describes the command that an undo would take back, by undoing it in a copy of the game.
    pub(crate) fn describe_undo(&self) -> Result<String> {
        let mut copy = Self::restore(self.record.clone())?;
        copy.controllers.clone_from(&self.controllers);
        match copy.run(Client::owner(), Command::Undo)?.events(Viewer::Table).next() {
            Some(Event::Undo { what, .. }) => Ok(what),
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
        let by = match self.authors[last] {
            Author::Seat(seat) if self.setup().mode.has_seats() => {
                Some(Player::new(&self.seats, Seat(seat.into())))
            }
            _ => None,
        };
        let event = Event::Undo { what: self.handler.take_back(self.authors.len() - last)?, by };
        self.authors.truncate(last);
        self.undos += 1;
        self.add_version(Some(&event));
        Ok(event)
    }
}
