//! Estimates who will catch this thief, from where everybody stands and whose turns come next.

use super::forecast::{Forecast, Spot};
use super::reach_odds::{FORECAST_TURNS, ReachOdds, capped};
use crate::board::Square;
use crate::chase::{ChaseRules, Detective, Scene};

/// The weight of each turn, relative to the turn before it. Later forecasts are less reliable.
const DISCOUNT: f64 = 0.88;
/// The worth of one step nearer, as a share of the reward. It guides a detective who is too far
/// away for anything else to.
const STEP_WORTH: f64 = 0.001;

/// The chance that a correct arrest is a capture. It is never 0, because even an arrest that the
/// thief is sure to escape uses up one of his escapes.
pub(super) fn capture_worth(escape: f64) -> f64 {
    (1.0 - escape).max(0.2)
}

enum FutureTurn {
    /// The bot's own turn: how many clues come before it, and which of its turns it is, from 1.
    Mine { presses: usize, rolls: usize },
    /// Another detective's turn, with their chance of a capture.
    Theirs(f64),
}

/// The turns to come. Everything is fixed but the square on which the bot ends this turn.
pub(super) struct Race<'a> {
    rules: &'a ChaseRules,
    forecast: &'a Forecast<'a>,
    turns: Vec<FutureTurn>,
    odds: &'static ReachOdds,
    /// The chance that a correct arrest is a capture.
    holds: f64,
    /// What another detective's capture is worth to the bot, whose own is worth 1.
    theirs: f64,
}

impl<'a> Race<'a> {
    /// `mine` is the bot's forecast and `public` the others'. Both were made `presses` clues ago.
    pub(super) fn new(
        rules: &'a ChaseRules,
        scene: &Scene,
        mine: &'a Forecast<'a>,
        public: &Forecast<'_>,
        mut presses: usize,
    ) -> Self {
        let me = scene.turn.seat;
        let count = scene.detectives.len();
        let holds = capture_worth(rules.escape_chance(scene));
        let theirs = if rules.crime_limit.is_some() { 1.0 } else { -1.0 / (count - 1) as f64 };
        let odds = ReachOdds::of(scene.active().cards);
        let mut race = Self { rules, forecast: mine, turns: Vec::new(), odds, holds, theirs };

        let mut skips = Vec::from_iter(scene.detectives.iter().map(Detective::turns_to_skip));
        let mut rolls = vec![0; count];
        let mut seat = if scene.turn.again { me } else { me.next(count) };
        for _ in 0..FORECAST_TURNS * count {
            if skips[seat.0] > 0 {
                skips[seat.0] -= 1;
            } else {
                presses += 1;
                rolls[seat.0] = FORECAST_TURNS.min(rolls[seat.0] + 1);
                let Detective { square, cards, .. } = scene.detectives[seat.0];
                let rolls = rolls[seat.0];
                race.turns.push(if seat == me {
                    FutureTurn::Mine { presses, rolls }
                } else {
                    FutureTurn::Theirs(race.capture_chance(
                        public,
                        ReachOdds::of(cards),
                        square,
                        presses,
                        rolls,
                    ))
                });
            }
            seat = seat.next(count);
        }
        race
    }

    fn capture_chance(
        &self,
        forecast: &Forecast<'_>,
        odds: &ReachOdds,
        square: Square,
        presses: usize,
        rolls: usize,
    ) -> f64 {
        let (walks, rides) = odds.within(rolls, &self.rules.paths, square);
        let reaches = |spot: &Spot<'_>| {
            walks[capped(spot.on_foot.from(square))].max(rides[capped(spot.from_subway)])
        };
        self.holds * forecast.arrest_chance(presses, reaches)
    }

    /// The bot's expected share of the reward minus its rivals', if it ends this turn on `square`.
    pub(super) fn value(&self, square: Square) -> f64 {
        self.value_with(square, 0.0)
    }

    /// Like [`Self::value`], but adds `afterwards` whenever another detective makes the capture.
    pub(super) fn value_with(&self, square: Square, afterwards: f64) -> f64 {
        let mut value = 0.0;
        // The chance that the thief is still free, discounted for each turn.
        let mut open = 1.0;
        for turn in &self.turns {
            let (chance, worth) = match *turn {
                FutureTurn::Mine { presses, rolls } => {
                    (self.capture_chance(self.forecast, self.odds, square, presses, rolls), 1.0)
                }
                FutureTurn::Theirs(chance) => (chance, self.theirs + afterwards),
            };
            open *= DISCOUNT;
            value += open * chance * worth;
            open *= 1.0 - chance;
        }
        let nearness = self.forecast.arrest_chance(usize::MAX, |spot| {
            f64::from(100_u16.saturating_sub(spot.on_foot.from(square)))
        });
        value + STEP_WORTH * nearness
    }
}
