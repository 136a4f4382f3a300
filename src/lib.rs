//! Stop Thief (Parker Brothers, 1979), with no input or output. Unofficial.
//!
//! - [`board`] loads and checks boards.
//! - [`towns`] draws a new board from a seed.
//! - [`thief`] is the scanner: clues, tips and arrests.
//! - [`tracker`] says exactly where the thief may be.
//! - [`engine`] runs every mode for a front end: commands go in, and events come out.
//! - [`save`] has a game's setup, and its text as a saved game.
//! - [`render`] turns events and views into words, maps and sounds.
//!
//! What is documented here, and the game that a seed gives, keeps working in later releases.
//! The default feature `cli` adds the program. Without it, the library builds for WebAssembly,
//! and the feature `parlor` brings back the four small games. `typescript` derives `ts_rs::TS`.

#![warn(missing_docs)]
// Solvers, matches and reports are private, and only the program offers them.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod board;
mod cache;
mod chase;
#[cfg(feature = "cli")]
pub mod cli;
mod dice;
mod encoding;
pub mod engine;
mod error;
#[cfg(feature = "cli")]
mod host;
mod interrupt;
#[doc(hidden)]
#[allow(missing_docs, reason = "it is no part of the documented interface")]
pub mod page;
mod parlor;
mod picture;
pub mod render;
pub mod save;
mod table;
mod text;
pub mod thief;
pub mod towns;
pub mod tracker;

pub use encoding::decode;
