//! Puts a game's events and views on the console, as JSON or as text with sound.

use super::console::Console;
use crate::engine::{Engine, Event, Seat, View, Viewer};
use crate::render::{Audience, Beat, Cue, Narrator, Picture, Shown, screen, words};
use crate::save::{Mode, Setup};

/// The most lines of news that a turn's map shrinks to keep on the screen.
const MOST_NEWS: usize = 12;

pub struct Presenter {
    narrator: Narrator,
    setup: Setup,
    playing: bool,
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

/// How far an arrest's suspense has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Suspense {
    None,
    Listening,
    /// A key has cut it short, or the sound has failed. Its verdict is still to come.
    Skipped,
    /// The verdict has been given in silence, and so are any clues of an escape.
    Silent,
}

/// Shows a beat and plays its sounds.
fn perform(console: &mut Console, setup: Option<&Setup>, beat: Beat, suspense: &mut Suspense) {
    if !beat.waits && *suspense != Suspense::Skipped {
        console.play(beat.cues);
    }
    match (beat.shown, beat.owner.zip(setup).filter(|(_, setup)| is_shared(console, setup))) {
        (Shown::Suspense(text), _) => {
            if *suspense == Suspense::None
                && beat.display.is_some()
                && console.live
                && console.speaker.works()
            {
                *suspense = Suspense::Listening;
                console.write(b"(A key skips ahead.) ");
            }
            console.write(if *suspense == Suspense::None { b"" } else { text.as_bytes() });
            return wait(console, beat.waits, beat.cues, suspense, Suspense::Skipped);
        }
        (shown, Some((seat, setup))) => confide(console, setup, seat, shown),
        (Shown::Lines(text), _) => console.say(text),
        (Shown::Picture(picture), _) => console.draw(&picture),
        (Shown::Part(text), _) => console.write(text.as_bytes()),
    }
    if *suspense == Suspense::Skipped {
        *suspense = Suspense::Silent;
    }
    wait(console, beat.waits, beat.cues, suspense, Suspense::Silent);
}

fn wait(
    console: &mut Console,
    waits: bool,
    cues: &[Cue],
    suspense: &mut Suspense,
    if_cut: Suspense,
) {
    if waits && *suspense == Suspense::Listening && !console.play_through(cues) {
        *suspense = if_cut;
    }
}

impl Presenter {
    /// Unless `playing`, it serves a spectator, who is shown nothing in private and given no advice.
    pub fn new(setup: &Setup, console: &Console, playing: bool) -> Self {
        let audience = if playing && console.live { Audience::Typist } else { Audience::Reader };
        Self { narrator: Narrator::new(setup).addressing(audience), setup: setup.clone(), playing }
    }

    pub fn tell(&mut self, console: &mut Console, events: impl Iterator<Item = Event>) {
        if console.json {
            return events.for_each(|event| console.emit(&event));
        }
        let (size, setup, mut suspense) =
            (console.size(), Some(&self.setup).filter(|_| self.playing), Suspense::None);
        self.narrator.tell(events, size, |beat| perform(console, setup, beat, &mut suspense));
    }

    /// Ends the line of a detective's deeds.
    pub fn finish_line(&mut self, console: &mut Console) {
        self.narrator.finish(|beat| perform(console, None, beat, &mut Suspense::None));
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
        if let Some(mut standing) = console.json.then(|| engine.standing(viewer)).flatten() {
            if let Event::Turn { view, .. } | Event::Over { view, .. } = &mut standing
                && let View::Parlor(view) = &mut **view
            {
                view.lines = console.plain(&view.lines);
            }
            console.emit(&standing);
        }
    }
}
