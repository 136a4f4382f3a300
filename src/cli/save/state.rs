//! The user's state directory, where every game at a terminal is kept.
//!
//! A game that also has a file of the user's gets a note of its path beside the copy,
//! so that `--resume` goes on in that file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cli::files::state_directory;
use crate::save::Record;

/// The copies of one kind of game, with their numbers.
fn copies(directory: &Path, game: &str) -> Vec<(u64, PathBuf)> {
    let numbered = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        Some((
            name.strip_prefix(game)?.strip_prefix('-')?.strip_suffix(".save")?.parse().ok()?,
            path,
        ))
    };
    fs::read_dir(directory)
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|entry| numbered(entry.path()))
        .collect()
}

/// Creates the file for a new copy. It never reuses a name.
pub fn create_copy(game: &str) -> Result<(PathBuf, File)> {
    let directory = state_directory()?;
    let name = || directory.display().to_string();
    fs::create_dir_all(&directory).with_context(name)?;
    let mut number =
        copies(&directory, game).into_iter().map(|(number, _)| number).max().unwrap_or(0);
    loop {
        number = number.wrapping_add(1);
        let path = directory.join(format!("{game}-{number}.save"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => return Ok((path, file.with_context(name)?)),
        }
    }
}

/// The copy that was played last.
pub fn latest_copy(game: &str) -> Result<PathBuf> {
    let directory = state_directory()?;
    let dated = |(number, path): (u64, PathBuf)| {
        let metadata = path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        Some((metadata.modified().ok(), number, path))
    };
    let latest = copies(&directory, game).into_iter().filter_map(dated).max();
    Ok(latest
        .with_context(|| {
            format!("there is no saved {game} game to resume in {}", directory.display())
        })?
        .2)
}

fn note(copy: &Path) -> PathBuf {
    copy.with_extension("original")
}

/// The user's file that this is a copy of, if that still holds the same game.
pub fn original(copy: &Path) -> Option<PathBuf> {
    let path = PathBuf::from(fs::read_to_string(note(copy)).ok()?);
    peek(&path)?.continues(&peek(copy)?).then_some(path)
}

/// Notes that `copy` follows the user's file, and drops older copies that it makes needless.
pub fn link(copy: &Path, original: &Path, record: &Record) {
    let (Some(directory), Ok(original)) = (copy.parent(), original.canonicalize()) else { return };
    let original = original.to_string_lossy();
    for (_, other) in
        copies(directory, record.setup().mode.name()).into_iter().filter(|(_, other)| other != copy)
    {
        let same_file = fs::read_to_string(note(&other)).is_ok_and(|path| path == original);
        let unused = || File::open(&other).is_ok_and(|file| file.try_lock().is_ok());
        if same_file && unused() && peek(&other).is_some_and(|older| record.continues(&older)) {
            let _ = fs::remove_file(&other).and_then(|()| fs::remove_file(note(&other)));
        }
    }
    // Without the note, `--resume` goes on in the copy, and nothing is lost.
    let _ = fs::write(note(copy), original.as_bytes());
}

/// Whether a path lies in the state directory.
pub fn is_copy(path: &Path) -> bool {
    let directory = state_directory().ok().and_then(|directory| directory.canonicalize().ok());
    directory.is_some_and(|directory| {
        path.canonicalize().is_ok_and(|path| path.parent() == Some(&directory))
    })
}

fn peek(path: &Path) -> Option<Record> {
    path.metadata()
        .ok()
        .filter(|metadata| metadata.is_file() && metadata.len() <= Record::MAX_FILE_SIZE as u64)?;
    Record::from_bytes(&fs::read(path).ok()?).ok()
}
