//! What a detective alone is asked to do.

use crate::board::Space;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mission {
    pub turn_limit: u32,
    /// A lesson has one thief for each exercise. A case has none, and one thief who moves by chance.
    pub exercises: Vec<Exercise>,
}

/// A thief whose route is given. At its end he waits.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exercise {
    /// What the player is asked.
    pub task: String,
    pub route: Vec<Space>,
    /// How many of the route's first spaces the player is shown.
    pub shown: usize,
    /// Without one, the player hears every clue at once, and names the space from afar.
    pub walk: Option<ExerciseWalk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExerciseWalk {
    /// Where the detective stands.
    pub start: Space,
    /// How many clues come before the first turn.
    pub clues: usize,
}

/// How a detective alone has done so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    /// How many turns have begun.
    pub turns: u32,
    pub wrong_arrests: u32,
}
