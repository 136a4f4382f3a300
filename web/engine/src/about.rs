//! What the page asks for once: the sounds, and all that is fixed for a game.

use serde::Serialize;
use stop_thief::board::Board;
use stop_thief::engine::{Topic, topics};
use stop_thief::render::{Effect, Layout, portrait, segments, unusual_rules};
use stop_thief::save::{Record, Setup};
use stop_thief::thief::Crook;
use stop_thief::towns::Town;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Failure, Settings, Step, json};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct About {
    sounds: Vec<SoundEntry>,
    /// The segments that each character of the display lights.
    glyphs: Vec<(char, &'static str)>,
    gang: Vec<Member>,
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
struct Member {
    key: Crook,
    name: &'static str,
    trick: &'static str,
    brief: &'static str,
    advice: &'static str,
    portrait: &'static str,
}

impl From<Crook> for Member {
    fn from(key: Crook) -> Self {
        let (name, trick, brief, advice) = (key.name(), key.trick(), key.brief(), key.advice());
        Self { key, name, trick, brief, advice, portrait: portrait(key) }
    }
}

#[wasm_bindgen]
pub fn about() -> String {
    let entry = |effect: &Effect| SoundEntry { name: effect.name(), meaning: effect.meaning() };
    json(&About {
        sounds: Effect::ALL.iter().map(entry).collect(),
        glyphs: ('!'..='~').map(|character| (character, segments(character))).collect(),
        gang: Crook::all().map(Member::from).collect(),
        sample_rate: Effect::RATE,
        largest_board: Board::MAX_FILE_SIZE,
        largest_save: Record::MAX_FILE_SIZE,
    })
}

#[wasm_bindgen]
pub fn samples(name: &str) -> Vec<i16> {
    Effect::ALL
        .iter()
        .filter(|effect| effect.name() == name)
        .flat_map(|effect| effect.samples())
        .collect()
}

/// The name of the board in a file.
#[wasm_bindgen]
pub fn check_board(text: &str) -> Result<String, Failure> {
    Ok(text.parse::<Board>()?.name().into())
}

/// The name of a seed's town, and its picture as SVG.
#[wasm_bindgen]
pub fn town(name: &str) -> Result<Vec<String>, Failure> {
    let board = name.parse::<Town>()?.board();
    Ok(vec![board.name().into(), Layout::new(&board)?.svg])
}

/// A game that has just been started or opened.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Started {
    settings: Settings,
    board_name: String,
    /// The house rules that differ from the defaults.
    unusual_rules: Vec<String>,
    /// The board as a file, if it is not the built-in one.
    board_file: Option<String>,
    /// `None` for a board without squares.
    layout: Option<Layout>,
    topics: Vec<Topic>,
    /// Whether an incomplete last line of its file was left out.
    cut_short: bool,
    opening: Step,
}

impl Started {
    pub(crate) fn new(setup: &Setup, cut_short: bool, opening: Step) -> Self {
        Self {
            settings: Settings::of(setup),
            board_name: setup.board.name().into(),
            unusual_rules: unusual_rules(setup.rules),
            board_file: (setup.board != Board::original()).then(|| setup.board.to_string()),
            layout: Layout::new(&setup.board).ok(),
            topics: topics(setup),
            cut_short,
            opening,
        }
    }
}
