//! Puts a game's events and views on the console, as JSON or as text with sound.

use super::console::Console;
use crate::engine::{Engine, Event, Seat, Viewer};
use crate::render::{Beat, Narrator, Picture, Shown, screen, words};
use crate::save::{Mode, Setup};

/// The most lines of news that a turn's map shrinks to keep on the screen.
const MOST_NEWS: usize = 12;

pub struct Presenter {
    narrator: Narrator,
    setup: Setup,
}

/// Whether hands and tips must be hidden from the other people at the keyboard.
pub fn is_shared(console: &Console, setup: &Setup) -> bool {
    console.live && (setup.mode == Mode::Scanner || setup.players.people() > 1)
}

/// Shows something to the person in `seat`, and to no other.
pub fn confide(console: &mut Console, setup: &Setup, seat: Seat, shown: Shown) {
    let picture = match shown {
        Shown::Lines(text) => Picture::from(console.fit(&text).join("\n").as_str()),
        Shown::Picture(picture) => picture,
        _ => return,
    };
    let owner = if setup.mode.has_seats() { &setup.players.name(seat) } else { "one detective" };
    console.show_secret(owner, &picture);
}

/// Shows a beat and plays its sounds. `skipped` says that a key has cut an arrest's suspense short.
fn perform(console: &mut Console, setup: &Setup, beat: Beat, skipped: &mut Option<bool>) {
    if !beat.waits {
        console.play(beat.cues);
    }
    match (beat.shown, beat.owner.filter(|_| is_shared(console, setup))) {
        (shown, Some(seat)) => confide(console, setup, seat, shown),
        (Shown::Lines(text), _) => console.say(text),
        (Shown::Picture(picture), _) => console.draw(&picture),
        (Shown::Part(text), _) => console.write(text.as_bytes()),
        (Shown::Suspense(text), _) => {
            // Once the suspense has begun, its line must be finished even if the sound fails.
            if skipped.is_some() || console.live && console.speaker.works() {
                skipped.get_or_insert(false);
                console.write(text.as_bytes());
            }
        }
    }
    if beat.waits && *skipped == Some(false) {
        *skipped = Some(!console.play_through(beat.cues));
    }
}

impl Presenter {
    pub fn new(setup: &Setup) -> Self {
        Self { narrator: Narrator::new(setup), setup: setup.clone() }
    }

    pub fn tell(&mut self, console: &mut Console, events: impl Iterator<Item = Event>) {
        if console.json {
            return events.for_each(|event| console.emit(&event));
        }
        let mut skipped = None;
        let size = console.size();
        self.narrator.tell(events, size, |beat| perform(console, &self.setup, beat, &mut skipped));
    }

    /// Ends the line of a detective's deeds.
    pub fn finish_line(&mut self, console: &mut Console) {
        self.narrator.finish(|beat| perform(console, &self.setup, beat, &mut None));
    }

    /// Draws the position of a game with seats. With `offers`, it says what a person can type.
    pub fn show(&mut self, console: &mut Console, engine: &Engine, viewer: Viewer, offers: bool) {
        if console.json || !self.setup.mode.has_seats() {
            return;
        }
        self.finish_line(console);
        console.report_silence();
        let (view, (columns, rows)) = (engine.view(viewer), console.size());
        // A script has no screen to fill, so it gets the part that would fit a small one.
        let rows = if console.live {
            rows.saturating_sub(console.news().min(MOST_NEWS))
        } else {
            rows.min(24)
        };
        console.draw(&screen::position(&self.setup, &view, offers, (columns, rows)));
        words::ending(&self.setup, &view).into_iter().for_each(|ending| console.say(ending));
    }

    /// Tells a script whose turn it is, or that the game is over.
    pub fn conclude(&self, console: &mut Console, engine: &Engine, viewer: Viewer) {
        if let Some(standing) = console.json.then(|| engine.standing(viewer)).flatten() {
            console.emit(&standing);
        }
    }
}
