//! rustyline, with history, completion and hints.

use std::borrow::Cow;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Helper};
use unicode_width::UnicodeWidthStr;

use super::screen::{erase_lines_above, size};
use crate::cli::failure::Failure;
use crate::cli::files::state_directory;
use crate::engine::Usage;

type Inner = rustyline::Editor<Vocabulary, FileHistory>;

/// The line editor. A script never starts it.
#[derive(Default)]
pub struct Editor {
    inner: Option<Inner>,
    history: Option<PathBuf>,
    /// The last line, which goes into the history once it is known to be no secret.
    unremembered: Option<String>,
    prompt_width: usize,
    /// Hints are faint, so without colour they would look typed.
    pub hints: bool,
}

impl Editor {
    fn started(&mut self) -> rustyline::Result<&mut Inner> {
        let inner = match self.inner.take() {
            Some(inner) => inner,
            None => {
                let config = Config::builder()
                    .completion_type(CompletionType::List)
                    .max_history_size(500)?;
                let mut inner = Inner::with_config(config.completion_prompt_limit(200).build())?;
                // History is a comfort, and its failures are never worth a word.
                self.history = state_directory().ok().map(|directory| directory.join("history"));
                let _ = self.history.as_ref().map(|path| inner.load_history(path));
                inner
            }
        };
        Ok(self.inner.insert(inner))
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
        let vocabulary = Vocabulary::new(commands, choices, self.hints);
        let line = self.started().and_then(|inner| {
            inner.set_helper(Some(vocabulary));
            inner.readline(prompt)
        });
        match line {
            Ok(line) => Ok(Some(self.unremembered.insert(line).clone())),
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                bail!("the line is not valid UTF-8 text")
            }
            Err(error) => bail!(Failure::Fatal(format!("cannot read the terminal: {error}"))),
        }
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
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = inner.append_history(path);
        }
    }

    /// Anything but a yes is a no, Ctrl-C and Ctrl-D included.
    pub fn confirm(&mut self, question: &str) -> bool {
        let answer = self.started().and_then(|inner| {
            inner.set_helper(None);
            inner.readline(&format!("{question} [y/N] "))
        });
        answer.is_ok_and(|answer| matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.remember();
    }
}

/// What can be typed now.
struct Vocabulary {
    commands: Vec<Usage>,
    lines: Vec<String>,
    hints: bool,
}

impl Vocabulary {
    fn new(commands: &[Usage], mut lines: Vec<String>, hints: bool) -> Self {
        for name in commands.iter().map(Usage::name) {
            lines.extend([name.to_owned(), format!("help {name}")]);
            if name == "sound" {
                lines.extend(["sound on".into(), "sound off".into()]);
            }
        }
        Self { commands: commands.to_vec(), lines, hints }
    }

    /// The words that can complete the last one of `typed`, and where that starts.
    fn words(&self, typed: &str) -> (usize, Vec<&str>) {
        let start = typed.rfind(' ').map_or(0, |blank| blank + 1);
        let mut before: Vec<&str> = typed[..start].split_whitespace().collect();
        if let Some(first) = before.first_mut() {
            *first = self
                .commands
                .iter()
                .find(|command| first.eq_ignore_ascii_case(command.short))
                .map_or(*first, |command| command.name());
        }
        let partial = typed[start..].to_lowercase();
        let mut words = Vec::new();
        for mut line in self.lines.iter().map(|line| line.split(' ')) {
            if before
                .iter()
                .all(|word| line.next().is_some_and(|known| known.eq_ignore_ascii_case(word)))
            {
                words.extend(line.next().filter(|word| word.to_lowercase().starts_with(&partial)));
            }
        }
        words.sort_unstable();
        words.dedup();
        (start, words)
    }
}

impl Completer for Vocabulary {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        if line[..cursor].starts_with("save ") {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        let (start, words) = self.words(&line[..cursor]);
        let pair = |word: &str| Pair { display: word.into(), replacement: format!("{word} ") };
        Ok((start, words.into_iter().map(pair).collect()))
    }
}

/// The rest of a command's usage. The right arrow accepts only the rest of its name.
struct Rest(&'static str);

impl Hint for Rest {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        self.0.split(' ').next().filter(|rest| rest.starts_with(char::is_lowercase))
    }
}

impl Hinter for Vocabulary {
    type Hint = Rest;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Rest> {
        if !self.hints || line.is_empty() || cursor < line.len() || line.trim_end().contains(' ') {
            return None;
        }
        let fitting = self.commands.iter().filter(|command| command.form.starts_with(line));
        fitting
            .min_by_key(|command| command.short != line)
            .map(|command| Rest(&command.form[line.len()..]))
    }
}

impl Highlighter for Vocabulary {
    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let faint = anstyle::Style::new().dimmed();
        format!("{faint}{hint}{faint:#}").into()
    }
}

impl Validator for Vocabulary {}

impl Helper for Vocabulary {}
