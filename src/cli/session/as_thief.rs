//! The turn of a person who plays the thief, where detectives share the terminal.

use anyhow::Result;

use super::Session;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::engine::{Command, Viewer};
use crate::render::terminal::hideout;
use crate::render::{Ink, Picture};

impl Session {
    pub(super) fn is_thief_to_choose_in_private(&self) -> bool {
        self.presenter.is_shared && self.engine.is_thiefs_turn() && !self.engine.is_bots_turn()
    }

    /// Has him make one move, and returns false if he leaves it for later. Unless he `is_seated`
    /// already, the others are told to look away first.
    pub(super) fn choose_in_private(
        &mut self,
        console: &mut Console,
        is_seated: bool,
    ) -> Result<bool> {
        self.presenter.finish_line(console);
        let (setup, thief) = (self.engine.setup().clone(), self.engine.actor());
        let (Viewer::Seat(seat), Some(turn)) = (thief, self.engine.hideout(thief)) else {
            return Ok(false);
        };
        let (view, (columns, rows)) = (self.engine.view(thief), console.size());
        let mut owner = (!is_seated).then(|| setup.seats().name(seat));
        let mut refusal = Picture::default();
        loop {
            let room = rows.saturating_sub(refusal.lines().len());
            let mut picture = hideout::picture(&setup.board, &view, &turn, (columns, room));
            picture.append(refusal);
            let answer = console.ask_in_secret(owner.take().as_deref(), &picture);
            let Some(typed) = answer.map_err(Failure::of_terminal)? else {
                console.say("The thief has yet to move: continue goes back to his turn.");
                return Ok(false);
            };
            let typed = typed.trim_start_matches("move").trim();
            let typed = if typed.is_empty() && turn.ways.len() == 1 { "a" } else { typed };
            self.engine.limit_line(self.journal.room());
            let error = match self.engine.run(Command::Move(format!("move {typed}"))) {
                Ok(reply) => {
                    self.journal.write(console, reply.record())?;
                    self.presenter.tell(
                        console,
                        reply.events(if self.reveal { Viewer::All } else { Viewer::Table }),
                    );
                    return Ok(true);
                }
                Err(error) => error,
            };
            let reason = format!("Not allowed: {}.", self.engine.reason(&error, thief));
            refusal = Picture::default().ink(reason, Ink::Crime).wrapped(columns);
        }
    }
}
