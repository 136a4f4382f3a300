//! The house rule on which loot the thief must take when he is next to it.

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
pub struct RulesError(pub(super) &'static str);
