//! The loop that takes a scanner's commands from the keypad.

use anyhow::Result;

use super::Repl;
use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::keypad::{self, Keypad, Panel};
use crate::engine::{CaseView, Client, Command, Event, View, Viewer};

impl Repl {
    /// Takes commands from single keys, until Escape.
    pub(super) fn use_keypad(
        &mut self,
        console: &mut Console,
        greeting: Option<String>,
    ) -> Result<()> {
        keypad::check(console)?;
        let mut panel = self.panel();
        let mut keys = Keypad::open(console, &panel);
        if let Some(text) = greeting {
            console.say(text);
        }
        while let Some(line) = keys.read(console, &panel).map_err(ExitError::of_terminal)? {
            // The key that starts a turn also goes back to one that the thief put off.
            let line = if line == "clue" && self.awaited_thief(console).is_some() {
                "continue"
            } else {
                &line
            };
            panel.reset(console);
            self.output.presenter.open_keypad(panel);
            let result = self.execute(console, line);
            panel = self.panel();
            if let Some(shown) = self.output.presenter.close_keypad()
                && line != "undo"
            {
                panel.digits = shown.digits;
            }
            match result {
                Err(error) if error.is::<ExitError>() => return Err(error),
                Err(error) => console.error(None, &error),
                // The invitation to press Space must go, since Space is a clue again.
                Ok(_) if line == "tip" => {
                    panel.reset(console);
                    console.say("The tip is put away. t offers it again.");
                }
                Ok(_) => {}
            }
            console.report_silence();
            panel.show(console);
            keys.resume();
        }
        Ok(())
    }

    fn panel(&mut self) -> Panel {
        let trick = (!self.game.setup().rules.wanted().is_classic()).then(String::new);
        let View::Case(CaseView { at_large: true, last_move: Some(last), .. }) =
            self.game.view(Client::owner())
        else {
            return Panel { digits: "On".into(), clues: Vec::new(), trick };
        };
        let trick = last.wanted.map(|crook| format!("{crook}: {}", crook.brief())).or(trick);
        let history = self.game.run(self.client, Command::History, Viewer::Table).ok();
        let clues = match history.and_then(|update| update.events.last()) {
            Some(Event::History { clues, .. }) => clues.iter().map(|clue| clue.display).collect(),
            _ => Vec::new(),
        };
        Panel { digits: last.display.to_string(), clues, trick }
    }
}
