//! The errors that end the program.

use crate::engine::{Error, ErrorKind};

/// An error that is more than one bad command or file.
#[derive(Debug, thiserror::Error)]
pub enum ExitError {
    /// The flags are wrong.
    #[error("{0}")]
    Usage(String),
    /// A script cannot go on to its next line.
    #[error("{0}")]
    Fatal(String),
}

/// 2 for wrong flags, and 1 for a bad command or file.
pub fn exit_status(error: &anyhow::Error) -> u8 {
    let settings = error.downcast_ref().map(Error::kind) == Some(ErrorKind::Settings);
    if settings || matches!(error.downcast_ref(), Some(ExitError::Usage(_))) { 2 } else { 1 }
}

impl ExitError {
    pub fn of_terminal(error: impl std::fmt::Display) -> Self {
        Self::Fatal(format!("cannot read the terminal: {error}"))
    }
}
