//! Draws one frame, and notes where it put the things that can be clicked.

mod board;
mod bottom;
mod canvas;
mod frame;
mod minimap;
mod panel;
mod strip;

pub use frame::draw;
