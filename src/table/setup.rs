//! All that decides a game before its first move.

use std::fmt;
use std::str::FromStr;

use super::RecordError;
use crate::board::Board;
use crate::text::quoted;
use crate::thief::HouseRules;

/// A game's name, its settings and, for Stop Thief, its board.
/// New games and saved ones are both built from this, so they cannot differ.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    settings: Vec<(String, String)>,
    pub board: Option<Board>,
}

impl Setup {
    pub fn new(game: &str) -> Self {
        Self::default().with("game", game)
    }

    /// Sets a setting, whose value is one line of text.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl fmt::Display) -> Self {
        self.settings.retain(|(other, _)| other != key);
        self.settings.push((key.to_owned(), value.to_string()));
        self
    }

    pub fn game(&self) -> &str {
        self.text("game").unwrap_or_default()
    }

    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.settings.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.settings().find(|&(other, _)| other == key).map(|(_, value)| value)
    }

    pub fn get<T: FromStr>(&self, key: &str) -> Result<T, RecordError> {
        let text = self.text(key).ok_or_else(|| RecordError::Setup(format!("{key} is missing")))?;
        text.parse().map_err(|_| RecordError::Setup(format!("{key} cannot be {}", quoted(text))))
    }

    /// A setting that may be `none`.
    pub fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, RecordError> {
        if self.text(key) == Some("none") { Ok(None) } else { self.get(key).map(Some) }
    }

    pub fn board(&self) -> Result<Board, RecordError> {
        self.board.clone().ok_or_else(|| RecordError::Setup("the board is missing".into()))
    }

    pub fn house_rules(&self) -> Result<HouseRules, RecordError> {
        let rules = HouseRules::default()
            .with_grab(self.get("grab")?)
            .with_max_escapes(self.optional("max-escapes")?);
        let escape = self.get("escape")?;
        let rules = rules.with_stay(self.get("stay")?).and_then(|rules| rules.with_escape(escape));
        rules.map_err(|error| RecordError::Setup(error.to_string()))
    }
}
