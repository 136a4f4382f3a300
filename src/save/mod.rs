//! A game's setup, and its text as a saved game. `docs/formats.md` describes the format.

mod case;
mod checksum;
mod record;
mod settings;
mod setup;

pub(crate) use checksum::Checksum;
pub use record::{Bookmark, Record};
pub(crate) use record::{RecordLine, damaged_setup};
pub(crate) use settings::{SETTINGS, Setting, Summary, value_text};
pub use setup::{Mode, Setup};

pub use crate::chase::{Difficulty, Team};
pub use crate::table::Players;
