//! The library's room, for the page. Values cross as JSON, whose types `generate` writes for
//! TypeScript.

mod game;

use serde::Serialize;
use stop_thief::board::Board;
use stop_thief::page::{About, Layout, PageError, Settings};
use stop_thief::render::Effect;
use stop_thief::towns::Town;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// An error for the page, which catches it as JSON.
pub struct Thrown(PageError);

impl<T: Into<PageError>> From<T> for Thrown {
    fn from(error: T) -> Self {
        Self(error.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        json(&thrown.0).into()
    }
}

/// Finds a setting among names and values in turn. Reading JSON would add a parser to the page.
fn given<'a>(words: &'a [String]) -> impl Fn(&str) -> Option<&'a str> {
    |key| Some(words.chunks(2).find(|pair| pair[0] == key)?.get(1)?.as_str())
}

#[wasm_bindgen]
pub fn about() -> String {
    json(&About::default())
}

#[wasm_bindgen]
pub fn samples(name: &str) -> Vec<i16> {
    let named = Effect::ALL.iter().filter(|effect| effect.name() == name);
    named.flat_map(|effect| effect.samples()).collect()
}

/// The name of the board in a file.
#[wasm_bindgen]
pub fn check_board(text: &str) -> Result<String, Thrown> {
    Ok(text.parse::<Board>()?.name().into())
}

/// The name of a seed's town, and its picture as SVG.
#[wasm_bindgen]
pub fn town(name: &str) -> Result<Vec<String>, Thrown> {
    let board = name.parse::<Town>()?.board();
    Ok(vec![board.name().into(), Layout::new(&board)?.svg])
}

/// The given [`Settings`], with the defaults filled in.
#[wasm_bindgen]
pub fn completed(settings: Vec<String>) -> Result<String, Thrown> {
    Ok(json(&Settings::of(&Settings::setup(given(&settings), 0)?)))
}
