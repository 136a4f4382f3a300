//! The one source of randomness.
//!
//! Seeds are a promise to users, so nothing here may change what a seed gives. That is why
//! ranges and shuffles are made from ChaCha8's raw words: `rand`'s own may change in any release.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

/// A kind of chance. Each has its own streams, so that drawing from one never shifts another.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Route = 1,
    Stays = 2,
    Escapes = 3,
    Rolls = 4,
    Deck = 5,
    Posters = 6,
    Bot = 7,
    Puzzle = 8,
    Simulation = 9,
    Games = 10,
    Track = 11,
    /// The scanner's `roll`.
    LooseDice = 12,
    Grade = 13,
    Town = 14,
    /// The seeds that are graded for a case of `solo`.
    Cases = 15,
}

/// The index of the weight that a ticket falls in. With the weights 3 and 1, the tickets 0 to 2
/// give index 0, and ticket 3 gives index 1.
pub fn ticket_index(ticket: u32, weights: impl Iterator<Item = u32>) -> usize {
    let mut sum = 0;
    weights
        .take_while(|weight| {
            sum += weight;
            sum <= ticket
        })
        .count()
}

/// One stream of a seed. Every draw takes exactly one word, so a stream can be wound back.
#[derive(Debug)]
pub struct Dice {
    rng: ChaCha8Rng,
    drawn: u64,
}

impl Clone for Dice {
    fn clone(&self) -> Self {
        Self { rng: ChaCha8Rng::deserialize_state(&self.rng.serialize_state()), drawn: self.drawn }
    }
}

impl Dice {
    /// The stream of the `index`th thief, deck, bot or whatever else `stream` is for.
    pub fn new(seed: u64, stream: Stream, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8] = stream as u8;
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index);
        Self { rng, drawn: 0 }
    }

    /// Winds the stream to just after its first `drawn` draws.
    pub(crate) fn at(&mut self, drawn: u64) -> &mut Self {
        if drawn != self.drawn {
            self.rng.set_word_pos(u128::from(drawn) * 2);
            self.drawn = drawn;
        }
        self
    }

    /// Two six-sided dice.
    pub fn pair(&mut self) -> [u8; 2] {
        [(); 2].map(|()| 1 + self.below(6) as u8)
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.drawn += 1;
        self.rng.next_u64()
    }

    /// A number from 0 to `count - 1`. The bias, under `count / 2^64`, is too small to see.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> 64) as usize
    }

    /// An index into `weights`, each as likely as its weight says. With weights of 1 it is `below`.
    pub fn weighted(&mut self, weights: impl Iterator<Item = u32> + Clone) -> usize {
        let total: u32 = weights.clone().sum();
        ticket_index(self.below(total as usize) as u32, weights)
    }

    /// True `percent` times in a hundred.
    pub fn percent(&mut self, percent: u8) -> bool {
        self.below(100) < usize::from(percent)
    }

    /// One of `items`, each equally likely.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_those_of_chacha8() {
        // The published keystream for an all-zero key starts 3e 00 ef 2f 89 5f 40 d6.
        let rng = ChaCha8Rng::from_seed([0; 32]);
        assert_eq!(Dice { rng, drawn: 0 }.word(), 0xd640_5f89_2fef_003e);
    }

    #[test]
    fn ranges_and_shuffles_are_pinned() {
        let mut dice = Dice::new(7, Stream::Deck, 1);
        let mut items = [0, 1, 2, 3, 4, 5];
        dice.shuffle(&mut items);
        assert_eq!((items, dice.below(1000)), ([5, 3, 0, 4, 2, 1], 763));
    }

    #[test]
    fn each_weight_holds_as_many_tickets() {
        let holders = (0..6).map(|ticket| ticket_index(ticket, [3, 1, 2].into_iter()));
        assert_eq!(holders.collect::<Vec<_>>(), [0, 0, 0, 1, 2, 2]);
    }

    #[test]
    fn winding_back_repeats_the_draws() {
        let mut dice = Dice::new(7, Stream::Route, 3);
        let words: Vec<u64> = (0..100).map(|_| dice.word()).collect();
        for place in [99, 0, 33, 32, 34] {
            assert_eq!(dice.at(place as u64).word(), words[place]);
        }
    }
}
