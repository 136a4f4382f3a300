//! The house rules.

use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

use super::{Crook, Grab, RulesError, Wanted};

/// Which set of rules is played. It displays and parses as `1979` or `modern`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub enum Edition {
    /// The rules in the box, with dice and sleuth cards.
    #[default]
    #[strum(serialize = "1979")]
    Original,
    /// Our own rules, with movement cards, and three cards for a thief who chooses his moves.
    #[strum(serialize = "modern")]
    Modern,
}

crate::text::serialize_as_text!(Edition);

impl Edition {
    pub(crate) fn is_original(&self) -> bool {
        *self == Self::Original
    }

    /// The chance of an escape, in percent, unless a house rule says otherwise.
    pub(crate) fn usual_escape(self) -> u8 {
        if self.is_original() { 50 } else { 0 }
    }
}

/// What the rulebook leaves open. Start from `HouseRules::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HouseRules {
    stay: u8,
    escape: u8,
    max_escapes: Option<u32>,
    grab: Grab,
    #[serde(default, skip_serializing_if = "Wanted::is_classic")]
    wanted: Wanted,
    #[serde(default, rename = "rules", skip_serializing_if = "Edition::is_original")]
    edition: Edition,
}

impl Default for HouseRules {
    fn default() -> Self {
        let edition = Edition::Original;
        let escape = edition.usual_escape();
        Self {
            stay: 10,
            escape,
            max_escapes: None,
            grab: Grab::All,
            wanted: Wanted::Classic,
            edition,
        }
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
        if stay > 99 {
            return Err(RulesError("stay is 0 to 99 percent"));
        }
        Ok(Self { stay, ..self })
    }

    /// Sets the chance of escaping, 0 to 100.
    pub fn with_escape(self, escape: u8) -> Result<Self, RulesError> {
        if escape > 100 {
            return Err(RulesError("escape is 0 to 100 percent"));
        }
        Ok(Self { escape, ..self })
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

    /// Which thieves appear.
    pub fn wanted(self) -> Wanted {
        self.wanted
    }

    /// Sets which thieves appear.
    #[must_use]
    pub fn with_wanted(self, wanted: Wanted) -> Self {
        Self { wanted, ..self }
    }

    /// Which set of rules is played.
    pub fn edition(self) -> Edition {
        self.edition
    }

    /// Changes to another set of rules, and to its usual chance of escaping.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        let escape = if edition == self.edition { self.escape } else { edition.usual_escape() };
        Self { edition, escape, ..self }
    }

    /// The rules for one thief, who has this trick or none.
    #[must_use]
    pub fn for_crook(self, crook: Option<Crook>) -> Self {
        self.with_wanted(crook.map_or(Wanted::Classic, Wanted::One))
    }

    /// The one thief of the gang who appears in every case, if the rules name one.
    pub(crate) fn crook(self) -> Option<Crook> {
        if let Wanted::One(crook) = self.wanted { Some(crook) } else { None }
    }

    /// The chance in percent that a thief who has escaped `escapes` times does so again.
    pub(crate) fn escape_after(self, escapes: u64) -> u8 {
        if self.max_escapes.is_some_and(|most| escapes >= most.into()) { 0 } else { self.escape }
    }
}
