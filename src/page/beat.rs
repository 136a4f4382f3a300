//! Events as moments to show and to hear, one after the other.

use serde::Serialize;

use crate::board::{Area, Space, Square};
use crate::engine::{Event, Seat};
use crate::render::{self, Audience, Cue, Narrator, Shown, Subject};
use crate::save::Setup;
use crate::thief::{Clue, Crook, Outcome, Sound};

/// A sound. One without a name is a silence.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct TimedSound {
    name: Option<&'static str>,
    milliseconds: u32,
}

impl From<&Cue> for TimedSound {
    fn from(&cue: &Cue) -> Self {
        let name = if let Cue::Play(effect) = cue { Some(effect.name()) } else { None };
        Self { name, milliseconds: cue.length().as_millis() as u32 }
    }
}

/// A thief's true route: each space, the number of its clue, and any trick that took him there.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Route(Vec<(Space, u64, Option<String>)>);

impl Route {
    /// The route in a trail event. Any other event gives an empty route.
    pub(super) fn of(event: Option<&Event>) -> Self {
        let Some(Event::Trail { spaces, numbers, tricks, .. }) = event else {
            return Self::default();
        };
        let step = |(&space, &n)| {
            let trick = tricks.iter().find(|trick| (trick.space, trick.n) == (space, n));
            (space, n, trick.map(|trick| trick.text.clone()))
        };
        Self(spaces.iter().zip(numbers).map(step).collect())
    }
}

/// What happens during a beat.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Action {
    /// The thief has moved. His space is given only in a playback.
    Clue {
        n: u64,
        clue: Clue,
        area: Area,
        space: Option<Space>,
    },
    Stay {
        n: u64,
    },
    Roll {
        seat: Seat,
        dice: [u8; 2],
    },
    /// A detective has played a movement card.
    Use {
        seat: Seat,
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
    /// How an arrest ended, unless a trail says so.
    Verdict {
        outcome: Outcome,
    },
    /// The true route of a thief who has just been caught.
    Trail {
        route: Route,
    },
    Poster {
        face: Crook,
        /// The scanner has no posters of its own, and so knows none.
        reward: Option<String>,
    },
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct PageBeat {
    text: String,
    /// Whether the text continues the previous beat's.
    continues: bool,
    /// Whether the text only fills a wait, and so is left out of a log.
    suspense: bool,
    display: Option<String>,
    sounds: Vec<TimedSound>,
    waits: bool,
    action: Option<Action>,
}

impl From<render::Beat> for PageBeat {
    fn from(beat: render::Beat) -> Self {
        let suspense = matches!(beat.shown, Shown::Suspense(_));
        let (text, continues) = match beat.shown {
            Shown::Lines(text) => (text, false),
            Shown::Picture(picture) => (picture.text().join("\n"), false),
            Shown::Part(text) => (text, true),
            Shown::Suspense(text) => (text.into(), beat.display.is_none()),
        };
        let action = match beat.subject {
            None | Some(Subject::Review) => None,
            Some(Subject::Clue(heard)) if heard.sound == Sound::Stay => {
                Some(Action::Stay { n: heard.n })
            }
            Some(Subject::Clue(heard)) => Some(Action::Clue {
                n: heard.n,
                clue: heard.display,
                area: heard.area,
                space: heard.space,
            }),
            Some(Subject::Poster(face)) => Some(Action::Poster { face, reward: None }),
            Some(Subject::Verdict(outcome)) => Some(Action::Verdict { outcome }),
        };
        let sounds = beat.cues.iter().map(TimedSound::from).collect();
        Self { text, continues, suspense, display: beat.display, sounds, waits: beat.waits, action }
    }
}

/// Turns one game's events into beats.
pub(super) struct BeatMaker(Narrator);

impl BeatMaker {
    pub(super) fn new(setup: &Setup) -> Self {
        Self(Narrator::new(setup).addressing(Audience::Keypad))
    }

    /// A capture among the events comes with the `trail`, if there is one.
    pub(super) fn tell(&self, events: &[Event], trail: &Route) -> Vec<PageBeat> {
        let mut beats: Vec<PageBeat> = Vec::new();
        for event in events {
            let mut first_action = Self::action(event);
            self.0.tell_one(event, |beat| {
                let mut beat = PageBeat::from(beat);
                beat.action = match first_action.take().or(beat.action) {
                    Some(Action::Verdict { outcome: Outcome::Caught }) if !trail.0.is_empty() => {
                        Some(Action::Trail { route: trail.clone() })
                    }
                    action => action,
                };
                beats.push(beat);
            });
        }
        beats
    }

    /// What the first beat of an event shows on the board.
    fn action(event: &Event) -> Option<Action> {
        Some(match event {
            Event::Roll { by: Some(by), dice, .. } => Action::Roll { seat: by.seat, dice: *dice },
            Event::Use { by, steps: Some(_), .. } => Action::Use { seat: by.seat },
            Event::Go { by, path, .. } => Action::Walk { seat: by.seat, path: path.clone() },
            Event::Ride { by, to, .. } | Event::Card { by, to: Some(to), .. } => {
                Action::Leap { seat: by.seat, to: to.square }
            }
            &Event::Arrest { space, .. } => Action::Arrest { space },
            &Event::Poster { face, reward, .. } => {
                Action::Poster { face, reward: Some(reward.to_string()) }
            }
            _ => return None,
        })
    }
}
