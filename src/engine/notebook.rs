//! The suspects that people pencil on the map, each with the clue that it belongs to.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use litemap::LiteMap;
use serde::Serialize;

use super::Command;
use super::command::{BACK, spaces};
use crate::board::{Board, Space};
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::text::first_word;
use crate::thief::{Case, Clue, Crook, Sketch};

/// The lines of a save. One lists all the marks, and then those that are made `again` at this clue.
const MARKS: &str = "marks";
const AGAIN: &str = "again";
const STEP: &str = "step";
/// For so many moves, a mark on the space that he escaped from is taken to be the start of that escape.
const ESCAPE_IS_FRESH: u64 = 9;

/// One person's marks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Notes {
    /// In order of number.
    pub marks: Vec<Mark>,
    /// If even the newest are behind, the clue that follows theirs.
    pub next: Option<Clue>,
    /// Then these are the spaces that one clue can lead to from those, whether or not they fit it.
    pub onward: Vec<Space>,
    /// Whether there are marks for an earlier clue to step back to.
    pub has_earlier: bool,
}

/// A suspect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Mark {
    /// The space.
    pub space: Space,
    /// How often he has moved since the clue that it belongs to.
    pub behind: u64,
}

impl Notes {
    /// The spaces of all the marks.
    pub fn spaces(&self) -> Vec<Space> {
        self.marks.iter().map(|mark| mark.space).collect()
    }

    /// Those that are so many clues behind.
    pub(crate) fn at(&self, behind: u64) -> Vec<Space> {
        self.marks.iter().filter(|mark| mark.behind == behind).map(|mark| mark.space).collect()
    }

    /// How far behind the newest are.
    pub(crate) fn behind(&self) -> u64 {
        self.marks.iter().map(|mark| mark.behind).min().unwrap_or(0)
    }
}

/// Which game of a sitting, and which of its thieves.
pub(super) type Thief = (u64, u64);

/// One person's marks on one thief. A clue is named by how many moves he had made by then.
#[derive(Clone, Default)]
struct Page {
    marks: LiteMap<Space, u64>,
    /// What was marked for each clue, for a review.
    past: LiteMap<u64, Vec<Space>>,
}

impl Page {
    fn newest(&self) -> Option<u64> {
        self.marks.values().copied().max()
    }

    /// The last clue that had marks before the newest, with those marks.
    fn earlier(&self) -> Option<(u64, Vec<Space>)> {
        let newest = self.newest()?;
        self.past.iter().rfind(|(at, _)| **at < newest).map(|(&at, spaces)| (at, spaces.clone()))
    }

    fn at(&self, clue: u64) -> impl Iterator<Item = Space> {
        self.marks.iter().filter(move |(_, at)| **at == clue).map(|(&space, _)| space)
    }
}

/// Marks on earlier thieves are kept, for a review or an undo that brings one back.
#[derive(Clone, Default)]
pub(super) struct Notebook {
    thief: Thief,
    crook: Option<Crook>,
    moves: u64,
    escape: Option<(Space, u64)>,
    /// A puzzle has all its clues at once, and its marks start at the first.
    is_puzzle: bool,
    pages: LiteMap<Thief, LiteMap<usize, Page>>,
    sketch: RefCell<Option<Arc<Sketch>>>,
}

/// A change to one person's marks. It displays as its line in a save.
pub(super) enum Note {
    /// All the marks, and those of them that are made again at this clue.
    Marks {
        all: Vec<Space>,
        again: Vec<Space>,
    },
    Step(Vec<Space>),
    StepBack,
}

impl Note {
    /// Reads a line of a save, if it is a note.
    pub fn read(board: &Board, line: &str) -> Result<Option<Self>> {
        Ok(Some(match first_word(line) {
            (STEP, BACK) => Self::StepBack,
            (STEP, list) => Self::Step(spaces(board, list)?),
            (MARKS, list) => {
                let (all, again) = list.split_once(AGAIN).unwrap_or((list, ""));
                Self::Marks { all: spaces(board, all.trim())?, again: spaces(board, again.trim())? }
            }
            _ => return Ok(None),
        }))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |name: &str, spaces: &[Space]| {
            format!("{name} {}", spaces.iter().format(" ")).trim_end().to_owned()
        };
        match self {
            Self::Marks { all, again } if again.is_empty() => f.write_str(&list(MARKS, all)),
            Self::Marks { all, again } => write!(f, "{} {}", list(MARKS, all), list(AGAIN, again)),
            Self::Step(spaces) => f.write_str(&list(STEP, spaces)),
            Self::StepBack => write!(f, "{STEP} {BACK}"),
        }
    }
}

impl Notebook {
    pub fn of_puzzle(crook: Option<Crook>, clues: u64) -> Self {
        Self { crook, moves: clues, is_puzzle: true, ..Self::default() }
    }

    /// Turns to a thief's page. A later thief has been undone, and will start with a clean one.
    pub fn turn_to(&mut self, thief: Thief, crook: Option<Crook>, case: &Case) {
        if thief < self.thief {
            self.pages.retain(|&page, _| page <= thief);
        }
        if crook != self.crook {
            self.sketch.take();
        }
        (self.thief, self.crook, self.moves) = (thief, crook, case.moves());
        self.escape = case.last_escape().filter(|(_, at)| self.moves - at <= ESCAPE_IS_FRESH);
    }

    fn page(&self, seat: Seat) -> Option<&Page> {
        self.pages.get(&self.thief)?.get(&seat.0)
    }

    /// The clue that a new mark belongs to.
    fn present(&self, seat: Seat) -> u64 {
        if self.is_puzzle {
            self.page(seat).and_then(Page::newest).unwrap_or(1)
        } else {
            self.moves
        }
    }

    /// His latest escape, if a person has marked neither its start nor anything since.
    fn unfollowed_escape(&self, seat: Seat) -> Option<(Space, u64)> {
        let (space, start) = self.escape?;
        let follows = |(&marked, &at): (&Space, &u64)| at > start || (marked, at) == (space, start);
        let is_followed = self.page(seat).is_some_and(|page| page.marks.iter().any(follows));
        (!is_followed).then_some((space, start))
    }

    /// `clue` gives the thief's clue from so many moves ago.
    pub fn notes(&self, board: &Board, seat: Seat, clue: impl Fn(usize) -> Option<Clue>) -> Notes {
        let Some(page) = self.page(seat) else { return Notes::default() };
        let mark =
            |(&space, &at): (&Space, &u64)| Mark { space, behind: self.moves.saturating_sub(at) };
        let mut notes = Notes { marks: page.marks.iter().map(mark).collect(), ..Notes::default() };
        notes.has_earlier = page.earlier().is_some();
        if let Some(back) = notes.behind().checked_sub(1) {
            let mut sketch = self.sketch.borrow_mut();
            let sketch = sketch.get_or_insert_with(|| Sketch::new(board, self.crook).into());
            let onward = notes.at(back + 1).into_iter().flat_map(|space| sketch.onward(space));
            (notes.onward, notes.next) = (onward.sorted().dedup().collect(), clue(back as usize));
        }
        notes
    }

    /// The change that a command makes to these notes, if any.
    pub fn change(&self, seat: Seat, notes: &Notes, command: &Command) -> Result<Option<Note>> {
        let before = notes.spaces();
        let (after, again): (Vec<Space>, Vec<Space>) = match command {
            Command::Mark(more) => {
                let at = |space| self.page(seat)?.marks.get(space).copied();
                let old = more
                    .iter()
                    .filter(|&space| at(space).is_some_and(|at| at != self.present(seat)));
                (
                    before.iter().chain(more).copied().sorted().dedup().collect(),
                    old.copied().collect(),
                )
            }
            Command::Unmark(some) => {
                let kept = before.iter().filter(|space| !some.is_empty() && !some.contains(space));
                (kept.copied().collect(), Vec::new())
            }
            Command::Step(picked) if !picked.is_empty() => {
                let far = picked.iter().find(|space| !notes.onward.contains(space));
                let advice = match self.unfollowed_escape(seat) {
                    Some((space, _)) => format!(": to follow his escape, first mark {space}"),
                    None if before.is_empty() => ": mark SPACE makes one".into(),
                    None if notes.has_earlier => ": step back takes back a step".into(),
                    None => String::new(),
                };
                if before.is_empty() {
                    refuse!(Illegal, "you have no marks to step on{advice}");
                } else if notes.next.is_none() {
                    refuse!(Illegal, "your marks are at the last clue already{advice}");
                } else if let Some(far) = far {
                    refuse!(Illegal, "{far} is not one clue on from your newest marks{advice}");
                }
                return Ok(Some(Note::Step(picked.iter().copied().sorted().dedup().collect())));
            }
            Command::StepBack if notes.has_earlier => return Ok(Some(Note::StepBack)),
            Command::StepBack => refuse!(Illegal, "you have no earlier marks to step back to"),
            _ => return Ok(None),
        };
        Ok((after != before || !again.is_empty()).then_some(Note::Marks { all: after, again }))
    }

    pub fn apply(&mut self, seat: Seat, note: Note) {
        let (list, again, is_step) = match note {
            Note::Marks { all, again } => (all, again, false),
            Note::Step(spaces) => (spaces, Vec::new(), true),
            Note::StepBack => return self.step_back(seat),
        };
        let (present, escape) = (self.present(seat), self.unfollowed_escape(seat));
        let page = self.pages.entry(self.thief).or_default().entry(seat.0).or_default();
        let clue_of = |space: &Space| match page.marks.get(space) {
            _ if is_step => page.newest().unwrap_or(0) + 1,
            Some(&at) if !again.contains(space) => at,
            _ => escape.filter(|(from, _)| from == space).map_or(present, |(_, start)| start),
        };
        let mut marks = LiteMap::new_vec();
        list.iter().for_each(|space| _ = marks.insert(*space, clue_of(space)));
        page.marks = marks;
        page.past.remove(&present);
        if let Some(newest) = page.newest() {
            page.past.insert(newest, page.at(newest).collect());
        }
    }

    fn step_back(&mut self, seat: Seat) {
        let page = self.pages.get_mut(&self.thief).and_then(|pages| pages.get_mut(&seat.0));
        if let Some(((clue, spaces), page)) = page.and_then(|page| Some((page.earlier()?, page))) {
            page.past.retain(|&at, _| at <= clue);
            page.marks.clear();
            spaces.into_iter().for_each(|space| _ = page.marks.insert(space, clue));
        }
    }

    /// What a person marked for each of a thief's moves.
    pub fn past(&self, thief: Thief, seat: Seat) -> impl Iterator<Item = (u64, &[Space])> {
        let page = self.pages.get(&thief).and_then(|pages| pages.get(&seat.0));
        page.into_iter().flat_map(|page| page.past.iter().map(|(&at, spaces)| (at, &spaces[..])))
    }
}
