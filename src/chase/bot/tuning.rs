//! The bots' parameters for each set of rules. They were tuned by matches between bots.

use crate::chase::ChaseRules;

pub struct Tuning {
    /// For this many clues ahead, a forecast follows each possible sequence of clues separately.
    pub(super) exact_depth: usize,
    /// Beyond that depth, the chance that a detective who gets near knows where to arrest.
    pub(super) insight: f64,
    /// What forecasts charge for a wrong guess, as a share of the reward.
    pub(super) fine: f64,
    /// How much it counts to be ready for the next thief, in case somebody else catches this one.
    pub(super) readiness: f64,
    /// Added to the worth of a right arrest and of a wrong one, as shares of the reward. Forecasts
    /// overrate waiting, and overlook that a lost turn also loses the chance to play a card.
    pub(super) if_right: f64,
    pub(super) if_wrong: f64,
    /// The chance that the thief gives to a nearby detective having a tip on his space.
    pub(super) tipped: f64,
    /// Whether the thief counts earlier tips in what the detectives know.
    pub counts_tips: bool,
    /// What a crime is worth to a medium and to a hard thief. A correct arrest costs him 1.
    pub(super) crime_worth: [f64; 2],
    /// The random noise on the worth of an opening crime, in crimes, so that people cannot predict it.
    pub(super) opening_noise: f64,
}

impl Tuning {
    pub fn of(rules: &ChaseRules) -> Self {
        if rules.house.edition().is_original() { Self::ORIGINAL } else { Self::MODERN }
    }

    pub(super) const ORIGINAL: Self = Self {
        exact_depth: 3,
        readiness: 0.0,
        insight: 0.7,
        fine: 0.0,
        if_right: 0.1,
        if_wrong: -0.2,
        tipped: 0.3,
        counts_tips: false,
        crime_worth: [0.25, 1.2],
        opening_noise: 0.0,
    };

    const MODERN: Self = Self {
        exact_depth: 4,
        insight: 0.7,
        fine: 0.1,
        readiness: 0.5,
        if_right: 0.1,
        if_wrong: 0.0,
        tipped: 0.0,
        counts_tips: true,
        crime_worth: [0.25, 2.0],
        opening_noise: 1.5,
    };
}
