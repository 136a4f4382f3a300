//! Watching a saved game.

use super::{Client, Command, Reply, Session};
use crate::error::Result;
use crate::save::{Record, RecordLine};

/// Steps through a record, undone commands included.
pub struct Playback<'a> {
    session: Session,
    lines: Box<dyn Iterator<Item = RecordLine<'a>> + 'a>,
}

impl<'a> Playback<'a> {
    /// Checks the whole record as [`Session::restore`] does, so that a damaged one shows nothing.
    pub fn new(record: &'a Record) -> Result<Self> {
        Session::replayed(record)?;
        let session = Session::unchecked(record.setup().clone())?;
        Ok(Self { session, lines: Box::new(record.lines()) })
    }

    /// The game as far as it has been played back, for its opening and its views.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// What `where` would tell the person to act at this point, if it has an answer.
    pub(crate) fn chances(&mut self) -> Option<Reply<'_>> {
        let asker = Client { assist: Some(true), ..Client::owner().held_by(self.session.actor()) };
        self.session.run(asker, Command::Where(0)).ok()
    }

    /// Plays the next command, if there is one.
    pub fn step(&mut self) -> Option<Reply<'_>> {
        self.session.replay_line(self.lines.next()?).ok()
    }
}
