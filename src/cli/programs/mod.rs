//! Other programs as players. Only a flag on the command line can name one.

mod failure;
mod flags;
mod group;
mod matches;
mod player;
mod process;
mod program;
mod seats;
mod stopwatch;
mod traffic;

pub use failure::{ProgramError, ProgramFailure};
pub use flags::{CommandLine, ProgramFlags, ProgramOptionFlags, ProgramOptions};
pub use group::{Pipes, ProcessGroup};
pub use matches::Match;
pub use player::{Briefing, NoMove, ProgramPlayer};
pub use seats::ProgramSeats;
