//! How many stars a try earns, and why any was missed.

use std::fmt;

use serde::Serialize;

use crate::board::Space;
use crate::text::{counted, listed};

pub const MAX_STARS: u8 = 3;
const MAX_SPACES_LISTED: usize = 4;

/// From 0 to 3. It displays as "2 of 3 stars".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stars(u8);

impl Stars {
    pub fn new(count: u8) -> Option<Self> {
        (count <= MAX_STARS).then_some(Self(count))
    }

    pub fn count(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Stars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {MAX_STARS} stars", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Caught,
    OutOfTurns,
    GivenUp,
}

/// All that decides the stars of a try that has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub ending: Ending,
    /// Where the thief was.
    pub space: Space,
    /// The other spaces that his clues allowed.
    pub other_spaces: Vec<Space>,
    pub wrong_arrests: u32,
    pub turns: u32,
    /// A lesson has none.
    pub par: Option<u32>,
    pub was_helped: bool,
}

impl Verdict {
    pub fn is_proved(&self) -> bool {
        self.ending == Ending::Caught && self.other_spaces.is_empty() && self.wrong_arrests == 0
    }

    fn is_over_par(&self) -> bool {
        self.par.is_some_and(|par| self.turns > par)
    }

    pub fn stars(&self) -> Stars {
        Stars(match self.ending {
            Ending::OutOfTurns | Ending::GivenUp => 0,
            Ending::Caught if self.was_helped || !self.is_proved() => 1,
            Ending::Caught if self.is_over_par() => 2,
            Ending::Caught => 3,
        })
    }

    /// What happened, and each reason for a missing star. `he` is the pronoun for the thief.
    pub fn sentences(&self, he: &str) -> Vec<String> {
        let Self { space, turns, .. } = *self;
        let turns = counted(turns, "turn");
        let mut sentences = match (self.ending, self.par) {
            (Ending::GivenUp, _) => return vec![format!("You gave up. The thief was on {space}.")],
            (Ending::OutOfTurns, _) => {
                return vec![format!("Your {turns} are over. The thief was on {space}.")];
            }
            (Ending::Caught, None) => Vec::new(),
            (Ending::Caught, Some(_)) => {
                vec![format!("You caught the thief on {space} in {turns}.")]
            }
        };
        match self.other_spaces.len() {
            0 if self.is_proved() && self.par.is_some() => {
                sentences.push("Proved: the clues left no other space.".into());
            }
            0 => {}
            1..=MAX_SPACES_LISTED => {
                let others = listed(&self.other_spaces, "or");
                sentences.push(format!("Lucky: {he} could also have been on {others}."));
            }
            count => {
                sentences
                    .push(format!("Lucky: {he} could also have been on {count} other spaces."));
            }
        }
        if self.wrong_arrests > 0 {
            let misses = match self.par {
                Some(_) => format!("You made {}", counted(self.wrong_arrests, "wrong arrest")),
                None => format!("You gave {}", counted(self.wrong_arrests, "wrong answer")),
            };
            sentences.push(misses + ". Two or three stars need none.");
        }
        if self.was_helped {
            sentences.push("You took help, which limits a try to one star.".into());
        }
        if let Some(par) = self.par.filter(|_| self.is_over_par()) {
            sentences
                .push(format!("The third star needs a proof within par, which is {par} turns."));
        }
        sentences
    }
}
