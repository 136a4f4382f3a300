//! Why a request is refused.

use hyper::StatusCode;

use crate::engine::Error;
use crate::page::PageError;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub status: StatusCode,
    pub message: String,
}

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn fault() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "the host has run into a fault")
    }

    pub fn no_table() -> Self {
        Self::new(StatusCode::NOT_FOUND, "there is no such table: check its code, or it was closed")
    }
}

impl From<PageError> for Refusal {
    fn from(failure: PageError) -> Self {
        let status =
            if failure.is_forbidden { StatusCode::FORBIDDEN } else { StatusCode::BAD_REQUEST };
        Self::new(status, failure.lines.join("; "))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        PageError::from(error).into()
    }
}

/// Returns a [`Refusal`] with a status, and a formatted message.
macro_rules! decline {
    ($status:ident, $($message:tt)*) => {
        return Err($crate::host::refusal::Refusal::new(hyper::StatusCode::$status, format!($($message)*)))
    };
}
pub(super) use decline;
