//! Whole screens and answers as lines of text, for a prompt.

pub mod answers;
pub mod coach;
pub mod digits;
pub mod hideout;
pub mod notes;
pub mod prompt;
pub mod review;
pub mod screen;
#[cfg(test)]
mod tests;
pub mod turn;
