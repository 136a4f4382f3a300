//! Where the thief will be, and how well the table will know it by then.

use std::hash::Hash;

use litemap::LiteMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Tuning;
use crate::board::Space;
use crate::chase::{Distances, Paths};
use crate::thief::Clue;
use crate::tracker::Chain;

/// Less likely states are dropped, which bounds the work on any board.
const NEGLIGIBLE: f64 = 0.001;

/// States of the chain, with their probabilities.
pub(super) type Distribution = Vec<(u32, f64)>;

/// A space that the thief may be on.
pub(super) struct Spot<'a> {
    p: f64,
    pub on_foot: Distances<'a>,
    /// The steps to the space from the nearest station.
    pub from_subway: u16,
}

/// Indexed by the number of clues ahead, and then by the sequence of clues that is heard. Each
/// entry lists where the thief may then be.
pub(super) struct Forecast<'a>(Vec<Vec<Vec<Spot<'a>>>>);

/// Adds up equal keys.
pub(super) fn summed<K: Eq + Hash + Copy>(items: Vec<(K, f64)>) -> Vec<(K, f64)> {
    let mut places = FxHashMap::with_capacity_and_hasher(items.len(), FxBuildHasher);
    let mut sums: Vec<(K, f64)> = Vec::with_capacity(items.len());
    for (key, p) in items {
        let place = *places.entry(key).or_insert_with(|| {
            sums.push((key, 0.0));
            sums.len() - 1
        });
        sums[place].1 += p;
    }
    sums
}

/// Each state that one move can lead to, with its clue and its chance. A stay has no clue.
fn presses<'a>(
    chain: &'a Chain,
    belief: &'a Distribution,
    stay: f64,
) -> impl Iterator<Item = (Option<Clue>, (u32, f64))> + 'a {
    belief.iter().flat_map(move |&(state, p)| {
        let moves = chain.moves(state).with_chances(p * (1.0 - stay));
        moves.map(|(edge, p)| (Some(edge.clue), (edge.to, p))).chain([(None, (state, p * stay))])
    })
}

/// The distribution after one more move, split by the clue that the move gives.
fn branches(chain: &Chain, belief: &Distribution) -> impl Iterator<Item = Distribution> + use<> {
    let mut branches: LiteMap<Option<Clue>, Distribution> = LiteMap::new_vec();
    for (clue, next) in presses(chain, belief, chain.stay_chance()) {
        branches.entry(clue).or_default().push(next);
    }
    branches.into_iter().map(|(_, branch)| pruned(branch)).filter(|branch| !branch.is_empty())
}

fn pruned(belief: Distribution) -> Distribution {
    let mut belief = summed(belief);
    belief.retain(|&(_, p)| p >= NEGLIGIBLE);
    belief
}

/// The distribution after one more move, whatever its clue. `stay` is the chance of not moving.
pub(super) fn advanced(chain: &Chain, belief: &Distribution, stay: f64) -> Distribution {
    let mut next = Vec::with_capacity(4 * belief.len());
    // Unlike `extend`, `for_each` runs the nested iterators as plain loops.
    presses(chain, belief, stay).for_each(|(_, state)| next.push(state));
    pruned(next)
}

pub(super) fn by_space(chain: &Chain, belief: &Distribution) -> Vec<(Space, f64)> {
    summed(belief.iter().map(|&(state, p)| (chain.space(state), p)).collect())
}

impl<'a> Forecast<'a> {
    /// Forecasts `presses` moves ahead. `runs` are alternative distributions of the thief, and the
    /// detective will learn which is true. For the first `exact` moves, each sequence of clues is
    /// followed separately. Later moves, or all if `exact` is 0, use one merged distribution.
    pub(super) fn new(
        paths: &'a Paths,
        chain: &Chain,
        mut runs: Vec<Distribution>,
        presses: usize,
        exact: usize,
        tuning: &Tuning,
    ) -> Self {
        let spot = |space, p| {
            let on_foot = paths.to_arrest(space);
            let from_stations = paths.stations().iter().map(|&station| on_foot.from(station));
            Spot { p, on_foot, from_subway: from_stations.min().unwrap_or(u16::MAX) }
        };
        // A space's worth is its chance, minus the expected fine for being wrong.
        let spots_worth_trying = |run: &Distribution| {
            let total: f64 = run.iter().map(|(_, p)| p).sum();
            let less_fine = |(space, p): (Space, f64)| (space, p - tuning.fine * (total - p));
            let spaces = by_space(chain, run).into_iter().map(less_fine);
            spaces.filter(|&(_, p)| p > 0.0).map(|(space, p)| spot(space, p)).collect()
        };
        let mut all = runs.concat();
        let mut levels = Vec::new();
        for ahead in 0..=presses {
            if exact > 0 && ahead <= exact {
                levels.push(runs.iter().map(spots_worth_trying).collect());
                if ahead < exact {
                    runs = runs.iter().flat_map(|run| branches(chain, run)).collect();
                }
            } else {
                let spaces = by_space(chain, &all).into_iter();
                levels
                    .push(spaces.map(|(space, p)| vec![spot(space, p * tuning.insight)]).collect());
            }
            if ahead < presses {
                all = advanced(chain, &all, chain.stay_chance());
            }
        }
        Self(levels)
    }

    /// The chance of a correct arrest after `presses`, given the chance of getting to each spot.
    pub(super) fn arrest_chance(&self, presses: usize, reaches: impl Fn(&Spot<'_>) -> f64) -> f64 {
        let best = |spots: &Vec<Spot<'_>>| {
            spots.iter().map(|spot| spot.p * reaches(spot)).fold(0.0, f64::max)
        };
        self.0[presses.min(self.0.len() - 1)].iter().map(best).sum()
    }
}
