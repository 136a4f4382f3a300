//! A game's setup and every command that changed it, as the text of a save.

use std::fmt::{Display, Write};
use std::str::FromStr;

use litemap::LiteMap;

use super::{Checksum, Mode, Setup, value_text};
use crate::encoding::decode;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::text::{cleaned, first_word, quoted};

const MAGIC: &str = "stop-thief save";
const VERSION: u64 = 1;
/// The line that ends the setup. It carries the setup's checksum.
const BEGIN: &str = "begin";
const MAX_SETTINGS: usize = 64;

fn damaged(line: usize, why: impl Display) -> Error {
    Error::new(ErrorKind::DamagedSave, format!("the save is damaged at line {line}: {why}"))
}

pub(crate) fn damaged_setup(why: impl Display) -> Error {
    Error::new(ErrorKind::DamagedSave, format!("the save's setup is damaged: {why}"))
}

/// One command of a record, with its random results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RecordLine<'a> {
    number: usize,
    pub command: &'a str,
    result: &'a str,
}

impl RecordLine<'_> {
    /// The error for a line that cannot be played again.
    pub fn damaged(self, why: impl Display) -> Error {
        damaged(self.number, why)
    }

    /// Checks that playing the line again had the recorded result.
    pub fn expect(self, result: &str) -> Result<()> {
        if result == self.result {
            return Ok(());
        }
        let why = format!("{} no longer gives {}", quoted(self.command), quoted(self.result));
        Err(self.damaged(why))
    }
}

/// How much of a record a front end has stored. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark(Option<(usize, Checksum)>);

/// A game's setup and everything that has happened. It only grows, so a front end can append to a file.
#[derive(Clone, Debug)]
pub struct Record {
    setup: Setup,
    /// The lines from `begin` on, without their checksums, which would double the memory.
    body: String,
    /// The line of the file on which the body starts.
    first_line: usize,
    read_to: Bookmark,
    cut_short: bool,
}

impl Record {
    /// The size of the largest save, in bytes.
    pub const MAX_FILE_SIZE: usize = 64 << 20;

    pub(crate) fn new(setup: Setup) -> Self {
        let body = format!("{BEGIN}\n");
        Self { setup, body, first_line: 1, read_to: Bookmark::default(), cut_short: false }
    }

    /// What the game began with.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether parsing dropped an incomplete last line.
    pub fn was_cut_short(&self) -> bool {
        self.cut_short
    }

    /// A bookmark at the end of the last whole line that was parsed.
    pub fn read_to(&self) -> Bookmark {
        self.read_to
    }

    /// The whole saved game.
    pub fn text(&self) -> String {
        self.text_after(Bookmark::default()).0
    }

    /// The text to add to what is `stored`, and the bookmark to keep once that has been done.
    pub fn text_after(&self, stored: Bookmark) -> (String, Bookmark) {
        let mut text = String::new();
        let mut checksum = Checksum::START;
        let mut from = 0;
        if let Some(bookmark) = stored.0 {
            (from, checksum) = bookmark;
        } else {
            text = self.head();
            for line in text.lines() {
                checksum.absorb(line);
            }
        }
        checksum.write(self.body.get(from..).unwrap_or_default(), &mut text);
        (text, Bookmark(Some((self.body.len(), checksum))))
    }

    fn head(&self) -> String {
        let mut text = format!("{MAGIC} {VERSION}\n");
        for (key, value) in self.setup.settings() {
            let _ = writeln!(text, "{key} {}", value_text(&value));
        }
        if self.setup.mode.has_thief() {
            for line in self.setup.board.to_string().lines() {
                text.extend(["board ", line, "\n"]);
            }
        }
        text
    }

    pub(crate) fn push(&mut self, command: &str, result: &str) {
        self.body += command;
        if !result.is_empty() {
            self.body.extend([" = ", result]);
        }
        self.body.push('\n');
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = RecordLine<'_>> {
        (self.first_line..).zip(self.body.lines()).skip(1).map(|(number, line)| {
            let (command, result) = line.split_once(" = ").unwrap_or((line, ""));
            RecordLine { number, command, result }
        })
    }

    /// The query of the page's link to the latest puzzle of this record, which has `clues` clues.
    #[cfg(feature = "cli")]
    pub(crate) fn link_to_puzzle(&self, clues: usize) -> String {
        let Setup { seed, rules, board, .. } = &self.setup;
        let earlier_puzzles = self.lines().filter(|line| line.command == "new").count();
        let seed = seed.wrapping_add(earlier_puzzles as u64);
        let mut link = format!("mode=puzzle&seed={seed}&clues={clues}");
        if !rules.wanted().is_classic() {
            let _ = write!(link, "&wanted={}", rules.wanted());
        }
        if *board != crate::board::Board::original() {
            let _ = write!(link, "&board={}", board.name());
        }
        link
    }

    /// Whether a person has given any command that changed the game.
    pub fn has_person_acted(&self) -> bool {
        let players = &self.setup.seats();
        let by_bot = |line: RecordLine<'_>| {
            let seat = first_word(line.command).0;
            players.seats().any(|bot| players.is_bot(bot) && bot.to_string() == seat)
        };
        // With nothing to give up, `new` changes nothing that anybody would miss.
        let mut acts = self.lines().filter(|line| !matches!(line.command, "new" | "undo"));
        acts.any(|line| !self.setup.mode.has_seats() || !by_bot(line))
    }

    /// Whether it is the same game as `earlier`, at the same point or a later one.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.body.starts_with(&earlier.body) && self.head() == earlier.head()
    }

    /// Reads a saved game, in any encoding and with any line ends that an editor gave it.
    /// Its moves are checked by [`Session::restore`](crate::engine::Session::restore).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > Self::MAX_FILE_SIZE {
            refuse!(NotASave, "the file is too large: the limit for a saved game is 64 MiB");
        }
        decode(bytes).parse()
    }
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(whole: &str) -> Result<Self> {
        let Some(text) = cleaned(whole) else {
            refuse!(NotASave, "the file is binary, so it is a damaged save or none at all");
        };
        let lines = (1..).zip(text.split_inclusive('\n'));
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty()).peekable();
        let first = lines.next().unwrap_or_default().1;
        check_version(first)?;
        let mut checksum = Checksum::START;
        checksum.absorb(first);

        let mut settings = LiteMap::new_vec();
        let mut board = String::new();
        // The second test accepts a save that is cut in the middle of this word.
        let begins = |line: &str| line.starts_with(BEGIN) || BEGIN.starts_with(line);
        while let Some((number, line)) = lines.next_if(|(_, line)| !begins(line.trim())) {
            checksum.absorb(line);
            match first_word(line) {
                ("board", row) => board.extend([row, "\n"]),
                _ if settings.len() > MAX_SETTINGS => {
                    return Err(damaged(number, "too many settings"));
                }
                (key, value) => drop(settings.insert(key, value)),
            }
        }
        let first_line = lines.peek().ok_or_else(|| damaged_setup("it is cut short"))?.0;

        let mut body = String::new();
        let mut read_to = (0, checksum);
        // A power cut can leave zeros in place of the last lines.
        let mut cut_short = whole.contains("\0\0");
        for (number, line) in lines {
            let ended = line.ends_with('\n');
            let mismatch = "it does not match its checksum";
            match checksum.strip(line.trim()) {
                Some(content) => body.extend([content, "\n"]),
                None if !ended && !has_checksum(line) => cut_short = true,
                None if body.is_empty() => return Err(damaged_setup(mismatch)),
                None => return Err(damaged(number, mismatch)),
            }
            if ended {
                read_to = (body.len(), checksum);
            }
        }
        if body.is_empty() {
            body = format!("{BEGIN}\n");
        }
        let setup = setup(settings, &board)?;
        Ok(Self { setup, body, first_line, read_to: Bookmark(Some(read_to)), cut_short })
    }
}

/// A setting that the save lacks has its default, as in the release that wrote it.
fn setup(mut settings: LiteMap<&str, &str>, board: &str) -> Result<Setup> {
    let game = settings.remove("game").ok_or_else(|| damaged_setup("game is missing"))?;
    let Some(mode) = Mode::named(game) else {
        refuse!(NewerSave, "this program does not know the game {}", quoted(game));
    };
    let mut setup = Setup::new(mode, 0);
    setup.fill(|key| settings.remove(key)).map_err(damaged_setup)?;
    if let Some(key) = settings.keys().next() {
        refuse!(NewerSave, "this save has the setting {}, from a newer stop-thief", quoted(key));
    } else if setup.mode.has_thief() {
        let faulty = |error| damaged_setup(format!("its board has a fault: {error}"));
        let board = board.parse().map_err(faulty)?;
        // Keeping the built-in board when it is equal lets games share one copy.
        if board != setup.board {
            setup.board = board;
        }
    }
    Ok(setup)
}

fn check_version(first_line: &str) -> Result<()> {
    match first_line.trim().strip_prefix(MAGIC).map(|version| version.trim().parse()) {
        None => refuse!(NotASave, "this is not a saved game of stop-thief"),
        Some(Ok(VERSION)) => Ok(()),
        Some(Ok(newer)) if newer > VERSION => refuse!(
            NewerSave,
            "this save has format {newer}, from a newer stop-thief: update the program to open it"
        ),
        Some(_) => Err(damaged(1, "the format's version is unreadable")),
    }
}

fn has_checksum(line: &str) -> bool {
    line.rsplit_once(" #").is_some_and(|(_, sum)| sum.trim().len() >= 8)
}
