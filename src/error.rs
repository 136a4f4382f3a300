//! Why a command, a setup or a save is refused.

use std::fmt;

/// What sort of thing went wrong, for a front end to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not a command, or names something that does not exist.
    Syntax,
    /// The command was understood, but is not allowed now.
    Illegal,
    /// The settings make no game.
    Settings,
    /// The board cannot serve this purpose.
    Board,
    /// The text is no saved game.
    NotASave,
    /// The save is from a later release.
    NewerSave,
    /// The save was changed or cut.
    DamagedSave,
    /// The save has no room for the command.
    SaveFull,
    /// The host stopped a search.
    Stopped,
}

/// A refusal, which has changed nothing. It displays only what the whole table may read.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}{advice}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    /// What a user of the program can do about it.
    advice: String,
    /// The real reason, if it would tell others about the sender's hand or tip.
    pub(crate) secret: Option<String>,
    /// The seat that was refused, counted from 0.
    pub(crate) sender: Option<usize>,
    /// Whether the command was refused because this sender may not give it now.
    pub(crate) is_forbidden: bool,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        let message = message.to_string();
        Self {
            kind,
            message,
            advice: String::new(),
            secret: None,
            sender: None,
            is_forbidden: false,
        }
    }

    pub(crate) fn forbidden(message: impl ToString) -> Self {
        Self { is_forbidden: true, ..Self::new(ErrorKind::Illegal, message) }
    }

    pub(crate) fn sent_by(self, sender: Option<usize>) -> Self {
        Self { sender, ..self }
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message without its advice about the command line's flags and files.
    pub fn cause(&self) -> &str {
        &self.message
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Adds advice about flags or the manual.
    pub(crate) fn advising(self, advice: impl fmt::Display) -> Self {
        Self { advice: format!(" ({advice})"), ..self }
    }

    /// Whether there is a fuller reason, which only the seat that was refused may read.
    pub fn has_secret(&self) -> bool {
        self.secret.is_some()
    }

    /// Makes the reason secret, and shows `message` instead. The kind becomes `Illegal`, because
    /// the real kind could give the reason away.
    pub(crate) fn hidden_behind(self, message: &str) -> Self {
        let secret = self.secret.or(Some(self.message));
        Self { secret, ..Self::new(ErrorKind::Illegal, message) }
    }

    /// The same error with its real reason showing, for a game that has no secrets.
    pub(crate) fn in_the_open(self) -> Self {
        Self::new(self.kind, self.secret.unwrap_or(self.message))
    }

    pub(crate) fn about_the_thief(self) -> Self {
        self.hidden_behind("the thief has not moved")
    }

    pub(crate) fn about_marks(self) -> Self {
        self.hidden_behind("no mark was changed")
    }

    pub(crate) fn about_a_hand(self) -> Self {
        self.hidden_behind("no card was played")
    }
}

/// A host may log an error, so this leaves the secret out too.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {}", self.kind, self.message)
    }
}

/// Returns an [`Error`] of a kind, with a formatted message.
macro_rules! refuse {
    ($kind:ident, $($message:tt)*) => {
        return Err($crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)*)))
    };
}
pub(crate) use refuse;
