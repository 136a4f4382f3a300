//! What becomes of a game's events.

use anyhow::Result;

use crate::cli::connection::Update;
use crate::cli::console::Console;
use crate::cli::fullscreen::{Report, Story};
use crate::cli::notice::TableNotice;
use crate::cli::presenter::Presenter;
use crate::cli::save::Journal;
use crate::engine::{Event, Screen, Seat};

/// More than a round of turns has. The full screen does not act out a longer stretch of the past.
const MAX_LIVE_EVENTS: usize = 40;

/// How the full screen tells events.
#[derive(Clone, Copy)]
pub enum Pace {
    /// With walking pawns, sounds and pauses.
    Live,
    /// Only in the log.
    AtOnce,
}

/// Where a game's updates go: into its files, and then onto the screen.
pub struct GameOutput {
    pub journal: Journal,
    pub screen: Screen,
    pub presenter: Presenter,
    /// The person who has a shared full screen to themselves, and is shown their secrets.
    pub uncovered: Option<Seat>,
}

impl GameOutput {
    /// Saves an update and applies its changes to the screen. Returns the events, to be shown next.
    pub fn accept<'a>(
        &mut self,
        console: &mut Console,
        update: Update<'a>,
    ) -> Result<impl Iterator<Item = Event> + use<'a>> {
        if update.has_changed
            && let Some(record) = update.record
        {
            self.journal.write(console, record)?;
        }
        if let Some(seating) = &update.seating {
            console.emit(&TableNotice::Table(seating));
        }
        if let Some(screen) = update.screen {
            self.presenter.finish_line(console);
            self.presenter = Presenter::for_players(&screen, console);
            self.screen = *screen;
        }
        Ok(update.events)
    }

    /// Tells a person's own command, or with no `mover` somebody else's.
    pub fn tell(
        &mut self,
        console: &mut Console,
        events: impl Iterator<Item = Event>,
        mover: Option<Seat>,
    ) {
        if console.has_full_screen() {
            self.tell_screen(console, events, mover, Pace::Live);
        } else {
            self.presenter.tell(console, events);
        }
    }

    /// Tells what happened while nobody here was listening.
    pub fn tell_past(&mut self, console: &mut Console, events: Vec<Event>) {
        if console.has_full_screen() {
            let pace = if events.len() > MAX_LIVE_EVENTS { Pace::AtOnce } else { Pace::Live };
            self.tell_screen(console, events.into_iter(), None, pace);
        } else {
            self.presenter.tell_past(console, events);
        }
    }

    pub fn tell_screen(
        &self,
        console: &Console,
        events: impl Iterator<Item = Event>,
        mover: Option<Seat>,
        pace: Pace,
    ) {
        let is_shared = self.screen.has_secrets();
        let shows_marks = !is_shared || self.uncovered.is_some();
        let story = Story { setup: &self.screen.setup, mover, is_shared, shows_marks };
        for report in story.tell(events) {
            match (report, pace) {
                (report, Pace::Live) => console.tell_screen(report),
                (Report::Scene(scene), Pace::AtOnce) => {
                    console.tell_screen(Report::Scene(scene.without_delay()))
                }
                (_, Pace::AtOnce) => {}
            }
        }
    }
}
