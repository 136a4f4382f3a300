//! A session's time on the keypad.

use anyhow::Result;

use super::Session;
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::keypad::{self, Keypad};
use crate::engine::{View, Viewer};

impl Session {
    /// Takes commands from single keys, until Escape.
    pub(super) fn use_keypad(
        &mut self,
        console: &mut Console,
        greeting: Option<String>,
    ) -> Result<()> {
        keypad::check(console)?;
        let (mut keys, mut display) = (Keypad::open(console), self.last_clue());
        keypad::reset(console, &display);
        greeting.into_iter().for_each(|text| console.say(text));
        while let Some(line) = keys.read(console, &display).map_err(Failure::of_terminal)? {
            keypad::reset(console, &display);
            self.presenter.display = Some(display);
            let result = self.obey(console, &line);
            display = self
                .presenter
                .display
                .take()
                .filter(|_| line != "undo")
                .unwrap_or_else(|| self.last_clue());
            match result {
                Err(error) if error.is::<Failure>() => return Err(error),
                Err(error) => console.error(None, &error),
                // The invitation to press Space must go, since Space is a clue again.
                Ok(_) if line == "tip" => {
                    keypad::reset(console, &display);
                    console.say("The tip is put away. t offers it again.");
                }
                Ok(_) => {}
            }
            console.report_silence();
            keypad::show(console, &display);
            keys.resume();
        }
        Ok(())
    }

    fn last_clue(&self) -> String {
        match self.engine.view(Viewer::Table) {
            View::Case(case) if case.at_large && !case.recent.is_empty() => {
                case.recent[0].to_string()
            }
            _ => "On".into(),
        }
    }
}
