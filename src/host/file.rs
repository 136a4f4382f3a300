//! A table on the disk. Each line is all that one request changed, with a checksum.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::PathBuf;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};

use super::folder::write_whole;
use super::limits::TABLE_FILE;
use super::refusal::{Refusal, Result, decline};
use super::secrets::KeyHash;
use crate::room::UndoOffer;
use crate::save::Checksum;

const MAGIC: &str = "stop-thief table";
const VERSION: u64 = 1;

/// A place at the table. It stays with its person when the thief's seat passes on.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chair {
    pub key: Option<KeyHash>,
    pub has_stand_in: bool,
    /// In the earlier games.
    pub wins: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Start {
    /// The table's last version before this game.
    pub after: u64,
    pub is_seed_chosen: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Assist(bool),
    Game(Start),
    /// More of the latest game's save.
    Save(String),
    Chairs(Vec<Chair>),
    Offer(Option<UndoOffer>),
    /// The digest of a command's `id`.
    Done(String),
}

pub struct TableFile {
    path: PathBuf,
    /// The end of its last whole line, and the checksum there.
    end: u64,
    checksum: Checksum,
    /// Whether a write that was never answered has left part of a line after that.
    is_ragged: bool,
}

pub fn damaged(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("this table's file is damaged: {why}"))
}

fn unwritable(error: io::Error) -> Refusal {
    let why = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "the host's disk is full".into()
        }
        kind => format!("the host cannot write to its disk ({kind})"),
    };
    Refusal::new(StatusCode::INSUFFICIENT_STORAGE, format!("{why}, so nothing was changed"))
}

fn line(facts: &[Fact], checksum: &mut Checksum) -> String {
    let mut text = String::new();
    checksum.write(&serde_json::to_string(facts).expect("every key is a string"), &mut text);
    text
}

impl TableFile {
    /// It touches nothing until the first facts are added.
    pub fn new(path: PathBuf) -> Self {
        Self { path, end: 0, checksum: Checksum::START, is_ragged: false }
    }

    pub fn read(path: PathBuf) -> Result<(Self, Vec<Fact>)> {
        let bytes = fs::read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Refusal::no_table(),
            kind => damaged(kind),
        })?;
        let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        let mut lines =
            str::from_utf8(&bytes[..end]).map_err(|_| damaged("it is not text"))?.lines();
        match lines.next().and_then(|first| first.strip_prefix(MAGIC)?.trim().parse().ok()) {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                decline!(
                    INTERNAL_SERVER_ERROR,
                    "this table is from a newer stop-thief: update the host"
                )
            }
            _ => return Err(damaged("it does not start as a table does")),
        }
        let (mut checksum, mut facts) = (Checksum::START, Vec::new());
        for (number, line) in (2..).zip(lines) {
            let read =
                checksum.strip(line).and_then(|json| serde_json::from_str::<Vec<_>>(json).ok());
            facts.extend(read.ok_or_else(|| damaged(format_args!("line {number} was changed")))?);
        }
        Ok((Self { path, end: end as u64, checksum, is_ragged: end < bytes.len() }, facts))
    }

    pub fn facts(&self) -> Result<Vec<Fact>> {
        Self::read(self.path.clone()).map(|(_, facts)| facts)
    }

    pub fn is_full(&self) -> bool {
        self.end >= TABLE_FILE
    }

    /// Returns once they are on the disk. After a failure, none of them is.
    pub fn add(&mut self, facts: &[Fact]) -> Result<()> {
        let mut checksum = self.checksum;
        let mut text = line(facts, &mut checksum);
        if self.end == 0 {
            text = format!("{MAGIC} {VERSION}\n{text}");
            write_whole(&self.path, &text).map_err(unwritable)?;
        } else {
            self.append(&text).map_err(unwritable)?;
        }
        (self.end, self.checksum, self.is_ragged) = (self.end + text.len() as u64, checksum, false);
        Ok(())
    }

    fn append(&self, text: &str) -> io::Result<()> {
        // Thousands of tables would otherwise each hold a file open.
        let mut file = File::options().write(true).open(&self.path)?;
        if self.is_ragged {
            file.set_len(self.end)?;
        }
        file.seek(SeekFrom::Start(self.end))?;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_data());
        written.inspect_err(|_| drop(file.set_len(self.end)))
    }
}
