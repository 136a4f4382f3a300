//! The flags that several modes share.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Args, ColorChoice, Command, FromArgMatches, value_parser};
use rand::TryRng;
use rand::rngs::SysRng;
use strum::VariantNames;

use super::files::load_board;
use crate::board::Board;
use crate::save::{Mode, Players, SETTINGS, Setting, Setup};
use crate::thief::Edition;
use crate::towns::Town;

// The structs here have plain comments, because clap would show doc comments as a mode's help.

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct OutputFlags {
    /// Print JSON, one object on each line
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Output")]
    pub color: ColorChoice,
    /// Print only ASCII [default: at a terminal without UTF-8]
    #[arg(long, help_heading = "Output")]
    pub ascii: bool,
    /// Play no sounds
    #[arg(long, help_heading = "Output")]
    pub mute: bool,
}

#[derive(Args, Clone, Copy, Debug, Default)]
pub struct PlainFlag {
    /// Tell the game in sentences, for a screen reader
    #[arg(long, help_heading = "Output")]
    pub plain: bool,
}

#[derive(Args, Debug)]
pub struct SeedFlag {
    /// Any number. The same number always gives the same game [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedFlag {
    pub fn or_random(&self) -> u64 {
        // Nine digits are easy to read out and to type again.
        self.seed.unwrap_or_else(|| {
            SysRng.try_next_u64().unwrap_or_else(|_| std::process::id().into()) % 1_000_000_000
        })
    }
}

#[derive(Args, Debug)]
pub struct ThiefFlag {
    /// Let a person, or the bot easy, medium or hard, choose the thief's moves [default: chance]
    #[arg(long, value_name = "WHO", value_parser = parse_thief)]
    thief: Option<String>,
}

/// Changes one setting of a game, if its flag was given.
pub fn set_if_given(setup: &mut Setup, key: &str, value: Option<impl ToString>) -> Result<()> {
    let value = value.map(|value| value.to_string());
    Ok(setup.choose(|asked| if asked == key { value.as_deref() } else { None })?)
}

fn parse_thief(text: &str) -> Result<String> {
    set_if_given(&mut Setup::new(Mode::Scanner, 0), "thief", Some(text))?;
    Ok(text.into())
}

impl ThiefFlag {
    pub fn is_given(&self) -> bool {
        self.thief.is_some()
    }

    pub fn apply(&self, setup: &mut Setup) -> Result<()> {
        set_if_given(setup, "thief", self.thief.as_ref())
    }
}

#[derive(Args, Debug)]
pub struct RulesFlag {
    /// The modern rules have movement cards in place of dice [default: 1979]
    #[arg(long, value_name = "WHICH", value_parser = one_of::<Edition>(), ignore_case = true)]
    rules: Option<Edition>,
}

impl RulesFlag {
    pub fn is_given(&self) -> bool {
        self.rules.is_some()
    }

    /// Call this before [`BoardFlags::apply`], since the edition changes the house rules' defaults.
    pub fn apply(&self, setup: &mut Setup) -> Result<()> {
        set_if_given(setup, "rules", self.rules)
    }
}

#[derive(Args, Debug)]
pub struct ThreadsFlag {
    /// Threads to use, which never changes the result [default: every core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsFlag {
    pub fn pool(&self) -> Result<rayon::ThreadPool> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
            .context("cannot start the threads")
    }
}

#[derive(Args, Debug)]
pub struct SaveFlags {
    /// Start a game in FILE, or continue the one that is there
    #[arg(long, value_name = "FILE", help_heading = "Saving")]
    pub save: Option<PathBuf>,
    /// Continue the latest game of this kind that was played at a terminal
    #[arg(long, conflicts_with = "save", help_heading = "Saving")]
    pub resume: bool,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Board and house rules")]
pub struct BoardFlags {
    /// Use this board file [default: the 1979 board]
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Play in an invented town. Each number gives another, as in 7 or 7-small
    #[arg(long, value_name = "N", conflicts_with = "board")]
    town: Option<Town>,
    #[command(flatten)]
    rules: HouseFlags,
    #[arg(skip)]
    loaded: OnceCell<Board>,
}

impl BoardFlags {
    pub fn is_given(&self) -> bool {
        self.board.is_some() || self.town.is_some() || !self.rules.0.is_empty()
    }

    /// Puts the board and the house rules that were given as flags into `setup`.
    pub fn apply(&self, setup: &mut Setup) -> Result<()> {
        if let Some(board) = self.loaded.get() {
            // The file may be a pipe, which can be read only once.
            setup.board = board.clone();
        } else if self.board.is_some() || self.town.is_some() {
            setup.board = match self.town {
                Some(town) => town.board(),
                None => load_board(self.board.as_deref())?,
            };
            self.loaded.get_or_init(|| setup.board.clone());
        }
        Ok(setup.choose(|key| self.rules.0.get(key).map(String::as_str))?)
    }
}

// The flags that the table of settings describes, with the values that were given.
#[derive(Debug)]
struct HouseFlags(BTreeMap<&'static str, String>);

fn flag(setting: &'static Setting) -> Option<Arg> {
    let flag = setting.flag.as_ref()?;
    let arg = Arg::new(setting.key).long(setting.key);
    let arg = arg.value_name(flag.value_name).help(flag.help).ignore_case(true);
    let validate = |text: &str| {
        (setting.set)(&mut Setup::new(Mode::Scanner, 0), text).map(|()| text.to_owned())
    };
    Some(match flag.words {
        [] => arg.value_parser(validate),
        words => arg.value_parser(PossibleValuesParser::new(words)),
    })
}

impl Args for HouseFlags {
    fn augment_args(command: Command) -> Command {
        command.args(SETTINGS.iter().filter_map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for HouseFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = SETTINGS.iter().filter(|setting| setting.flag.is_some());
        let given = |&Setting { key, .. }| Some((key, matches.get_one::<String>(key)?.clone()));
        Ok(Self(flags.filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

#[derive(Args)]
pub struct SeatFlags {
    /// The seats, separated by commas: easy, medium and hard are bots, and other words are people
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
    pub threads: ThreadsFlag,
    #[command(flatten)]
    pub seed: SeedFlag,
    #[command(flatten)]
    pub saving: SaveFlags,
    #[command(flatten)]
    pub output: OutputFlags,
}

/// Parses an enum of the library, and tells `--help` and shell completion its values.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + VariantNames + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.to_lowercase().parse::<T>())
}
