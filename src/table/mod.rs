//! What games with seats share: players, turns, going back, and matches between bots.

mod game;
#[cfg(test)]
pub(crate) mod harness;
mod matches;
mod names;
mod progress;
mod seat;

pub use game::{SeatedGame, Status};
pub use matches::{Tally, play_match};
pub use progress::{GameTable, MAX_BOT_PLAYS, NEW, Play, game_seed};
pub(crate) use seat::name_on_screen;
pub use seat::{Level, Players, Seat};
