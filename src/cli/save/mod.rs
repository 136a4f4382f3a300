//! Saved games on disk.

mod file;
mod journal;
mod requested;
mod state;

pub use file::read_record;
pub use journal::Journal;
pub use requested::RequestedGame;
pub use state::{KeptGame, kept_games, original, try_read};
