//! One saved game on disk: locked, and only ever added to.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::cli::console::Console;
use crate::save::{Bookmark, Checksum, Record};
use crate::text;

const LIMIT: u64 = Record::MAX_FILE_SIZE as u64;

pub struct SaveFile {
    pub path: PathBuf,
    file: File,
    /// An editor may have made it UTF-16, and additions must match.
    encoding: &'static Encoding,
    /// The end of its last whole line.
    end: u64,
    /// Whether something may stand after `end`, such as half a line.
    ragged: bool,
    stored: Bookmark,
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
    let mut read = || parse(&read_bytes(&File::open(path)?)?, path, console);
    read().with_context(|| path.display().to_string())
}

fn read_bytes(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(LIMIT + 1).read_to_end(&mut bytes).map(|_| bytes)
}

fn parse(bytes: &[u8], path: &Path, console: &mut Console) -> Result<Record> {
    let record = Record::from_bytes(bytes)?;
    if record.was_cut_short() {
        let path = path.display();
        console.warn(format!(
            "{path}: the last line was cut short, so the game goes on from the line before"
        ));
    }
    Ok(record)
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
            stored: Bookmark::default(),
        };
        if bytes.len() as u64 <= LIMIT
            && text::decode(&bytes).is_some_and(|text| text.trim().is_empty())
        {
            return Ok((save, None));
        }
        let record = parse(&bytes, path, console).with_context(name)?;

        save.encoding = text::encoding_of(&bytes);
        let line_ends = [save.encode("\n"), save.encode("\r")];
        let unit = line_ends[0].len();
        let last = bytes.chunks(unit).rposition(|chunk| line_ends.iter().any(|end| end == chunk));
        save.end = last.map_or(0, |last| (last + 1) * unit) as u64;
        save.stored = record.read_to();
        Ok((save, Some(record)))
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

    /// The longest line that would fit under the limit, in characters.
    pub fn room(&self) -> usize {
        let unit = if [UTF_16LE, UTF_16BE].contains(&self.encoding) { 2 } else { 1 };
        (LIMIT.saturating_sub(self.end) as usize / unit).saturating_sub(Checksum::SIZE)
    }

    /// Writes what the file lacks. After a failure, the next call tries all of it again.
    pub fn catch_up(&mut self, record: &Record, durable: bool) -> io::Result<()> {
        let (text, stored) = record.text_after(self.stored);
        if text.is_empty() {
            return Ok(());
        }
        let bytes = self.encode(&text);
        let end = self.end + bytes.len() as u64;
        if end > LIMIT {
            return Err(io::Error::other("the limit for a saved game is 64 MiB"));
        }
        if let Err(error) = self.write(&bytes, end, durable) {
            self.ragged = true;
            // Half a setup would be no save at all, whereas half a line does no harm.
            if self.stored == Bookmark::default() {
                let _ = self.file.set_len(0);
            }
            return Err(error);
        }
        (self.end, self.ragged, self.stored) = (end, false, stored);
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
