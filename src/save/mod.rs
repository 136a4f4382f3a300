//! A game's setup, and its text as a saved game. `docs/saves.md` describes the format.

mod checksum;
mod record;
mod settings;
mod setup;

pub(crate) use checksum::Checksum;
pub use record::{Bookmark, Record};
pub(crate) use record::{RecordLine, damaged_setup};
pub use settings::Summary;
pub(crate) use settings::{SETTINGS, Setting, value_text};
pub use setup::{Mode, Setup};

pub use crate::chase::{Difficulty, Team};
pub use crate::parlor::cartagena::Forward;
pub use crate::parlor::connect4::Connect4Rules;
pub use crate::parlor::sos::{Scoring, SosRules};
pub use crate::parlor::tiles::Shape;
pub use crate::table::Players;
