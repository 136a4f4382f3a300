//! A probability that cannot underflow.
//!
//! Two routes can fit thousands of clues while one grows ever less likely. In an `f64` it would
//! reach zero, and the tracker would be wrong when a later clue rules out the other.

/// 2^-256, the factor between one level and the next.
const LEVEL: f64 = f64::from_bits((1023 - 256) << 52);

/// The positive number `value * LEVEL^level`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    value: f64,
    level: i64,
}

impl Weight {
    pub(crate) const ONE: Self = Self { value: 1.0, level: 0 };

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

    fn at_level(self, level: i64) -> f64 {
        // Five levels down is zero in an `f64`.
        (0..(self.level - level).min(5)).fold(self.value, |value, _| value * LEVEL)
    }
}
