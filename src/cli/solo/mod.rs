//! Playing alone at a terminal: the file of the player's record, and opening a case.

mod opening;
pub mod record_file;

pub use opening::{CaseNotice, open_case, unfinished_case};
