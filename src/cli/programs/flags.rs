//! The flags that name programs, and say how they are treated.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use clap::Args;

use super::traffic::Traffic;
use crate::text::narrowed;

const HEADING: &str = "Programs as players";

/// A program's name and its arguments.
#[derive(Clone, Debug)]
pub struct Launch {
    pub program: String,
    pub args: Vec<String>,
}

impl FromStr for Launch {
    type Err = Error;

    fn from_str(command: &str) -> Result<Self> {
        let words = shlex::split(command).context("a quote in the command is not closed")?;
        let (program, args) = words.split_first().context("the command is empty")?;
        Ok(Self { program: program.clone(), args: args.into() })
    }
}

fn named_launch(text: &str) -> Result<(String, Launch)> {
    let (name, command) =
        text.split_once('=').context("name its seat, as in: --bot 'Py=python3 bot.py'")?;
    Ok((name.trim().into(), command.parse()?))
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = narrowed(text).parse().ok().filter(|it| (0.001..=86_400.0).contains(it));
    seconds.map(Duration::from_secs_f64).context("give seconds, from 0.001 to 86400")
}

#[derive(Args)]
pub struct ProgramFlags {
    /// Let this program play the seat NAME of --players or --thief. It may be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_launch, help_heading = HEADING)]
    pub bot: Vec<(String, Launch)>,
    #[command(flatten)]
    pub terms: TermsFlags,
    /// In a match, save each game that a program loses in this folder
    #[arg(long, value_name = "DIR", requires_all = ["bot", "games"], help_heading = HEADING)]
    pub save_lost: Option<PathBuf>,
}

#[derive(Args)]
pub struct TermsFlags {
    /// A program's time for a move. Its first gets 10 more [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "bot", help_heading = HEADING)]
    think: Option<Duration>,
    /// Add all that programs are sent, answer and write to standard error to FILE
    #[arg(long, value_name = "FILE", requires = "bot", help_heading = HEADING)]
    log: Option<PathBuf>,
}

/// What holds for every program of a run.
#[derive(Clone)]
pub struct Terms {
    pub think: Duration,
    pub traffic: Traffic,
}

impl TermsFlags {
    pub fn open(&self) -> Result<Terms> {
        let traffic = self.log.as_deref().map(Traffic::open).transpose()?.unwrap_or_default();
        Ok(Terms { think: self.think.unwrap_or(Duration::from_secs(5)), traffic })
    }
}
