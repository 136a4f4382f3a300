//! One saved game on disk: locked, added to, and checked before each write.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::cli::console::Console;
use crate::cli::files::sync_directory_of;
use crate::encoding::decode;
use crate::save::{Bookmark, Checksum, Record};
use crate::text::cleaned;

const MAX_SAVE_BYTES: u64 = Record::MAX_FILE_SIZE as u64;

/// Reads a save that will not be written to.
pub fn read_record(path: &Path, console: &mut Console) -> Result<Record> {
    let read = || -> Result<_> { Ok(Record::from_bytes(&read_bytes(&File::open(path)?)?)?) };
    let record = read().with_context(|| path.display().to_string())?;
    warn_if_cut_short(&record, path, console);
    Ok(record)
}

fn warn_if_cut_short(record: &Record, path: &Path, console: &mut Console) {
    if record.was_cut_short() {
        let path = path.display();
        console.warn(format!(
            "{path}: the last line was cut short, so the game goes on from the line before"
        ));
    }
}

fn read_bytes(file: &File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_SAVE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The metadata that changes when a file is replaced or rewritten.
#[derive(PartialEq)]
struct FileStamp {
    length: u64,
    times: [Option<std::time::SystemTime>; 2],
    identity: [u64; 4],
}

impl FileStamp {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            [metadata.dev(), metadata.ino(), metadata.ctime() as u64, metadata.ctime_nsec() as u64]
        };
        #[cfg(not(unix))]
        let identity = [0; 4];
        let times = [metadata.modified().ok(), metadata.created().ok()];
        Self { length: metadata.len(), times, identity }
    }
}

/// A file that is open and locked, and how much of the record it holds.
struct LockedFile {
    file: File,
    /// The stamp after our last write. `None` after a failed write, which may have left part of a line.
    stamp: Option<FileStamp>,
    /// Whether an editor has changed the encoding, so that UTF-8 cannot be appended.
    needs_reencoding: bool,
    /// The offset of the end of the last whole line.
    end: u64,
    stored: Bookmark,
}

impl LockedFile {
    /// Locks a file, and reads what is in it.
    fn lock(file: File) -> Result<(Self, Vec<u8>)> {
        // A file system without locks is no reason to refuse a game.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another program is using this save");
        }
        let stamp = Some(FileStamp::of(&file.metadata()?));
        let bytes = read_bytes(&file)?;
        let stored = Bookmark::default();
        Ok((Self { file, stamp, needs_reencoding: false, end: 0, stored }, bytes))
    }

    /// Reads the game in the file's bytes, if they are not blank, and gets ready to add to it.
    fn adopt(&mut self, bytes: &[u8]) -> Result<Option<Record>> {
        let may_be_blank =
            bytes.len() as u64 <= MAX_SAVE_BYTES && !bytes.iter().any(u8::is_ascii_graphic);
        if may_be_blank && cleaned(&decode(bytes)).is_some_and(|text| text.trim().is_empty()) {
            return Ok(None);
        }
        let record = Record::from_bytes(bytes)?;
        let end = bytes.iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |last| last + 1);
        self.needs_reencoding =
            !str::from_utf8(&bytes[..end]).is_ok_and(|text| !text.contains('\0'));
        self.end = end as u64;
        self.stored = record.read_to();
        Ok(Some(record))
    }

    /// Puts the whole game at `path` in UTF-8. The old file stays until the new one is on the disk.
    fn replace(&mut self, path: &Path, record: &Record) -> Result<()> {
        let path = path.canonicalize()?;
        let (file, temporary) = NamedTempFile::new_in(path.parent().unwrap_or(&path))?.into_parts();
        file.set_permissions(self.file.metadata()?.permissions())?;
        let (mut new, _) = Self::lock(file)?;
        new.append(record, true)?;
        *self = Self { stamp: None, ..new };
        temporary.persist(&path)?;
        sync_directory_of(&path);
        self.stamp = Some(FileStamp::of(&self.file.metadata()?));
        Ok(())
    }

    fn append(&mut self, record: &Record, durable: bool) -> Result<()> {
        let (text, stored) = record.text_after(self.stored);
        if text.is_empty() {
            return Ok(());
        }
        let end = self.end + text.len() as u64;
        if end > MAX_SAVE_BYTES {
            bail!("the limit for a saved game is 64 MiB");
        }
        // Half a line may stand after the last whole one.
        if self.stamp.take().is_none_or(|stamp| stamp.length != self.end) {
            self.file.set_len(self.end)?;
            self.file.seek(SeekFrom::Start(self.end))?;
        }
        self.file.write_all(text.as_bytes())?;
        if durable && let Err(error) = self.file.sync_data() {
            // What could not be synced must be written again, though it reads back well.
            let _ = self.file.set_len(self.end);
            return Err(error.into());
        }
        self.stamp = Some(FileStamp::of(&self.file.metadata()?));
        self.end = end;
        self.stored = stored;
        Ok(())
    }
}

/// A path that should hold a game.
pub struct SaveFile {
    pub path: PathBuf,
    open: Option<LockedFile>,
}

impl SaveFile {
    /// Touches nothing until [`Self::catch_up`].
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), open: None }
    }

    /// Locks the file, if it exists and can be written to, and reads the game that is in it.
    pub fn claim(path: &Path, console: &mut Console) -> Result<(Self, Option<Record>)> {
        let mut save = Self::new(path);
        let Ok(file) = save.options().and_then(|options| options.open(path)) else {
            let has_content =
                path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
            let record = if has_content { Some(read_record(path, console)?) } else { None };
            return Ok((save, record));
        };
        let claim = || -> Result<_> {
            let (mut open, bytes) = LockedFile::lock(file)?;
            Ok((open.adopt(&bytes)?, open))
        };
        let (record, open) = claim().with_context(|| path.display().to_string())?;
        if let Some(record) = &record {
            warn_if_cut_short(record, path, console);
        }
        save.open = Some(open);
        Ok((save, record))
    }

    fn options(&self) -> io::Result<fs::OpenOptions> {
        if self.path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(File::options().read(true).write(true).clone())
    }

    /// The longest line that would fit under the limit, in characters.
    pub fn max_line_length(&self) -> usize {
        let Some(open) = &self.open else { return usize::MAX };
        (MAX_SAVE_BYTES.saturating_sub(open.end) as usize).saturating_sub(Checksum::SIZE)
    }

    /// Opens whatever is at the path now, unless that is something other than this game.
    fn reopen(&self, record: &Record) -> Result<LockedFile> {
        let (mut open, bytes) = LockedFile::lock(self.options()?.create(true).open(&self.path)?)?;
        match open.adopt(&bytes) {
            Ok(Some(saved)) if !record.continues(&saved) => {
                bail!("it holds another game, and is left as it is")
            }
            // A write or a copy that stopped within the setup leaves the start of this very text.
            Err(error) if !record.text().as_bytes().starts_with(&bytes) => {
                Err(error.context("it is left as it is"))
            }
            _ => Ok(open),
        }
    }

    /// Makes the path hold the whole game, whatever has become of the file since the last write.
    pub fn catch_up(&mut self, record: &Record, durable: bool) -> Result<()> {
        let found = self.path.metadata().ok().map(|metadata| FileStamp::of(&metadata));
        // The old file must be closed first, or its lock would be in the way.
        let kept = self.open.take().filter(|open| found.is_some() && open.stamp == found);
        let open = match kept {
            Some(open) => open,
            None => self.reopen(record).with_context(|| self.path.display().to_string())?,
        };
        let open = self.open.insert(open);
        let is_new = found.is_none();
        if open.needs_reencoding && !record.text_after(open.stored).0.is_empty() {
            return open.replace(&self.path, record).context(self.path.display().to_string());
        }
        let result = open.append(record, durable || is_new);
        match result {
            Ok(()) if is_new => sync_directory_of(&self.path),
            // Half a setup would be no save at all, whereas half a line does no harm.
            Err(_) if is_new => drop(fs::remove_file(&self.path)),
            Err(_) if open.end == 0 => drop(open.file.set_len(0)),
            _ => {}
        }
        result.with_context(|| self.path.display().to_string())
    }
}
