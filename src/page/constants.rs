//! The engine's values that the page needs before the engine has loaded.

use serde_json::{Value, json};
use strum::VariantArray;

use super::{Settings, daily};
use crate::save::{Mode, Setup};
use crate::solo::MAX_STARS;
use crate::table::Level;
use crate::tracker::Puzzle;

/// Each constant's name in TypeScript, and its value.
pub fn constants() -> Vec<(&'static str, Value)> {
    let defaults = Setup::new(Mode::Scanner, 0);
    let bot_levels: Vec<&str> = Level::VARIANTS.iter().map(|&level| level.into()).collect();
    vec![
        ("SETTINGS", json!(Settings::keys())),
        ("BOT_LEVELS", json!(bot_levels)),
        ("DEFAULT_PLAYERS", json!(defaults.players.to_string())),
        ("DEFAULT_RULES", json!(defaults.rules.edition().to_string())),
        ("MIN_PUZZLE_CLUES", json!(Puzzle::LENGTHS.start())),
        ("MAX_PUZZLE_CLUES", json!(Puzzle::LENGTHS.end())),
        ("DAILY_PUZZLE_CLUES", json!(daily::CLUES.to_string())),
        ("MAX_STARS", json!(MAX_STARS)),
    ]
}
