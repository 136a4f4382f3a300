//! A refusal, as the page shows it.

use serde::Serialize;

use crate::board::BoardError;
use crate::engine::{Client, Error, ErrorKind, Session};

/// Why a game could not be started, or a command carried out.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PageError {
    pub(super) kind: ErrorKind,
    /// One sentence, or each fault of a board with its line.
    pub(crate) lines: Vec<String>,
    /// Whether the command is somebody else's to give, or for another time.
    #[serde(skip)]
    pub(crate) is_forbidden: bool,
}

impl PageError {
    /// The refusal of a client's command, with any reason that is for that client alone.
    pub(crate) fn of_command(session: &Session, client: Client, error: Error) -> Self {
        if !error.has_secret() {
            return error.into();
        }
        Self { lines: vec![session.reason(&error, client.viewer)], ..error.into() }
    }

    pub fn of_settings(why: impl ToString) -> Self {
        Self { kind: ErrorKind::Settings, lines: vec![why.to_string()], is_forbidden: false }
    }
}

impl From<Error> for PageError {
    fn from(error: Error) -> Self {
        Self {
            kind: error.kind(),
            lines: vec![error.cause().into()],
            is_forbidden: error.is_forbidden,
        }
    }
}

impl From<BoardError> for PageError {
    fn from(error: BoardError) -> Self {
        Self {
            kind: ErrorKind::Board,
            lines: error.faults().iter().map(ToString::to_string).collect(),
            is_forbidden: false,
        }
    }
}
