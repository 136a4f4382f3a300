//! Events as moments to show and to hear, one after the other.

use serde::Serialize;
use stop_thief::board::{Area, Space, Square};
use stop_thief::engine::{Event, Seat};
use stop_thief::render::{self, Audience, Cue, Narrator, Shown};
use stop_thief::save::Setup;
use stop_thief::thief::{Clue, Outcome, Sound};

/// A sound, or without a name a silence.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Sounding {
    name: Option<&'static str>,
    milliseconds: u32,
}

impl From<&Cue> for Sounding {
    fn from(&cue: &Cue) -> Self {
        let name = if let Cue::Play(effect) = cue { Some(effect.name()) } else { None };
        Self { name, milliseconds: cue.length().as_millis() as u32 }
    }
}

/// What happens on the board during a beat.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Action {
    /// The thief has moved. His space is given only in a playback.
    Clue {
        clue: Clue,
        area: Area,
        space: Option<Space>,
    },
    Roll {
        seat: Seat,
        dice: [u8; 2],
    },
    Walk {
        seat: Seat,
        path: Vec<Square>,
    },
    Leap {
        seat: Seat,
        to: Square,
    },
    Arrest {
        space: Space,
    },
    /// The true route of a thief who has just been caught.
    Trail {
        spaces: Vec<Space>,
    },
    Poster {
        name: &'static str,
        reward: String,
    },
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Beat {
    /// The words, without the display that a line at the prompt starts with.
    text: String,
    /// Whether they go on from the last beat's.
    continues: bool,
    /// Whether they only fill a wait, and so are left out of a log.
    suspense: bool,
    display: Option<String>,
    sounds: Vec<Sounding>,
    waits: bool,
    action: Option<Action>,
}

impl From<render::Beat> for Beat {
    fn from(beat: render::Beat) -> Self {
        let suspense = matches!(beat.shown, Shown::Suspense(_));
        let (text, continues) = match beat.shown {
            Shown::Lines(text) => (text, false),
            Shown::Picture(picture) => (picture.text().join("\n"), false),
            Shown::Part(text) => (text, true),
            Shown::Suspense(text) => (text.into(), beat.display.is_none()),
            _ => (String::new(), true),
        };
        let prefix = beat.display.as_ref().map(|display| format!("{display}  "));
        let text = prefix.and_then(|prefix| text.strip_prefix(&prefix)).unwrap_or(&text).into();
        let (sounds, waits) = (beat.cues.iter().map(Sounding::from).collect(), beat.waits);
        Self { text, continues, suspense, display: beat.display, sounds, waits, action: None }
    }
}

/// Turns one game's events into beats.
pub(crate) struct Teller {
    narrator: Narrator,
    setup: Setup,
}

impl Teller {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self { narrator: Narrator::new(setup).addressing(Audience::Keypad), setup: setup.clone() }
    }

    /// A capture among the events is followed by the `trail`, if there is one.
    pub(crate) fn tell(&self, events: &[Event], trail: &[Space]) -> Vec<Beat> {
        let mut beats: Vec<Beat> = Vec::new();
        for event in events {
            let first = beats.len();
            self.narrator.tell_one(event, |beat| beats.push(beat.into()));
            let told = &mut beats[first..];
            if let Some(beat) = told.first_mut() {
                beat.action = self.action(event);
            }
            if let Event::Arrest { clues, outcome, .. } = event {
                for (beat, &clue) in told.iter_mut().rev().zip(clues.iter().rev()) {
                    beat.action = self.action(&Event::Clue(clue));
                }
                if let Some(verdict) = told.last_mut()
                    && *outcome == Outcome::Caught
                    && !trail.is_empty()
                {
                    verdict.action = Some(Action::Trail { spaces: trail.into() });
                }
            }
        }
        beats
    }

    fn action(&self, event: &Event) -> Option<Action> {
        if !self.setup.mode.has_seats() {
            return None;
        }
        Some(match event {
            Event::Clue(heard) if heard.sound != Sound::Stay => {
                Action::Clue { clue: heard.display, area: heard.area, space: heard.space }
            }
            Event::Roll { by: Some(by), dice, .. } => Action::Roll { seat: by.seat, dice: *dice },
            Event::Go { by, path, .. } => Action::Walk { seat: by.seat, path: path.clone() },
            Event::Ride { by, to, .. } | Event::Card { by, to: Some(to), .. } => {
                Action::Leap { seat: by.seat, to: to.square }
            }
            &Event::Arrest { space, .. } => Action::Arrest { space },
            &Event::Poster { name, reward, .. } => {
                Action::Poster { name, reward: reward.to_string() }
            }
            _ => return None,
        })
    }
}
