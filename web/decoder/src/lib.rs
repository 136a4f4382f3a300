//! Bytes as text. Its tables are large, so the page loads this module only when a file is opened.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    stop_thief::page::decode(bytes).into()
}
