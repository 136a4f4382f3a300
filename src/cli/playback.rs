//! `playback`: steps through a saved game of any kind.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::console::Console;
use super::flags::Output;
use super::presenter::Presenter;
use super::save::read_record;
use super::terminal::{Key, Keys};
use crate::engine::{Playback, Viewer};
use crate::text::counted;

#[derive(clap::Args)]
pub struct Args {
    /// The saved game, which is only read
    file: PathBuf,
    /// Show the thief's space, the tips and the hands
    #[arg(long)]
    reveal: bool,
    #[command(flatten)]
    pub output: Output,
}

fn next_key(console: &mut Console) -> Result<Key> {
    console.flush();
    Ok(Keys::listen()?.wait()?)
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let record = read_record(&args.file, console)?;
    let mut playback = Playback::new(&record).with_context(|| args.file.display().to_string())?;
    playback.fit_to(console.size().0);
    let mut presenter = Presenter::new(playback.engine(), console, false);
    let (viewer, steps) =
        (if args.reveal { Viewer::All } else { Viewer::Table }, record.lines().count());
    if console.live {
        console.say(format!(
            "{} to watch. Any key shows the next, and q stops.",
            counted(steps, "step")
        ));
    }
    presenter.tell(console, playback.engine().opening().events(viewer));
    for _ in 0..steps {
        // Live play shows the position here, which ends the line.
        if console.live || !playback.engine().is_bots_turn() {
            presenter.finish_line(console);
        }
        console.report_silence();
        if console.is_broken() || console.live && next_key(console)? == Key::Cancel {
            return Ok(());
        }
        console.forget_news();
        playback
            .step()
            .into_iter()
            .for_each(|reply| _ = presenter.tell(console, reply.events(viewer)));
        if console.live {
            presenter.show(console, playback.engine(), viewer, false);
        }
    }
    presenter.conclude(console, playback.engine(), viewer);
    if console.live {
        presenter.finish_line(console);
        console.say("That is all. Press a key to leave.");
        next_key(console)?;
    } else {
        presenter.show(console, playback.engine(), viewer, false);
    }
    Ok(())
}
