//! Reading the files that flags name, and finding the state directory.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use etcetera::BaseStrategy;
use itertools::Itertools;

use crate::board::{Board, BoardError};
use crate::save::Shape;
use crate::text::decode;

const LARGEST_PICTURE: usize = 64 << 10;

pub fn state_directory() -> Result<PathBuf> {
    let base = etcetera::choose_base_strategy().context("there is no home directory")?;
    Ok(base.state_dir().unwrap_or_else(|| base.data_dir()).join("stop-thief"))
}

/// A file's bytes, or one more than `limit` if it is larger.
fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// The board in a file, or without one the 1979 board.
pub fn load_board(path: Option<&Path>) -> Result<Board> {
    let Some(path) = path else { return Ok(Board::original()) };
    let describe = |error: BoardError| match error.faults() {
        [fault] => anyhow!("{}: {fault}", path.display()),
        faults => {
            anyhow!(
                "{} has {} faults:\n  {}",
                path.display(),
                faults.len(),
                faults.iter().format("\n  ")
            )
        }
    };
    Board::from_bytes(&read_up_to(path, Board::MAX_FILE_SIZE)?).map_err(describe)
}

/// A rectangle such as `6x10`, or the name of a file with a picture.
pub fn load_shape(board: &str) -> Result<Shape> {
    if Shape::rectangle(board).is_some() {
        return Ok(board.parse()?);
    }
    let bytes = read_up_to(Path::new(board), LARGEST_PICTURE)
        .context("a board is a rectangle such as 6x10, or a file with a picture")?;
    if bytes.len() > LARGEST_PICTURE {
        bail!("{board} is too large: the limit for a picture is 64 KiB");
    }
    let text = decode(&bytes).with_context(|| format!("{board} is binary, not a text picture"))?;
    text.parse().context(board.to_owned())
}
