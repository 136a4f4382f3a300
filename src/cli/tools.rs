//! The modes that are no game: `board`, `simulate` and `sounds`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, Subcommand, value_parser};

use super::console::Console;
use super::files::load_board;
use super::flags::{Output, Seed, Threads, World};
use super::notice::Notice;
use super::signals;
use super::sound::write_wav;
use super::terminal::{Key, Keys};
use crate::render::reports::{BoardReport, SimulationReport, whole_board};
use crate::render::{self, Cue, Effect};
use crate::save::{Mode, Setup};

#[derive(Subcommand)]
pub enum Board {
    /// List every fault of a board file, or sum up a good one
    #[command(after_help = "Examples:
  stop-thief board check
  stop-thief board check my-board.csv")]
    Check(BoardFile),
    /// Draw a board in the terminal
    #[command(after_help = "Examples:
  stop-thief board show
  stop-thief board show boards/harbor.txt")]
    Show(BoardFile),
    /// Write a picture of a board, to print and play on, to standard output
    #[command(after_help = "Examples:
  stop-thief board svg > board.svg
  stop-thief board svg boards/harbor.txt > harbor.svg")]
    Svg(BoardFile),
}

#[derive(Args)]
pub struct BoardFile {
    /// The board file [default: the 1979 board]
    file: Option<PathBuf>,
    /// The same as giving FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    board: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

impl Board {
    pub fn args(&self) -> &BoardFile {
        let (Self::Check(args) | Self::Show(args) | Self::Svg(args)) = self;
        args
    }

    pub fn run(&self, console: &mut Console) -> Result<()> {
        let board = load_board(self.args().file.as_deref().or(self.args().board.as_deref()))?;
        match self {
            Self::Check(_) => console.report(&BoardReport::new(&board)),
            Self::Show(_) => console.reply_map(&whole_board(&board, console.size())?),
            Self::Svg(_) if console.json => {
                console.emit(&Notice::Svg { svg: &render::svg(&board)? })
            }
            Self::Svg(_) => console.write(render::svg(&board)?.as_bytes()),
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Simulate {
    /// How many thieves to follow
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100_000,
        value_parser = value_parser!(u64).range(1..=1_000_000_000_000),
    )]
    cases: u64,
    /// Clues for each, the opening crime included and stays left out
    #[arg(
        long,
        value_name = "L",
        default_value_t = 50,
        value_parser = value_parser!(u32).range(1..=10_000_000),
    )]
    length: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    world: World,
}

impl Simulate {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let mut setup = Setup::new(Mode::Scanner, self.seed.or_random());
        self.world.apply(&mut setup)?;
        let (bar, cases, length) = (console.progress(self.cases), self.cases, self.length);
        let simulate = || SimulationReport::new(&setup, cases, length, |done| bar.inc(done));
        let report = self.threads.pool()?.install(simulate);
        bar.finish_and_clear();
        let report = report?;
        console.draw(&report.picture(console.size()));
        console.report(&report);
        Ok(())
    }
}

#[derive(Args)]
pub struct Sounds {
    /// Write NAME.wav for each sound into DIR, instead of playing them
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

impl Sounds {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        signals::listen();
        for &effect in Effect::ALL {
            let (name, meaning) = (effect.name(), effect.meaning());
            let seconds = effect.length().as_millis() as f64 / 1000.0;
            if let Some(directory) = &self.export {
                let path = directory.join(format!("{name}.wav"));
                let file = path.display().to_string();
                std::fs::create_dir_all(directory)
                    .with_context(|| format!("cannot create {}", directory.display()))?;
                write_wav(effect, &path).with_context(|| format!("cannot write {file}"))?;
                console.reply(&Notice::Effect { name, meaning, seconds, file: Some(&file) }, &file);
                continue;
            }
            let notice = Notice::Effect { name, meaning, seconds, file: None };
            console.reply(&notice, format!("{name:10} {meaning}"));
            console.flush();
            let heard = !console.is_broken()
                && !console.json
                && console.speaker.play_through(&[Cue::Play(effect)], false);
            if heard
                && console.live
                && Keys::listen()?.poll(Duration::from_millis(700))? == Some(Key::Cancel)
            {
                break;
            }
        }
        console.report_silence();
        Ok(())
    }
}
