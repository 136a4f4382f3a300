//! Other programs as players. Only a flag on the command line can name one.

mod fault;
mod flags;
mod group;
mod matches;
mod process;
mod program;
mod referee;
mod stopwatch;
mod traffic;

pub use fault::{Fault, Lapse};
pub use flags::{Launch, ProgramFlags, Terms, TermsFlags};
pub use matches::Match;
pub use program::{Program, refusal_of};
pub use referee::{Cast, Referee};
