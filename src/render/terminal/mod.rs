//! Whole screens and answers as lines of text, for a prompt.

pub mod answers;
pub mod coach;
pub mod digits;
mod excerpt;
pub mod hideout;
mod map_style;
pub mod notes;
pub mod plain;
pub mod prompt;
pub mod review;
pub mod screen;
pub mod solo;
#[cfg(test)]
mod tests;
pub mod turn;
mod wide_maps;
