//! A probability that cannot underflow.
//!
//! Two routes can fit thousands of clues while one grows ever less likely. In an `f64` it would
//! reach zero, and the tracker would be wrong when a later clue rules out the other.

/// 2^-256, the factor between one level and the next.
const LEVEL: f64 = f64::from_bits((1023 - 256) << 52);

/// `LEVEL` to the powers from 0. Five levels down is zero in an `f64`.
const POWERS: [f64; 6] =
    [1.0, LEVEL, LEVEL * LEVEL, LEVEL * LEVEL * LEVEL, LEVEL * LEVEL * LEVEL * LEVEL, 0.0];

/// The number `value * LEVEL^level`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    value: f64,
    level: i64,
}

impl Weight {
    pub(crate) const ONE: Self = Self { value: 1.0, level: 0 };

    /// Nothing, on this weight's level. Sums within one level are the quickest.
    #[inline]
    pub(crate) fn emptied(self) -> Self {
        Self { value: 0.0, ..self }
    }

    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        self.value == 0.0
    }

    #[inline]
    pub(crate) fn level(self) -> i64 {
        self.level
    }

    /// Multiplies by a chance that is not itself vanishingly small.
    #[inline]
    pub(crate) fn times(self, chance: f64) -> Self {
        let value = self.value * chance;
        if value < LEVEL {
            Self { value: value / LEVEL, level: self.level + 1 }
        } else {
            Self { value, ..self }
        }
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        if self.level == other.level {
            return Self { value: self.value + other.value, ..self };
        } else if self.is_zero() || other.is_zero() {
            // The level of a zero means nothing, and must not drown the other.
            return if other.is_zero() { self } else { other };
        }
        let level = self.level.min(other.level);
        Self { value: self.at_level(level) + other.at_level(level), level }
    }

    /// This weight as a share of `total`, never quite zero.
    pub(crate) fn share_of(self, total: Self) -> f64 {
        (self.at_level(total.level) / total.value).max(f64::MIN_POSITIVE)
    }

    pub(crate) fn ln(self) -> f64 {
        self.value.ln() + self.level as f64 * LEVEL.ln()
    }

    /// The value that it would have on a level that is not below its own.
    #[inline]
    pub(crate) fn at_level(self, level: i64) -> f64 {
        self.value * POWERS[((self.level - level) as usize).min(POWERS.len() - 1)]
    }
}
