//! What the bots weigh differently under the two sets of rules. Matches chose these numbers.

use crate::chase::Rules;

pub struct Habits {
    /// Up to this many presses ahead, each run of clues is followed apart.
    pub(super) exact: usize,
    /// Farther ahead: how often a detective who gets near will know which space to name.
    pub(super) insight: f64,
    /// What forecasts charge for a wrong guess, as a share of the reward.
    pub(super) fine: f64,
    /// How much it counts to be ready for the next thief, in case somebody else catches this one.
    pub(super) readiness: f64,
    /// Forecasts overrate waiting, and miss the card that a lost turn would have played. These
    /// shares of the reward make up for that, after a right arrest and a wrong one.
    pub(super) if_right: f64,
    pub(super) if_wrong: f64,
    /// How often a detective within reach of the thief has a tip that he has not seen coming.
    pub(super) tipped: f64,
    /// Whether he counts the tips that were taken.
    pub minds_tips: bool,
    /// What a crime is worth to a medium and a hard thief, when being named costs 1.
    pub(super) greed: [f64; 2],
    /// How many crimes he may give up for an opening crime that people cannot learn by heart.
    pub(super) opening_whim: f64,
}

impl Habits {
    pub fn of(rules: &Rules) -> Self {
        if rules.house.edition().is_original() { Self::ORIGINAL } else { Self::MODERN }
    }

    pub(super) const ORIGINAL: Self = Self {
        exact: 3,
        readiness: 0.0,
        insight: 0.7,
        fine: 0.0,
        if_right: 0.1,
        if_wrong: -0.2,
        tipped: 0.3,
        minds_tips: false,
        greed: [0.25, 1.2],
        opening_whim: 0.0,
    };

    const MODERN: Self = Self {
        exact: 4,
        insight: 0.7,
        fine: 0.1,
        readiness: 0.5,
        if_right: 0.1,
        if_wrong: 0.0,
        tipped: 0.0,
        minds_tips: true,
        greed: [0.25, 2.0],
        opening_whim: 1.5,
    };
}
