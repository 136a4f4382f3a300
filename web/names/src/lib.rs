//! The check of players' names. Its Unicode tables are large, so the page loads this module only
//! for names that are more than plain letters.

use stop_thief::save::Players;
use wasm_bindgen::prelude::wasm_bindgen;

/// Why a new game cannot have these names, which are listed as in `Ann,hard`.
#[wasm_bindgen]
pub fn fault_in_names(names: &str) -> Option<String> {
    let checked = names.parse().and_then(|players: Players| players.check_names());
    checked.err().map(|error| error.to_string())
}
