//! The loop for a game in which people also move elsewhere. It waits for a typed line and for news
//! at once, so the lines are read on a thread of their own.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::Result;
use rustyline::ExternalPrinter;

use super::Repl;
use crate::cli::connection::Update;
use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::script::{self, Script};
use crate::cli::signals::catch_interrupts;
use crate::engine::Usage;

enum Input {
    /// A line with its number. `None` is the end of the input.
    Line(u64, Result<Option<String>>),
    News,
}

pub struct InputChannel {
    sender: Sender<Input>,
    receiver: Receiver<Input>,
}

struct Prompt {
    text: String,
    usages: Vec<Usage>,
    completions: Vec<String>,
}

/// Starts a thread that does `work` for each job that it is sent.
fn spawn_worker<T: Send + 'static>(work: impl FnMut(T) + Send + 'static) -> Result<Sender<T>> {
    let (sender, jobs) = channel();
    thread::Builder::new().spawn(move || jobs.into_iter().for_each(work))?;
    Ok(sender)
}

/// Starts a thread that reads one line for each prompt that it is sent. It takes the console's editor.
fn spawn_line_reader(console: &mut Console, lines: Sender<Input>) -> Result<Sender<Prompt>> {
    let is_interactive = console.interactive;
    let mut editor = std::mem::take(&mut console.editor);
    let mut script = Script::stdin();
    spawn_worker(move |Prompt { text, usages, completions }| {
        let line = if is_interactive {
            let typed = editor.read(&text, &usages, completions);
            typed.map(|line| line.map(|line| script::without_comment(&line).into()))
        } else {
            script.next(&mut || {}).map(|line| line.map(String::from))
        };
        let _ = lines.send(Input::Line(script.number(), line));
    })
}

impl Repl {
    /// Returns `None` for a local game, which only this process changes.
    pub(super) fn listen_for_news(&mut self) -> Result<Option<InputChannel>> {
        let (sender, receiver) = channel();
        let for_news = sender.clone();
        let has_news = self.game.listen(Box::new(move || drop(for_news.send(Input::News))))?;
        Ok(has_news.then_some(InputChannel { sender, receiver }))
    }

    pub(super) fn run_with_news(
        &mut self,
        console: &mut Console,
        inputs: InputChannel,
    ) -> Result<()> {
        self.start(console)?;
        let mut printer = None;
        if console.interactive {
            catch_interrupts(true);
            // rustyline's printer can block until the next prompt, so it gets a thread of its own.
            if let Some(mut above) = console.editor.printer() {
                printer = Some(spawn_worker(move |text| drop(above.print(text)))?);
            }
        }
        let prompts = spawn_line_reader(console, inputs.sender)?;
        while !console.is_broken() {
            console.report_silence();
            console.mark_as_read();
            console.print_through(printer.clone());
            let _ = prompts.send(self.lasting_prompt());
            let next_line = self.tell_news_until_line(console, &inputs.receiver);
            console.print_through(None);
            let (number, line) = next_line.inspect_err(|_| {
                console.write(if console.interactive { b"\n" } else { b"" });
            })?;
            let result = line.and_then(|line| match (line.as_deref(), self.forced_move()) {
                (None, _) => Ok(ControlFlow::Break(())),
                (Some(""), Some(only)) if console.interactive => self.execute(console, &only),
                (Some(""), _) => Ok(ControlFlow::Continue(())),
                (Some(line), _) => self.execute(console, line),
            });
            match result {
                Ok(ControlFlow::Break(())) => break,
                Ok(ControlFlow::Continue(())) => {}
                Err(error) if error.is::<ExitError>() => return Err(error),
                Err(error) => console.error(Some(number), &error),
            }
        }
        Ok(())
    }

    /// The prompt stays while others move, so it has only the name of the person who types.
    fn lasting_prompt(&self) -> Prompt {
        let sender = self.sender();
        let name = sender.viewer.seat().map(|seat| self.game.setup().seats().name(seat));
        Prompt {
            text: format!("{}> ", name.as_deref().unwrap_or("watching")),
            usages: self.game.usages().into(),
            completions: self.game.completions(sender),
        }
    }

    fn tell_news_until_line(
        &mut self,
        console: &mut Console,
        inputs: &Receiver<Input>,
    ) -> Result<(u64, Result<Option<String>>)> {
        while !console.is_broken() {
            if let Input::Line(number, line) = inputs.recv()? {
                return Ok((number, line));
            }
            if let Some(update) = self.game.take_news(console)? {
                self.tell_news(console, update)?;
            }
            console.flush();
        }
        Ok((0, Ok(None)))
    }

    pub(super) fn tell_news(&mut self, console: &mut Console, update: Update<'_>) -> Result<()> {
        let has_changed = update.has_changed;
        let events = self.output.accept(console, update)?;
        self.output.tell_past(console, events.collect());
        if has_changed {
            self.advance(console)?;
        }
        self.announce_turn(console);
        Ok(())
    }
}
