//! The folder in which one host keeps its key and its tables.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use super::secrets::{Key, TableCode};
use crate::encoding::decode_unicode;

const TABLE: &str = "table";

pub struct Folder {
    path: PathBuf,
    /// The owner's key. It is stored unhashed, so that it can be printed at each start.
    pub key: Key,
    _lock: File,
}

/// Writes a file atomically, readable only by its owner.
pub fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folder_of(path);
    Ok(())
}

/// Reads a file of ours that an editor may have saved again.
pub fn read_text(path: &Path) -> io::Result<String> {
    Ok(decode_unicode(&fs::read(path)?).into())
}

/// A new name survives a power cut only once its folder is synced. Not every system can do that.
fn sync_folder_of(path: &Path) {
    let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        Self::claim(path).with_context(|| format!("cannot keep tables in {}", path.display()))
    }

    fn claim(path: &Path) -> Result<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path)?;
        // Windows cannot lock a file that is open only for appending.
        let lock =
            File::options().create(true).write(true).truncate(false).open(path.join("lock"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!("another host is using that folder: stop it, or name another with --tables")
            }
            Err(TryLockError::Error(error)) => bail!(
                "it cannot be locked against a second host ({error}): name a folder on this \
                 computer's own disk with --tables"
            ),
        }
        let file = path.join("host.key");
        let key = match read_text(&file) {
            Ok(text) => {
                Key::read(&text).context("its host.key is damaged: delete it to get a new key")?
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let key = Key::random();
                write_whole(&file, &format!("{}\n", key.reveal()))?;
                key
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self { path: path.into(), key, _lock: lock })
    }

    pub(super) fn file_of(&self, code: &TableCode) -> PathBuf {
        self.path.join(format!("{code}.{TABLE}"))
    }

    pub(super) fn count_tables(&self) -> usize {
        let files = fs::read_dir(&self.path).into_iter().flatten().flatten();
        files.filter(|file| file.path().extension().is_some_and(|end| end == TABLE)).count()
    }

    pub(super) fn remove(&self, code: &TableCode) -> io::Result<()> {
        let file = self.file_of(code);
        fs::remove_file(&file).map(|()| sync_folder_of(&file))
    }

    fn opened_file(&self, flags: &str) -> PathBuf {
        self.path.join(format!("{}.opened", &flags[..16]))
    }

    /// The table that a command line with this digest opened, unless it has been closed.
    pub(super) fn opened_by(&self, flags: &str) -> Option<TableCode> {
        let code = TableCode::read(read_text(&self.opened_file(flags)).ok()?.trim())?;
        self.file_of(&code).exists().then_some(code)
    }

    pub(super) fn note_opened(&self, flags: &str, code: &TableCode) -> io::Result<()> {
        write_whole(&self.opened_file(flags), &code.to_string())
    }
}
