//! One person's marks on one thief. A clue is named here by how many moves he had made by then.

use litemap::LiteMap;

use crate::board::Space;

#[derive(Clone, Default)]
pub struct MarkSheet {
    pub marks: LiteMap<Space, u64>,
    /// What was marked for each clue, for stepping back and for a review.
    pub past: LiteMap<u64, Vec<Space>>,
    /// The clue that the person has turned to, if they chose one.
    chosen: Option<u64>,
}

impl MarkSheet {
    /// The clue that a step goes on from: the chosen one, or else the newest that has marks.
    pub fn open_at(&self) -> Option<u64> {
        let chosen = self.chosen.filter(|&clue| self.at(clue).next().is_some());
        chosen.or_else(|| self.marks.values().copied().max())
    }

    /// The latest clue before the [open one](Self::open_at) that had marks, and those marks.
    pub fn earlier(&self) -> Option<(u64, Vec<Space>)> {
        let open = self.open_at().unwrap_or(u64::MAX);
        self.past.iter().rfind(|(at, _)| **at < open).map(|(&at, spaces)| (at, spaces.clone()))
    }

    pub fn at(&self, clue: u64) -> impl Iterator<Item = Space> {
        self.marks.iter().filter(move |(_, at)| **at == clue).map(|(&space, _)| space)
    }

    /// Whether it has marks for clues that an undo has taken back.
    pub fn is_ahead_of(&self, moves: u64) -> bool {
        self.marks.values().any(|&at| at > moves)
    }

    /// Drops the marks of clues after `moves`. If none are left, restores the latest earlier marks.
    pub fn go_back_to(&mut self, moves: u64) {
        self.marks.retain(|_, at| *at <= moves);
        self.past.retain(|&at, _| at <= moves);
        if self.marks.is_empty()
            && let Some((&clue, spaces)) = self.past.last()
        {
            self.add(clue, &spaces.clone());
        }
    }

    /// Adds marks to a clue, and turns to it.
    pub fn add(&mut self, clue: u64, spaces: &[Space]) {
        for &space in spaces {
            self.marks.insert(space, clue);
        }
        self.chosen = Some(clue);
        self.remember();
    }

    /// Replaces all the marks. If one of them is new, the sheet turns to its clue.
    pub fn replace(&mut self, marks: impl Iterator<Item = (Space, u64)>, present: u64) {
        let before = std::mem::take(&mut self.marks);
        for (space, clue) in marks {
            self.marks.insert(space, clue);
            self.chosen.take_if(|chosen| *chosen != clue && before.get(&space) != Some(&clue));
        }
        self.past.remove(&present);
        self.remember();
    }

    /// Moves the marks on by one clue. Those of later clues stay.
    pub fn step(&mut self, spaces: &[Space]) {
        let clue = self.open_at().unwrap_or(0) + 1;
        self.marks.retain(|_, at| *at > clue);
        self.add(clue, spaces);
    }

    pub fn step_back(&mut self) {
        let Some((clue, spaces)) = self.earlier() else { return };
        let open = self.open_at().unwrap_or(clue);
        self.marks.retain(|_, at| *at > open);
        self.past.retain(|&at, _| at <= clue || self.marks.values().any(|&kept| kept == at));
        self.add(clue, &spaces);
    }

    fn remember(&mut self) {
        if let Some(open) = self.open_at() {
            self.past.insert(open, self.at(open).collect());
        }
    }
}
