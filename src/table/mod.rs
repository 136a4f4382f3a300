//! What every game shares: seats, moves, records and matches.

mod record;
mod setup;

pub use record::{Line, Parsed, Record, RecordError, Seal};
pub use setup::Setup;
