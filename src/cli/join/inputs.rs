//! The two things that a guest waits for at once: a line, and news. Each has a thread.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use anyhow::Result;
use rustyline::ExternalPrinter;
use serde_json::Value;

use super::remote::{Answer, PAUSE, Remote, Trouble};
use crate::cli::console::Console;
use crate::cli::script::{self, Script};
use crate::engine::Usage;

pub enum Input {
    /// With its number. `None` is the end of the input.
    Line(u64, Result<Option<String>>),
    /// With the query that it answers.
    News(String, Box<Result<Answer, Trouble>>),
}

pub struct Prompt {
    pub text: String,
    pub usages: Vec<Usage>,
    pub choices: Vec<String>,
}

/// Each thread does one thing when it is asked, and then waits to be asked again.
pub struct Inputs {
    pub next: Receiver<Input>,
    pub lines: Sender<Prompt>,
    pub news: Sender<String>,
    pub above: Option<Sender<String>>,
}

fn serve<T: Send + 'static>(mut work: impl FnMut(T) + Send + 'static) -> Result<Sender<T>> {
    let (sender, jobs) = channel();
    thread::Builder::new().spawn(move || jobs.into_iter().for_each(&mut work))?;
    Ok(sender)
}

impl Inputs {
    pub fn start(console: &mut Console, remote: Remote) -> Result<Self> {
        let (sender, next) = channel();
        let (for_lines, is_live) = (sender.clone(), console.live);
        let (mut editor, mut script) = (std::mem::take(&mut console.editor), Script::stdin());
        editor.hints = console.has_colour();
        // Printing can wait for the next prompt, so it must not be done by whoever brings that up.
        let printer = is_live.then(|| editor.printer()).flatten();
        let above = printer.map(|mut it| serve(move |text| drop(it.print(text)))).transpose()?;
        let lines = serve(move |Prompt { text, usages, choices }| {
            let line = match is_live {
                true => editor
                    .read(&text, &usages, choices)
                    .map(|line| line.map(|it| script::without_comment(&it).into())),
                false => script.next(&mut || {}).map(|line| line.map(String::from)),
            };
            let _ = for_lines.send(Input::Line(script.number(), line));
        })?;
        let news = serve(move |query: String| {
            let answer = remote.once("GET", &query, &Value::Null);
            if answer.as_ref().is_err_and(Trouble::is_temporary) {
                thread::sleep(PAUSE);
            }
            let _ = sender.send(Input::News(query, answer.into()));
        })?;
        Ok(Self { next, lines, news, above })
    }
}
