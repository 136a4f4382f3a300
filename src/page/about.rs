//! What the page asks for once: the sounds, and all that is fixed for a game.

use serde::Serialize;

use crate::board::Board;
use crate::engine::{Client, Dollars, Event, Session, Topic, topics};
use crate::render::map::Layout;
use crate::render::{Effect, portrait, segments, unusual_rules};
use crate::save::{Mode, Record};
use crate::thief::Crook;

use super::{Settings, Step};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct About {
    sounds: Vec<SoundEntry>,
    /// The segments that each character of the display lights.
    glyphs: Vec<(char, &'static str)>,
    gang: Vec<GangMember>,
    sample_rate: u32,
    largest_board: usize,
    largest_save: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct SoundEntry {
    name: &'static str,
    meaning: &'static str,
}

/// One thief of the gang.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct GangMember {
    key: Crook,
    name: &'static str,
    trick: &'static str,
    /// The trick in one short sentence.
    brief: String,
    advice: &'static str,
    portrait: &'static str,
    reward: String,
}

impl From<Crook> for GangMember {
    fn from(key: Crook) -> Self {
        Self {
            key,
            name: key.name(),
            trick: key.trick(),
            brief: format!("{} {}.", if key.is_woman() { "She" } else { "He" }, key.in_words()),
            advice: key.advice(),
            portrait: portrait(key),
            reward: Dollars(key.reward()).to_string(),
        }
    }
}

impl Default for About {
    fn default() -> Self {
        let entry = |effect: &Effect| SoundEntry { name: effect.name(), meaning: effect.meaning() };
        Self {
            sounds: Effect::ALL.iter().map(entry).collect(),
            glyphs: ('!'..='~').map(|character| (character, segments(character))).collect(),
            gang: Crook::all().map(GangMember::from).collect(),
            sample_rate: Effect::RATE,
            largest_board: Board::MAX_FILE_SIZE,
            largest_save: Record::MAX_FILE_SIZE,
        }
    }
}

/// A game that has just been started or opened.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Started {
    pub(super) settings: Settings,
    pub(super) board_name: String,
    /// The house rules that differ from the defaults. Nobody chooses those of a case.
    pub(super) unusual_rules: Vec<String>,
    /// The board as a file, if it is not the built-in one.
    pub(super) board_file: Option<String>,
    /// `None` for a board without squares.
    pub(super) layout: Option<Layout>,
    pub(super) topics: Vec<Topic>,
    /// Whether an incomplete last line of its file was left out.
    pub(super) cut_short: bool,
    /// Whether opponents share the screen, so that a seat's secrets come only when it asks.
    pub(super) is_shared: bool,
    pub(super) opening: Step,
}

impl Started {
    /// All that is fixed for the game, and what a client who arrives now is told first.
    pub fn new(session: &mut Session, client: Client) -> Self {
        let mode = &session.setup().mode;
        // Only the owner may learn from this that somebody has made a mark.
        let has_begun =
            session.version() > 1 || client.owns_game && session.record().has_person_acted();
        let mut events = Vec::new();
        if !mode.has_seats() || !has_begun {
            events = session.opening(client);
        }
        if *mode == Mode::Scanner && client.owns_game {
            // A reload must not lose the verdict of an arrest.
            let latest = session.latest().events(client.viewer).next();
            events.extend(latest.filter(|event| matches!(event, Event::Arrest { .. })));
        }
        Self::with_events(session, client, events)
    }

    pub(super) fn with_events(session: &mut Session, client: Client, events: Vec<Event>) -> Self {
        let opening = Step::new(session, client, events);
        let setup = session.setup();
        Self {
            settings: Settings::for_client(setup, client),
            is_shared: false,
            board_name: setup.board.name().into(),
            unusual_rules: match setup.mode {
                Mode::Solo(_) => Vec::new(),
                _ => unusual_rules(setup.rules),
            },
            board_file: (setup.board != Board::original()).then(|| setup.board.to_string()),
            layout: Layout::new(&setup.board).ok(),
            topics: topics(setup),
            cut_short: session.record().was_cut_short(),
            opening,
        }
    }
}
