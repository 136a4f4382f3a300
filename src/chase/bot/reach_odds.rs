//! The chances that a detective covers a distance in the next few turns, by dice or by cards.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use crate::board::{Space, Square};
use crate::chase::{Movements, Paths};

/// How many turns of each detective a forecast covers.
pub(super) const FORECAST_TURNS: usize = 4;
const MAX_STEPS: usize = 12 * FORECAST_TURNS + 1;

/// The steps that each further turn of a walk may waste.
const WASTED_STEPS: f64 = 4.0;

/// A chance for each number of steps.
pub(super) type BySteps = [f64; MAX_STEPS + 1];

pub(super) struct ReachOdds {
    /// `walks[turns][steps]` is the chance of walking at least `steps` within `turns`.
    walks: [BySteps; FORECAST_TURNS + 1],
    /// `rides[turns][to][from]` is the chance of walking `to` steps to a station, riding, and then
    /// walking `from` steps. Any steps that are left on reaching the station are lost.
    rides: Vec<[BySteps; MAX_STEPS + 1]>,
}

pub(super) fn capped(steps: u16) -> usize {
    usize::from(steps).min(MAX_STEPS)
}

/// Every order in which the cards can be played over `turns` turns, as the steps of each card.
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

/// The chance that `reach` steps over `turns` turns cover a distance of `needed`. A longer walk
/// starts before the thief's route is known, so some of its steps are wasted.
fn suffices(reach: u16, turns: usize, needed: usize) -> f64 {
    let wasted = WASTED_STEPS * turns.saturating_sub(1) as f64;
    ((f64::from(reach) + 1.0 - needed as f64) / (wasted + 1.0)).clamp(0.0, 1.0)
}

impl ReachOdds {
    pub(super) fn of(cards: Movements) -> &'static Self {
        static DICE: LazyLock<ReachOdds> = LazyLock::new(ReachOdds::by_dice);
        static HANDS: [OnceLock<Box<ReachOdds>>; Movements::COUNT] = [const { OnceLock::new() }; _];
        if cards.is_empty() {
            &DICE
        } else {
            HANDS[cards.index()].get_or_init(|| Self::by_cards(cards).into())
        }
    }

    fn by_dice() -> Self {
        let mut walks = [[0.0; MAX_STEPS + 1]; FORECAST_TURNS + 1];
        walks[0][0] = 1.0;
        for rolls in 1..=FORECAST_TURNS {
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
        let rides =
            (0..=FORECAST_TURNS).map(|rolls| from_fn(|to| from_fn(|from| chance(rolls, to, from))));
        Self { rides: rides.collect(), walks }
    }

    fn by_cards(cards: Movements) -> Self {
        let mut odds =
            Self { walks: [[0.0; _]; _], rides: vec![[[0.0; _]; _]; FORECAST_TURNS + 1] };
        for turns in 1..=FORECAST_TURNS {
            // `best[to][left]` is the most steps that the last `left` turns can have, if the turns
            // before them have `to` steps.
            let mut best = [[None; FORECAST_TURNS + 1]; MAX_STEPS + 1];
            for order in orders(cards, turns) {
                for (before, after) in (0..turns).map(|walking| order.split_at(walking)) {
                    let most = &mut best[capped(before.iter().sum())][after.len()];
                    *most = Some(after.iter().sum::<u16>()).max(*most);
                }
            }
            odds.walks[turns] =
                from_fn(|steps| suffices(best[0][turns].unwrap_or(0), turns, steps));
            let mut ride = [0.0; MAX_STEPS + 1];
            for to in (0..=MAX_STEPS).rev() {
                for (left, reach) in best[to].into_iter().enumerate() {
                    let Some(reach) = reach else { continue };
                    ride = from_fn(|from| suffices(reach, left, from).max(ride[from]));
                }
                odds.rides[turns][to] = ride;
            }
        }
        odds
    }

    /// The chances of each distance on foot, and of each distance from a station after a ride.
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

    /// The chance that a detective on `square` can try an arrest at `space` within `turns` turns.
    pub(super) fn gets_there(
        &self,
        paths: &Paths,
        square: Square,
        turns: usize,
        space: Space,
    ) -> f64 {
        let steps = paths.to_arrest(space);
        let (walks, rides) = self.within(turns, paths, square);
        let from_station = paths.stations().iter().map(|&station| steps.from(station)).min();
        walks[capped(steps.from(square))].max(rides[capped(from_station.unwrap_or(u16::MAX))])
    }
}
