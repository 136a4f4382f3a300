//! Finds the typing or hearing mistake that most probably made a list of observations impossible.
//!
//! A forward pass gives the belief before each observation, and a backward pass the chance of the
//! remaining observations from each state. Between the two, one sweep scores every possible clue.

use litemap::LiteMap;

use super::belief::Belief;
use super::chain::StateMoves;
use super::{Chain, Observation, Tracker};
use crate::thief::{Clue, Sound};

const MAX_CLUES_BACK: usize = 12;
const MAX_CORRECTIONS: usize = 3;

/// One change that makes a list of observations possible. `at` counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Correction {
    /// The observation `at` was really `clue`.
    Misheard { at: usize, clue: Clue },
    /// `clue` came just before the observation `at`.
    Missed { at: usize, clue: Clue },
    /// The observation `at` was no move, but perhaps a stay.
    Extra { at: usize },
}

impl Correction {
    /// `list` with this correction made. `start` is the index of its first observation.
    fn applied(self, list: &[Observation], start: usize) -> Vec<Observation> {
        let mut list = list.to_vec();
        match self {
            Self::Misheard { at, clue } => list[at - start] = clue.into(),
            Self::Missed { at, clue } => list.insert(at - start, clue.into()),
            Self::Extra { at } => drop(list.remove(at - start)),
        }
        list
    }
}

// How readily people make each slip, relative to the others. These are estimates.
const MISSED_ODDS: f64 = 0.3;
/// The 1979 device repeats the last clue for a stay.
const REPEATED_ODDS: f64 = 0.5;
const INVENTED_ODDS: f64 = 0.01;

fn mishearing(typed: Observation, clue: Clue) -> f64 {
    let same_area = !matches!(typed, Observation::Clue(heard) if heard.area() != clue.area());
    match (typed.sound(), same_area) {
        // The 1979 device shows St for a ride.
        (Some(Sound::Street), true) if clue.sound() == Sound::Subway => 2.0,
        (_, true) => 0.15,
        (sound, false) if sound == Some(clue.sound()) => 0.08,
        _ => 0.005,
    }
}

impl Tracker {
    /// Up to three single changes among the last twelve clues that would make `refused` possible
    /// as the next observation, likeliest first. `refused` counts as the last of the list.
    pub(crate) fn corrections(&self, refused: Observation) -> Vec<Correction> {
        let known = self.observations.len();
        let mut recent = (0..known).rev().filter(|&at| self.observations[at].is_move());
        let start = recent.nth(MAX_CLUES_BACK - 1 - usize::from(refused.is_move())).unwrap_or(0);
        let window = [&self.observations[start..], &[refused]].concat();
        let first = self.belief_after(start);

        let mut scored = self.score_slips(&first, &window, start);
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut offers: Vec<(Correction, Vec<Observation>)> = Vec::new();
        for (_, correction) in scored {
            let list = correction.applied(&window, start);
            // A change to the first observation may change how the chase began, so each is tried.
            if offers.iter().all(|(_, other)| *other != list)
                && self.advance(first.clone(), &list).is_some()
            {
                offers.push((correction, list));
            }
            if offers.len() == MAX_CORRECTIONS {
                break;
            }
        }
        offers.into_iter().map(|(correction, _)| correction).collect()
    }

    /// Each slip that fits, with the logarithm of its likelihood.
    fn score_slips(
        &self,
        first: &Belief,
        window: &[Observation],
        start: usize,
    ) -> Vec<(f64, Correction)> {
        let chain = &self.chain;
        let last = window.len() - 1;
        // Only a move can be a slip, but one may have been missed before anything else.
        let places = (0..=last).filter(|&at| window[at].is_move() || at + MAX_CLUES_BACK > last);
        let mut beliefs = LiteMap::new_vec();
        let mut done = 0;
        let mut belief = first.clone();
        for at in places {
            belief = self.advance(belief, &window[done..at]).unwrap_or_default();
            beliefs.insert(at, belief.clone());
            done = at;
        }

        let mut scored = Vec::new();
        let mut after = vec![1.0; chain.states()];
        for (offset, &typed) in window.iter().enumerate().rev() {
            let including = backward(chain, typed, &after);
            if let Some(belief) = beliefs.remove(&offset) {
                let at = start + offset;
                let so_far = belief.total().ln();
                let mut offer = |chance: f64, correction| {
                    if chance > 0.0 {
                        scored.push((so_far + chance.ln(), correction));
                    }
                };
                for (clue, chance) in next_clues(chain, &belief, &including) {
                    offer(chance * MISSED_ODDS, Correction::Missed { at, clue });
                }
                if typed.is_move() {
                    for (clue, chance) in next_clues(chain, &belief, &after) {
                        offer(chance * mishearing(typed, clue), Correction::Misheard { at, clue });
                    }
                    let previous =
                        self.observations[..at].iter().rfind(|earlier| earlier.is_move());
                    let slip = if previous == Some(&typed) { REPEATED_ODDS } else { INVENTED_ODDS };
                    let belief = if belief.is_empty() { Belief::anywhere(chain) } else { belief };
                    let chance: f64 =
                        belief.shares().map(|(state, share)| share * after[state as usize]).sum();
                    offer(chance * slip, Correction::Extra { at });
                }
            }
            after = including;
        }
        scored
    }
}

/// One step of the backward pass. `after` has each state's chance of the later observations, and
/// the result has each state's chance of `observation` followed by those.
fn backward(chain: &Chain, observation: Observation, after: &[f64]) -> Vec<f64> {
    let from = |state: u32| {
        if observation.is_move() {
            let moves = chain.moves(state).with_chances(1.0);
            let fitting = moves.filter(|(edge, _)| observation.allows_move(edge.clue));
            fitting.map(|(edge, p)| p * after[edge.to as usize]).sum()
        } else if observation.allows_standing(chain.space(state)) {
            after[state as usize]
        } else {
            0.0
        }
    };
    (0..chain.states() as u32).map(from).collect()
}

/// For each clue, the chance that it comes next and that the later observations follow it.
/// `after` has each state's chance of those observations.
fn next_clues(chain: &Chain, belief: &Belief, after: &[f64]) -> LiteMap<Clue, f64> {
    let mut chances = LiteMap::new_vec();
    let mut add = |moves: StateMoves<'_>, share: f64| {
        for (edge, p) in moves.with_chances(share).filter(|(edge, _)| after[edge.to as usize] > 0.0)
        {
            *chances.entry(edge.clue).or_insert(0.0) += p * after[edge.to as usize];
        }
    };
    let mut belief = belief;
    let anywhere;
    if belief.is_empty() {
        add(chain.openings(), 1.0);
        anywhere = Belief::anywhere(chain);
        belief = &anywhere;
    }
    for (state, share) in belief.shares() {
        add(chain.moves(state), share);
    }
    chances
}
