//! The flags that several modes share.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, value_parser};
use rand::TryRng;
use rand::rngs::SysRng;
use strum::VariantNames;

use super::files::load_board;
use crate::board::Board;
use crate::save::{Players, Setup};
use crate::thief::Grab;

// The structs here have plain comments, because clap would show doc comments as a mode's help.

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Output {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Print only ASCII [default: at a terminal without UTF-8]
    #[arg(long)]
    pub ascii: bool,
    /// Play no sounds
    #[arg(long)]
    pub mute: bool,
}

#[derive(Args, Debug)]
pub struct Seed {
    /// The same seed gives the same game [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl Seed {
    pub fn or_random(&self) -> u64 {
        // Nine digits are easy to read out and to type again.
        self.seed.unwrap_or_else(|| {
            SysRng.try_next_u64().unwrap_or_else(|_| std::process::id().into()) % 1_000_000_000
        })
    }
}

#[derive(Args, Debug)]
pub struct Threads {
    /// Threads to use, which never changes the result [default: every core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
            .context("cannot start the threads")
    }
}

#[derive(Args, Debug)]
pub struct Saving {
    /// Start a game in FILE, or continue the one that is there
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Continue the latest game of this kind that was played at a terminal
    #[arg(long, conflicts_with = "save")]
    pub resume: bool,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Board and house rules")]
pub struct World {
    /// Use this board file [default: the 1979 board]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// The thief's chance of staying put, 0 to 99 [default: 10]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=99))]
    stay: Option<u8>,
    /// His chance of escaping a correct arrest, 0 to 100 [default: 50]
    #[arg(long, value_name = "PERCENT", value_parser = value_parser!(u8).range(..=100))]
    escape: Option<u8>,
    /// After N escapes, the next correct arrest catches him [default: no limit]
    #[arg(long, value_name = "N")]
    max_escapes: Option<u32>,
    /// Which crime spaces he cannot walk past [default: all; indoor for track]
    #[arg(long, value_name = "WHICH", ignore_case = true, value_parser = one_of::<Grab>())]
    grab: Option<Grab>,
    #[arg(skip)]
    loaded: OnceCell<Board>,
}

impl World {
    /// Overrides whatever was given.
    pub fn apply(&self, setup: &mut Setup) -> Result<()> {
        if self.board.is_some() {
            // The file may be a pipe, which can be read only once.
            let loaded = self.loaded.get().cloned();
            setup.board = loaded.map_or_else(|| load_board(self.board.as_deref()), Ok)?;
            self.loaded.get_or_init(|| setup.board.clone());
        }
        let rules = setup.rules;
        setup.rules = rules
            .with_grab(self.grab.unwrap_or(rules.grab()))
            .with_max_escapes(self.max_escapes.or(rules.max_escapes()))
            .with_stay(self.stay.unwrap_or(rules.stay()))?
            .with_escape(self.escape.unwrap_or(rules.escape()))?;
        Ok(())
    }
}

#[derive(Args)]
pub struct Seats {
    /// The seats, parted by commas: easy, medium and hard are bots, and other words are people
    /// [default: You,medium]
    #[arg(long, value_name = "LIST")]
    pub players: Option<Players>,
    /// Play a match of N games between bots, and report who won how often
    #[arg(
        long,
        value_name = "N",
        requires = "players",
        conflicts_with_all = ["save", "resume"],
        value_parser = value_parser!(u64).range(1..=1_000_000_000),
    )]
    pub games: Option<u64>,
    #[command(flatten)]
    pub threads: Threads,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub saving: Saving,
    #[command(flatten)]
    pub output: Output,
}

/// Parses an enum of the library, and tells `--help` and shell completion its values.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.to_lowercase().parse::<T>())
}
