//! The flags that several modes share.

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, value_parser};
use rand::TryRng;
use rand::rngs::SysRng;
use stop_thief::board::Board;
use stop_thief::table::Setup;
use stop_thief::thief::{Grab, HouseRules};

use super::{board, usage};

// The structs here have plain comments, because clap would show doc comments as a mode's help.

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct Output {
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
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
    #[arg(
        long,
        value_name = "WHICH",
        ignore_case = true,
        value_parser = one_of::<Grab>(&["all", "indoor", "never"]),
    )]
    grab: Option<Grab>,
}

/// Parses a library type, and tells `--help` and shell completion its values.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: std::str::FromStr + Clone + Send + Sync + 'static,
    T::Err: std::error::Error + Send + Sync,
{
    PossibleValuesParser::new(names).try_map(|name| name.to_lowercase().parse::<T>())
}

impl World {
    /// The board and the rules, for a mode that saves nothing.
    pub fn load(&self) -> Result<(Board, HouseRules)> {
        let setup = Wanted::new("").world(self, Grab::All)?.complete;
        Ok((setup.board()?, setup.house_rules()?))
    }
}

/// The game that the flags ask for.
pub struct Wanted {
    /// What was typed, which a save must agree with.
    given: Setup,
    /// The same with defaults for the rest, for a new game.
    pub complete: Setup,
}

impl Wanted {
    pub fn new(game: &str) -> Self {
        Self { given: Setup::new(game), complete: Setup::new(game) }
    }

    pub fn setting(self, key: &str, given: Option<impl Display>, default: impl Display) -> Self {
        match given {
            Some(value) => Self {
                given: self.given.with(key, &value),
                complete: self.complete.with(key, value),
            },
            None => Self { complete: self.complete.with(key, default), ..self },
        }
    }

    pub fn seed(self, seed: &Seed) -> Self {
        self.setting("seed", seed.seed, seed.or_random())
    }

    pub fn world(mut self, world: &World, grab: Grab) -> Result<Self> {
        let board = board::load(world.board.as_deref())?;
        self.given.board = world.board.is_some().then(|| board.clone());
        self.complete.board = Some(board);
        let defaults = HouseRules::default();
        Ok(self
            .setting("stay", world.stay, defaults.stay())
            .setting("escape", world.escape, defaults.escape())
            .setting("max-escapes", world.max_escapes, "none")
            .setting("grab", world.grab, grab))
    }

    /// Refuses a save that the flags contradict.
    pub fn agrees_with(&self, saved: &Setup) -> Result<()> {
        let contradiction = |what: String| {
            usage(format!("the flags contradict the save: {what}. Leave them out to continue it"))
        };
        for (key, given) in self.given.settings() {
            match saved.text(key).unwrap_or("none") {
                value if value == given => {}
                value if value.len() + given.len() > 80 => {
                    return Err(contradiction(format!("it has another {key}")));
                }
                value => return Err(contradiction(format!("it has {key} {value}, not {given}"))),
            }
        }
        if self.given.board.is_some() && self.given.board != saved.board {
            return Err(contradiction("it has another board".into()));
        }
        Ok(())
    }
}
