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

/// Copies of a game share these lists.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub captures: VectorSync<Capture>,
    pub fines: VectorSync<(Seat, Dollars)>,
    /// The history of the last thief who was caught, the latest first.
    pub(super) closed_case: Option<ListSync<Entry>>,
}
