//! The results of the modes that are no game. Each serializes as its JSON, and displays as text.

mod board;
mod draft;
mod matches;
mod simulation;

pub use board::{BoardReport, whole_board};
pub use draft::draft;
pub use matches::{Conduct, MatchReport, Thinking};
pub use simulation::SimulationReport;
