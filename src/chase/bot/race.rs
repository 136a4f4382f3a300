//! Estimates who will catch this thief, from where everybody stands and whose turns come next.

use std::array::from_fn;
use std::sync::LazyLock;

use super::outlook::{Outlook, Spot};
use crate::board::{Space, Square};
use crate::chase::{Paths, Rules, Scene};

/// How many turns of each detective are looked at.
pub(super) const ROUNDS: usize = 4;
/// Each later turn counts for this much of the one before, as forecasts fade.
const FADE: f64 = 0.88;
/// The worth of one step nearer, as a share of the reward. It guides a detective who is too far
/// away for anything else to.
const PULL: f64 = 0.001;
const MOST_STEPS: usize = 12 * ROUNDS + 1;

/// A chance for each number of steps.
type BySteps = [f64; MOST_STEPS + 1];

/// The chance that so many rolls of two dice add up to so many steps or more.
static COVERS: LazyLock<[BySteps; ROUNDS + 1]> = LazyLock::new(|| {
    let mut table = [[0.0; MOST_STEPS + 1]; ROUNDS + 1];
    table[0][0] = 1.0;
    for rolls in 1..=ROUNDS {
        let before = table[rolls - 1];
        for (steps, chance) in table[rolls].iter_mut().enumerate() {
            *chance = (0..36)
                .map(|throw| before[steps.saturating_sub(2 + throw / 6 + throw % 6)] / 36.0)
                .sum();
        }
    }
    table
});

/// The same by subway, for the steps to a station and the steps from one. Walking to the station
/// uses up the turns that it takes.
static RIDES: LazyLock<Vec<[BySteps; MOST_STEPS + 1]>> = LazyLock::new(|| {
    let chance = |rolls: usize, to: usize, from: usize| {
        (0..rolls)
            .map(|walking| COVERS[walking][to] * COVERS[rolls - walking][from])
            .fold(0.0, f64::max)
    };
    (0..=ROUNDS).map(|rolls| from_fn(|to| from_fn(|from| chance(rolls, to, from)))).collect()
});

fn capped(steps: u16) -> usize {
    usize::from(steps).min(MOST_STEPS)
}

/// The chance that a detective can name a space within so many rolls.
pub(super) fn gets_there(paths: &Paths, square: Square, rolls: usize, space: Space) -> f64 {
    let nearest = |steps: &dyn Fn(Square) -> u16| {
        capped(paths.stations().iter().map(|&station| steps(station)).min().unwrap_or(u16::MAX))
    };
    let (to, from) =
        (nearest(&|at| paths.to(at).from(square)), nearest(&|at| paths.to_arrest(space).from(at)));
    COVERS[rolls][capped(paths.to_arrest(space).from(square))].max(RIDES[rolls][to][from])
}

/// The chance that a correct arrest holds. One that cannot still counts for something, since it
/// uses up one of his escapes.
pub(super) fn capture_worth(escape: f64) -> f64 {
    (1.0 - escape).max(0.2)
}

enum Turn {
    /// One of mine: the presses before it, and which of my turns it is, from 1.
    Mine { presses: usize, rolls: usize },
    /// Somebody else's, with their chance of a capture.
    Theirs(f64),
}

/// The turns to come, with only my own square left open.
pub(super) struct Race<'a> {
    rules: &'a Rules,
    outlook: &'a Outlook<'a>,
    turns: Vec<Turn>,
    /// The chance that a correct arrest holds.
    holds: f64,
    /// What another's capture is worth to me, mine being 1.
    theirs: f64,
}

impl<'a> Race<'a> {
    /// `mine` is what I know of the thief and `public` what the others do, `presses` ago.
    pub(super) fn new(
        rules: &'a Rules,
        scene: &Scene,
        mine: &'a Outlook<'a>,
        public: &Outlook<'_>,
        mut presses: usize,
    ) -> Self {
        let (me, count) = (scene.turn.seat, scene.detectives.len());
        let holds = capture_worth(rules.escape_chance(scene));
        let theirs = if rules.crime_limit.is_some() { 1.0 } else { -1.0 / (count - 1) as f64 };
        let mut race = Self { rules, outlook: mine, turns: Vec::new(), holds, theirs };

        let mut skips: Vec<u32> = scene
            .detectives
            .iter()
            .map(|detective| detective.lost_turns + u32::from(detective.fined))
            .collect();
        let mut rolls = vec![0; count];
        let mut seat = if scene.turn.again { me } else { me.next(count) };
        for _ in 0..ROUNDS * count {
            if skips[seat.0] > 0 {
                skips[seat.0] -= 1;
            } else {
                presses += 1;
                rolls[seat.0] = ROUNDS.min(rolls[seat.0] + 1);
                let (square, rolls) = (scene.detectives[seat.0].square, rolls[seat.0]);
                race.turns.push(if seat == me {
                    Turn::Mine { presses, rolls }
                } else {
                    Turn::Theirs(race.capture_chance(public, square, presses, rolls))
                });
            }
            seat = seat.next(count);
        }
        race
    }

    fn capture_chance(
        &self,
        outlook: &Outlook<'_>,
        square: Square,
        presses: usize,
        rolls: usize,
    ) -> f64 {
        let paths = &self.rules.paths;
        let to_station = paths
            .stations()
            .iter()
            .map(|&station| paths.to(station).from(square))
            .min()
            .unwrap_or(u16::MAX);
        let (walks, rides) = (&COVERS[rolls], &RIDES[rolls][capped(to_station)]);
        let reaches = |spot: &Spot<'_>| {
            walks[capped(spot.on_foot.from(square))].max(rides[capped(spot.from_subway)])
        };
        self.holds * outlook.arrest_chance(presses, reaches)
    }

    /// My share of the reward less my rivals', if I end this turn on `square`.
    pub(super) fn value(&self, square: Square) -> f64 {
        let (mut value, mut open) = (0.0, 1.0);
        for turn in &self.turns {
            let (chance, worth) = match *turn {
                Turn::Mine { presses, rolls } => {
                    (self.capture_chance(self.outlook, square, presses, rolls), 1.0)
                }
                Turn::Theirs(chance) => (chance, self.theirs),
            };
            open *= FADE;
            value += open * chance * worth;
            open *= 1.0 - chance;
        }
        let nearness = self.outlook.arrest_chance(usize::MAX, |spot| {
            f64::from(100_u16.saturating_sub(spot.on_foot.from(square)))
        });
        value + PULL * nearness
    }
}
