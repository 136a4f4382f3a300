//! The weight of every state that fits the observations, and how one more observation changes it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::weight::Weight;
use super::{Chain, Observation};
use crate::board::Space;
use crate::thief::Sound;

/// The chance that the thief is on a space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Chance {
    /// The space.
    pub space: Space,
    /// Above 0, and at most 1.
    pub p: f64,
}

/// The possible states. Before the first observation there are none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Belief(Vec<(u32, Weight)>);

impl Belief {
    /// A thief met in mid-chase.
    pub(super) fn anywhere(chain: &Chain) -> Self {
        let weight = Weight::ONE.times(1.0 / chain.states() as f64);
        Self((0..chain.states() as u32).map(|state| (state, weight)).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each state with its probability.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (u32, f64)> {
        let total = self.total();
        self.0.iter().map(move |&(state, weight)| (state, weight.share_of(total)))
    }

    /// The probability of the observations so far.
    pub(super) fn total(&self) -> Weight {
        self.0.iter().map(|&(_, weight)| weight).reduce(Weight::plus).unwrap_or(Weight::ONE)
    }

    /// Each possible space, likeliest first and then by number.
    pub(super) fn chances(&self, chain: &Chain) -> Vec<Chance> {
        let mut sums = BTreeMap::new();
        for (state, share) in self.shares() {
            *sums.entry(chain.space(state)).or_insert(0.0) += share;
        }
        let mut chances: Vec<_> = sums.into_iter().map(|(space, p)| Chance { space, p }).collect();
        chances.sort_by(|a, b| b.p.total_cmp(&a.p));
        // Equal chances that were summed in different orders differ in their last bits.
        for tie in chances.chunk_by_mut(|a, b| a.p - b.p <= a.p * 1e-12) {
            let p = format!("{:.13e}", tie[0].p.min(1.0)).parse().unwrap_or(tie[0].p);
            tie.iter_mut().for_each(|chance| chance.p = p);
            tie.sort_by_key(|chance| chance.space);
        }
        chances
    }
}

/// Computes one belief from another. It owns the scratch space for doing so without allocating.
#[derive(Clone, Debug)]
pub(super) struct Updater {
    /// Each state's place in the belief being built, plus one; otherwise 0.
    places: Vec<u32>,
}

impl Updater {
    pub(super) fn new(chain: &Chain) -> Self {
        Self { places: vec![0; chain.states()] }
    }

    /// Makes `next` the belief after `observation`. It is empty if that is impossible.
    pub(super) fn observe(
        &mut self,
        chain: &Chain,
        belief: &Belief,
        observation: Observation,
        next: &mut Belief,
    ) {
        next.0.clear();
        if belief.is_empty() && observation.sound() == Some(Sound::Crime) {
            let weight = Weight::ONE.times(1.0 / chain.openings().len() as f64);
            let fitting = chain.openings().iter().filter(|edge| observation.allows_move(edge.clue));
            next.0.extend(fitting.map(|edge| (edge.to, weight)));
        } else if belief.is_empty() {
            self.observe(chain, &Belief::anywhere(chain), observation, next);
        } else if observation.is_move() {
            self.spread(chain, belief, observation, 0.0, next);
        } else if observation.sound().is_none() || chain.rules().stay() > 0 {
            next.0.extend(
                belief
                    .0
                    .iter()
                    .filter(|&&(state, _)| observation.allows_standing(chain.space(state))),
            );
        }
    }

    /// Makes `next` the belief after a press whose clue is still unknown.
    pub(super) fn press(&mut self, chain: &Chain, belief: &Belief, next: &mut Belief) {
        next.0.clear();
        self.spread(chain, belief, Observation::Moved, chain.stay_chance(), next);
    }

    fn spread(
        &mut self,
        chain: &Chain,
        belief: &Belief,
        observation: Observation,
        stay: f64,
        next: &mut Belief,
    ) {
        let mut add = |state: u32, weight: Weight| match self.places[state as usize] {
            0 => {
                next.0.push((state, weight));
                self.places[state as usize] = next.0.len() as u32;
            }
            place => {
                let sum = &mut next.0[place as usize - 1].1;
                *sum = sum.plus(weight);
            }
        };
        for &(state, weight) in &belief.0 {
            if stay > 0.0 {
                add(state, weight.times(stay));
            }
            let moves = chain.moves(state);
            let each = weight.times((1.0 - stay) / moves.len() as f64);
            for edge in moves.iter().filter(|edge| observation.allows_move(edge.clue)) {
                add(edge.to, each);
            }
        }
        for &(state, _) in &next.0 {
            self.places[state as usize] = 0;
        }
    }
}
