//! The sleuth cards and the wanted posters.

use std::fmt;

use crate::text::grouped;
use crate::thief::{Crook, Wanted};

/// How many cards a detective holds.
pub(super) const HAND_SIZE: usize = 3;

/// Money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Dollars(pub u64);

impl Dollars {
    pub(crate) fn is_nothing(&self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Dollars {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", grouped(self.0))
    }
}

/// A sleuth card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Card {
    AnotherTurn,
    LoseTurn,
    Anywhere,
    ExtraSquares(u8),
    /// A tip at this price, which may be nothing.
    Tip(Dollars),
    ExtraClues(u8),
    Collect(Dollars),
    BackToAgency,
}

/// The kind of target that a sleuth card needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
    Square,
    Rival,
    AnyDetective,
}

impl Card {
    /// All 32 cards. Changing their order would change what a seed deals.
    pub fn deck() -> Vec<Self> {
        let mut deck = Vec::new();
        let mut add = |card, count| deck.extend(std::iter::repeat_n(card, count));
        add(Self::AnotherTurn, 3);
        add(Self::LoseTurn, 3);
        add(Self::Anywhere, 2);
        for (squares, count) in [(3, 1), (4, 2), (5, 1), (6, 1)] {
            add(Self::ExtraSquares(squares), count);
        }
        add(Self::Tip(Dollars(0)), 4);
        add(Self::Tip(Dollars(50)), 3);
        add(Self::Tip(Dollars(100)), 2);
        for clues in 3..=6 {
            add(Self::ExtraClues(clues), 1);
        }
        add(Self::Collect(Dollars(100)), 2);
        add(Self::Collect(Dollars(200)), 2);
        add(Self::BackToAgency, 2);
        deck
    }

    /// A lone detective has no rival, so a card against a rival then needs no target.
    pub fn needs(self, detectives: usize) -> Needs {
        match self {
            Self::Anywhere => Needs::Square,
            Self::LoseTurn | Self::Collect(_) if detectives > 1 => Needs::Rival,
            Self::BackToAgency => Needs::AnyDetective,
            _ => Needs::Nothing,
        }
    }

    /// What playing the card does, in words, in a game with this number of detectives.
    pub fn effect(self, detectives: usize) -> String {
        match self {
            Self::LoseTurn | Self::Collect(_) if detectives == 1 => {
                "With no rival it does nothing, and you draw another.".into()
            }
            Self::AnotherTurn => "After this turn you get a second clue and roll.".into(),
            Self::LoseTurn => "A detective of your choice sits out a turn.".into(),
            Self::Anywhere => "Instead of walking, go to any square. You may then arrest.".into(),
            Self::ExtraSquares(count) => format!("Adds {count} steps to this turn's roll."),
            Self::Tip(_) => "Shows the space that the thief is on now.".into(),
            Self::ExtraClues(count) => format!("The thief gives {count} more clues at once."),
            Self::Collect(amount) => format!("A detective of your choice pays you {amount}."),
            Self::BackToAgency => "Sends any detective there, yourself too.".into(),
        }
    }

    /// A name for scripts, which never changes.
    pub fn id(self) -> String {
        match self {
            Self::AnotherTurn => "another-turn".into(),
            Self::LoseTurn => "lose-turn".into(),
            Self::Anywhere => "anywhere".into(),
            Self::ExtraSquares(count) => format!("squares-{count}"),
            Self::Tip(price) => format!("tip-{}", price.0),
            Self::ExtraClues(count) => format!("clues-{count}"),
            Self::Collect(amount) => format!("collect-{}", amount.0),
            Self::BackToAgency => "agency".into(),
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AnotherTurn => f.write_str("Take another turn"),
            Self::LoseTurn => f.write_str("Lose a turn"),
            Self::Anywhere => f.write_str("Move anywhere"),
            Self::ExtraSquares(count) => write!(f, "Go {count} extra squares"),
            Self::Tip(Dollars(0)) => f.write_str("Free tip"),
            Self::Tip(price) => write!(f, "Buy a tip for {price}"),
            Self::ExtraClues(count) => write!(f, "Take {count} extra clues"),
            Self::Collect(amount) => write!(f, "Collect {amount}"),
            Self::BackToAgency => f.write_str("Back to the agency"),
        }
    }
}

/// A wanted poster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poster {
    /// Whose picture is on it.
    pub face: Crook,
    /// The same thief as `face`, or `None` in a game without tricks.
    pub trick: Option<Crook>,
    pub name: &'static str,
    pub reward: Dollars,
}

impl Poster {
    /// The poster that is turned up after `caught` captures.
    pub(super) fn turned_up(wanted: Wanted, seed: u64, caught: u64) -> Self {
        let trick = wanted.crook(seed, caught);
        let face = trick.unwrap_or_else(|| Crook::of_pile(seed, caught));
        Self { face, trick, name: face.name(), reward: Dollars(face.reward()) }
    }
}
