//! `simulate` and `sounds`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};

use crate::cli::console::Console;
use crate::cli::flags::{BoardFlags, OutputFlags, SeedFlag, ThreadsFlag};
use crate::cli::notice::Notice;
use crate::cli::signals;
use crate::cli::sound::write_wav;
use crate::cli::terminal::{KeyPress, Keyboard};
use crate::render::reports::SimulationReport;
use crate::render::{Cue, Effect};
use crate::save::{Mode, Setup};

#[derive(Args)]
pub struct SimulateArgs {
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
    threads: ThreadsFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    world: BoardFlags,
}

impl SimulateArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let mut setup = Setup::new(Mode::Scanner, self.seed.or_random());
        self.world.apply(&mut setup)?;
        let Self { cases, length, .. } = *self;
        let bar = console.progress(cases);
        let pool = self.threads.pool()?;
        let simulate = || SimulationReport::new(&setup, cases, length, |done| bar.add(done));
        let report = bar.show_during(|| pool.install(simulate))?;
        console.draw(&report.picture(console.size()));
        console.report(&report);
        Ok(())
    }
}

#[derive(Args)]
pub struct SoundsArgs {
    /// Write NAME.wav for each sound into DIR, instead of playing them
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputFlags,
}

impl SoundsArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        signals::listen();
        for &effect in Effect::ALL {
            let name = effect.name();
            let meaning = effect.meaning();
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
                && console.interactive
                && Keyboard::listen()?.poll(Duration::from_millis(700))? == Some(KeyPress::Cancel)
            {
                break;
            }
        }
        console.report_silence();
        Ok(())
    }
}
