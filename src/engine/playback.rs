//! Watching a saved game.

use super::{Command, Reply, Session};
use crate::error::Result;
use crate::save::{Line, Record};

/// Steps through a record, undone commands included.
pub struct Playback<'a> {
    session: Session,
    lines: Box<dyn Iterator<Item = Line<'a>> + 'a>,
}

impl<'a> Playback<'a> {
    /// Checks the whole record as [`Session::restore`] does, so that a damaged one shows nothing.
    pub fn new(record: &'a Record) -> Result<Self> {
        Session::after(record)?;
        Ok(Self {
            session: Session::unchecked(record.setup().clone())?,
            lines: Box::new(record.lines()),
        })
    }

    /// The game as far as it has been played back, for its opening and its views.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// As [`Session::fit_to`].
    pub fn fit_to(&mut self, columns: usize) {
        self.session.fit_to(columns);
    }

    /// As [`Session::assist`].
    pub fn assist(&mut self) {
        self.session.assist();
    }

    /// The answer to `where` at this point, if there is one.
    pub fn chances(&mut self) -> Option<Reply<'_>> {
        self.session.run(Command::Where(0)).ok()
    }

    /// Plays the next command, if there is one.
    pub fn step(&mut self) -> Option<Reply<'_>> {
        self.session.rerun(self.lines.next()?).ok()
    }
}
