//! A new game's settings, as a link or a form gives them.

use serde::{Serialize, Serializer};

use crate::save::{Mode, Setup};
use crate::towns::Town;

use super::{PageError, daily};
use crate::engine::Client;

const MODES: [&str; 3] = ["scanner", "puzzle", "play"];

/// A game's settings, each named like its flag. A missing or empty setting has its default.
/// A lesson or a case has further settings, of which the page reads only the `title`.
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "{ [key in (typeof SETTINGS)[number] | \"title\"]?: string }")
)]
pub struct Settings(pub(super) Vec<(&'static str, String)>);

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
            for (key, _) in setup.choices() {
                if !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        keys.push("town");
        keys
    }

    /// The game that some settings ask for. `seed` is used if they name no seed.
    /// In place of a seed, a puzzle may name the `day` whose puzzle with a trick it is.
    pub fn setup<'a>(
        given: impl Fn(&str) -> Option<&'a str>,
        seed: u64,
    ) -> Result<Setup, PageError> {
        let given = |key: &str| given(key).map(str::trim).filter(|text| !text.is_empty());
        let name = given("mode").unwrap_or(MODES[0]);
        let mode = match Mode::named(name) {
            Some(mode) if MODES.contains(&name) => mode,
            _ => return Err(PageError::of_settings("mode is scanner, play, solo or puzzle")),
        };
        let mut setup = Setup::new(mode, seed);
        if let (Mode::Puzzle(_), Some(day)) = (&setup.mode, given("day")) {
            setup.seed = daily::seed_with_trick(day)?;
        }
        setup.choose(given)?;
        if let Some(town) = given("town") {
            setup.board = town.parse::<Town>()?.board();
        }
        Ok(setup)
    }

    /// The lesson or case that has these [settings](crate::solo::CaseEntry::settings).
    pub fn case<'a>(given: impl Fn(&str) -> Option<&'a str>) -> Result<Setup, PageError> {
        Ok(Setup::of_case(given)?.0)
    }

    /// A game's settings, without the seed unless the client owns it.
    pub(super) fn for_client(setup: &Setup, client: Client) -> Self {
        let mut settings = Self::of(setup);
        settings.0.retain(|(key, _)| client.owns_game || *key != "seed");
        settings
    }

    pub fn of(setup: &Setup) -> Self {
        let set = setup.choices().filter_map(|(key, text)| Some((key, text?)));
        Self(set.chain([("mode", setup.mode.name().into())]).collect())
    }
}
