//! The turn of a person who plays the thief, where detectives share the terminal.

use anyhow::Result;

use super::Repl;
use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::terminal::PrivateTurn;
use crate::engine::{Command, Event, Viewer};
use crate::render::terminal::hideout;
use crate::render::{Ink, Picture};

impl Repl {
    pub(super) fn is_thiefs_turn(&self) -> bool {
        self.game.turn().is_some_and(|turn| turn.is_thief)
    }

    /// The thief's name, if it is his turn and he must choose his move at a private prompt.
    pub(super) fn awaited_thief(&self, console: &Console) -> Option<String> {
        if !self.output.presenter.is_shared || !self.is_thiefs_turn() || console.has_full_screen() {
            return None;
        }
        let seat = self.output.screen.actor(self.game.turn()).seat()?;
        Some(self.game.setup().seats().name(seat))
    }

    /// Says how to get back to a thief who has yet to move.
    pub(super) fn point_to_thief(&self, console: &mut Console, name: &str) {
        let how = if self.output.presenter.display.is_some() { "Space" } else { "continue" };
        console.say(format!("{name} has yet to move: {how} goes back to that turn."));
    }

    /// Takes the thief's moves until his turn ends or he puts it off. Their events are told only
    /// afterwards, so that his secret screen never comes back while the others are reading.
    pub(super) fn choose_in_private(&mut self, console: &mut Console, name: &str) -> Result<()> {
        self.output.presenter.finish_line(console);
        let mut events = Vec::new();
        let result = match console.begin_private_turn(name).map_err(ExitError::of_terminal)? {
            Some(turn) => self.take_choices(console, &turn, &mut events),
            None => Ok(()),
        };
        self.output.presenter.tell(console, events.into_iter());
        if !self.is_thiefs_turn() && !self.game.setup().mode.has_seats() {
            console.say("Hand the keyboard back.");
        }
        result
    }

    fn take_choices(
        &mut self,
        console: &mut Console,
        turn: &PrivateTurn,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let thief = self.client.held_by(self.output.screen.actor(self.game.turn()));
        let listener = if self.reveal { Viewer::All } else { Viewer::Table };
        let mut remark = Picture::default();
        while let Some(hideout) = self.game.thief_view(thief.viewer) {
            let (columns, rows) = console.size();
            let below = std::mem::take(&mut remark).wrapped(columns);
            let size = (columns, rows.saturating_sub(below.lines().len()));
            let view = self.game.view(thief);
            let mut picture = hideout::picture(&self.game.setup().board, &view, &hideout, size);
            let answer = turn.ask(&console.plain(picture.append(below)), console.palette());
            let Some(typed) = answer.map_err(ExitError::of_terminal)? else { break };
            let typed = typed.trim_start_matches("move").trim();
            let typed = if typed.is_empty() && hideout.commands().len() == 1 { "a" } else { typed };
            self.game.limit_line(self.output.journal.max_line_length());
            let result = self.game.run(thief, Command::Choose(typed.into()), listener);
            match result.map(|update| events.extend(update.events)) {
                Ok(()) => {
                    self.save(console)?;
                    remark.ink("Keep the keyboard: you move again.", Ink::Strong);
                }
                Err(error) => {
                    let reason = self.game.reason(&error.downcast()?, thief.viewer);
                    remark.ink(format_args!("Not allowed: {reason}."), Ink::Crime);
                }
            }
        }
        Ok(())
    }
}
