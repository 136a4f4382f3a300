//! The movement cards of the modern rules.

use strum::{Display, EnumString, VariantArray};

use crate::error::{Result, refuse};
use crate::text::{listed, quoted};

/// One of the six cards that every detective starts with, face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Movement {
    Cab,
    Run,
    Stroll,
    Climb,
    Regroup,
    Ask,
}

impl Movement {
    pub fn steps(self) -> u16 {
        match self {
            Self::Cab => 15,
            Self::Run => 11,
            Self::Stroll => 8,
            Self::Climb => 6,
            Self::Regroup => 4,
            Self::Ask => 3,
        }
    }

    /// The card's letter on a map.
    pub fn letter(self) -> char {
        match self {
            Self::Cab => 'c',
            Self::Run => 'r',
            Self::Stroll => 's',
            Self::Climb => 'w',
            Self::Regroup => 'g',
            Self::Ask => 'a',
        }
    }

    /// What the card does besides its steps, in a few words.
    pub fn extra(self) -> Option<&'static str> {
        match self {
            Self::Cab | Self::Run | Self::Stroll => None,
            Self::Climb => Some("also through windows"),
            Self::Regroup => Some("and take back all your cards"),
            Self::Ask => Some("and get a tip after your turn"),
        }
    }

    pub fn effect(self) -> String {
        let extra = self.extra().map(|extra| format!(", {extra}")).unwrap_or_default();
        format!("Go up to {} steps{extra}.", self.steps())
    }

    pub fn read(typed: &str) -> Result<Self> {
        let Ok(card) = typed.parse() else {
            let cards = listed(Self::VARIANTS, "and");
            refuse!(Syntax, "{} is not a movement card: they are {cards}", quoted(typed));
        };
        Ok(card)
    }
}

/// The movement cards that a detective holds, as a bit set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movements(u8);

impl Movements {
    /// How many different hands there are.
    pub(super) const COUNT: usize = 1 << Movement::VARIANTS.len();
    pub const ALL: Self = Self(Self::COUNT as u8 - 1);

    /// The bit that keeps `ask` out of a hand, even after `regroup`.
    const NO_ASK: u8 = Self::COUNT as u8;
    /// The hand of a detective alone.
    pub(super) const WITHOUT_ASK: Self =
        Self(Self::NO_ASK | Self::ALL.0 & !(1 << Movement::Ask as u8));

    pub(super) fn index(self) -> usize {
        (self.0 & Self::ALL.0).into()
    }

    /// This hand with all its cards back.
    pub fn full_hand(self) -> Self {
        if self.0 & Self::NO_ASK == 0 { Self::ALL } else { Self::WITHOUT_ASK }
    }

    pub fn has(self, card: Movement) -> bool {
        self.0 & 1 << card as u8 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cards, longest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Movement> {
        Movement::VARIANTS.iter().copied().filter(move |&card| self.has(card))
    }

    /// The hand once a card has been played.
    pub(super) fn after(self, card: Movement) -> Self {
        if card == Movement::Regroup { self.full_hand() } else { Self(self.0 & !(1 << card as u8)) }
    }
}

impl FromIterator<Movement> for Movements {
    fn from_iter<I: IntoIterator<Item = Movement>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card as u8))
    }
}
