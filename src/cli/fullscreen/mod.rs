//! The full game on one screen that stays in place: the board, a panel, the log and a command line.
//!
//! The screen has a thread of its own, so that it answers at once while a bot thinks or a host is
//! slow. It knows no rule. It sends the game's thread [`Job`]s, and is sent [`Report`]s.

mod actions;
mod backend;
mod buttons;
mod camera;
mod choices;
mod command_line;
mod draw;
mod events;
pub mod feed;
mod guide;
mod keys;
mod link;
mod log;
mod mouse;
mod notebook;
mod pacing;
mod position;
mod preview;
mod slides;
mod slideshow;
mod solo;
mod state;
mod story;
mod takeover;
mod thread;
mod viewport;

pub use link::{Job, Offers, Query, Report, ScreenLink};
pub use position::{Position, Privacy, TableAnswer, TableStatus};
pub use story::Story;
pub use takeover::{is_taken, set_farewell};
pub use thread::{FullScreen, fits_terminal};
