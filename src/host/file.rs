//! A table on the disk. Each line is all that one request changed, with a checksum.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use hyper::StatusCode;
use serde::{Deserialize, Serialize};

use super::folder::write_whole;
use super::refusal::{Refusal, Result, decline};
use super::secrets::KeyHash;
use crate::encoding::decode_unicode;
use crate::page::{Handover, UndoOffer};
use crate::save::Checksum;

const MAGIC: &str = "stop-thief table";
const VERSION: u64 = 1;

/// A place at the table. It stays with its person when the thief's seat passes on.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatRecord {
    pub key: Option<KeyHash>,
    pub has_stand_in: bool,
    /// In the earlier games.
    pub wins: u64,
    /// The files of release 1.3 lack it, and it is worked out when they are read.
    pub was_played: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_stand_in: Option<StandInSpan>,
}

/// The versions of the table between which a bot played a person's seat.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct StandInSpan {
    pub from: u64,
    /// `None` while it still does.
    pub until: Option<u64>,
}

impl SeatRecord {
    /// Starts or ends a bot's standing in, at this version of the table.
    pub fn set_stand_in(&mut self, has_stand_in: bool, version: u64) {
        match (std::mem::replace(&mut self.has_stand_in, has_stand_in), has_stand_in) {
            (false, true) => self.last_stand_in = Some(StandInSpan { from: version, until: None }),
            (true, false) => {
                self.last_stand_in.iter_mut().for_each(|span| span.until = Some(version))
            }
            _ => {}
        }
    }

    /// Whether a device has ever held the seat, or a bot has stood in for it.
    pub fn was_played(&self) -> bool {
        self.was_played == Some(true)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct GameStart {
    /// The table's last version before this game.
    pub after: u64,
    pub is_seed_chosen: bool,
}

/// A seat that changed hands while the table had this version.
#[derive(Clone, Serialize, Deserialize)]
pub struct StoredHandover {
    pub version: u64,
    pub player: String,
    pub how: Handover,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JournalEntry {
    Assist(bool),
    Game(GameStart),
    /// More of the latest game's save.
    Save(String),
    #[serde(rename = "chairs")]
    SeatRecords(Vec<SeatRecord>),
    Offer(Option<UndoOffer>),
    Handover(StoredHandover),
    /// The code of the table that the people here are invited to.
    NextTable(String),
    /// The digest of a command's `id`.
    Done(String),
}

/// The start of a line, and the checksum of all the lines before it.
#[derive(Clone, Copy)]
struct Position {
    offset: u64,
    checksum: Checksum,
}

/// How the bytes on the disk differ from the lines that were read from them.
enum Difference {
    None,
    /// A write that was never answered has left part of a line at the end.
    PartialLine,
    /// An editor has changed the line ends or the like. This text replaces it at the next write.
    Edited(String),
}

pub struct TableFile {
    path: PathBuf,
    end: Position,
    /// The line with which each game starts, so that one game can be read without the others.
    game_starts: Vec<Position>,
    difference: Difference,
}

pub fn damaged(why: impl std::fmt::Display) -> Refusal {
    Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("this table's file is damaged: {why}"))
}

fn unreadable(error: io::Error) -> Refusal {
    match error.kind() {
        ErrorKind::NotFound => Refusal::no_table(),
        kind => Refusal::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("the host cannot read this table's file ({kind})"),
        ),
    }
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

fn first_line() -> String {
    format!("{MAGIC} {VERSION}\n")
}

fn check_first_line(line: &str) -> Result<()> {
    match line.trim().strip_prefix(MAGIC).and_then(|version| version.trim().parse().ok()) {
        Some(VERSION) => Ok(()),
        Some(newer) if newer > VERSION => {
            decline!(
                INTERNAL_SERVER_ERROR,
                "this table is from a newer stop-thief: update the host"
            )
        }
        _ => Err(damaged("it does not start as a table does")),
    }
}

fn read_line(line: &str, checksum: &mut Checksum) -> Option<Vec<JournalEntry>> {
    serde_json::from_str(checksum.strip(line.trim())?).ok()
}

/// The save that these entries of one game add up to.
pub fn save_in(entries: &[JournalEntry]) -> String {
    let mut save = String::new();
    for entry in entries {
        if let JournalEntry::Save(more) = entry {
            save += more;
        }
    }
    save
}

impl TableFile {
    /// It touches nothing until the first entries are added.
    pub fn new(path: PathBuf) -> Self {
        let end = Position { offset: 0, checksum: Checksum::START };
        Self { path, end, game_starts: Vec::new(), difference: Difference::None }
    }

    pub fn read(path: PathBuf) -> Result<(Self, Vec<JournalEntry>)> {
        let bytes = fs::read(&path).map_err(unreadable)?;
        let text = decode_unicode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let lines = (1..).zip(text.split_inclusive('\n'));
        let mut lines = lines.filter(|(_, line)| !line.trim().is_empty());
        check_first_line(lines.next().map_or("", |(_, line)| line))?;

        let mut file = Self::new(path);
        let mut clean_text = first_line();
        let mut entries = Vec::new();
        file.end.offset = clean_text.len() as u64;
        for (number, line) in lines {
            let mut checksum = file.end.checksum;
            let Some(more) = read_line(line, &mut checksum) else {
                if line.ends_with('\n') {
                    return Err(damaged(format_args!("line {number} was changed")));
                }
                break;
            };
            clean_text.extend([line.trim(), "\n"]);
            file.advance(&more, Position { offset: clean_text.len() as u64, checksum });
            entries.extend(more);
        }
        if !bytes.starts_with(clean_text.as_bytes()) {
            file.difference = Difference::Edited(clean_text);
        } else if bytes.len() > clean_text.len() {
            file.difference = Difference::PartialLine;
        }
        Ok((file, entries))
    }

    /// Takes note of one more line, which has these entries.
    fn advance(&mut self, entries: &[JournalEntry], end: Position) {
        for entry in entries {
            if matches!(entry, JournalEntry::Game(_)) {
                self.game_starts.push(self.end);
            }
        }
        self.end = end;
    }

    /// The save of a game that another has followed. The first game has the index 0.
    pub fn earlier_save(&self, index: usize) -> Result<String> {
        let Position { offset: start, mut checksum } = self.game_starts[index];
        let end = self.game_starts[index + 1].offset;
        let mut bytes = vec![0; (end - start) as usize];
        if let Difference::Edited(text) = &self.difference {
            bytes.copy_from_slice(&text.as_bytes()[start as usize..end as usize]);
        } else {
            let mut file = File::open(&self.path).map_err(unreadable)?;
            file.seek(SeekFrom::Start(start)).map_err(unreadable)?;
            file.read_exact(&mut bytes).map_err(unreadable)?;
        }
        let mut save = String::new();
        for line in String::from_utf8_lossy(&bytes).lines() {
            let entries = read_line(line, &mut checksum);
            save += &save_in(&entries.ok_or_else(|| damaged("an earlier game was changed"))?);
        }
        Ok(save)
    }

    pub fn size(&self) -> u64 {
        self.end.offset
    }

    /// Returns once they are on the disk. After a failure, none of them is.
    pub fn add(&mut self, entries: &[JournalEntry]) -> Result<()> {
        if self.end.offset == 0 {
            self.end.offset = first_line().len() as u64;
            self.difference = Difference::Edited(first_line());
        }
        let mut checksum = self.end.checksum;
        let mut line = String::new();
        checksum.write(&serde_json::to_string(entries).expect("every key is a string"), &mut line);
        let written = match &self.difference {
            Difference::Edited(text) => write_whole(&self.path, &format!("{text}{line}")),
            Difference::None | Difference::PartialLine => self.append(&line),
        };
        written.map_err(unwritable)?;
        self.difference = Difference::None;
        self.advance(entries, Position { offset: self.end.offset + line.len() as u64, checksum });
        Ok(())
    }

    fn append(&self, line: &str) -> io::Result<()> {
        // Thousands of tables would otherwise each hold a file open.
        let mut file = File::options().write(true).open(&self.path)?;
        if matches!(self.difference, Difference::PartialLine) {
            file.set_len(self.end.offset)?;
        }
        file.seek(SeekFrom::Start(self.end.offset))?;
        let written = file.write_all(line.as_bytes()).and_then(|()| file.sync_data());
        written.inspect_err(|_| drop(file.set_len(self.end.offset)))
    }
}
