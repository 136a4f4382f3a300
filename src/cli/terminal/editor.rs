//! The line editor: rustyline with its history, or on a dumb terminal the terminal's own.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config};
use unicode_width::UnicodeWidthStr;

use super::completion::Vocabulary;
use super::screen::{erase_lines_above, is_capable, size};
use super::tty;
use crate::cli::failure::Failure;
use crate::cli::files::{create_state_directory, state_directory};
use crate::cli::signals::{INTERRUPT, catch_interrupts};
use crate::engine::Usage;
use crate::text::printable;

/// How many milliseconds Escape waits for the rest of a key's sequence, before it counts alone.
const ESCAPE_WAIT: u16 = 50;

type Inner = rustyline::Editor<Vocabulary, FileHistory>;

/// The line editor. A script never starts it.
#[derive(Default)]
pub struct Editor {
    inner: Option<Inner>,
    history: Option<PathBuf>,
    /// The lines of a paste that have not had their turn.
    pasted: VecDeque<String>,
    /// The last line, which goes into the history once it is known to be no secret.
    unremembered: Option<String>,
    prompt_width: usize,
    /// Hints are faint, so without colour they would look typed.
    pub hints: bool,
}

impl Editor {
    fn start(&mut self) -> rustyline::Result<Inner> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_prompt_limit(200)
            .keyseq_timeout(Some(ESCAPE_WAIT))
            .max_history_size(500)?;
        let mut inner = Inner::with_config(config.build())?;
        // History is a comfort, and its failures are never worth a word.
        self.history = state_directory().ok().map(|directory| directory.join("history"));
        let _ = self.history.as_ref().map(|path| inner.load_history(path));
        Ok(inner)
    }

    fn edit(&mut self, prompt: &str, vocabulary: Option<Vocabulary>) -> rustyline::Result<String> {
        if is_capable() {
            let inner = self.inner.take().map_or_else(|| self.start(), Ok)?;
            let inner = self.inner.insert(inner);
            inner.set_helper(vocabulary);
            return inner.readline(prompt);
        }
        let before = catch_interrupts(true);
        INTERRUPT.reset();
        let shown = write!(io::stdout(), "{prompt}").and_then(|()| io::stdout().flush());
        let line =
            shown.map_err(ReadlineError::from).and_then(|()| tty::read_line(|| INTERRUPT.reset()));
        catch_interrupts(before);
        line.inspect_err(|_| drop(writeln!(io::stdout())))
    }

    /// The next line, or `None` after Ctrl-D.
    pub fn read(
        &mut self,
        prompt: &str,
        commands: &[Usage],
        choices: Vec<String>,
    ) -> Result<Option<String>> {
        self.remember();
        self.prompt_width = prompt.width();
        if let Some(line) = self.pasted.front() {
            let _ = writeln!(io::stdout(), "{prompt}{}", printable(line));
        } else {
            match self.edit(prompt, Some(Vocabulary::new(commands, choices, self.hints))) {
                Ok(text) => {
                    let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
                    self.pasted = lines.map(String::from).collect();
                }
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    bail!("the line is not valid UTF-8 text")
                }
                Err(error) => bail!(Failure::of_terminal(error)),
            }
        }
        self.unremembered = self.pasted.pop_front();
        Ok(Some(self.unremembered.clone().unwrap_or_default()))
    }

    /// Takes the last line off the screen and keeps it out of the history, since it was a secret.
    pub fn retract(&mut self) {
        if let Some(line) = self.unremembered.take() {
            erase_lines_above((self.prompt_width + line.width()) / size().0 + 1);
        }
    }

    fn remember(&mut self) {
        if let Some(line) = self.unremembered.take()
            && let Some(inner) = &mut self.inner
            && line.len() < 1000
            && inner.add_history_entry(line).is_ok_and(|added| added)
            && let Some(path) = &self.history
        {
            let _ = create_state_directory();
            let _ = inner.append_history(path);
        }
    }

    /// Anything but a yes is a no, Ctrl-C and Ctrl-D included.
    pub fn confirm(&mut self, question: &str) -> bool {
        let answer = self.edit(&format!("{question} [y/N] "), None);
        answer.is_ok_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.remember();
    }
}
