//! A setup as the keys and values of a save, and back.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Mode, Setup};
use crate::chase::Team;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::parlor::{connect4, sos};
use crate::text::quoted;
use crate::thief::HouseRules;

pub(crate) fn damaged_setup(why: impl Display) -> Error {
    Error::new(ErrorKind::DamagedSave, format!("the save's setup is damaged: {why}"))
}

/// A setting's value as a save writes it.
pub(crate) fn spelled(value: &Value) -> String {
    match value {
        Value::Null => "none".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

fn word(value: impl Display) -> Value {
    value.to_string().into()
}

impl Setup {
    /// Everything but the board, in the order of a save.
    pub(crate) fn settings(&self) -> Vec<(&'static str, Value)> {
        let seed = ("seed", word(self.seed));
        let own = match &self.mode {
            Mode::Scanner => vec![seed.clone()],
            Mode::Track => Vec::new(),
            Mode::Puzzle(clues) => vec![seed.clone(), ("clues", (*clues).into())],
            Mode::Play(team) => vec![
                ("coop", team.map(|team| word(team.difficulty)).into()),
                ("crime-limit", team.map(|team| team.crime_limit).into()),
            ],
            Mode::Connect4(rules) => vec![
                ("columns", rules.columns.into()),
                ("rows", rules.rows.into()),
                ("align", rules.align.into()),
                ("diagonals", rules.diagonals.into()),
            ],
            Mode::Sos(rules) => vec![
                ("size", rules.size.into()),
                ("mode", word(rules.scoring)),
                ("extra-turn", rules.extra_turn.into()),
            ],
            Mode::Cartagena(forward) => vec![("forward", word(forward))],
            Mode::Tiles(shape) => vec![("shape", word(shape))],
        };
        let mut settings = [vec![("game", word(self.mode.name()))], own].concat();
        if self.mode.has_thief() {
            settings.extend([
                ("stay", self.rules.stay().into()),
                ("escape", self.rules.escape().into()),
                ("max-escapes", self.rules.max_escapes().into()),
                ("grab", word(self.rules.grab())),
            ]);
        }
        if self.mode.has_seats() {
            settings.extend([seed, ("players", word(&self.players))]);
        }
        settings
    }

    /// The settings, and then the board's name if it is used.
    pub(crate) fn summary(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let board = self.mode.has_thief().then(|| ("board", word(self.board.name())));
        self.settings().into_iter().chain(board)
    }
}

/// A setup serializes as the settings that its mode uses, with the board's name.
impl Serialize for Setup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.summary().map(|(key, value)| (key.replace('-', "_"), value)))
    }
}

/// The head of a save, as it was read.
#[derive(Default)]
pub(super) struct Settings<'a> {
    pub values: HashMap<&'a str, &'a str>,
    pub board: String,
}

impl Settings<'_> {
    fn get<T: FromStr>(&self, key: &str) -> Result<T> {
        let text =
            self.values.get(key).ok_or_else(|| damaged_setup(format!("{key} is missing")))?;
        text.parse().map_err(|_| damaged_setup(format!("{key} cannot be {}", quoted(text))))
    }

    fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        if self.values.get(key) == Some(&"none") { Ok(None) } else { self.get(key).map(Some) }
    }

    fn mode(&self) -> Result<Mode> {
        Ok(match self.get::<String>("game")?.as_str() {
            "scanner" => Mode::Scanner,
            "track" => Mode::Track,
            "play" => Mode::Play(match self.optional("coop")? {
                Some(difficulty) => {
                    Some(Team { difficulty, crime_limit: self.get("crime-limit")? })
                }
                None => None,
            }),
            "connect4" => Mode::Connect4(connect4::Rules {
                columns: self.get("columns")?,
                rows: self.get("rows")?,
                align: self.get("align")?,
                diagonals: self.get("diagonals")?,
            }),
            "sos" => Mode::Sos(sos::Rules {
                size: self.get("size")?,
                scoring: self.get("mode")?,
                extra_turn: self.get("extra-turn")?,
            }),
            "cartagena" => Mode::Cartagena(self.get("forward")?),
            "tiles" => Mode::Tiles(self.get("shape")?),
            other => refuse!(NewerSave, "this program does not know the game {}", quoted(other)),
        })
    }

    pub fn setup(&self) -> Result<Setup> {
        let mode = self.mode()?;
        let seed = if mode == Mode::Track { 0 } else { self.get("seed")? };
        let mut setup = Setup::new(mode, seed);
        if setup.mode.has_seats() {
            setup.players = self.get("players")?;
        }
        if setup.mode.has_thief() {
            let faulty = |error| damaged_setup(format!("its board has a fault: {error}"));
            setup.board = self.board.parse().map_err(faulty)?;
            setup.rules = HouseRules::default()
                .with_grab(self.get("grab")?)
                .with_max_escapes(self.optional("max-escapes")?)
                .with_stay(self.get("stay")?)
                .map_err(damaged_setup)?
                .with_escape(self.get("escape")?)
                .map_err(damaged_setup)?;
        }
        Ok(setup)
    }
}
