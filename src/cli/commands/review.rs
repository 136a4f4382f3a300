//! `review`: goes over the cases of a saved game.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::console::Console;
use crate::cli::flags::OutputFlags;
use crate::cli::fullscreen::Story;
use crate::cli::presenter::Presenter;
use crate::cli::progress::with_spinner;
use crate::cli::save::read_record;
use crate::engine::{Client, Event, Review, ReviewScope, Session};
use crate::render::terminal::review::NOTHING_STOOD_OUT;
use crate::save::Record;

#[derive(clap::Args)]
pub struct Args {
    /// The saved game, which is only read
    file: PathBuf,
    #[command(flatten)]
    pub output: OutputFlags,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let record = read_record(&args.file, console)?;
    show(record, console).with_context(|| args.file.display().to_string())
}

pub fn show(record: Record, console: &mut Console) -> Result<()> {
    let session = Session::restore(record)?;
    let reviews = with_spinner(console.interactive, || {
        session.reviews(Client::owner(), ReviewScope::All, &mut |_| {})
    })?;
    if reviews.is_empty() {
        console.say("There is nothing to review yet: no thief has been caught or given up on.");
    }
    if console.has_full_screen() {
        let story =
            Story { setup: session.setup(), mover: None, is_shared: false, shows_marks: false };
        let whole = Review::of_whole_game(reviews).map(|review| Event::Review(review.into()));
        story.tell(whole.into_iter()).into_iter().for_each(|report| console.tell_screen(report));
        return Ok(());
    }
    let is_finished = session.setup().mode.has_seats() && session.turn().is_none();
    let has_moments = reviews.iter().any(|review| !review.moments.is_empty());
    let events = reviews.into_iter().map(|review| Event::Review(review.into()));
    Presenter::for_spectator(session.setup()).tell(console, events);
    if console.interactive && is_finished && !has_moments {
        console.say(NOTHING_STOOD_OUT);
    }
    Ok(())
}
