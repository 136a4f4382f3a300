//! Cartagena's settings and moves.

use std::fmt;

use strum::{Display, EnumString, VariantNames};

use super::tunnel::{MAX_PLAYERS, Symbol, TunnelPlace};
use crate::error::Result;
use crate::table::Players;

pub(super) const MAX_ACTIONS_PER_TURN: u8 = 3;

/// How many cards of each symbol.
pub(super) type CardCounts = [u8; 6];

/// Which spaces are open in Cartagena. A card leads to the next open space with its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Forward {
    /// Spaces without a pirate.
    Vacant,
    /// Spaces with fewer than three pirates.
    Shared,
}

#[derive(Clone, Copy, Debug)]
pub struct CartagenaRules {
    pub(super) players: usize,
    /// A forward move passes spaces with this many pirates.
    pub(super) full: u8,
}

impl CartagenaRules {
    pub fn new(forward: Forward, players: &Players) -> Result<Self> {
        players.require("Cartagena", 2..=MAX_PLAYERS)?;
        Ok(Self { players: players.count(), full: if forward == Forward::Vacant { 1 } else { 3 } })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PirateMove {
    Forward(TunnelPlace, Symbol),
    Back(TunnelPlace),
    End,
    Pass,
}

impl fmt::Display for PirateMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forward(from, symbol) => write!(f, "forward {from} {symbol}"),
            Self::Back(from) => write!(f, "back {from}"),
            Self::End => f.write_str("end"),
            Self::Pass => f.write_str("pass"),
        }
    }
}
