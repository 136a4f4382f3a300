//! Every difference between the 1979 rules and the modern ones. Other code only looks at the cards
//! that were dealt: for example, a detective with no movement cards rolls the dice.

use std::fmt;

use strum::{Display, EnumString, VariantNames};

use super::{Card, Dollars, Movements};
use crate::thief::{Edition, Wanted};

/// What a wrong arrest costs. It displays as words, such as "a turn and $100".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    /// The detective loses their next turn, and then pays as much of the fine as they can.
    TurnAndFine(Dollars),
    /// The detective pays at once. What they cannot pay comes off their next reward.
    Fine(Dollars),
    /// The arrest counts as a crime, because money does not matter to a team.
    Crime,
    /// A detective alone can then earn only one star.
    Stars,
}

/// It completes the sentence "A wrong arrest ...".
impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TurnAndFine(fine) => write!(f, "costs a turn and {fine}"),
            Self::Fine(fine) => write!(f, "costs {fine}"),
            Self::Crime => f.write_str("counts as one crime"),
            Self::Stars => f.write_str("limits you to one star"),
        }
    }
}

/// How hard a team's game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// Two hard bots win about 90% of games.
    Easy,
    /// Two hard bots win about 60% of games.
    Normal,
    /// Two hard bots win about 30% of games.
    Hard,
}

/// The kind of thief that a team plays against.
#[derive(Clone, Copy, Debug)]
pub enum Opponent {
    RandomThief(Wanted),
    /// A person or a bot chooses the thief's moves. The number is that of the detectives.
    ChoosingThief(usize),
}

impl Edition {
    pub(crate) fn sleuth_cards(self) -> Vec<Card> {
        if self.is_original() { Card::deck() } else { Vec::new() }
    }

    pub(crate) fn movements(self) -> Movements {
        if self.is_original() { Movements::default() } else { Movements::ALL }
    }

    /// Whether a thief who chooses gets his three cards.
    pub(crate) fn has_ruses(self) -> bool {
        !self.is_original()
    }

    /// Whether dice decide who starts. Otherwise the first seat does.
    pub(super) fn rolls_off(self) -> bool {
        self.is_original()
    }

    pub(crate) fn penalty(self, is_team: bool) -> Penalty {
        match self {
            Self::Original => Penalty::TurnAndFine(Dollars(100)),
            Self::Modern if is_team => Penalty::Crime,
            Self::Modern => Penalty::Fine(Dollars(300)),
        }
    }

    /// The most crimes that a team can allow.
    pub(crate) fn crime_limit(self, difficulty: Difficulty, opponent: Opponent) -> u64 {
        // A trick takes longer to see through. More detectives cover more ground, but the thief
        // also moves before each of their turns.
        let limits = match (self, opponent) {
            (Self::Original, Opponent::RandomThief(Wanted::Classic)) => [11, 7, 5],
            (Self::Original, Opponent::RandomThief(_)) => [11, 8, 5],
            (Self::Original, Opponent::ChoosingThief(..=2)) => [18, 13, 10],
            (Self::Original, Opponent::ChoosingThief(_)) => [19, 14, 11],
            (Self::Modern, Opponent::RandomThief(Wanted::Classic)) => [6, 4, 3],
            (Self::Modern, Opponent::RandomThief(_)) => [6, 5, 4],
            (Self::Modern, Opponent::ChoosingThief(..=2)) => [15, 14, 13],
            (Self::Modern, Opponent::ChoosingThief(_)) => [16, 15, 14],
        };
        limits[difficulty as usize]
    }
}
