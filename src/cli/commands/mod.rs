//! The modes of the command line, each with its flags.

pub mod board;
pub mod host;
pub mod manual;
pub mod parlor;
pub mod play;
pub mod playback;
pub mod review;
pub mod saved_games;
pub mod scanner;
pub mod solo;
pub mod solve;
pub mod tools;
