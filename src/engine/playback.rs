//! Watching a saved game.

use super::{Command, Engine, Reply};
use crate::error::Result;
use crate::save::{Line, Record};

/// Steps through a record, undone commands included.
pub struct Playback<'a> {
    engine: Engine,
    lines: Box<dyn Iterator<Item = Line<'a>> + 'a>,
}

impl<'a> Playback<'a> {
    /// Checks the whole record as [`Engine::restore`] does, so that a damaged one shows nothing.
    pub fn new(record: &'a Record) -> Result<Self> {
        Engine::after(record)?;
        Ok(Self {
            engine: Engine::unchecked(record.setup().clone())?,
            lines: Box::new(record.lines()),
        })
    }

    /// The game as far as it has been played back, for its opening and its views.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// As [`Engine::fit_to`].
    pub fn fit_to(&mut self, columns: usize) {
        self.engine.fit_to(columns);
    }

    /// As [`Engine::assist`].
    pub fn assist(&mut self) {
        self.engine.assist();
    }

    /// The answer to `where` at this point, if there is one.
    pub fn chances(&mut self) -> Option<Reply<'_>> {
        self.engine.run(Command::Where(0)).ok()
    }

    /// Plays the next command, if there is one.
    pub fn step(&mut self) -> Option<Reply<'_>> {
        self.engine.rerun(self.lines.next()?).ok()
    }
}
