//! A new game's settings, as a link or a form gives them.

use std::fmt::Display;
use std::str::FromStr;

use serde::Serialize;
use stop_thief::board::Board;
use stop_thief::save::{Difficulty, Mode, Setup};

use crate::Failure;

/// Each is named like its flag. One that is missing or empty has its default.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "kebab-case")]
pub struct Settings {
    mode: Option<String>,
    seed: Option<String>,
    players: Option<String>,
    coop: Option<String>,
    clues: Option<String>,
    stay: Option<String>,
    escape: Option<String>,
    max_escapes: Option<String>,
    grab: Option<String>,
}

fn given(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

fn read<T: FromStr>(
    name: &str,
    text: &Option<String>,
    expected: &str,
) -> Result<Option<T>, Failure> {
    let wrong = |text: &str| {
        let start: String = text.chars().take(40).collect();
        Failure::of_settings(format!("{name} is {expected}, not '{start}'"))
    };
    given(text).map(|text| text.to_lowercase().parse().map_err(|_| wrong(text))).transpose()
}

fn written(value: impl Display) -> Option<String> {
    Some(value.to_string())
}

impl Settings {
    /// From names and values in turn. Reading JSON would add a parser to the page.
    pub(crate) fn read(words: &[String]) -> Self {
        let get = |name| words.chunks(2).find(|pair| pair[0] == name)?.get(1).cloned();
        Self {
            mode: get("mode"),
            seed: get("seed"),
            players: get("players"),
            coop: get("coop"),
            clues: get("clues"),
            stay: get("stay"),
            escape: get("escape"),
            max_escapes: get("max-escapes"),
            grab: get("grab"),
        }
    }

    pub(crate) fn setup(&self, board: Option<&[u8]>, random_seed: u32) -> Result<Setup, Failure> {
        let coop = read::<Difficulty>("coop", &self.coop, "easy, normal or hard")?;
        let mode = match given(&self.mode) {
            None | Some("scanner") => Mode::Scanner,
            Some("play") => Mode::Play(coop.map(Into::into)),
            Some("puzzle") => Mode::Puzzle(read("clues", &self.clues, "4 to 30")?.unwrap_or(7)),
            Some(_) => return Err(Failure::of_settings("mode is scanner, play or puzzle")),
        };
        let seed = read("the seed", &self.seed, "a whole number below 2 to the 64th")?;
        let mut setup = Setup::new(mode, seed.unwrap_or(random_seed.into()));
        if let Some(players) = given(&self.players) {
            setup.players = players.parse()?;
        }
        if let Some(bytes) = board {
            setup.board = Board::from_bytes(bytes)?;
        }
        let rules = setup.rules;
        let stay = read("stay", &self.stay, "0 to 99 percent")?.unwrap_or(rules.stay());
        let escape = read("escape", &self.escape, "0 to 100 percent")?.unwrap_or(rules.escape());
        setup.rules = rules
            .with_grab(read("grab", &self.grab, "all, indoor or never")?.unwrap_or(rules.grab()))
            .with_max_escapes(read("max-escapes", &self.max_escapes, "a whole number")?)
            .with_stay(stay)
            .and_then(|rules| rules.with_escape(escape))
            .map_err(Failure::of_settings)?;
        Ok(setup)
    }

    pub(crate) fn of(setup: &Setup) -> Self {
        let (coop, clues) = match setup.mode {
            Mode::Play(team) => (team.and_then(|team| written(team.difficulty)), None),
            Mode::Puzzle(clues) => (None, written(clues)),
            _ => (None, None),
        };
        Self {
            mode: written(setup.mode.name()),
            seed: written(setup.seed),
            players: written(&setup.players).filter(|_| setup.mode.has_seats()),
            coop,
            clues,
            stay: written(setup.rules.stay()),
            escape: written(setup.rules.escape()),
            max_escapes: setup.rules.max_escapes().and_then(written),
            grab: written(setup.rules.grab()),
        }
    }
}
