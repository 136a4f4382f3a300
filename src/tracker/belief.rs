//! The weight of every state that fits the observations.

use serde::Serialize;

use super::Chain;
use super::tiny_float::TinyFloat;
use crate::board::Space;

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
pub(crate) struct Belief(pub(super) Vec<(u32, TinyFloat)>);

impl Belief {
    /// Every state equally likely, for a thief whose opening crime was not observed.
    pub(super) fn anywhere(chain: &Chain) -> Self {
        let weight = TinyFloat::ONE.times(1.0 / chain.states() as f64);
        Self((0..chain.states() as u32).map(|state| (state, weight)).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The levels of the greatest weight and of the least.
    pub(super) fn levels(&self) -> (i32, i32) {
        let levels = self.0.iter().map(|(_, weight)| weight.level());
        levels.fold((i32::MAX, 0), |(top, bottom), level| (top.min(level), bottom.max(level)))
    }

    /// Each state with its probability.
    pub(crate) fn shares(&self) -> impl Iterator<Item = (u32, f64)> {
        let total = self.total();
        self.0.iter().map(move |&(state, weight)| (state, weight.share_of(total)))
    }

    /// The probability of the observations so far.
    pub(super) fn total(&self) -> TinyFloat {
        self.0.iter().map(|&(_, weight)| weight).reduce(TinyFloat::plus).unwrap_or(TinyFloat::ONE)
    }

    /// Each possible space, likeliest first and then by number.
    pub(super) fn chances(&self, chain: &Chain) -> Vec<Chance> {
        let top = self.levels().0;
        let mut sums = [0.0; Space::SLOTS];
        for &(state, weight) in &self.0 {
            sums[chain.space(state).slot()] += weight.at_level(top).max(f64::MIN_POSITIVE);
        }
        let possible = (0..).zip(sums).filter(|&(_, sum)| sum > 0.0);
        let chance = |(number, p)| Some(Chance { space: Space::new(number)?, p });
        let mut chances: Vec<Chance> = possible.filter_map(chance).collect();
        let total: f64 = chances.iter().map(|chance| chance.p).sum();
        chances.iter_mut().for_each(|chance| chance.p = (chance.p / total).max(f64::MIN_POSITIVE));
        chances.sort_unstable_by(|a, b| b.p.total_cmp(&a.p));
        // Equal chances that were summed in different orders differ in their last bits.
        for tie in chances.chunk_by_mut(|a, b| a.p - b.p <= a.p * 1e-12) {
            let p = rounded(tie[0].p.min(1.0));
            tie.iter_mut().for_each(|chance| chance.p = p);
            tie.sort_unstable_by_key(|chance| chance.space);
        }
        chances
    }
}

/// A chance to 14 digits, so that 0.3 is not written 0.30000000000000004.
fn rounded(p: f64) -> f64 {
    // Greater powers of ten are not exact.
    let mut scales = std::iter::successors(Some(1e13), |scale| Some(scale * 10.0)).take(10);
    scales.find(|scale| p * scale >= 1e13).map_or(p, |scale: f64| (p * scale).round() / scale)
}
