//! The rules of Stop Thief (Parker Brothers, 1979), with no input or output. Unofficial.
//!
//! - [`board`] loads and checks boards.
//! - [`thief`] is the scanner: clues, tips and arrests.
//! - [`tracker`] says exactly where the thief may be.
//!
//! What is documented here, and the game that a seed gives, keeps working in later releases.
//! Items hidden from these pages exist for the `stop-thief` program alone and may change.

#![warn(missing_docs)]

pub mod board;
pub mod thief;
pub mod tracker;

#[doc(hidden)]
pub mod chase;
#[doc(hidden)]
pub mod dice;
#[doc(hidden)]
pub mod parlor;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod table;
#[doc(hidden)]
pub mod text;
