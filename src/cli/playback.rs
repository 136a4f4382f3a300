//! `playback`: steps through a saved game of any kind.

use std::path::PathBuf;

use anyhow::{Context, Result};
use stop_thief::table::{Line, Record};
use stop_thief::text::{counted, quoted};

use super::flags::Output;
use super::terminal::{Key, Keys};
use super::{Console, parlor, play, save, scanner, track};

#[derive(clap::Args)]
pub struct Args {
    /// The saved game, which is only read
    file: PathBuf,
    /// Show the thief's space and the tips
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    pub output: Output,
}

/// A game at its start, which can play the lines of its record and show them.
pub trait Rerun {
    /// Shows what happens before the first line.
    fn open(&mut self, _console: &mut Console) {}

    fn rerun(&mut self, console: &mut Console, line: Line<'_>) -> Result<()>;

    /// Shows how things stand after the last line.
    fn close(&mut self, _console: &mut Console) -> Result<()> {
        Ok(())
    }
}

/// Checks the whole record, so that a damaged one shows nothing.
fn prepare(record: &Record, reveal: bool) -> Result<Box<dyn Rerun>> {
    match record.setup.game() {
        "scanner" => scanner::for_playback(record, reveal),
        "track" => track::for_playback(record),
        "play" => play::for_playback(record, reveal),
        other => parlor::for_playback(record)
            .with_context(|| format!("this program does not know the game {}", quoted(other)))?,
    }
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let record = save::read_record(&args.file, console)?;
    let mut game =
        prepare(&record, args.reveal).with_context(|| args.file.display().to_string())?;
    if console.live {
        console.say(format!(
            "{} to watch. Any key shows the next, and q stops.",
            counted(record.lines().count(), "step")
        ));
    }
    game.open(console);
    for line in record.lines() {
        console.report_silence();
        if console.live {
            console.flush();
            if Keys::listen()?.wait()? == Key::Cancel {
                return Ok(());
            }
        }
        if console.is_broken() {
            break;
        }
        console.forget_news();
        game.rerun(console, line)?;
    }
    game.close(console)?;
    if console.live {
        console.say("That is all. Press a key to leave.");
        console.flush();
        Keys::listen()?.wait()?;
    }
    Ok(())
}
