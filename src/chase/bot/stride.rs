//! How far a detective gets in the next few turns, by dice or by the cards that they hold.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use crate::board::{Space, Square};
use crate::chase::{Movements, Paths};

/// How many turns of each detective are looked at.
pub(super) const ROUNDS: usize = 4;
const MOST_STEPS: usize = 12 * ROUNDS + 1;

/// The steps that each further turn of a walk may waste.
const WASTED: f64 = 4.0;

/// A chance for each number of steps.
pub(super) type BySteps = [f64; MOST_STEPS + 1];

/// For each number of turns: the chance of covering so many steps on foot, and by subway that of so
/// many steps to a station and so many from one. Walking to a station uses up the turns that it takes.
pub(super) struct Stride {
    walks: [BySteps; ROUNDS + 1],
    rides: Vec<[BySteps; MOST_STEPS + 1]>,
}

pub(super) fn capped(steps: u16) -> usize {
    usize::from(steps).min(MOST_STEPS)
}

/// The steps of every order in which so many cards can be played.
fn orders(cards: Movements, turns: usize) -> Vec<Vec<u16>> {
    if turns == 0 {
        return vec![Vec::new()];
    }
    let from = |card| {
        let later = orders(cards.after(card), turns - 1).into_iter();
        later.map(move |later| [vec![card.steps()], later].concat())
    };
    cards.iter().flat_map(from).collect()
}

/// The chance that `reach` steps in so many turns are enough for `needed`. A walk of several turns
/// must be begun before it is known where he goes, and so wastes some.
fn suffices(reach: u16, turns: usize, needed: usize) -> f64 {
    let wasted = WASTED * turns.saturating_sub(1) as f64;
    ((f64::from(reach) + 1.0 - needed as f64) / (wasted + 1.0)).clamp(0.0, 1.0)
}

impl Stride {
    pub(super) fn of(cards: Movements) -> &'static Self {
        static DICE: LazyLock<Stride> = LazyLock::new(Stride::by_dice);
        static HANDS: [OnceLock<Box<Stride>>; Movements::COUNT] = [const { OnceLock::new() }; _];
        if cards.is_empty() {
            &DICE
        } else {
            HANDS[cards.index()].get_or_init(|| Self::by_cards(cards).into())
        }
    }

    fn by_dice() -> Self {
        let mut walks = [[0.0; MOST_STEPS + 1]; ROUNDS + 1];
        walks[0][0] = 1.0;
        for rolls in 1..=ROUNDS {
            let before = walks[rolls - 1];
            for (steps, chance) in walks[rolls].iter_mut().enumerate() {
                *chance = (0..36)
                    .map(|throw| before[steps.saturating_sub(2 + throw / 6 + throw % 6)] / 36.0)
                    .sum();
            }
        }
        let chance = |rolls: usize, to: usize, from: usize| {
            (0..rolls)
                .map(|walking| walks[walking][to] * walks[rolls - walking][from])
                .fold(0.0, f64::max)
        };
        let rides = (0..=ROUNDS).map(|rolls| from_fn(|to| from_fn(|from| chance(rolls, to, from))));
        Self { rides: rides.collect(), walks }
    }

    fn by_cards(cards: Movements) -> Self {
        let mut stride = Self { walks: [[0.0; _]; _], rides: vec![[[0.0; _]; _]; ROUNDS + 1] };
        for turns in 1..=ROUNDS {
            // For each number of steps to a station, the most that are left and in how many turns.
            let mut best = [[None; ROUNDS + 1]; MOST_STEPS + 1];
            for order in orders(cards, turns) {
                for (before, after) in (0..turns).map(|walking| order.split_at(walking)) {
                    let most = &mut best[capped(before.iter().sum())][after.len()];
                    *most = Some(after.iter().sum::<u16>()).max(*most);
                }
            }
            stride.walks[turns] =
                from_fn(|steps| suffices(best[0][turns].unwrap_or(0), turns, steps));
            let mut ride = [0.0; MOST_STEPS + 1];
            for to in (0..=MOST_STEPS).rev() {
                for (left, reach) in (0..).zip(best[to]).filter_map(|(left, it)| Some((left, it?)))
                {
                    ride = from_fn(|from| suffices(reach, left, from).max(ride[from]));
                }
                stride.rides[turns][to] = ride;
            }
        }
        stride
    }

    /// The chances on foot and by subway within so many turns, from a square.
    pub(super) fn within(
        &self,
        turns: usize,
        paths: &Paths,
        square: Square,
    ) -> (&BySteps, &BySteps) {
        let to_station =
            paths.stations().iter().map(|&station| paths.to(station).from(square)).min();
        (&self.walks[turns], &self.rides[turns][capped(to_station.unwrap_or(u16::MAX))])
    }

    /// The chance that a detective can name a space within so many turns.
    pub(super) fn gets_there(
        &self,
        paths: &Paths,
        square: Square,
        turns: usize,
        space: Space,
    ) -> f64 {
        let (steps, (walks, rides)) = (paths.to_arrest(space), self.within(turns, paths, square));
        let from_station = paths.stations().iter().map(|&station| steps.from(station)).min();
        walks[capped(steps.from(square))].max(rides[capped(from_station.unwrap_or(u16::MAX))])
    }
}
