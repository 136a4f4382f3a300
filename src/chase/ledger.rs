//! What a game's summary tells: its captures and its fines.

use rpds::{ListSync, VectorSync};

use super::{Dollars, Poster};
use crate::table::Seat;
use crate::thief::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capture {
    pub seat: Seat,
    pub poster: Poster,
    pub reward: Dollars,
}

/// The lists are persistent, so that copying a game for undo is cheap.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub captures: VectorSync<Capture>,
    pub fines: VectorSync<(Seat, Dollars)>,
    /// The history of each thief who was caught, with the latest entry first.
    pub(super) cases: VectorSync<ListSync<Entry>>,
}
