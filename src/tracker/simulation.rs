//! Statistics of many thieves' routes.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Chain;
use crate::board::Space;
use crate::dice::{Dice, Stream};
use crate::thief::Sound;

/// Thieves walked side by side, so that the processor need not wait for each look-up.
const LANES: usize = 8;
/// About how many clues share one stream of chance. Batches, not threads, own the streams.
const BATCH_CLUES: u64 = 1 << 18;
/// A counter for each pair of a space and a sound.
const COUNTERS: usize = (Space::SLOTS * SOUNDS).next_power_of_two();
const SOUNDS: usize = Sound::ALL.len();

/// A move together with the choices after it, so that each move costs one look-up.
#[derive(Clone, Copy)]
struct Hop {
    first: u32,
    choices: u16,
    counter: u16,
}

/// How often simulated thieves visited each space and made each sound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// The visits to every space of the board, which may be 0.
    pub visits: BTreeMap<Space, u64>,
    /// The count of every sound but the stay.
    pub sounds: BTreeMap<Sound, u64>,
}

impl Simulation {
    /// Follows `cases` thieves for `length` clues each, the opening crime included and stays left
    /// out. It runs on the current rayon pool, whose size does not change the result.
    /// `progress` is told each time some more cases are done.
    pub fn run(
        chain: &Chain,
        seed: u64,
        cases: u64,
        length: u32,
        progress: impl Fn(u64) + Sync,
    ) -> Self {
        let hop = |edge: &super::chain::Edge| {
            let span = chain.span(edge.to);
            let counter = chain.space(edge.to).slot() * SOUNDS + edge.clue.sound() as usize;
            Hop { first: span.start as u32, choices: span.len() as u16, counter: counter as u16 }
        };
        let hops: Vec<Hop> = chain.edges().iter().map(hop).collect();
        let start = Hop { first: 0, choices: chain.openings().len() as u16, counter: 0 };
        let batch = (BATCH_CLUES / u64::from(length.max(1))).max(1).next_multiple_of(LANES as u64);

        let empty = || Box::new([0; COUNTERS]);
        let run_batch = |mut counts: Box<[u64; COUNTERS]>, index: u64| {
            let mut dice = Dice::new(seed, Stream::Simulation, index);
            let cases = batch.min(cases - index * batch);
            for _ in 0..cases / LANES as u64 {
                walk([start; LANES], length, &hops, &mut dice, &mut counts);
            }
            for _ in 0..cases % LANES as u64 {
                walk([start], length, &hops, &mut dice, &mut counts);
            }
            progress(cases);
            counts
        };
        // Taking batches one by one keeps every thread busy to the end.
        let counts = (0..cases.div_ceil(batch)).par_bridge().fold(empty, run_batch).reduce(
            empty,
            |mut sums, counts| {
                sums.iter_mut().zip(counts.iter()).for_each(|(sum, count)| *sum += count);
                sums
            },
        );

        let (mut visits, mut sounds) = (BTreeMap::new(), BTreeMap::new());
        for space in chain.board().locations().map(|location| location.space()) {
            for &sound in Sound::ALL.iter().filter(|&&sound| sound != Sound::Stay) {
                let count = counts[space.slot() * SOUNDS + sound as usize];
                *visits.entry(space).or_default() += count;
                *sounds.entry(sound).or_default() += count;
            }
        }
        Self { visits, sounds }
    }
}

fn walk<const N: usize>(
    mut thieves: [Hop; N],
    length: u32,
    hops: &[Hop],
    dice: &mut Dice,
    counts: &mut [u64; COUNTERS],
) {
    for _ in 0..length {
        for pair in thieves.chunks_mut(2) {
            // Half a word is plenty for at most a few hundred choices.
            let word = dice.word();
            for (thief, bits) in pair.iter_mut().zip([word & 0xffff_ffff, word >> 32]) {
                let choice = (bits * u64::from(thief.choices)) >> 32;
                *thief = hops[thief.first as usize + choice as usize];
                counts[usize::from(thief.counter) % COUNTERS] += 1;
            }
        }
    }
}
