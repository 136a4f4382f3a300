//! Other programs as players. Only a flag on the command line can name one.

mod fault;
mod flags;
mod group;
mod matches;
mod player;
mod process;
mod program;
mod seats;
mod stopwatch;
mod traffic;

pub use fault::{Fault, Lapse};
pub use flags::{Launch, ProgramFlags, Terms, TermsFlags};
pub use matches::Match;
pub use player::{Briefing, NoMove, ProgramPlayer};
pub use seats::Cast;
