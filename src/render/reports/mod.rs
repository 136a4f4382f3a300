//! The reports of subcommands that are not games. Each serializes as JSON, and displays as text.

mod board;
mod draft;
mod matches;
mod simulation;

pub use board::{BoardReport, whole_board};
pub use draft::draft;
pub use matches::{Conduct, MatchReport, Thinking};
pub use simulation::SimulationReport;
