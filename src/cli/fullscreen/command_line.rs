//! The line that commands are typed on, with its history and completion.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use itertools::Itertools;
use rustyline::history::{FileHistory, History};
use tui_input::{Input, InputRequest};

use crate::cli::script::MAX_LINE_BYTES;
use crate::cli::terminal::{self, Vocabulary};
use crate::text::printable;

/// What stands between the lines of a paste, which Enter then carries out one by one.
const LINE_BREAK: &str = "\n";

/// Tab goes round the words that can complete the line.
struct Completion {
    /// The line up to the word that is being completed, and what follows the cursor.
    before: String,
    after: String,
    words: Vec<String>,
    next: usize,
}

pub struct CommandLine {
    input: Input,
    history: FileHistory,
    /// While the history is being searched: what had been typed, and the entry that is shown.
    recalled: Option<(String, usize)>,
    completion: Option<Completion>,
}

impl CommandLine {
    pub fn new() -> Self {
        let history = terminal::load_history();
        Self { input: Input::default(), history, recalled: None, completion: None }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_empty()
    }

    /// The text before the cursor and the text after it, as they are shown.
    pub fn halves(&self) -> [String; 2] {
        self.split().map(|half| half.replace(LINE_BREAK, " | "))
    }

    fn split(&self) -> [String; 2] {
        let cursor = self.input.cursor();
        [self.text().chars().take(cursor).collect(), self.text().chars().skip(cursor).collect()]
    }

    /// Also forgets any text that was cut, which could be a secret.
    fn set(&mut self, before: &str, after: &str) {
        self.input = Input::new([before, after].concat()).with_cursor(before.chars().count());
    }

    pub fn clear(&mut self) {
        self.set("", "");
        self.recalled = None;
        self.completion = None;
    }

    /// Empties the line, and returns the commands that were on it.
    pub fn take_lines(&mut self) -> Vec<String> {
        let lines = self.text().lines().map(str::trim).filter(|line| !line.is_empty());
        let lines = lines.map(String::from).collect();
        self.clear();
        lines
    }

    /// Returns false if the text is too long for a line.
    pub fn paste(&mut self, text: &str) -> bool {
        let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
        let text = lines.map(printable).join(LINE_BREAK);
        let fits = self.text().len() + text.len() <= MAX_LINE_BYTES;
        if fits {
            let [before, after] = self.split();
            self.set(&(before + &text), &after);
        }
        fits
    }

    pub fn remember(&mut self, line: &str) {
        terminal::add_to_history(&mut self.history, line);
    }

    /// Shows the earlier or the later line of the history that starts with what was typed.
    pub fn recall(&mut self, earlier: bool) {
        let count = self.history.len();
        let (typed, shown) = self.recalled.take().unwrap_or((self.text().into(), count));
        let entries = self.history.iter().enumerate().collect_vec();
        let mut fitting = entries.into_iter().filter(|(_, entry)| entry.starts_with(&typed));
        let found = if earlier {
            fitting.rfind(|&(index, _)| index < shown)
        } else {
            fitting.find(|&(index, _)| index > shown)
        };
        match found.map(|(index, entry)| (index, printable(entry).into_owned())) {
            Some((index, entry)) => {
                self.set(&entry, "");
                self.recalled = Some((typed, index));
            }
            None if earlier => self.recalled = Some((typed, shown)),
            None => self.set(&typed, ""),
        }
    }

    /// The words that Tab is going round, if there are several.
    pub fn alternatives(&self) -> &[String] {
        self.completion.as_ref().map_or(&[], |completion| &completion.words)
    }

    pub fn complete(&mut self, vocabulary: &Vocabulary) {
        let mut completion = self.completion.take().unwrap_or_else(|| {
            let [typed, after] = self.split();
            let (start, words) = vocabulary.replacements(&typed);
            Completion { before: typed[..start].into(), after, words, next: 0 }
        });
        let Some(word) = completion.words.get(completion.next) else { return };
        self.set(&[&completion.before, &*printable(word)].concat(), &completion.after);
        if completion.words.len() > 1 {
            completion.next = (completion.next + 1) % completion.words.len();
            self.completion = Some(completion);
        }
    }

    /// Types a character, or carries out one of the usual editing keys.
    pub fn edit(&mut self, key: KeyEvent) {
        use InputRequest::*;
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let alt = key.modifiers.contains(KeyModifiers::ALT);
        let request = match (key.code, control, alt) {
            // Windows reports AltGr as both.
            (KeyCode::Char(c), ..) if control == alt => {
                if c.is_control() || self.text().len() >= MAX_LINE_BYTES {
                    return;
                }
                InsertChar(c)
            }
            (KeyCode::Backspace, _, true) | (KeyCode::Char('w'), true, _) => DeletePrevWord,
            (KeyCode::Backspace, ..) | (KeyCode::Char('h'), true, _) => DeletePrevChar,
            (KeyCode::Delete, ..) | (KeyCode::Char('d'), true, _) => DeleteNextChar,
            (KeyCode::Left, true, _) | (KeyCode::Char('b'), _, true) => GoToPrevWord,
            (KeyCode::Right, true, _) | (KeyCode::Char('f'), _, true) => GoToNextWord,
            (KeyCode::Left, ..) | (KeyCode::Char('b'), true, _) => GoToPrevChar,
            (KeyCode::Right, ..) | (KeyCode::Char('f'), true, _) => GoToNextChar,
            (KeyCode::Home, ..) | (KeyCode::Char('a'), true, _) => GoToStart,
            (KeyCode::End, ..) | (KeyCode::Char('e'), true, _) => GoToEnd,
            (KeyCode::Char('u'), true, _) => DeleteFromStart,
            (KeyCode::Char('k'), true, _) => DeleteTillEnd,
            _ => return,
        };
        self.input.handle(request);
        self.recalled = None;
        self.completion = None;
    }
}
