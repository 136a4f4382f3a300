//! The house rules.

use std::str::FromStr;

use serde::Serialize;

/// Which stocked crime spaces the thief cannot walk past.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, strum::Display, strum::VariantNames,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Grab {
    /// All of them.
    All,
    /// Those in buildings, as the rulebook has it.
    Indoor,
    /// None.
    Never,
}

impl Grab {
    /// Every choice, strictest first.
    pub const ALL: &[Self] = &[Self::All, Self::Indoor, Self::Never];
}

impl FromStr for Grab {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let named = Self::ALL.iter().find(|grab| grab.to_string().eq_ignore_ascii_case(text));
        named.copied().ok_or(RulesError("grab is all, indoor or never"))
    }
}

/// A house rule that is out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(&'static str);

/// What the rulebook leaves open. Start from `HouseRules::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HouseRules {
    stay: u8,
    escape: u8,
    max_escapes: Option<u32>,
    grab: Grab,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self { stay: 10, escape: 50, max_escapes: None, grab: Grab::All }
    }
}

impl HouseRules {
    /// The chance of staying put, in percent.
    pub fn stay(self) -> u8 {
        self.stay
    }

    /// The chance of escaping a correct arrest, in percent.
    pub fn escape(self) -> u8 {
        self.escape
    }

    /// How often one thief may escape, if there is a limit.
    pub fn max_escapes(self) -> Option<u32> {
        self.max_escapes
    }

    /// Which crime spaces the thief cannot walk past.
    pub fn grab(self) -> Grab {
        self.grab
    }

    /// Sets the chance of staying put, 0 to 99.
    pub fn with_stay(self, stay: u8) -> Result<Self, RulesError> {
        (stay <= 99).then_some(Self { stay, ..self }).ok_or(RulesError("stay is 0 to 99 percent"))
    }

    /// Sets the chance of escaping, 0 to 100.
    pub fn with_escape(self, escape: u8) -> Result<Self, RulesError> {
        (escape <= 100)
            .then_some(Self { escape, ..self })
            .ok_or(RulesError("escape is 0 to 100 percent"))
    }

    /// Sets or lifts the limit on one thief's escapes.
    #[must_use]
    pub fn with_max_escapes(self, max_escapes: Option<u32>) -> Self {
        Self { max_escapes, ..self }
    }

    /// Sets which crime spaces the thief cannot walk past.
    #[must_use]
    pub fn with_grab(self, grab: Grab) -> Self {
        Self { grab, ..self }
    }

    /// The chance in percent that a thief who has escaped `escapes` times does so again.
    pub(crate) fn escape_after(self, escapes: u64) -> u8 {
        if self.max_escapes.is_some_and(|most| escapes >= most.into()) { 0 } else { self.escape }
    }
}
