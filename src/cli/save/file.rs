//! One saved game on disk: locked, and only ever added to.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use stop_thief::table::{Parsed, Record, RecordError, Seal};
use stop_thief::text;

use crate::cli::Console;

pub const TOO_LARGE: &str = "the limit for a saved game is 64 MiB";

pub struct SaveFile {
    pub path: PathBuf,
    file: File,
    /// An editor may have made it UTF-16, and additions must match.
    encoding: &'static Encoding,
    /// The end of its last whole line.
    end: u64,
    /// Whether something may stand after `end`, such as half a line.
    ragged: bool,
    /// How much of the record's body it holds, and the checksum after that. `None` when empty.
    stored: Option<(usize, Seal)>,
}

/// Opens or creates a file for writing, without changing it.
pub fn open_for_writing(path: &Path) -> io::Result<File> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::options().read(true).write(true).create(true).truncate(false).open(path)
}

/// Reads a save that will not be written to.
pub fn read_record(path: &Path, console: &mut Console) -> Result<Record> {
    let mut read =
        || parse(&read_bytes(&File::open(path)?)?, path, console)?.context(RecordError::NotASave);
    Ok(read().with_context(|| path.display().to_string())?.record)
}

fn read_bytes(file: &File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.metadata()?.len() > Record::MAX_FILE_SIZE
        || file.take(Record::MAX_FILE_SIZE + 1).read_to_end(&mut bytes)? as u64
            > Record::MAX_FILE_SIZE
    {
        bail!("the file is too large: {TOO_LARGE}");
    }
    Ok(bytes)
}

/// `None` for an empty file.
fn parse(bytes: &[u8], path: &Path, console: &mut Console) -> Result<Option<Parsed>> {
    let text = text::decode(bytes)
        .context("the file is binary, so it is a damaged save or none at all")?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    let parsed = Record::parse(&text)?;
    if parsed.cut_short {
        console.warn(format!(
            "{}: the last line was cut short, so the game goes on from the line before",
            path.display()
        ));
    }
    Ok(Some(parsed))
}

impl SaveFile {
    /// Locks a file, and reads the game that is in it, if any.
    pub fn claim(path: &Path, file: File, console: &mut Console) -> Result<(Self, Option<Record>)> {
        let name = || path.display().to_string();
        // A file system without locks is no reason to refuse a game.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("{}: another program is using this save", name());
        }
        let bytes = read_bytes(&file).with_context(name)?;
        let mut save = Self {
            path: path.into(),
            file,
            encoding: UTF_8,
            end: 0,
            ragged: !bytes.is_empty(),
            stored: None,
        };
        let Some(parsed) = parse(&bytes, path, console).with_context(name)? else {
            return Ok((save, None));
        };

        save.encoding = text::encoding_of(&bytes);
        let line_ends = [save.encode("\n"), save.encode("\r")];
        let unit = line_ends[0].len();
        let last = bytes.chunks(unit).rposition(|chunk| line_ends.iter().any(|end| end == chunk));
        save.end = last.map_or(0, |last| (last + 1) * unit) as u64;
        save.stored = Some((parsed.stored, parsed.seal));
        Ok((save, Some(parsed.record)))
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            encoding if encoding == UTF_16LE => {
                text.encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            encoding if encoding == UTF_16BE => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            // Only the setup is ever more than ASCII, and a new one is always UTF-8.
            _ => text.into(),
        }
    }

    /// Whether a line of this many characters would fit under the limit.
    pub fn has_room(&self, length: usize) -> bool {
        self.end + ((length + Seal::SIZE) * self.encode("\n").len()) as u64 <= Record::MAX_FILE_SIZE
    }

    /// Writes what the file lacks. After a failure, the next call tries all of it again.
    pub fn catch_up(&mut self, record: &Record, durable: bool) -> io::Result<()> {
        let (mut text, from, mut seal) = match self.stored {
            Some((stored, _)) if stored == record.body().len() => return Ok(()),
            Some((stored, seal)) => (String::new(), stored, seal),
            None => {
                let (head, seal) = record.head();
                (head, 0, seal)
            }
        };
        seal.write(&record.body()[from..], &mut text);
        let bytes = self.encode(&text);
        let end = self.end + bytes.len() as u64;
        if end > Record::MAX_FILE_SIZE {
            return Err(io::Error::other(TOO_LARGE));
        }
        if let Err(error) = self.write(&bytes, end, durable) {
            self.ragged = true;
            // Half a setup would be no save at all, whereas half a line does no harm.
            if self.stored.is_none() {
                let _ = self.file.set_len(0);
            }
            return Err(error);
        }
        (self.end, self.ragged, self.stored) = (end, false, Some((record.body().len(), seal)));
        Ok(())
    }

    fn write(&mut self, bytes: &[u8], end: u64, durable: bool) -> io::Result<()> {
        if self.ragged {
            self.file.seek(SeekFrom::Start(self.end))?;
        }
        self.file.write_all(bytes)?;
        if self.ragged {
            self.file.set_len(end)?;
        }
        if durable { self.file.sync_data() } else { Ok(()) }
    }
}
