//! How hard a thief is to follow.

use litemap::LiteMap;

use super::{Chain, Tracker};
use crate::dice::{Dice, Stream};

/// What a perfect listener knew after each clue but the opening crime, with no stays or arrests.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grade {
    pub cases: u64,
    clues: u64,
    /// The number of possible spaces, summed over all clues.
    suspects: u64,
    /// The chance of the likeliest space, summed over all clues.
    best: f64,
}

impl Grade {
    /// Simulates more cases of `length` clues each. The opening crime counts only if `length` is 1.
    pub fn follow(&mut self, chain: &Chain, seed: u64, cases: u64, length: u32) {
        let mut tracker = Tracker::new(chain.clone());
        let mut shares = LiteMap::new_vec();
        for case in self.cases..self.cases + cases {
            let mut dice = Dice::new(seed, Stream::Grade, case);
            let mut moves = chain.openings();
            tracker.rewind(0);
            for clue in 0..length {
                let edge = moves.draw(&mut dice);
                tracker.observe(edge.clue.into()).expect("the true route always fits");
                moves = chain.moves(edge.to);
                if clue > 0 || length == 1 {
                    shares.clear();
                    for (state, p) in tracker.states() {
                        *shares.entry(chain.space(state)).or_insert(0.0) += p;
                    }
                    self.best += shares.values().copied().fold(0.0, f64::max);
                    self.clues += 1;
                    self.suspects += shares.len() as u64;
                }
            }
        }
        self.cases += cases;
    }

    /// The mean number of possible spaces.
    pub fn suspects(self) -> f64 {
        self.suspects as f64 / self.clues as f64
    }

    /// The mean chance of the likeliest space.
    pub fn best_guess(self) -> f64 {
        self.best / self.clues as f64
    }
}
