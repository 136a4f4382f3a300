//! How one more observation changes a belief.

use super::belief::Belief;
use super::tiny_float::TinyFloat;
use super::{Chain, Observation};
use crate::thief::Sound;

/// When more than one in this many states is possible, one sweep over all moves is faster than
/// following the moves of each possible state.
const SWEEP_RATIO: usize = 6;
/// This many levels of a `TinyFloat` fit one `f64`, with room left to multiply by a chance.
const LEVELS_PER_SWEEP: i32 = 3;

/// Computes one belief from another. It owns the scratch space for doing so without allocating.
#[derive(Clone, Debug)]
pub(super) struct Updater {
    /// Each state's index in the belief being built, plus one. 0 if the state is not in it.
    places: Vec<u32>,
    /// In a sweep: what each state sends along each of its moves, and what it has received.
    sent: Vec<f64>,
    received: Vec<f64>,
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
            let fitting = chain.openings().with_chances(1.0);
            let fitting = fitting.filter(|(edge, _)| observation.allows_move(edge.clue));
            next.0.extend(fitting.map(|(edge, p)| (edge.to, TinyFloat::ONE.times(p))));
        } else if belief.is_empty() {
            self.observe(chain, &Belief::anywhere(chain), observation, next);
        } else if observation.is_move() {
            self.spread(chain, belief, observation, 0.0, next);
        } else if observation.sound().is_none() || chain.rules().stay() > 0 {
            let fits = |&&(state, _): &&(u32, _)| observation.allows_standing(chain.space(state));
            next.0.extend(belief.0.iter().filter(fits));
        }
    }

    /// Makes `next` the belief after a press whose clue is still unknown.
    pub(super) fn press(&mut self, chain: &Chain, belief: &Belief, next: &mut Belief) {
        next.0.clear();
        self.spread(chain, belief, Observation::Moved, chain.stay_chance(), next);
    }

    /// Fills the empty `next` with the belief after a press. `stay` is the chance of not moving.
    fn spread(
        &mut self,
        chain: &Chain,
        belief: &Belief,
        observation: Observation,
        stay: f64,
        next: &mut Belief,
    ) {
        let is_crowd = |count: usize| count * SWEEP_RATIO > chain.states();
        if is_crowd(belief.len()) {
            let (top, bottom) = belief.levels();
            let too_faint = top + LEVELS_PER_SWEEP;
            let mut faint = Belief::default();
            if bottom >= too_faint {
                faint.0.extend(belief.0.iter().filter(|(_, weight)| weight.level() >= too_faint));
            }
            if is_crowd(belief.len() - faint.len()) {
                self.sweep(chain, belief, top, observation, stay, next);
                let mut rest = Belief::default();
                self.spread(chain, &faint, observation, stay, &mut rest);
                return self.merge(&rest, next);
            }
        }
        for &(state, weight) in &belief.0 {
            if stay > 0.0 {
                self.add(state, weight.times(stay), next);
            }
            for (edge, p) in chain.moves(state).with_chances(1.0 - stay) {
                if observation.allows_move(edge.clue) {
                    self.add(edge.to, weight.times(p), next);
                }
            }
        }
        self.forget_places(next);
    }

    /// Does the work of [`Self::spread`] for the weights within `LEVELS_PER_SWEEP` of the level
    /// `top`. It uses plain `f64`s, in flat loops whose branches the processor can predict.
    fn sweep(
        &mut self,
        chain: &Chain,
        belief: &Belief,
        top: i32,
        observation: Observation,
        stay: f64,
        next: &mut Belief,
    ) {
        let by_clue = chain.moves_by_clue();
        let Self { sent, received, .. } = self;
        received.clear();
        received.resize(chain.states(), 0.0);
        let received = &mut received[..];
        for &(state, weight) in &belief.0 {
            let in_band = weight.level() < top + LEVELS_PER_SWEEP;
            received[state as usize] = if in_band { weight.at_level(top) } else { 0.0 };
        }
        sent.clear();
        sent.extend(
            received.iter().zip(&by_clue.units).map(|(value, unit)| value * unit * (1.0 - stay)),
        );
        received.iter_mut().for_each(|value| *value *= stay);
        let sent = &sent[..received.len()];
        let fitting = by_clue.groups.iter().filter(|((clue, _), _)| observation.allows_move(*clue));
        for (&(_, weight), links) in fitting {
            for link in links {
                received[link.to as usize] += sent[link.from as usize] * f64::from(weight);
            }
        }

        let all = received.iter().enumerate().map(|(state, &value)| (state as u32, value));
        // Unlike `Iterator::all`, a fold can test several values at once.
        if received.iter().fold(true, |all, &value| all & TinyFloat::is_normalized(value)) {
            next.0.extend(all.map(|(state, value)| (state, TinyFloat::new_unchecked(value, top))));
        } else {
            let alive = all.filter(|&(_, value)| value > 0.0);
            next.0.extend(alive.map(|(state, value)| (state, TinyFloat::new(value, top))));
        }
    }

    fn merge(&mut self, more: &Belief, next: &mut Belief) {
        if !more.is_empty() {
            for (place, &(state, _)) in (1..).zip(&next.0) {
                self.places[state as usize] = place;
            }
            for &(state, weight) in &more.0 {
                self.add(state, weight, next);
            }
            self.forget_places(next);
        }
    }

    #[inline]
    fn add(&mut self, state: u32, weight: TinyFloat, next: &mut Belief) {
        match self.places[state as usize] {
            0 => {
                next.0.push((state, weight));
                self.places[state as usize] = next.0.len() as u32;
            }
            place => {
                let sum = &mut next.0[place as usize - 1].1;
                *sum = sum.plus(weight);
            }
        }
    }

    fn forget_places(&mut self, next: &Belief) {
        for &(state, _) in &next.0 {
            self.places[state as usize] = 0;
        }
    }
}
