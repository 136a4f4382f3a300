//! The suspects that people pencil on the map.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Command;
use crate::board::Space;
use crate::table::Seat;

/// Which game of a sitting, and which of its thieves.
pub(super) type Thief = (u64, u64);

/// Each person's marks. Those on earlier thieves are kept, for an undo that brings one back.
#[derive(Default)]
pub(super) struct Notebook {
    thief: Thief,
    pages: BTreeMap<Thief, BTreeMap<usize, Vec<Space>>>,
}

impl Notebook {
    /// Turns to a thief's page. A later thief has been undone, and will start with a clean one.
    pub fn turn_to(&mut self, thief: Thief) {
        self.pages.split_off(&(thief.0, thief.1 + 1));
        self.thief = thief;
    }

    /// In order of number.
    pub fn marks(&self, seat: Seat) -> &[Space] {
        self.pages.get(&self.thief).and_then(|page| page.get(&seat.0)).map_or(&[], Vec::as_slice)
    }

    /// What the marks would be after a command, if it is `mark` or `unmark`.
    pub fn after(&self, seat: Seat, command: &Command) -> Option<Vec<Space>> {
        let marks = self.marks(seat).iter().copied();
        Some(match command {
            Command::Mark(more) => marks.chain(more.iter().copied()).sorted().dedup().collect(),
            Command::Unmark(all) if all.is_empty() => Vec::new(),
            Command::Unmark(some) => marks.filter(|space| !some.contains(space)).collect(),
            _ => return None,
        })
    }

    pub fn write(&mut self, seat: Seat, marks: Vec<Space>) {
        self.pages.entry(self.thief).or_default().insert(seat.0, marks);
    }
}
