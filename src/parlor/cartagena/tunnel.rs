//! The tunnel and the pirates in it, which everybody can see.

use std::fmt;

use crate::dice::Dice;
use crate::table::Seat;
use Symbol::{Bottle, Gun, Hat, Key, Knife, Skull};

pub(super) const PIRATES_PER_PLAYER: usize = 6;
pub(super) const MAX_PLAYERS: usize = 5;

/// What a card or a space shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Symbol {
    Bottle,
    Gun,
    Hat,
    Key,
    Knife,
    Skull,
}

impl Symbol {
    pub(super) const ALL: [Self; 6] = [Bottle, Gun, Hat, Key, Knife, Skull];
}

/// The jail, one of the spaces 1 to 36, or the boat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TunnelPlace(pub(super) usize);

impl TunnelPlace {
    pub(super) const JAIL: Self = Self(0);
    pub(super) const BOAT: Self = Self(37);
}

impl fmt::Display for TunnelPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::JAIL => f.write_str("jail"),
            Self::BOAT => f.write_str("boat"),
            Self(space) => space.fmt(f),
        }
    }
}

pub(super) const PIECES: [[Symbol; 6]; 6] = [
    [Bottle, Gun, Hat, Skull, Knife, Key],
    [Knife, Bottle, Key, Gun, Hat, Skull],
    [Hat, Key, Gun, Bottle, Skull, Knife],
    [Key, Bottle, Skull, Knife, Hat, Gun],
    [Gun, Key, Knife, Hat, Skull, Bottle],
    [Hat, Knife, Key, Bottle, Gun, Skull],
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Tunnel {
    pub pieces: [[Symbol; 6]; 6],
    /// Each player's pirates, rearmost first.
    pub pirates: [[TunnelPlace; PIRATES_PER_PLAYER]; MAX_PLAYERS],
    /// How many pirates each place holds.
    pub crowd: [u8; TunnelPlace::BOAT.0 + 1],
    /// A forward move passes spaces with this many pirates.
    pub full: u8,
}

impl Tunnel {
    pub(super) fn new(pieces: [[Symbol; 6]; 6], players: usize, full: u8) -> Self {
        let mut crowd = [0; TunnelPlace::BOAT.0 + 1];
        crowd[TunnelPlace::JAIL.0] = (players * PIRATES_PER_PLAYER) as u8;
        Self {
            pieces,
            pirates: [[TunnelPlace::JAIL; PIRATES_PER_PLAYER]; MAX_PLAYERS],
            crowd,
            full,
        }
    }

    /// The pieces in a random order, each laid in either direction.
    pub(super) fn lay(dice: &mut Dice) -> [[Symbol; 6]; 6] {
        let mut pieces = PIECES;
        dice.shuffle(&mut pieces);
        for piece in &mut pieces {
            if dice.percent(50) {
                piece.reverse();
            }
        }
        pieces
    }

    pub(super) fn symbol(&self, space: usize) -> Symbol {
        self.pieces.as_flattened()[space - 1]
    }

    pub(super) fn ahead(&self, from: TunnelPlace, symbol: Symbol) -> TunnelPlace {
        let open = |&space: &usize| self.symbol(space) == symbol && self.crowd[space] < self.full;
        (from.0 + 1..TunnelPlace::BOAT.0).find(open).map_or(TunnelPlace::BOAT, TunnelPlace)
    }

    /// Where a pirate falls back to, and how many cards that draws.
    pub(super) fn behind(&self, from: TunnelPlace) -> Option<(TunnelPlace, u8)> {
        let space = (1..from.0).rfind(|&space| matches!(self.crowd[space], 1 | 2))?;
        Some((TunnelPlace(space), self.crowd[space]))
    }

    /// The places where a player has pirates.
    pub(super) fn places(&self, seat: Seat) -> impl Iterator<Item = TunnelPlace> {
        self.pirates[seat.0].chunk_by(TunnelPlace::eq).map(|same| same[0])
    }

    pub(super) fn shift(&mut self, seat: Seat, from: TunnelPlace, to: TunnelPlace) {
        let pirates = &mut self.pirates[seat.0];
        if let Some(pirate) = pirates.iter_mut().find(|place| **place == from) {
            *pirate = to;
            self.crowd[from.0] -= 1;
            self.crowd[to.0] += 1;
        }
        pirates.sort_unstable();
    }

    pub(super) fn has_escaped(&self, seat: Seat) -> bool {
        self.pirates[seat.0][0] == TunnelPlace::BOAT
    }
}
