//! All that a bot is handed.

use super::outlook::{Spread, by_space};
use crate::board::Space;
use crate::chase::{Card, Move, Rules, Scene, Target};
use crate::error::{Error, ErrorKind, Result};
use crate::tracker::{Observation, Tracker};

/// What the detective to act may know.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub scene: Scene,
    pub hand: Vec<Card>,
    /// What the whole table knows of this thief.
    pub heard: Vec<Observation>,
    /// The same with this detective's tips.
    pub known: Vec<Observation>,
}

impl View {
    pub fn track(&self, observations: &[Observation]) -> Result<Tracker> {
        let mut tracker = Tracker::new(self.rules.chain(self.scene.poster.trick)?.clone());
        observations
            .iter()
            .try_for_each(|&observation| tracker.observe(observation))
            .map_err(|error| Error::new(ErrorKind::Illegal, error))?;
        Ok(tracker)
    }

    /// A tracker of what the whole table knows.
    pub fn public_tracker(&self) -> Result<Tracker> {
        self.track(&self.heard)
    }

    /// The ways to play each card. A move to anywhere goes to `goal`.
    pub(super) fn card_uses(&self, goal: Space) -> Vec<(Card, Vec<Move>)> {
        let (paths, scene) = (&*self.rules.paths, &self.scene);
        let uses = |(slot, card): (usize, Card)| {
            if card != Card::Anywhere {
                return (card, scene.uses(paths, slot, card));
            }
            let target = Target::Square(scene.free_near(paths, paths.square_of(goal)));
            (
                card,
                scene
                    .check_card(paths, card, target)
                    .map(|()| Move::Card(slot, target))
                    .into_iter()
                    .collect(),
            )
        };
        self.hand
            .iter()
            .copied()
            .enumerate()
            .map(uses)
            .filter(|(_, uses)| !uses.is_empty())
            .collect()
    }

    pub(super) fn walk_toward(&self, goal: Space) -> Vec<Move> {
        let paths = &self.rules.paths;
        self.scene
            .walk_to(self.scene.toward(paths, paths.square_of(goal)))
            .into_iter()
            .chain([Move::End])
            .collect()
    }
}

/// Where `hard` takes the thief to be. One who chooses is no likelier to be where chance would have
/// him, so then the possible spaces count nearly alike, and whim decides between them.
pub(super) fn belief(view: &View, tracker: &Tracker, whims: &[f64]) -> Spread {
    let (chain, spread) = (tracker.chain(), tracker.states().collect());
    if view.rules.thief.is_none() {
        return spread;
    }
    let spaces = by_space(chain, &spread);
    let weight = |&(state, p): &(u32, f64)| {
        let at = spaces.iter().position(|&(space, _)| space == chain.space(state)).unwrap_or(0);
        (state, p / spaces[at].1 * whims[at % whims.len()])
    };
    let weights: Spread = spread.iter().map(weight).collect();
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    weights.into_iter().map(|(state, weight)| (state, weight / total)).collect()
}
