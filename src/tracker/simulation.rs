//! Statistics of many thieves' routes.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::Chain;
use super::chain::Edge;
use crate::board::Space;
use crate::dice::{Dice, Stream, ticket_index};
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
    /// The index in `hops` of the first of those choices.
    first: u32,
    /// The sum of their weights.
    total: u32,
    counter: u16,
}

struct HopTable<'a> {
    hops: Vec<Hop>,
    /// The edge behind each hop, for its weight. `None` if all weights are 1.
    weighted: Option<&'a [Edge]>,
}

/// How often simulated thieves visited each space and made each sound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Simulation {
    /// The visits to every space of the board, which may be 0.
    pub visits: BTreeMap<Space, u64>,
    /// The count of every sound but the stay, and of silent moves if there were any.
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
        let hop = |edge: &Edge| Hop {
            first: chain.span(edge.to).start as u32,
            total: chain.moves(edge.to).total,
            counter: (chain.space(edge.to).slot() * SOUNDS + edge.clue.sound() as usize) as u16,
        };
        let hops: Vec<Hop> = chain.edges().iter().map(hop).collect();
        // If every weight is 1, a ticket is the index of its choice, and no weight is looked up.
        let is_even = chain.edges().iter().all(|edge| edge.weight == 1);
        let table = HopTable { hops, weighted: (!is_even).then(|| chain.edges()) };
        let start = Hop { first: 0, total: chain.openings().total, counter: 0 };
        let batch = (BATCH_CLUES / u64::from(length.max(1))).max(1).next_multiple_of(LANES as u64);

        let empty = || Box::new([0; COUNTERS]);
        let run_batch = |mut counts: Box<[u64; COUNTERS]>, index: u64| {
            let mut dice = Dice::new(seed, Stream::Simulation, index);
            let cases = batch.min(cases - index * batch);
            for _ in 0..cases / LANES as u64 {
                walk([start; LANES], length, &table, &mut dice, &mut counts);
            }
            for _ in 0..cases % LANES as u64 {
                walk([start], length, &table, &mut dice, &mut counts);
            }
            progress(cases);
            counts
        };
        // Taking batches one by one keeps every thread busy to the end.
        let batches = (0..cases.div_ceil(batch)).par_bridge();
        let counts = batches.fold(empty, run_batch).reduce(empty, |mut sums, counts| {
            sums.iter_mut().zip(counts.iter()).for_each(|(sum, count)| *sum += count);
            sums
        });

        let mut visits = BTreeMap::new();
        let mut sounds = BTreeMap::new();
        for space in chain.board().locations().map(|location| location.space()) {
            for &sound in Sound::ALL.iter().filter(|&&sound| sound != Sound::Stay) {
                let count = counts[space.slot() * SOUNDS + sound as usize];
                *visits.entry(space).or_default() += count;
                if count > 0 || sound != Sound::Silent {
                    *sounds.entry(sound).or_default() += count;
                }
            }
        }
        Self { visits, sounds }
    }
}

fn walk<const N: usize>(
    mut thieves: [Hop; N],
    length: u32,
    HopTable { hops, weighted }: &HopTable<'_>,
    dice: &mut Dice,
    counts: &mut [u64; COUNTERS],
) {
    for _ in 0..length {
        for pair in thieves.chunks_mut(2) {
            // Half a word is plenty for the weights that a board gives.
            let word = dice.word();
            for (thief, bits) in pair.iter_mut().zip([word & 0xffff_ffff, word >> 32]) {
                let first = thief.first as usize;
                let ticket = (bits * u64::from(thief.total)) >> 32;
                let choice = weighted.map_or(ticket as usize, |edges| {
                    ticket_index(ticket as u32, edges[first..].iter().map(|edge| edge.weight))
                });
                *thief = hops[first + choice];
                counts[usize::from(thief.counter) % COUNTERS] += 1;
            }
        }
    }
}
