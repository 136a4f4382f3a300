//! A new game's settings, as a link or a form gives them.

use serde::{Serialize, Serializer};
use stop_thief::save::{Mode, Setup};
use stop_thief::towns::Town;

use crate::Failure;

const MODES: [&str; 3] = ["scanner", "puzzle", "play"];

/// Each is named like its flag. One that is missing or empty has its default.
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "{ [key in (typeof SETTINGS)[number]]?: string }")
)]
pub struct Settings(Vec<(&'static str, String)>);

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().cloned())
    }
}

impl Settings {
    /// The name of every setting.
    pub fn keys() -> Vec<&'static str> {
        let mut keys = vec!["mode"];
        for mode in MODES.into_iter().filter_map(Mode::named) {
            let setup = Setup::new(mode, 0);
            let own = setup.choices().map(|(key, _)| key);
            keys.extend(own.filter(|key| !keys.contains(key)).collect::<Vec<_>>());
        }
        keys.push("town");
        keys
    }

    /// From names and values in turn. Reading JSON would add a parser to the page.
    pub(crate) fn setup(words: &[String], random_seed: u32) -> Result<Setup, Failure> {
        let given = |key: &str| {
            let text = words.chunks(2).find(|pair| pair[0] == key)?.get(1)?.trim();
            (!text.is_empty()).then_some(text)
        };
        let name = Some(given("mode").unwrap_or(MODES[0])).filter(|name| MODES.contains(name));
        let Some(mode) = name.and_then(Mode::named) else {
            return Err(Failure::of_settings("mode is scanner, play or puzzle"));
        };
        let mut setup = Setup::new(mode, random_seed.into());
        setup.choose(given)?;
        if let Some(town) = given("town") {
            setup.board = town.parse::<Town>()?.board();
        }
        Ok(setup)
    }

    pub(crate) fn of(setup: &Setup) -> Self {
        let set = setup.choices().filter_map(|(key, text)| Some((key, text?)));
        Self(set.chain([("mode", setup.mode.name().into())]).collect())
    }
}
