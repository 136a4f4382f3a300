//! All that the two sets of rules do differently. The rest of the game goes by what it is dealt:
//! a detective with no movement cards rolls the dice, and one with no sleuth cards plays none.

use std::fmt;

use strum::{Display, EnumString, VariantNames};

use super::{Card, Dollars, Movements};
use crate::thief::{Edition, Wanted};

/// What a wrong arrest costs. It displays as that, such as "a turn and $100".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    /// The next turn, and then as much of the fine as there is.
    TurnAndFine(Dollars),
    /// The fine at once. What cannot be paid comes off the next reward.
    Fine(Dollars),
    /// It counts toward a team's crime limit, since money decides nothing for a team.
    Crime,
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TurnAndFine(fine) => write!(f, "a turn and {fine}"),
            Self::Fine(fine) => fine.fmt(f),
            Self::Crime => f.write_str("as much as a crime"),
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
    /// About 60%.
    Normal,
    /// About 30%.
    Hard,
}

/// Whom a team is up against.
#[derive(Clone, Copy, Debug)]
pub enum Foe {
    Chance(Wanted),
    /// A thief who chooses, hunted by so many detectives.
    Chooser(usize),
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
    pub(crate) fn crime_limit(self, difficulty: Difficulty, foe: Foe) -> u64 {
        // Tricks take longer to see through. More detectives cover more ground, but he moves
        // before each of their turns.
        let limits = match (self, foe) {
            (Self::Original, Foe::Chance(Wanted::Classic)) => [11, 7, 5],
            (Self::Original, Foe::Chance(_)) => [11, 8, 5],
            (Self::Original, Foe::Chooser(..=2)) => [18, 13, 10],
            (Self::Original, Foe::Chooser(_)) => [19, 14, 11],
            (Self::Modern, Foe::Chance(Wanted::Classic)) => [6, 4, 3],
            (Self::Modern, Foe::Chance(_)) => [6, 5, 4],
            (Self::Modern, Foe::Chooser(..=2)) => [15, 14, 13],
            (Self::Modern, Foe::Chooser(_)) => [16, 15, 14],
        };
        limits[difficulty as usize]
    }
}
