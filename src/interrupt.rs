//! Progress and stopping for long searches.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::{Error, ErrorKind};

/// Lets another thread follow a long search, and stop it.
#[derive(Debug, Default)]
pub struct Interrupt {
    stopped: AtomicBool,
    nodes: AtomicU64,
}

impl Interrupt {
    const NODES_PER_CHECK: u64 = 1 << 14;

    pub const fn new() -> Self {
        Self { stopped: AtomicBool::new(false), nodes: AtomicU64::new(0) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Prepares for another search. Returns whether the last search was stopped.
    pub fn reset(&self) -> bool {
        self.nodes.store(0, Relaxed);
        self.stopped.swap(false, Relaxed)
    }

    /// How many nodes the search has visited.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether a search that has visited this many nodes may go on.
    #[inline]
    pub fn allows(&self, nodes: u64) -> bool {
        if !nodes.is_multiple_of(Self::NODES_PER_CHECK) {
            return true;
        }
        self.nodes.store(nodes, Relaxed);
        !self.stopped.load(Relaxed)
    }
}

pub fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "the search was stopped")
}
