//! The limit on the memory that tables need for their boards.
//!
//! Following a thief takes a table of all his moves, which can be tens of megabytes for each thief
//! on a large board. Games with the same board and rules share those tables.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::board::Board;
use crate::cache::{WeakCache, locked};
use crate::chase::Paths;
use crate::save::Setup;
use crate::thief::{Crook, Grab, Wanted};
use crate::tracker::Chain;

/// What the trackers of one game need for each state of its thief.
const TRACKER_BYTES_PER_STATE: usize = 32;

pub struct MemoryBudget {
    limit: usize,
    used: Arc<AtomicUsize>,
    boards: WeakCache<(Board, Grab, Wanted), BoardMemory>,
    /// A chain's size is known only once it is built, so one is built at a time.
    building: Mutex<()>,
}

pub struct OverBudget {
    /// Whether the game would not fit even if no other table were in memory.
    pub is_too_large: bool,
}

/// Some bytes of the budget, which go back to it when this is dropped.
struct Claim {
    bytes: usize,
    used: Arc<AtomicUsize>,
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Relaxed);
    }
}

struct BoardMemory {
    /// Holding them lets every game on this board find them built.
    chains: Vec<Chain>,
    _claim: Claim,
}

/// One table's share of the budget.
pub struct Reservation {
    _board: Arc<BoardMemory>,
    _trackers: Claim,
}

/// Whom memory is reserved for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    NewTable,
    /// A table that exists must be able to open, so it may pass the limit if it is alone.
    StoredTable,
}

impl MemoryBudget {
    pub fn new(limit: usize) -> Self {
        Self { limit, used: Arc::default(), boards: WeakCache::new(), building: Mutex::new(()) }
    }

    pub fn reserve(
        &self,
        setup: &Setup,
        assist: bool,
        purpose: Purpose,
    ) -> Result<Reservation, OverBudget> {
        let is_unlimited = purpose == Purpose::StoredTable && self.used.load(Relaxed) == 0;
        let limit = if is_unlimited { usize::MAX } else { self.limit };
        let key = (setup.board.clone(), setup.rules.grab(), setup.rules.wanted());
        let board = self.boards.get(key, || self.build(setup, limit))?;

        let seats = setup.seats();
        let mut trackers = self.empty_claim();
        if assist || setup.thief.is_some() || seats.people() < seats.count() {
            let states = board.chains.iter().map(Chain::states).max().unwrap_or(0);
            grow(&mut trackers, states * TRACKER_BYTES_PER_STATE, limit)?;
        }
        Ok(Reservation { _board: board, _trackers: trackers })
    }

    fn empty_claim(&self) -> Claim {
        Claim { bytes: 0, used: self.used.clone() }
    }

    fn build(&self, setup: &Setup, limit: usize) -> Result<BoardMemory, OverBudget> {
        let mut claim = self.empty_claim();
        grow(&mut claim, Paths::largest_size(&setup.board), limit)?;
        let wanted = setup.rules.wanted();
        let thieves = if wanted == Wanted::Gang { Crook::COUNT } else { 1 };
        let mut chains = Vec::new();
        for earlier in 0..thieves {
            let _one_at_a_time = locked(&self.building);
            let rules = setup.rules.for_crook(wanted.crook(0, earlier as u64));
            // A thief with too many states is never tracked, and so needs no memory.
            if let Some(chain) = Chain::within_limit(&setup.board, rules) {
                grow(&mut claim, chain.largest_size(), limit)?;
                chains.push(chain);
            }
        }
        Ok(BoardMemory { chains, _claim: claim })
    }
}

fn grow(claim: &mut Claim, bytes: usize, limit: usize) -> Result<(), OverBudget> {
    let add = |used: usize| Some(used + bytes).filter(|&total| total <= limit);
    if claim.used.fetch_update(Relaxed, Relaxed, add).is_err() {
        return Err(OverBudget { is_too_large: claim.bytes + bytes > limit });
    }
    claim.bytes += bytes;
    Ok(())
}
