//! What the page is thrown when something is refused.

use serde::Serialize;
use stop_thief::board::BoardError;
use stop_thief::engine::{Error, ErrorKind};
use wasm_bindgen::JsValue;

use crate::json;

/// Why a game could not be started, or a command carried out.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Failure {
    pub(crate) kind: ErrorKind,
    /// One sentence, or each fault of a board with its line.
    pub(crate) lines: Vec<String>,
}

impl Failure {
    pub(crate) fn of_settings(why: impl ToString) -> Self {
        Self { kind: ErrorKind::Settings, lines: vec![why.to_string()] }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { kind: error.kind(), lines: vec![error.cause().into()] }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self {
            kind: ErrorKind::Board,
            lines: error.faults().iter().map(ToString::to_string).collect(),
        }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        json(&failure).into()
    }
}
