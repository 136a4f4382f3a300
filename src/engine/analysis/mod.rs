//! What the clues prove: why a space is possible, a review, and a slip in what was heard.

pub mod correction;
pub mod diagnosis;
pub mod heist;
pub mod review;
pub mod why;
