//! The suspects that people pencil on the map, each with the clue that it belongs to.

mod note;
mod notes;
mod sheet;

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use itertools::Itertools;
use litemap::LiteMap;

pub(super) use note::Note;
pub use notes::{Escape, Mark, MarkedClue, Notes};

use super::Command;
use crate::board::{Board, Space};
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::thief::{Case, Clue, Crook, MoveIndex};
use note::Edit;
use sheet::MarkSheet;

/// For this many moves after an escape, a mark on the space that the thief ran from is put at the
/// clue where the escape began.
const FRESH_ESCAPE_MOVES: u64 = 9;

/// A screen can show the marks of this many of the thief's latest moves.
pub(super) const MAX_OPEN_MOVES: u64 = 99;

/// The number of a game in the session, and the number of a thief in that game.
pub(super) type ThiefId = (u64, u64);

/// Given how many moves ago, returns the number and the clue of that move.
pub(super) type RecentMoves<'a> = &'a dyn Fn(usize) -> Option<(u64, Clue)>;

/// Marks on earlier thieves are kept, for a review or an undo that brings one back.
#[derive(Clone, Default)]
pub(super) struct Notebook {
    thief: ThiefId,
    crook: Option<Crook>,
    moves: u64,
    /// His moves and his stays.
    clues: u64,
    escape: Option<(Space, u64)>,
    /// A puzzle has all its clues at once, and its marks start at the first.
    is_puzzle: bool,
    sheets: LiteMap<ThiefId, LiteMap<usize, MarkSheet>>,
    move_index: RefCell<Option<Arc<MoveIndex>>>,
}

impl Notebook {
    pub fn of_puzzle(crook: Option<Crook>, clues: u64) -> Self {
        Self { crook, moves: clues, clues, is_puzzle: true, ..Self::default() }
    }

    /// Makes `thief` the present one. Any later thief has been undone, so his marks are dropped.
    pub fn turn_to(&mut self, thief: ThiefId, crook: Option<Crook>, case: &Case) {
        if thief < self.thief {
            self.sheets.retain(|&sheet, _| sheet <= thief);
        }
        if crook != self.crook {
            self.move_index.take();
        }
        self.thief = thief;
        self.crook = crook;
        self.escape = case.last_escape();
        self.moves = case.moves();
        self.clues = case.clues();
    }

    fn kept(&self, seat: Seat) -> Option<&MarkSheet> {
        self.sheets.get(&self.thief)?.get(&seat.0)
    }

    /// A person's sheet, without the marks of clues that were undone. Those return with their clues.
    fn sheet(&self, seat: Seat) -> Cow<'_, MarkSheet> {
        let mut sheet = self.kept(seat).map(Cow::Borrowed).unwrap_or_default();
        if sheet.is_ahead_of(self.moves) {
            sheet.to_mut().go_back_to(self.moves);
        }
        sheet
    }

    /// The clue that a new mark belongs to, unless its command names another.
    fn present(&self, sheet: &MarkSheet) -> u64 {
        if self.is_puzzle { sheet.open_at().unwrap_or(1) } else { self.moves }
    }

    /// His latest escape, if a sheet has marks for neither its start nor anything since.
    fn unfollowed_escape(&self, sheet: &MarkSheet) -> Option<(Space, u64)> {
        let (space, start) = self.escape?;
        let follows = |(&marked, &at): (&Space, &u64)| at > start || (marked, at) == (space, start);
        (!sheet.marks.iter().any(follows)).then_some((space, start))
    }

    pub fn notes(&self, board: &Board, seat: Seat, moves: RecentMoves<'_>) -> Notes {
        let sheet = self.sheet(seat);
        let behind = |at: u64| self.moves - at;
        let clue = |at: u64| {
            let (n, display) = moves(behind(at) as usize)?;
            Some(MarkedClue { n, display, behind: behind(at) })
        };
        let escape = |(space, start)| Some(Escape { space, clue: clue(start)? });
        let mark = |(&space, &at): (&Space, &u64)| Mark { space, behind: behind(at) };
        let latest_first = sheet.marks.values().copied().sorted().rev();
        let marked_clues = sheet.open_at().into_iter().chain(latest_first).unique();
        let mut notes = Notes {
            marks: sheet.marks.iter().map(mark).collect(),
            clues: marked_clues.filter_map(clue).collect(),
            has_earlier: sheet.earlier().is_some(),
            escape: self.unfollowed_escape(&sheet).and_then(escape),
            ..Notes::default()
        };
        for (&at, spaces) in sheet.past.iter().rev() {
            let Some(behind) = self.moves.checked_sub(at) else { continue };
            if behind >= MAX_OPEN_MOVES {
                break;
            }
            notes.past.extend(spaces.iter().map(|&space| Mark { space, behind }));
        }
        if let Some(back) = notes.behind().checked_sub(1) {
            let mut move_index = self.move_index.borrow_mut();
            let move_index =
                move_index.get_or_insert_with(|| MoveIndex::new(board, self.crook).into());
            let onward = notes.at(back + 1).into_iter().flat_map(|space| move_index.onward(space));
            notes.onward = onward.sorted().dedup().collect();
            notes.next = moves(back as usize).map(|(_, clue)| clue);
        }
        notes
    }

    /// How many moves he had made by the clue with this number. A stay counts for the move before it.
    fn moves_by(&self, n: u64, moves: RecentMoves<'_>) -> Result<u64> {
        if !(1..=self.clues).contains(&n) {
            refuse!(Illegal, "there is no clue {n}: history numbers them from 1 to {}", self.clues);
        }
        let is_later = |&back: &usize| moves(back).is_some_and(|(number, _)| number > n);
        let backs = Vec::from_iter(0..self.moves as usize);
        Ok(self.moves - backs.partition_point(is_later) as u64)
    }

    /// The change that a command makes to these notes, if any.
    pub fn change(
        &self,
        seat: Seat,
        notes: &Notes,
        command: &Command,
        moves: RecentMoves<'_>,
    ) -> Result<Option<Note>> {
        let sheet = self.sheet(seat);
        let before = notes.spaces();
        let in_order = |spaces: &[Space]| spaces.iter().copied().sorted().dedup().collect_vec();
        let edit = match command {
            Command::Mark(more) => {
                let at = |space| sheet.marks.get(space).copied();
                let is_old = |space| at(space).is_some_and(|at| at != self.present(&sheet));
                let again = more.iter().filter(|&space| is_old(space)).copied().collect();
                Edit::Marks { all: in_order(&[&before[..], more].concat()), again }
            }
            Command::Unmark(some) => {
                let kept = before.iter().filter(|space| !some.is_empty() && !some.contains(space));
                Edit::Marks { all: kept.copied().collect(), again: Vec::new() }
            }
            Command::MarkAt(more, n) => Edit::After(self.moves_by(*n, moves)?, in_order(more)),
            Command::Step(picked) if !picked.is_empty() => {
                check_step(notes, picked)?;
                Edit::Step(in_order(picked))
            }
            Command::StepBack if notes.has_earlier => Edit::StepBack,
            Command::StepBack => refuse!(Illegal, "you have no earlier marks to step back to"),
            _ => return Ok(None),
        };
        let is_idle =
            matches!(&edit, Edit::Marks { all, again } if *all == before && again.is_empty());
        let is_afresh = self.kept(seat).is_some_and(|sheet| sheet.is_ahead_of(self.moves));
        Ok((!is_idle).then_some(Note { is_afresh, edit }))
    }

    pub fn apply(&mut self, seat: Seat, Note { is_afresh, edit }: Note) {
        let mut sheet =
            std::mem::take(self.sheets.entry(self.thief).or_default().entry(seat.0).or_default());
        if is_afresh {
            sheet.go_back_to(self.moves);
        }
        match edit {
            Edit::Marks { all, again } => {
                let present = self.present(&sheet);
                let escape = self.unfollowed_escape(&sheet);
                let escape = escape.filter(|(_, start)| self.moves - start <= FRESH_ESCAPE_MOVES);
                let clue_of = |space: Space| match sheet.marks.get(&space) {
                    Some(&at) if !again.contains(&space) => at,
                    _ => escape.filter(|(from, _)| *from == space).map_or(present, |(_, at)| at),
                };
                let marks = Vec::from_iter(all.into_iter().map(|space| (space, clue_of(space))));
                sheet.replace(marks.into_iter(), present);
            }
            Edit::After(moves, spaces) => sheet.add(moves, &spaces),
            Edit::Step(spaces) => sheet.step(&spaces),
            Edit::StepBack => sheet.step_back(),
        }
        self.sheets.entry(self.thief).or_default().insert(seat.0, sheet);
    }

    /// What a person marked for each of a thief's moves.
    pub fn past(&self, thief: ThiefId, seat: Seat) -> impl Iterator<Item = (u64, &[Space])> {
        let sheet = self.sheets.get(&thief).and_then(|sheets| sheets.get(&seat.0));
        sheet.into_iter().flat_map(|sheet| sheet.past.iter().map(|(&at, spaces)| (at, &spaces[..])))
    }
}

fn check_step(notes: &Notes, picked: &[Space]) -> Result<()> {
    let advice = match notes.escape {
        Some(escape) => format!(": to follow the escape, first {}", escape.command()),
        None if notes.marks.is_empty() => ": mark SPACE makes one".into(),
        None if notes.has_earlier => ": step back takes back a step".into(),
        None => String::new(),
    };
    let Some(MarkedClue { n, .. }) = notes.clues.first() else {
        refuse!(Illegal, "you have no marks to step on{advice}");
    };
    if notes.next.is_none() {
        refuse!(Illegal, "your marks are at the last clue already{advice}");
    } else if let Some(far) = picked.iter().find(|space| !notes.onward.contains(space)) {
        refuse!(Illegal, "{far} is not one clue on from your marks at clue {n}{advice}");
    }
    Ok(())
}
