//! What a detective bot is allowed to know.

use super::forecast::{Distribution, by_space};
use crate::board::Space;
use crate::chase::{Card, ChaseRules, Move, Scene, Target};
use crate::error::{Error, ErrorKind, Result};
use crate::tracker::{Observation, Tracker};

/// What the detective to act may know.
#[derive(Clone, Debug)]
pub struct BotView {
    pub rules: ChaseRules,
    pub scene: Scene,
    pub hand: Vec<Card>,
    /// What the whole table knows of this thief.
    pub heard: Vec<Observation>,
    /// `heard`, plus this detective's own tips.
    pub known: Vec<Observation>,
}

impl BotView {
    pub fn track(&self, observations: &[Observation]) -> Result<Tracker> {
        let mut tracker = Tracker::new(self.rules.chain(self.scene.poster.trick)?.clone());
        for &observation in observations {
            tracker.observe(observation).map_err(|error| Error::new(ErrorKind::Illegal, error))?;
        }
        Ok(tracker)
    }

    /// A tracker of what the whole table knows.
    pub fn public_tracker(&self) -> Result<Tracker> {
        self.track(&self.heard)
    }

    /// Each playable card with the ways to play it. "Move anywhere" only goes to `goal`.
    pub(super) fn card_uses(&self, goal: Space) -> Vec<(Card, Vec<Move>)> {
        let paths = &self.rules.paths;
        let mut playable = Vec::new();
        for (slot, &card) in self.hand.iter().enumerate() {
            let mut uses = Vec::new();
            if card == Card::Anywhere {
                let target = Target::Square(self.scene.free_near(paths, paths.square_of(goal)));
                if self.scene.check_card(paths, card, target).is_ok() {
                    uses.push(Move::Card(slot, target));
                }
            } else {
                uses = self.scene.uses(paths, slot, card);
            }
            if !uses.is_empty() {
                playable.push((card, uses));
            }
        }
        playable
    }

    pub(super) fn walk_toward(&self, goal: Space) -> Vec<Move> {
        let paths = &self.rules.paths;
        let stop = self.scene.toward(paths, paths.square_of(goal));
        self.scene.walk_to(stop).into_iter().chain([Move::End]).collect()
    }
}

/// Where the hard bot believes the thief to be. The tracker's chances say nothing about a thief who
/// chooses, so each possible space then gets the same weight, times a random factor from `noise`.
pub(super) fn belief(view: &BotView, tracker: &Tracker, noise: &[f64]) -> Distribution {
    let chain = tracker.chain();
    let states = tracker.states().collect();
    if view.rules.thief.is_none() {
        return states;
    }
    let spaces = by_space(chain, &states);
    let weight = |&(state, p): &(u32, f64)| {
        let at = spaces.iter().position(|&(space, _)| space == chain.space(state)).unwrap_or(0);
        (state, p / spaces[at].1 * noise[at % noise.len()])
    };
    let weights: Distribution = states.iter().map(weight).collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(state, weight)| (state, weight / total)).collect()
}
