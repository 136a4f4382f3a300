//! The thief, and the scanner that hides him.
//!
//! ```
//! use stop_thief::board::Board;
//! use stop_thief::thief::{HouseRules, Outcome, Scanner, Sound};
//!
//! let rules = HouseRules::default().with_escape(0)?;
//! let mut scanner = Scanner::new(Board::original(), rules, 7);
//! assert_eq!(scanner.clue().clue.sound(), Sound::Crime);
//!
//! let space = scanner.tip()?;
//! assert_eq!(scanner.arrest(space)?.outcome, Outcome::Caught);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod clue;
mod gang;
mod grab;
#[cfg(test)]
pub(crate) mod harness;
mod move_index;
mod moves;
mod options;
mod owed;
mod report;
mod rules;
mod ruse;
mod scanner;
mod tricks;

pub(crate) use case::{Case, MAX_MOVES_WITHOUT_CRIME};
pub use clue::{Clue, Sound};
pub use gang::{Crook, Wanted};
pub(crate) use gang::{PLAIN_MISFIT, list_choices};
pub use grab::{Grab, RulesError};
pub(crate) use move_index::MoveIndex;
pub(crate) use moves::{Choice, State};
pub(crate) use options::{CHOICE_LETTERS, ChoiceName, Obstacle, Options};
pub(crate) use owed::Owed;
pub use report::{Arrest, Outcome, Report};
pub use rules::{Edition, HouseRules};
pub(crate) use ruse::{Pick, Ruse, SLIP_MOVES};
pub(crate) use scanner::{Entry, UndoPoint, UndoneCommand};
pub use scanner::{Scanner, ScannerError};
