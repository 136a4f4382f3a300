//! A probability that cannot underflow.
//!
//! Two routes can fit thousands of clues while one grows ever less likely. In an `f64` it would
//! reach zero, and the tracker would be wrong when a later clue rules out the other.

/// 2^-256, the factor between one level and the next.
const LEVEL: f64 = f64::from_bits((1023 - 256) << 52);

/// `LEVEL` to the powers from 0. Five levels down is zero in an `f64`.
const POWERS: [f64; 6] =
    [1.0, LEVEL, LEVEL * LEVEL, LEVEL * LEVEL * LEVEL, LEVEL * LEVEL * LEVEL * LEVEL, 0.0];

/// The positive number `value * LEVEL^level`. With its state it fills 16 bytes, so that a whole
/// belief fits the processor's cache.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct TinyFloat {
    value: f64,
    level: i32,
}

impl TinyFloat {
    pub(crate) const ONE: Self = Self { value: 1.0, level: 0 };

    /// `value * LEVEL^level`, for a positive `value`.
    #[inline]
    pub(crate) fn new(mut value: f64, mut level: i32) -> Self {
        while value < LEVEL && value > 0.0 {
            value /= LEVEL;
            level += 1;
        }
        Self { value, level }
    }

    /// A faster [`Self::new`], for a value that [`Self::is_normalized`].
    #[inline]
    pub(crate) fn new_unchecked(value: f64, level: i32) -> Self {
        Self { value, level }
    }

    /// Whether a value is great enough to stay on its level.
    #[inline]
    pub(crate) fn is_normalized(value: f64) -> bool {
        value >= LEVEL
    }

    #[inline]
    pub(crate) fn level(self) -> i32 {
        self.level
    }

    /// Multiplies by a chance that is not itself vanishingly small.
    #[inline]
    pub(crate) fn times(self, chance: f64) -> Self {
        Self::new(self.value * chance, self.level)
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        if self.level == other.level {
            return Self { value: self.value + other.value, ..self };
        }
        let level = self.level.min(other.level);
        Self { value: self.at_level(level) + other.at_level(level), level }
    }

    /// This number as a share of `total`, never quite zero.
    pub(crate) fn share_of(self, total: Self) -> f64 {
        (self.at_level(total.level) / total.value).max(f64::MIN_POSITIVE)
    }

    pub(crate) fn ln(self) -> f64 {
        self.value.ln() + f64::from(self.level) * LEVEL.ln()
    }

    /// This number divided by `LEVEL^level`. `level` must not exceed its own level.
    #[inline]
    pub(crate) fn at_level(self, level: i32) -> f64 {
        self.value * POWERS[((self.level - level) as usize).min(POWERS.len() - 1)]
    }
}
