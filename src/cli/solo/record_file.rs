//! The file beside the saves that holds the player's record.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use crate::cli::files::{create_state_directory, read_up_to, state_directory, sync_directory_of};
use crate::encoding::decode;
use crate::solo::Progress;

const FILE_NAME: &str = "record.txt";

pub fn path() -> Result<PathBuf> {
    Ok(state_directory()?.join(FILE_NAME))
}

/// Reads a record from any file, such as one that the page has exported.
pub fn read_from(path: &Path) -> Result<Progress> {
    let bytes = read_up_to(path, Progress::MAX_FILE_SIZE)?;
    Progress::read(&decode(&bytes)).with_context(|| path.display().to_string())
}

/// The player's own record, which is empty until something has been played.
pub fn read() -> Result<Progress> {
    match path() {
        Ok(path) if path.exists() => read_from(&path).map_err(|error| {
            anyhow!(
                "{error:#}. The file is left as it is: mend it, or move it away to start afresh"
            )
        }),
        _ => Ok(Progress::default()),
    }
}

/// Replaces a file in one step, so that a crash leaves either the old record or the new one.
pub fn write_to(path: &Path, progress: &Progress) -> Result<()> {
    let write = || -> Result<()> {
        let folder = std::path::absolute(path)?.with_file_name("");
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(progress.to_string().as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))?;
    sync_directory_of(path);
    Ok(())
}

/// Changes the player's record. Other copies of the program wait, so that no change is lost.
pub fn update<T>(change: impl FnOnce(&mut Progress) -> T) -> Result<T> {
    let path = create_state_directory()?.join(FILE_NAME);
    let lock_path = path.with_extension("lock");
    let lock = File::create(&lock_path).and_then(|file| file.lock().map(|()| file));
    let _lock = lock.with_context(|| format!("cannot lock {}", lock_path.display()))?;
    let before = read()?;
    let mut progress = before.clone();
    let result = change(&mut progress);
    if progress != before {
        write_to(&path, &progress)?;
    }
    Ok(result)
}
