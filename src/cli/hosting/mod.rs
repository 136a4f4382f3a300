//! What the command `host` does around the server: it announces the links, runs a tunnel, keeps
//! the computer awake, and gives advice if nobody comes.

mod announcement;
mod awake;
mod listener;
mod tunnel;
mod watch;

pub use announcement::Announcement;
pub use listener::listen;
pub use watch::{Watch, WatchTimes};
