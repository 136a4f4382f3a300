//! What one command gives the page.

use serde::Serialize;
use stop_thief::board::{Board, BoardError, Space};
use stop_thief::engine::{Error, ErrorKind, Event, View};
use stop_thief::render::{self, Cue, Shown};
use stop_thief::thief::Clue;
use stop_thief::tracker::Chance;
use wasm_bindgen::JsValue;

use crate::json;

/// Why a game could not be started, or a command carried out.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Failure {
    pub(crate) kind: ErrorKind,
    /// One sentence, or each fault of a board with its line.
    pub(crate) lines: Vec<String>,
}

impl Failure {
    pub(crate) fn of_settings(why: impl ToString) -> Self {
        Self { kind: ErrorKind::Settings, lines: vec![why.to_string()] }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { kind: error.kind(), lines: vec![error.to_string()] }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self {
            kind: ErrorKind::Board,
            lines: error.faults().iter().map(ToString::to_string).collect(),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        json(&failure).into()
    }
}

/// A sound, or without a name a silence.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Sounding {
    name: Option<&'static str>,
    milliseconds: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Beat {
    /// The words, without the display that a line at the prompt starts with.
    text: String,
    /// Whether they go on from the last beat's.
    continues: bool,
    display: Option<String>,
    sounds: Vec<Sounding>,
    waits: bool,
}

impl From<render::Beat> for Beat {
    fn from(beat: render::Beat) -> Self {
        let (text, continues) = match beat.shown {
            Shown::Lines(text) => (text, false),
            Shown::Picture(picture) => (picture.text().join("\n"), false),
            Shown::Part(text) => (text, true),
            Shown::Suspense(text) => (text.into(), beat.display.is_none()),
            _ => (String::new(), true),
        };
        let prefix = beat.display.as_ref().map(|display| format!("{display}  "));
        let text = prefix.and_then(|prefix| text.strip_prefix(&prefix)).unwrap_or(&text).into();
        let sounding = |&cue: &Cue| Sounding {
            name: if let Cue::Play(effect) = cue { Some(effect.name()) } else { None },
            milliseconds: cue.length().as_secs_f64() * 1000.0,
        };
        let sounds = beat.cues.iter().map(sounding).collect();
        Self { text, continues, display: beat.display, sounds, waits: beat.waits }
    }
}

/// A clue in words.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Described {
    display: Clue,
    text: String,
}

impl Described {
    pub(crate) fn new(board: &Board, display: Clue) -> Self {
        let line = render::describe(board, display);
        Self { display, text: line.split_once("  ").map_or("", |(_, words)| words).into() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Odds {
    space: Space,
    p: f64,
    text: String,
}

impl From<&Chance> for Odds {
    fn from(chance: &Chance) -> Self {
        Self { space: chance.space, p: chance.p, text: render::percent(chance.p) }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// The text to add to the stored game, before anything is shown.
    pub(crate) save: String,
    /// What must be asked first. Then nothing has been done.
    pub(crate) question: Option<&'static str>,
    /// Who acted and where to are flattened into an event if it has them, which ts-rs cannot express.
    #[cfg_attr(feature = "typescript", ts(type = "Array<Event & Partial<Player & Place>>"))]
    pub(crate) events: Vec<Event>,
    pub(crate) beats: Vec<Beat>,
    /// The clues of a history among the events, or else the thief's last move.
    pub(crate) clues: Vec<Described>,
    pub(crate) chances: Vec<Odds>,
    pub(crate) view: View,
    pub(crate) under_way: bool,
    pub(crate) can_undo: bool,
}
