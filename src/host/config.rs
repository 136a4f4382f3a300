//! What a new table is asked to be.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::refusal::{Result, decline};
use super::secrets::{digest, random};
use crate::page::{PageError, Settings};
use crate::save::{Mode, Setup};
use crate::text::{listed, quoted};

pub struct TableConfig {
    pub setup: Setup,
    pub assist: bool,
    pub is_seed_chosen: bool,
}

impl TableConfig {
    /// Without a seed, it has 64 random bits: nine digits could all be tried against the public rolls.
    pub fn new(setup: Setup, seed: Option<u64>, assist: bool) -> Self {
        let setup = Setup { seed: seed.unwrap_or_else(random), ..setup };
        Self { setup, assist, is_seed_chosen: seed.is_some() }
    }

    /// Reads flags by name. A `board` is the text of a board file, and never a file's name.
    pub(super) fn read(flags: Map<String, Value>) -> Result<Self> {
        let known = [Settings::keys(), vec!["assist", "board"]].concat();
        let mut given = vec![("mode".to_owned(), "play".to_owned())];
        for (key, value) in flags {
            match value {
                _ if !known.contains(&key.as_str()) => {
                    decline!(
                        BAD_REQUEST,
                        "{} is not a setting: name {}",
                        quoted(&key),
                        listed(known, "or")
                    )
                }
                Value::Null => {}
                Value::String(text) => given.push((key, text)),
                Value::Bool(_) | Value::Number(_) => given.push((key, value.to_string())),
                _ => decline!(BAD_REQUEST, "{key} takes a word or a number"),
            }
        }
        let find =
            |key: &str| given.iter().rfind(|(own, _)| own == key).map(|(_, text)| text.as_str());
        let mut setup = Settings::setup(find, 0)?;
        if let Some(text) = find("board") {
            if find("town").is_some() {
                decline!(BAD_REQUEST, "name a town or send a board, not both");
            } else if !text.trim().contains(['\n', '\r']) {
                decline!(
                    BAD_REQUEST,
                    "board takes the whole text of a board file: a host reads no file for you"
                );
            }
            setup.board = text.parse().map_err(PageError::from)?;
        }
        let assist = match find("assist").map(str::to_lowercase).as_deref() {
            None | Some("off" | "no" | "false" | "0") => false,
            Some("" | "on" | "yes" | "true" | "1") => true,
            Some(other) => decline!(BAD_REQUEST, "assist is on or off, not {}", quoted(other)),
        };
        let is_seed_chosen = find("seed").is_some_and(|text| !text.trim().is_empty());
        let seed = is_seed_chosen.then_some(setup.seed);
        Ok(Self::new(setup, seed, assist))
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.setup.mode {
            Mode::Play(_) => Ok(()),
            Mode::Scanner if self.setup.thief.is_some() => Ok(()),
            _ => decline!(
                BAD_REQUEST,
                "a table is for the full game, or for the scanner with a thief who chooses"
            ),
        }
    }

    /// The same flags give the same digest, whatever seed was drawn for them.
    pub(super) fn digest(&self) -> String {
        let settings =
            self.setup.choices().filter(|(key, _)| *key != "seed" || self.is_seed_chosen);
        let settings =
            settings.filter_map(|(key, value)| Some(format!("{key} {}", value?))).join("\n");
        digest(&[
            self.setup.mode.name(),
            &settings,
            &self.setup.board.to_string(),
            &self.assist.to_string(),
        ])
    }
}
