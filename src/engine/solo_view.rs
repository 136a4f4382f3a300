//! How a lesson or a case stands, and the steps that explain one.

use serde::Serialize;

use super::MarkedClue;
use crate::board::{Space, Square};
use crate::solo::{Stars, Verdict};

/// What a game of `solo` has beyond the full game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SoloView {
    /// How many turns have begun.
    pub turns: u32,
    pub par: u32,
    pub limit: u32,
    /// The most stars that this try can still earn.
    #[serde(skip)]
    pub stars_left: u8,
    #[serde(skip)]
    pub was_helped: bool,
    #[serde(flatten)]
    pub lesson: Option<LessonView>,
    #[serde(flatten)]
    pub result: Option<SoloResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SoloResult {
    pub stars: Stars,
    pub is_proved: bool,
    #[serde(skip)]
    pub verdict: Verdict,
}

/// The exercise of a lesson that is under way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct LessonView {
    /// Its number, from 1, and how many the lesson has.
    pub exercise: usize,
    pub exercises: usize,
    pub task: String,
    /// Whether the player has no pawn, and just names a space.
    pub names_from_afar: bool,
    /// The thief's spaces for his first clues, as far as the lesson shows them.
    pub shown_route: Vec<Space>,
    /// Why the last answer was wrong, if it was.
    pub correction: Option<Correction>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Correction {
    pub space: Space,
    pub text: String,
    /// Where the thief could be one clue earlier, which is where to look from.
    pub earlier_spaces: Vec<Space>,
}

/// One step of a solution or of an example, to be drawn on the board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WalkthroughStep {
    /// The clues so far, the oldest first.
    pub clues: Vec<MarkedClue>,
    /// The spaces that they leave, and those that were left one clue earlier.
    pub spaces: Vec<Space>,
    pub earlier_spaces: Vec<Space>,
    /// The squares that the detective walks, and the one that the pawn then stands on.
    pub path: Vec<Square>,
    pub pawn: Option<Square>,
    /// What follows from the latest clue, and what the detective does about it.
    pub text: String,
}
