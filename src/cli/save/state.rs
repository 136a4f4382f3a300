//! The user's state directory, where every game at a terminal is kept.
//!
//! A game that also has a file of the user's gets a note of its path beside the copy,
//! so that `--resume` goes on in that file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::file::SaveFile;
use crate::cli::files::{create_state_directory, state_directory, sync_directory_of};
use crate::engine::{Client, Session};
use crate::save::Record;

/// The copies of one kind of game, with their numbers.
fn copies(directory: &Path, game: &str) -> Vec<(u64, PathBuf)> {
    let numbered = |path: PathBuf| {
        let name = path.file_name()?.to_str()?;
        let number = name.strip_prefix(game)?.strip_prefix('-')?.strip_suffix(".save")?;
        Some((number.parse().ok()?, path))
    };
    paths_in(directory).filter_map(numbered).collect()
}

/// Skips whatever cannot be read.
fn paths_in(directory: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(directory).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Makes sure that the copy has a path, and a directory to be in. It never reuses a name.
pub fn ensure_copy(copy: &mut Option<SaveFile>, record: &Record) -> Result<()> {
    let directory = create_state_directory()?;
    let game = record.setup().mode.name();
    if copy.is_some() {
        return Ok(());
    }
    let mut number =
        copies(&directory, game).into_iter().map(|(number, _)| number).max().unwrap_or(0);
    while copy.is_none() {
        number = number.wrapping_add(1);
        let path = directory.join(format!("{game}-{number}.save"));
        match File::create_new(&path) {
            Ok(_) => sync_directory_of(&copy.insert(SaveFile::new(&path)).path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error).context(directory.display().to_string()),
        }
    }
    Ok(())
}

/// A game in the state directory.
pub struct KeptGame {
    /// Such as `play-3`.
    pub name: String,
    pub modified: SystemTime,
    pub path: PathBuf,
}

/// The kept games of every mode, the latest last.
pub fn kept_games() -> Result<Vec<KeptGame>> {
    let kept = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".save")?.to_owned();
        let number: u64 = name.rsplit_once('-')?.1.parse().ok()?;
        let metadata = path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        Some((number, KeptGame { name, modified: metadata.modified().unwrap_or(UNIX_EPOCH), path }))
    };
    let games = paths_in(&state_directory()?).filter_map(kept);
    let games = games.sorted_by_key(|(number, game)| (game.modified, *number));
    Ok(games.map(|(_, game)| game).collect())
}

/// The copy that a person played last. An unreadable copy counts, so that its error is seen.
pub fn latest_copy(game: &str) -> Result<PathBuf> {
    let directory = state_directory()?;
    let start = format!("{game}-");
    let of_game = kept_games()?.into_iter().filter(|kept| kept.name.starts_with(&start));
    let mut newest_first = of_game.rev().map(|kept| kept.path);
    let played =
        newest_first.find(|path| try_read(path).is_none_or(|record| record.has_person_acted()));
    played.with_context(|| {
        format!("there is no saved {game} game to resume in {}", directory.display())
    })
}

/// Whether `--resume` would find a game that is under way, and that no other program is playing.
pub fn has_unfinished(game: &str) -> bool {
    let copy = latest_copy(game).ok().filter(|copy| is_unused(copy));
    let record = copy.and_then(|copy| try_read(&original(&copy).unwrap_or(copy)));
    record
        .and_then(|record| Session::restore(record).ok())
        .is_some_and(|session| session.view(Client::owner()).is_under_way())
}

fn is_unused(copy: &Path) -> bool {
    File::open(copy).is_ok_and(|file| file.try_lock().is_ok())
}

/// The path of the note that names the user's file.
fn note(copy: &Path) -> PathBuf {
    copy.with_extension("original")
}

/// The user's file that this is a copy of, if that still holds the same game.
pub fn original(copy: &Path) -> Option<PathBuf> {
    let path = PathBuf::from(fs::read_to_string(note(copy)).ok()?);
    try_read(&path)?.continues(&try_read(copy)?).then_some(path)
}

/// Notes that `copy` belongs to the user's file, and removes older copies of the same game.
/// Returns whether the note was written. Without it `--resume` goes on in the copy, and loses nothing.
pub fn link(copy: &Path, original: &Path, record: &Record) -> bool {
    let (Some(directory), Ok(original)) = (copy.parent(), original.canonicalize()) else {
        return false;
    };
    let original = original.to_string_lossy();
    for (_, other) in copies(directory, record.setup().mode.name()) {
        let same_file =
            other != copy && fs::read_to_string(note(&other)).is_ok_and(|path| path == original);
        if same_file
            && is_unused(&other)
            && try_read(&other).is_some_and(|older| record.continues(&older))
        {
            let _ = fs::remove_file(&other).and_then(|()| fs::remove_file(note(&other)));
        }
    }
    fs::write(note(copy), original.as_bytes()).is_ok()
}

/// Whether a path lies in the state directory.
pub fn is_copy(path: &Path) -> bool {
    let Ok(directory) = state_directory() else { return false };
    let Ok(directory) = directory.canonicalize() else { return false };
    path.canonicalize().is_ok_and(|path| path.parent() == Some(&directory))
}

pub fn try_read(path: &Path) -> Option<Record> {
    let metadata = path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > Record::MAX_FILE_SIZE as u64 {
        return None;
    }
    Record::from_bytes(&fs::read(path).ok()?).ok()
}
