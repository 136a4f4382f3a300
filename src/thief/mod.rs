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
mod moves;
mod rules;
mod scanner;

pub(crate) use case::Case;
pub use clue::{Arrest, Clue, Outcome, Report, Sound};
pub(crate) use moves::{State, list_choices};
pub use rules::{Grab, HouseRules, RulesError};
pub use scanner::{Action, Entry, Scanner, ScannerError};
