//! `board`: checking, drawing, making and printing boards.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::board::Board;
use crate::cli::console::Console;
use crate::cli::files::{FaultyBoard, load_board};
use crate::cli::flags::{OutputFlags, RulesFlag, SeedFlag, one_of};
use crate::cli::notice::Notice;
use crate::render;
use crate::render::kit::{Paper, kit};
use crate::render::reports::{BoardReport, draft, whole_board};
use crate::save::{Mode, Setup};
use crate::towns::{Size, Town};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum BoardCommand {
    /// Write the board file of a new town to standard output
    #[command(after_help = "Examples:
  stop-thief board new > town.txt
  stop-thief board new --seed 7 --size small")]
    New {
        /// The same seed gives the same town [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// A small town makes a shorter game
        #[arg(long, default_value = "classic", ignore_case = true, value_parser = one_of::<Size>())]
        size: Size,
        #[command(flatten)]
        output: OutputFlags,
    },
    /// List every fault of a board file, or sum up a good one
    #[command(after_help = "Examples:
  stop-thief board check
  stop-thief board check my-board.csv")]
    Check(BoardFile),
    /// Draw a board in the terminal, with any faults marked
    #[command(after_help = "Examples:
  stop-thief board show --town 7
  stop-thief board show boards/harbor.txt")]
    Show(BoardFile),
    /// Write a picture of a board to standard output
    #[command(after_help = "Examples:
  stop-thief board svg > board.svg
  stop-thief board svg boards/harbor.txt > harbor.svg")]
    Svg(BoardFile),
    /// Write a whole game to print, as one HTML file, to standard output
    #[command(after_help = "Examples:
  stop-thief board kit > kit.html
  stop-thief board kit --town 7 --paper letter > kit.html")]
    Kit {
        #[command(flatten)]
        file: BoardFile,
        /// The size of the sheets
        #[arg(long, default_value = "a4", ignore_case = true, value_parser = one_of::<Paper>())]
        paper: Paper,
        #[command(flatten)]
        rules: RulesFlag,
    },
}

#[derive(Args)]
pub struct BoardFile {
    /// The board file [default: the 1979 board]
    file: Option<PathBuf>,
    /// The same as giving FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    board: Option<PathBuf>,
    /// The new town of this seed, such as 7, or 7-small
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "board"])]
    town: Option<Town>,
    #[command(flatten)]
    output: OutputFlags,
}

impl BoardFile {
    fn load(&self) -> Result<Board> {
        match self.town {
            Some(town) => Ok(town.board()),
            None => load_board(self.file.as_deref().or(self.board.as_deref())),
        }
    }
}

/// Writes a file's text as it is, or as JSON.
fn write(console: &mut Console, notice: &Notice<'_>, text: &str) {
    if console.json { console.emit(notice) } else { console.write(text.as_bytes()) }
}

impl BoardCommand {
    pub fn output(&self) -> OutputFlags {
        match self {
            Self::New { output, .. } => *output,
            Self::Check(file) | Self::Show(file) | Self::Svg(file) | Self::Kit { file, .. } => {
                file.output
            }
        }
    }

    pub fn run(&self, console: &mut Console) -> Result<()> {
        match self {
            Self::New { seed, size, .. } => {
                let seed = SeedFlag { seed: *seed }.or_random();
                let text = &Town::new(seed, *size).file();
                write(console, &Notice::Town { seed: seed.to_string(), text }, text);
            }
            Self::Check(file) => console.report(&BoardReport::new(&file.load()?)),
            Self::Show(file) => {
                let board = file.load().inspect_err(|error| {
                    if let Some(faulty) = error.downcast_ref::<FaultyBoard>()
                        && let Some(map) = draft(&faulty.error)
                    {
                        console.reply_map(&map);
                    }
                })?;
                console.reply_map(&whole_board(&board, console.size())?);
            }
            Self::Svg(file) => {
                let svg = &render::svg(&file.load()?)?;
                write(console, &Notice::Svg { svg }, svg);
            }
            Self::Kit { file, paper, rules } => {
                let mut setup = Setup { board: file.load()?, ..Setup::new(Mode::Scanner, 0) };
                rules.apply(&mut setup)?;
                let html = &kit(&setup, *paper)?;
                write(console, &Notice::Kit { html }, html);
            }
        }
        Ok(())
    }
}
