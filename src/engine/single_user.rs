//! A session for a program that has only one user.

use super::{Client, Command, Reply, Session};
use crate::error::Result;
use crate::save::{Record, Setup};

/// A [`Session`] whose commands come from whichever person is to act. It suits a scanner, or a
/// game in which nobody has anything to hide.
pub struct Engine(Session);

impl Engine {
    /// Starts a game.
    pub fn new(setup: Setup) -> Result<Self> {
        Session::new(setup).map(Self)
    }

    /// Continues a saved game.
    pub fn restore(record: Record) -> Result<Self> {
        Session::restore(record).map(Self)
    }

    /// What the game began with.
    pub fn setup(&self) -> &Setup {
        self.0.setup()
    }

    /// The setup, and every command that has changed the game.
    pub fn record(&self) -> &Record {
        self.0.record()
    }

    /// Carries out a command of the person to act. A refusal changes nothing.
    pub fn run(&mut self, command: Command) -> Result<Reply<'_>> {
        self.0.run(Client::owner().held_by(self.0.actor()), command)
    }

    /// Whether to call [`Self::step_bot`].
    pub fn is_bots_turn(&self) -> bool {
        self.0.is_bots_turn()
    }

    /// Has the bot to act give one command.
    pub fn step_bot(&mut self) -> Result<Reply<'_>> {
        self.0.step_bot()
    }
}
