//! Board files, and the `board` mode.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Subcommand;
use indicatif::HumanCount;
use serde_json::{Map, json};
use stop_thief::board::{Board, BoardError, Kind};
use stop_thief::chase::Town;
use stop_thief::text::{counted, joined, listed};
use stop_thief::thief::HouseRules;
use stop_thief::tracker::Chain;

use super::Console;
use super::flags::Output;
use super::map::{self, Frame, Overlay};

#[derive(Subcommand)]
pub enum Action {
    /// List every fault of a board file, or sum up a good one
    #[command(after_help = "Examples:
  stop-thief board check
  stop-thief board check my-board.csv")]
    Check(Args),
    /// Draw a board in the terminal
    #[command(after_help = "Examples:
  stop-thief board show
  stop-thief board show boards/harbor.txt")]
    Show(Args),
    /// Write a picture of a board, to print and play on, to standard output
    #[command(after_help = "Examples:
  stop-thief board svg > board.svg
  stop-thief board svg boards/harbor.txt > harbor.svg")]
    Svg(Args),
}

#[derive(clap::Args)]
pub struct Args {
    /// The board file [default: the 1979 board]
    file: Option<PathBuf>,
    /// The same as giving FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    board: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

impl Action {
    pub fn args(&self) -> &Args {
        let (Self::Check(args) | Self::Show(args) | Self::Svg(args)) = self;
        args
    }
}

/// A file's bytes, or one more than `limit` if it is larger.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// The board in a file, or without one the 1979 board.
pub fn load(path: Option<&Path>) -> Result<Board> {
    let Some(path) = path else { return Ok(Board::original()) };
    let describe = |error: BoardError| match error.faults() {
        [fault] => anyhow!("{}: {fault}", path.display()),
        faults => {
            anyhow!("{} has {} faults:\n  {}", path.display(), faults.len(), joined(faults, "\n  "))
        }
    };
    Board::from_bytes(&read_up_to(path, Board::MAX_FILE_SIZE)?).map_err(describe)
}

pub fn run(action: &Action, console: &mut Console) -> Result<()> {
    let args = action.args();
    let board = load(args.file.as_deref().or(args.board.as_deref()))?;
    match action {
        Action::Check(_) => sum_up(&board, console),
        Action::Show(_) => console.reply_picture(
            "map",
            &map::draw(&board, &Overlay::default(), Frame::All, console.size(), 0)?,
        ),
        Action::Svg(_) if console.json => {
            console.emit(&json!({"event": "svg", "svg": map::svg(&board)?}))
        }
        Action::Svg(_) => console.write(map::svg(&board)?.as_bytes()),
    }
    Ok(())
}

fn sum_up(board: &Board, console: &mut Console) {
    let count = |kind: &Kind| board.locations().filter(|location| location.kind() == *kind).count();
    let (spaces, links) = (board.locations().count(), board.links().count());
    let optional: Vec<_> = board
        .locations()
        .filter(|location| location.is_ride_optional())
        .map(|location| location.space())
        .collect();
    let squares = board.squares().map_or(0, |squares| squares.all().count());
    let chain = Chain::new(board, HouseRules::default());

    let mut warnings = Vec::new();
    match chain.as_ref().map(Chain::unreachable) {
        Err(error) => warnings.push(error.to_string()),
        Ok(spaces) if !spaces.is_empty() => {
            warnings.push(format!("no thief can reach {}", listed(spaces, "or")))
        }
        Ok(_) => {}
    }
    for (one, other) in
        board.squares().map(|squares| squares.disagreements(board)).unwrap_or_default()
    {
        let linked = board.get(one).is_some_and(|location| location.neighbours().contains(&other));
        let how =
            if linked { "linked, but drawn apart" } else { "drawn as neighbours, but not linked" };
        warnings.push(format!("{one} and {other} are {how}"));
    }

    if let Some(squares) = board.squares() {
        warnings
            .extend(Town::new(board.clone()).err().map(|why| format!("play is refused: {why}")));
        let crowded = map::crowded_numbers(board, squares);
        warnings.extend((!crowded.is_empty()).then(|| {
            format!(
                "the terminal map has no room for {}: part them by a cell",
                listed(crowded, "and")
            )
        }));
    }

    let states = chain.ok().map(|chain| chain.states());
    let kinds: Map<_, _> =
        Kind::ALL.iter().map(|kind| (kind.to_string(), count(kind).into())).collect();
    console.emit(&json!({
        "event": "board", "name": board.name(), "spaces": spaces, "links": links, "kinds": kinds,
        "optional_rides": optional, "squares": squares, "states": states, "warnings": warnings,
    }));
    console.say(format!("{}: no faults.", board.name()));
    console.say(format!(
        "{}: {}.",
        counted(spaces, "space"),
        joined(Kind::ALL.iter().map(|kind| format!("{} {kind}", count(kind))), ", ")
    ));
    console.say(format!("{}.", counted(links, "two-way link")));
    console.say(match &optional[..] {
        [] => "No station has an optional ride.".into(),
        stations => format!("The ride is optional at {}.", listed(stations, "and")),
    });
    console.say(match squares {
        0 => "No squares: it works for everything but play and the pictures.".into(),
        count => format!("{}.", counted(count, "square")),
    });
    if let Some(states) = states {
        console.say(format!(
            "The thief has {} reachable states under the default rules.",
            HumanCount(states as u64)
        ));
    }
    warnings.iter().for_each(|warning| console.say(format!("Note: {warning}.")));
}
