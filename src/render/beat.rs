//! A beat is one moment in the narration of an event: what is shown, and what is heard.

use std::time::Duration;

use super::Effect;
use crate::engine::HeardClue;
use crate::picture::Picture;
use crate::table::Seat;
use crate::thief::{Crook, Outcome, Sound};
use Cue::{Pause, Play};

/// One step of a sequence of sounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cue {
    /// A sound.
    Play(Effect),
    /// Silence, in milliseconds.
    Pause(u64),
}

impl Cue {
    /// How long it lasts.
    pub fn length(self) -> Duration {
        match self {
            Play(effect) => effect.length(),
            Pause(length) => Duration::from_millis(length),
        }
    }

    /// A clue's sounds, with the pause that separates it from the next clue.
    pub fn for_clue(sound: Sound) -> &'static [Self] {
        match sound {
            Sound::Crime => &[Play(Effect::Crime), Pause(200)],
            Sound::Floor => &[Play(Effect::Floor), Pause(200)],
            Sound::Door => &[Play(Effect::Door), Pause(200)],
            Sound::Window => &[Play(Effect::Window), Pause(200)],
            Sound::Street => &[Play(Effect::Street), Pause(200)],
            Sound::Subway => &[Play(Effect::Subway), Pause(200), Play(Effect::Street), Pause(200)],
            Sound::Silent | Sound::Muffled | Sound::Unheard => &[Play(Effect::Silent), Pause(200)],
            Sound::Stay => &[Play(Effect::Stay), Pause(200)],
        }
    }
}

/// What a beat shows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shown {
    /// Whole lines.
    Lines(String),
    /// Part of a line. The last part ends in a newline. An empty part is for a beat with only a sound.
    Part(String),
    /// Part of a line that fills the wait for a sound. Leave it out when sounds are off.
    Suspense(&'static str),
    /// A picture.
    Picture(Picture),
}

/// What a beat is about, for a front end that shows some beats specially.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// A clue, perhaps one of an escape.
    Clue(HeardClue),
    /// The poster of a thief who has just appeared, with his picture.
    Poster(Crook),
    /// How an arrest ended.
    Verdict(Outcome),
    /// A review, which may be longer than a screen.
    Review,
}

/// One moment in the narration of an event.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beat {
    /// What is shown.
    pub shown: Shown,
    /// What the scanner's three digits show from now on, if they change.
    pub display: Option<String>,
    /// The sounds that start when the beat is shown.
    pub cues: &'static [Cue],
    /// Whether the next beat waits for those sounds to end, unless the listener skips ahead.
    pub waits: bool,
    /// The only seat that may see the beat, if other people share the screen.
    pub owner: Option<Seat>,
    /// What the beat is about, if that is special.
    pub subject: Option<Subject>,
}

impl Beat {
    pub(super) fn new(shown: Shown) -> Self {
        Self { shown, display: None, cues: &[], waits: false, owner: None, subject: None }
    }

    pub(super) fn say(text: impl Into<String>) -> Self {
        Self::new(Shown::Lines(text.into()))
    }

    pub(super) fn displaying(self, display: impl ToString) -> Self {
        Self { display: Some(display.to_string()), ..self }
    }

    pub(super) fn about(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    pub(super) fn with(self, cues: &'static [Cue]) -> Self {
        Self { cues, ..self }
    }

    pub(super) fn waiting_for(self, cues: &'static [Cue]) -> Self {
        Self { cues, waits: true, ..self }
    }
}

/// Who reads the narration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Audience {
    /// A script, or a spectator.
    Reader,
    /// People who play by typing commands.
    Typist,
    /// People who play by pressing keys, and so are told of no command. They see the display, so
    /// a clue's words do not repeat it.
    Keypad,
}

impl Audience {
    /// Returns `pressed` for a keypad, and otherwise `typed`.
    pub(super) fn pick<T>(self, typed: T, pressed: T) -> T {
        if self == Self::Keypad { pressed } else { typed }
    }
}

/// Takes beats one at a time, because a reply may have a million of them.
pub(super) type BeatSink<'a> = &'a mut dyn FnMut(Beat);
