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

/// Makes sure that the copy has a path, and a directory to be in. It never reuses a name.
pub fn ensure_copy(copy: &mut Option<SaveFile>, record: &Record) -> Result<()> {
    let (directory, game) = (create_state_directory()?, record.setup().mode.name());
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

/// Every kind of game, the latest last.
pub fn kept_games() -> Result<Vec<KeptGame>> {
    let kept = |path: PathBuf| {
        let name = path.file_name()?.to_str()?.strip_suffix(".save")?.to_owned();
        let number: u64 = name.rsplit_once('-')?.1.parse().ok()?;
        let metadata = path.metadata().ok().filter(|metadata| metadata.len() > 0)?;
        Some((number, KeptGame { name, modified: metadata.modified().unwrap_or(UNIX_EPOCH), path }))
    };
    let entries = fs::read_dir(state_directory()?).into_iter().flatten().flatten();
    let games = entries.filter_map(|entry| kept(entry.path()));
    Ok(games
        .sorted_by_key(|(number, game)| (game.modified, *number))
        .map(|(_, game)| game)
        .collect())
}

/// The copy that a person played last. One that cannot be read counts, so that its error is seen.
pub fn latest_copy(game: &str) -> Result<PathBuf> {
    let (directory, start) = (state_directory()?, format!("{game}-"));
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

fn note(copy: &Path) -> PathBuf {
    copy.with_extension("original")
}

/// The user's file that this is a copy of, if that still holds the same game.
pub fn original(copy: &Path) -> Option<PathBuf> {
    let path = PathBuf::from(fs::read_to_string(note(copy)).ok()?);
    try_read(&path)?.continues(&try_read(copy)?).then_some(path)
}

/// Notes that `copy` follows the user's file, and drops older copies that it makes needless.
/// Returns whether the note was written. Without it `--resume` goes on in the copy, and loses nothing.
pub fn link(copy: &Path, original: &Path, record: &Record) -> bool {
    let (Some(directory), Ok(original)) = (copy.parent(), original.canonicalize()) else {
        return false;
    };
    let original = original.to_string_lossy();
    for (_, other) in
        copies(directory, record.setup().mode.name()).into_iter().filter(|(_, other)| other != copy)
    {
        let same_file = fs::read_to_string(note(&other)).is_ok_and(|path| path == original);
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
    let directory = state_directory().ok().and_then(|directory| directory.canonicalize().ok());
    directory.is_some_and(|directory| {
        path.canonicalize().is_ok_and(|path| path.parent() == Some(&directory))
    })
}

fn try_read(path: &Path) -> Option<Record> {
    path.metadata()
        .ok()
        .filter(|metadata| metadata.is_file() && metadata.len() <= Record::MAX_FILE_SIZE as u64)?;
    Record::from_bytes(&fs::read(path).ok()?).ok()
}
