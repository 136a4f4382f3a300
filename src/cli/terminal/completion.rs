//! Completion and hints for the line editor.

use std::borrow::Cow;
use std::cell::RefCell;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use crate::cli::typed_path::{completions, file_name_in};
use crate::engine::Usage;

/// The commands and whole lines that can be typed now.
pub struct Vocabulary {
    commands: Vec<Usage>,
    lines: Vec<String>,
    hints: bool,
    /// The line as it was last drawn. rustyline does not hand over one that Ctrl-C abandons.
    typed: RefCell<String>,
}

impl Vocabulary {
    pub fn new(commands: &[Usage], mut lines: Vec<String>, hints: bool) -> Self {
        for name in commands.iter().map(Usage::name) {
            lines.extend([name.to_owned(), format!("help {name}")]);
            if name == "sound" {
                lines.extend(["sound on".into(), "sound off".into()]);
            }
        }
        Self { commands: commands.to_vec(), lines, hints, typed: RefCell::default() }
    }

    pub fn typed(&self) -> String {
        self.typed.take()
    }

    /// Where the last word of `typed` starts, and what can stand in its place.
    fn candidates(&self, typed: &str) -> (usize, Vec<Pair>) {
        if let Some(name) = file_name_in(typed) {
            let pair = |(display, replacement)| Pair { display, replacement };
            return (typed.len() - name.len(), completions(name).into_iter().map(pair).collect());
        }
        let (start, words) = self.words(typed);
        let pair = |word: &str| Pair { display: word.into(), replacement: format!("{word} ") };
        (start, words.into_iter().map(pair).collect())
    }

    /// Like [`Self::candidates`], with only the text to type.
    pub fn replacements(&self, typed: &str) -> (usize, Vec<String>) {
        let (start, pairs) = self.candidates(typed);
        (start, pairs.into_iter().map(|pair| pair.replacement).collect())
    }

    /// The words that can complete the last one of `typed`, and where that starts.
    fn words(&self, typed: &str) -> (usize, Vec<&str>) {
        let start = typed.rfind(' ').map_or(0, |blank| blank + 1);
        let mut before: Vec<&str> = typed[..start].split_whitespace().collect();
        if let Some(first) = before.first_mut()
            && let Some(usage) =
                self.commands.iter().find(|it| first.eq_ignore_ascii_case(it.short))
        {
            *first = usage.name();
        }
        let partial = typed[start..].to_lowercase();
        let mut words = Vec::new();
        for mut line in self.lines.iter().map(|line| line.split(' ')) {
            let is_next = |word| line.next().is_some_and(|known| known.eq_ignore_ascii_case(word));
            if before.iter().copied().all(is_next) {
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
        Ok(self.candidates(&line[..cursor]))
    }
}

/// The rest of a command's usage. The right arrow accepts only the rest of its name.
pub struct UsageHint(&'static str);

impl Hint for UsageHint {
    fn display(&self) -> &str {
        self.0
    }

    fn completion(&self) -> Option<&str> {
        self.0.split(' ').next().filter(|rest| rest.starts_with(char::is_lowercase))
    }
}

impl Hinter for Vocabulary {
    type Hint = UsageHint;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<UsageHint> {
        self.typed.replace(line.into());
        if !self.hints || line.is_empty() || cursor < line.len() || line.trim_end().contains(' ') {
            return None;
        }
        let fitting = self.commands.iter().filter(|command| command.form.starts_with(line));
        fitting
            .min_by_key(|command| command.short != line)
            .map(|command| UsageHint(&command.form[line.len()..]))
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
