//! The rules of the board game Stop Thief (Parker Brothers, 1979), and an unofficial replacement for
//! its Electronic Crime Scanner. The library does no input or output.
//!
//! To run a game, start with [`engine::Session`]. The repository has a guide in `docs/library.md`,
//! and two complete programs in `examples/`.
//!
//! | Module | Use it to |
//! |---|---|
//! | [`engine`] | Run a game of any mode: send commands, and read each player's events and views |
//! | [`save`] | Set a game up, and write or read it as the text of a save |
//! | [`render`] | Turn events and views into words, text maps and sounds |
//! | [`board`] | Load a board, and look up its spaces |
//! | [`towns`] | Generate a new board from a seed |
//! | [`thief`] | Use the scanner alone: clues, tips and arrests |
//! | [`tracker`] | Work out the chance that the thief is on each space |
//!
//! # Features
//!
//! - `cli`, the default, builds the `stop-thief` program. Turn it off to use the library, which
//!   then also builds for WebAssembly.
//! - `parlor` adds Connect 4, SOS, Cartagena and the tile puzzles. `cli` includes it.
//! - `typescript` derives `ts_rs::TS` for events and views.
//!
//! # Stability
//!
//! Later releases open every earlier save, give the same game for the same seed, and keep the JSON
//! fields of events. They keep the items that are documented here, unless the changelog names a
//! replacement. Wording, pictures and the bots' choices may change.

#![warn(missing_docs)]
// Only the program calls the solvers, the matches and the reports.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod board;
mod cache;
mod chase;
#[cfg(feature = "cli")]
#[doc(hidden)]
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
#[allow(missing_docs, reason = "only `page` exports it")]
mod solo;
mod table;
mod text;
pub mod thief;
pub mod towns;
pub mod tracker;
