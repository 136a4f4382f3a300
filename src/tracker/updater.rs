//! How one more observation changes a belief.

use super::belief::Belief;
use super::weight::Weight;
use super::{Chain, Observation};
use crate::thief::Sound;

/// With more than one state in so many alive, a sweep over all moves beats following each state's.
const CROWDED: usize = 6;

/// Computes one belief from another. It owns the scratch space for doing so without allocating.
#[derive(Clone, Debug)]
pub(super) struct Updater {
    /// Each state's place in the belief being built, plus one; otherwise 0.
    places: Vec<u32>,
    /// In a sweep: what each state sends along each of its moves, and what it has received.
    sent: Vec<Weight>,
    received: Vec<Weight>,
}

impl Updater {
    pub(super) fn new(chain: &Chain) -> Self {
        Self { places: vec![0; chain.states()], sent: Vec::new(), received: Vec::new() }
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
        if belief.len() * CROWDED > chain.states() {
            return self.sweep(chain, belief, observation, stay, next);
        }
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

    /// The same as [`Self::spread`], in flat loops whose branches the processor can predict.
    fn sweep(
        &mut self,
        chain: &Chain,
        belief: &Belief,
        observation: Observation,
        stay: f64,
        next: &mut Belief,
    ) {
        let nothing = belief.0[0].1.emptied();
        for weights in [&mut self.sent, &mut self.received] {
            if belief.len() < chain.states() {
                weights.clear();
            }
            weights.resize(chain.states(), nothing);
        }
        let (sent, received) = (&mut self.sent[..], &mut self.received[..]);
        for &(state, weight) in &belief.0 {
            sent[state as usize] = weight.times((1.0 - stay) / chain.span(state).len() as f64);
            received[state as usize] =
                if stay > 0.0 { weight.times(stay) } else { weight.emptied() };
        }
        let fitting =
            chain.moves_by_clue().iter().filter(|(clue, _)| observation.allows_move(*clue));
        for (_, links) in fitting {
            for link in links {
                let sum = &mut received[link.to as usize];
                *sum = sum.plus(sent[link.from as usize]);
            }
        }
        next.0.extend((0..).zip(received.iter().copied()).filter(|(_, weight)| !weight.is_zero()));
    }
}
