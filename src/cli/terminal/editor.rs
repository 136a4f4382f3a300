//! The line editor: rustyline with its history, or on a dumb terminal the terminal's own.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};

use anyhow::{Result, bail};
use rustyline::config::Configurer;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Event, EventContext, EventHandler,
    ExternalPrinter, KeyEvent, RepeatCount,
};

use super::completion::Vocabulary;
use super::history::{add_to_history, load_history};
use super::screen::{can_move_cursor, erase_lines_above, rows_of};
use super::tty;
use crate::cli::exit::ExitError;
use crate::cli::signals::{INTERRUPT, catch_interrupts};
use crate::engine::Usage;
use crate::text::printable;

/// How long to wait for the rest of an escape sequence, before taking it for the Escape key.
const ESCAPE_TIMEOUT_MS: u16 = 50;

type LineEditor = rustyline::Editor<Vocabulary, FileHistory>;

/// rustyline's own Ctrl-Z takes the terminal back in the background, where no signal can end it.
struct Suspend {
    /// Whether the line may be a secret, which must not stay above the shell's prompt.
    erases: bool,
}

impl ConditionalEventHandler for Suspend {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, _: &EventContext<'_>) -> Option<Cmd> {
        if self.erases {
            let _ = writeln!(io::stdout());
            erase_lines_above(1);
        }
        tty::suspend();
        Some(Cmd::Repaint)
    }
}

/// The line editor. A script never starts it.
#[derive(Default)]
pub struct Editor {
    inner: Option<LineEditor>,
    /// The lines of a paste that are yet to be returned.
    pasted: VecDeque<String>,
    /// The last line and its prompt, until it is known to be no secret.
    unpublished: Option<(String, String)>,
    /// Errors above the cursor that may quote a secret line. They are erased with the next line.
    lines_to_erase: Vec<String>,
    /// Whether people hide things from each other here. A line then leaves the screen when it is
    /// entered, and comes back only if it is [published](Self::publish).
    hides_lines: bool,
    /// What Enter alone stands for.
    pub default_line: Option<String>,
    /// Hints are faint, so without colour they would look typed.
    pub hints: bool,
}

impl Editor {
    pub fn hide_typed_lines(&mut self) {
        self.hides_lines = true;
        if self.erases() {
            tty::stop_echo();
        }
    }

    fn start(&mut self) -> rustyline::Result<LineEditor> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_prompt_limit(200)
            .keyseq_timeout(Some(ESCAPE_TIMEOUT_MS));
        let mut inner = LineEditor::with_history(config.build(), load_history())?;
        inner.bind_sequence(
            KeyEvent::ctrl('Z'),
            EventHandler::Conditional(Box::new(Suspend { erases: self.hides_lines })),
        );
        if self.hides_lines {
            // A terminal key that is disabled has the code 0, so rustyline would act on Ctrl-@.
            inner.bind_sequence(KeyEvent::ctrl('@'), Cmd::Noop);
            // A list of completions would leave the line above it, and killed text outlives a line.
            inner.set_completion_type(CompletionType::Circular);
            inner.bind_sequence(KeyEvent::ctrl('Y'), Cmd::Noop);
            // Clearing the screen moves it into the scrollback, where nothing can be erased.
            inner.bind_sequence(KeyEvent::ctrl('L'), Cmd::Noop);
        }
        Ok(inner)
    }

    /// Returns a printer for another thread, which prints above the line that is being edited.
    pub fn printer(&mut self) -> Option<impl ExternalPrinter + Send + use<>> {
        if self.inner.is_none() && can_move_cursor() {
            self.inner = self.start().ok();
        }
        self.inner.as_mut()?.create_external_printer().ok()
    }

    fn edit(&mut self, prompt: &str, vocabulary: Vocabulary) -> rustyline::Result<String> {
        if can_move_cursor() {
            let inner = self.inner.take().map_or_else(|| self.start(), Ok)?;
            let inner = self.inner.insert(inner);
            inner.set_helper(Some(vocabulary));
            let line = inner.readline(prompt);
            if self.hides_lines {
                let abandoned = inner.helper().map(Vocabulary::typed).unwrap_or_default();
                let rows = rows_of(&format!("{prompt}{} ", line.as_ref().unwrap_or(&abandoned)));
                erase_lines_above(rows + self.take_rows_to_erase());
            }
            return line;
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
        if !self.erases()
            && let Some(line) = self.pasted.front()
        {
            let _ = writeln!(io::stdout(), "{prompt}{}", printable(line));
        } else if self.pasted.is_empty() {
            match self.edit(prompt, Vocabulary::new(commands, choices, self.hints)) {
                Ok(text) => {
                    let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
                    self.pasted = lines.map(String::from).collect();
                    if let Some(line) = self.default_line.take()
                        && text.is_empty()
                    {
                        self.pasted.push_back(line);
                    }
                }
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    bail!("the line is not valid UTF-8 text")
                }
                Err(error) => bail!(ExitError::of_terminal(error)),
            }
        }
        let line = self.pasted.pop_front().unwrap_or_default();
        self.unpublished = Some((prompt.into(), line.clone()));
        if !self.hides_lines {
            self.publish();
        }
        Ok(Some(line))
    }

    /// The rows are counted this late because the window may have been resized.
    fn take_rows_to_erase(&mut self) -> usize {
        self.lines_to_erase.drain(..).map(|text| rows_of(&text)).sum()
    }

    fn erases(&self) -> bool {
        self.hides_lines && can_move_cursor()
    }

    /// Makes the last line public: it goes into the history, and back on the screen.
    pub fn publish(&mut self) {
        let Some((prompt, line)) = self.unpublished.take() else { return };
        if self.erases() {
            erase_lines_above(self.take_rows_to_erase());
            let _ = writeln!(io::stdout(), "{prompt}{}", printable(&line));
        }
        if let Some(inner) = &mut self.inner {
            add_to_history(inner.history_mut(), &line);
        }
    }

    /// Keeps the last line off the screen and out of the history for good.
    pub fn withhold(&mut self) {
        if self.unpublished.take().is_some() {
            erase_lines_above(self.take_rows_to_erase());
        }
    }

    /// Remembers an error or warning that has just been printed, since it may quote a secret line.
    pub fn note_stderr(&mut self, text: &str, is_refusal: bool) {
        if self.hides_lines && (is_refusal || !self.lines_to_erase.is_empty()) {
            self.lines_to_erase.push(text.into());
        }
    }

    /// Anything but a yes is a no, Ctrl-C and Ctrl-D included.
    pub fn confirm(&mut self, question: &str) -> bool {
        self.publish();
        let prompt = format!("{question} [y/N] ");
        let answer = self.edit(&prompt, Vocabulary::new(&[], Vec::new(), false));
        let yes = answer.is_ok_and(|answer| matches!(&*answer.trim().to_lowercase(), "y" | "yes"));
        if self.erases() {
            let _ = writeln!(io::stdout(), "{prompt}{}", if yes { "y" } else { "n" });
        }
        yes
    }
}
