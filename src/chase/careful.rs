//! The careful detective, who arrests only when certain and knows only the clues so far.
//!
//! Which routes a case offers depends on where he walks, so nothing here may ever change.
//! That is why he is not one of the bots, and why he uses no fractions.

use super::{Chase, Move, Movement, Scene};
use crate::board::{Space, Square};
use crate::error::Result;

/// Being out of the next card's reach by one step is as bad as being this many steps farther away.
const OUT_OF_REACH_WEIGHT: u32 = 8;

impl Chase {
    /// The moves with which the careful detective would finish this turn.
    pub fn careful_turn(&self) -> Result<Vec<Move>> {
        let possible = self.possible_by_clues()?;
        let mut starts = Vec::new();
        for (card, after) in self.scene.after_movements() {
            starts.push((vec![Move::Use(card)], after));
        }
        if starts.is_empty() {
            starts.push((Vec::new(), self.scene.clone()));
        }
        if let Some(space) = possible.only_space() {
            if self.names_from_afar() {
                return Ok(vec![Move::Arrest(space)]);
            }
            for (card, after) in &starts {
                if let Some(moves) = after.approach(self.paths(), space) {
                    return Ok([&card[..], &moves].concat());
                }
            }
        }
        let next_spaces = possible.after_any_move().spaces();
        let mut best = (u32::MAX, Vec::new());
        for (card, after) in &starts {
            let here = after.active().square;
            for square in [here].into_iter().chain(after.reach(self.paths())) {
                let cost = self.cost_of_standing(after, square, &next_spaces);
                if cost < best.0 {
                    let walk = after.walk_to(square);
                    best = (cost, card.iter().copied().chain(walk).chain([Move::End]).collect());
                }
            }
        }
        Ok(best.1)
    }

    /// How bad it is to end the turn on `square`, if the thief's next move is to one of `spaces`.
    fn cost_of_standing(&self, scene: &Scene, square: Square, spaces: &[Space]) -> u32 {
        let longest = scene.active().cards.iter().next().map_or(0, Movement::steps);
        // Half the card's length is added, so that a long card is not spent on a short walk.
        let spent = scene.turn.movement.map_or(0, |card| card.steps() / 2);
        let cost = |&space: &Space| {
            let steps = self.paths().to_arrest(space).from(square);
            let too_far = u32::from(steps.saturating_sub(longest));
            OUT_OF_REACH_WEIGHT * too_far + u32::from(steps) + u32::from(spent)
        };
        spaces.iter().map(cost).sum()
    }
}
