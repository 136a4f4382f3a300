//! The text of a saved game, which every game shares. docs/saves.md describes it.

use std::fmt::Write;

use super::Setup;
use crate::text::{first_word, quoted};

const MAGIC: &str = "stop-thief save";
const VERSION: u64 = 1;
/// Ends the setup, so that its checksum has a line to stand on.
const BEGIN: &str = "begin";

/// Why a text is not a usable save.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RecordError {
    #[error("this is not a saved game of stop-thief")]
    NotASave,
    #[error("this save has format {0}, from a newer stop-thief: update the program to open it")]
    Newer(u64),
    #[error("the save is damaged at line {0}: {1}")]
    Damaged(usize, String),
    #[error("the save's setup is damaged: {0}")]
    Setup(String),
}

/// A running checksum (32-bit FNV-1a) of every line so far.
/// It tells a whole last line from a cut one, and notices a line that was changed or lost.
#[derive(Clone, Copy, Debug)]
pub struct Seal(u32);

impl Seal {
    /// The bytes that sealing adds to a line.
    pub const SIZE: usize = " #00000000\n".len();
    const START: Self = Self(0x811c_9dc5);

    fn absorb(&mut self, line: &str) {
        for byte in line.trim().bytes().chain([b'\n']) {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    /// Appends `lines` to `text`, each with its checksum.
    pub fn write(&mut self, lines: &str, text: &mut String) {
        for line in lines.lines() {
            self.absorb(line);
            let _ = writeln!(text, "{line} #{:08x}", self.0);
        }
    }

    /// A line without its checksum, if that is right.
    fn open<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let (content, sum) = line.rsplit_once(" #")?;
        let mut next = *self;
        next.absorb(content);
        (sum.len() == 8 && u32::from_str_radix(sum, 16) == Ok(next.0)).then(|| {
            *self = next;
            content.trim()
        })
    }
}

/// One command, and what chance made of it.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    number: usize,
    pub command: &'a str,
    pub result: &'a str,
}

impl Line<'_> {
    /// The error for a line that cannot be played again.
    pub fn damaged(self, why: impl ToString) -> RecordError {
        RecordError::Damaged(self.number, why.to_string())
    }

    /// Checks that playing the line again had the recorded result.
    pub fn expect(self, result: &str) -> Result<(), RecordError> {
        let differs = || {
            self.damaged(format!(
                "{} no longer gives {}",
                quoted(self.command),
                quoted(self.result)
            ))
        };
        (result == self.result).then_some(()).ok_or_else(differs)
    }
}

/// A game's setup and everything that has happened. It only ever grows.
#[derive(Clone, Debug)]
pub struct Record {
    pub setup: Setup,
    body: String,
    /// The line of the file on which the body starts.
    first_line: usize,
}

/// A record that was read, and where writing may go on.
#[derive(Debug)]
pub struct Parsed {
    pub record: Record,
    /// How much of [`Record::body`] stands in the text on lines that have their line end.
    pub stored: usize,
    /// The checksum after those lines.
    pub seal: Seal,
    /// Whether an incomplete last line was left out.
    pub cut_short: bool,
}

impl Record {
    /// The size of the largest save, in bytes.
    pub const MAX_FILE_SIZE: u64 = 64 << 20;

    pub fn new(setup: Setup) -> Self {
        Self { setup, body: format!("{BEGIN}\n"), first_line: 1 }
    }

    /// The text that goes before the body, and the checksum after it.
    pub fn head(&self) -> (String, Seal) {
        let mut text = format!("{MAGIC} {VERSION}\n");
        for (key, value) in self.setup.settings() {
            let _ = writeln!(text, "{key} {value}");
        }
        for line in self.setup.board.as_ref().map(ToString::to_string).unwrap_or_default().lines() {
            let _ = writeln!(text, "board {line}");
        }
        let mut seal = Seal::START;
        text.lines().for_each(|line| seal.absorb(line));
        (text, seal)
    }

    /// The lines that get a checksum, without it.
    pub fn body(&self) -> &str {
        &self.body
    }

    pub fn push(&mut self, command: &str, result: &str) {
        self.body += command;
        if !result.is_empty() {
            self.body.extend([" = ", result]);
        }
        self.body.push('\n');
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        (self.first_line..).zip(self.body.lines()).skip(1).map(|(number, line)| {
            let (command, result) = line.split_once(" = ").unwrap_or((line, ""));
            Line { number, command, result }
        })
    }

    /// Whether `self` is `earlier`, or a continuation of it.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.setup == earlier.setup && self.body.starts_with(&earlier.body)
    }

    pub fn parse(text: &str) -> Result<Parsed, RecordError> {
        let mut lines = (1..)
            .zip(text.split_inclusive('\n'))
            .filter(|(_, line)| !line.trim().is_empty())
            .peekable();
        let first = lines.next().ok_or(RecordError::NotASave)?.1;
        match first.trim().strip_prefix(MAGIC).ok_or(RecordError::NotASave)?.trim().parse() {
            Ok(VERSION) => {}
            Ok(newer) if newer > VERSION => return Err(RecordError::Newer(newer)),
            _ => return Err(RecordError::Damaged(1, "the format's version is unreadable".into())),
        }
        let mut seal = Seal::START;
        seal.absorb(first);

        let (mut setup, mut board) = (Setup::default(), String::new());
        let begins = |line: &str| line.starts_with(BEGIN) || BEGIN.starts_with(line);
        while let Some((number, line)) = lines.next_if(|(_, line)| !begins(line.trim())) {
            seal.absorb(line);
            match first_word(line) {
                ("board", row) => board.extend([row, "\n"]),
                _ if setup.settings().count() > 64 => {
                    return Err(RecordError::Damaged(number, "too many settings".into()));
                }
                (key, value) => setup = setup.with(key, value),
            }
        }
        let first_line =
            lines.peek().ok_or_else(|| RecordError::Setup("it is cut short".into()))?.0;

        let (mut body, mut stored, mut cut_short) = (String::new(), (0, seal), false);
        for (number, line) in lines {
            let ended = line.ends_with('\n');
            match seal.open(line.trim()) {
                Some(content) => body.extend([content, "\n"]),
                None if !ended && !has_checksum(line) => cut_short = true,
                None if body.is_empty() => {
                    return Err(RecordError::Setup("it does not match its checksum".into()));
                }
                None => {
                    return Err(RecordError::Damaged(
                        number,
                        "it does not match its checksum".into(),
                    ));
                }
            }
            if ended {
                stored = (body.len(), seal);
            }
        }
        if !board.is_empty() {
            setup.board =
                Some(board.parse().map_err(|error| {
                    RecordError::Setup(format!("its board has a fault: {error}"))
                })?);
        }
        if body.is_empty() {
            body = format!("{BEGIN}\n");
        }
        Ok(Parsed {
            record: Self { setup, body, first_line },
            stored: stored.0,
            seal: stored.1,
            cut_short,
        })
    }
}

fn has_checksum(line: &str) -> bool {
    line.rsplit_once(" #").is_some_and(|(_, sum)| sum.trim().len() >= 8)
}
