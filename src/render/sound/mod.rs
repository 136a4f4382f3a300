//! The scanner's sounds, as samples.

pub mod synth;
pub mod voice;
