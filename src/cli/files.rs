//! Reading the files that flags name, and finding the state directory.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;
use itertools::Itertools;

use crate::board::{Board, BoardError};
use crate::encoding::decode;
use crate::parlor::tiles::Shape;
use crate::text::cleaned;

const MAX_PICTURE_BYTES: usize = 64 << 10;

pub fn state_directory() -> Result<PathBuf> {
    let base = etcetera::choose_base_strategy().context("there is no home directory")?;
    Ok(base.state_dir().unwrap_or_else(|| base.data_dir()).join("stop-thief"))
}

/// Makes sure that the state directory exists, and that nobody else can read the seeds in it.
pub fn create_state_directory() -> Result<PathBuf> {
    let directory = state_directory()?;
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
        builder.mode(0o700);
        // An earlier release may have left it open.
        if let Ok(metadata) = directory.metadata()
            && metadata.is_dir()
            && metadata.permissions().mode() & 0o077 != 0
        {
            let private = fs::Permissions::from_mode(metadata.permissions().mode() & !0o077);
            let _ = fs::set_permissions(&directory, private);
        }
    }
    let missing = directory.ancestors().take_while(|path| !path.exists()).collect_vec();
    builder.recursive(true).create(&directory).with_context(|| directory.display().to_string())?;
    missing.into_iter().for_each(sync_directory_of);
    Ok(directory)
}

/// A new file survives a power cut only once its directory is synced. Not every system can do that.
pub fn sync_directory_of(path: &Path) {
    let directory = path.canonicalize().ok().and_then(|path| File::open(path.parent()?).ok());
    let _ = directory.map(|directory| directory.sync_all());
}

/// Reads at most `limit + 1` bytes, so that the caller can tell a file that is too large.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Loads a board file. Without a path, returns the 1979 board.
pub fn load_board(path: Option<&Path>) -> Result<Board> {
    let Some(path) = path else { return Ok(Board::original()) };
    let bytes = read_up_to(path, Board::MAX_FILE_SIZE)?;
    Ok(Board::from_bytes(&bytes).map_err(|error| FaultyBoard { path: path.into(), error })?)
}

#[derive(Debug)]
pub struct FaultyBoard {
    path: PathBuf,
    pub error: BoardError,
}

impl std::error::Error for FaultyBoard {}

impl fmt::Display for FaultyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match self.error.faults() {
            [fault] => write!(f, "{path}: {fault}"),
            all => write!(f, "{path} has {} faults:\n  {}", all.len(), all.iter().format("\n  ")),
        }
    }
}

/// `board` is a rectangle such as `6x10`, or the name of a file with a picture.
pub fn load_shape(board: &str) -> Result<Shape> {
    if Shape::rectangle(board).is_some() {
        return Ok(board.parse()?);
    }
    let bytes = read_up_to(Path::new(board), MAX_PICTURE_BYTES)
        .context("a board is a rectangle such as 6x10, or a file with a picture")?;
    if bytes.len() > MAX_PICTURE_BYTES {
        bail!("{board} is too large: the limit for a picture is 64 KiB");
    }
    let text = decode(&bytes);
    let text = cleaned(&text).with_context(|| format!("{board} is binary, not a text picture"))?;
    text.parse().context(board.to_owned())
}
