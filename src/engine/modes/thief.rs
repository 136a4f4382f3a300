//! What the modes with a thief share.

use std::cell::{Ref, RefCell};

use crate::board::{Area, Board, Space};
use crate::engine::analysis::review::tracker_after;
use crate::engine::handler::ThiefMode;
use crate::engine::notebook::ThiefId;
use crate::engine::{Event, HeardClue};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::thief::{Crook, Entry, Outcome, Report};
use crate::tracker::{Chain, Observation, Tracker};

/// A tracker that follows a thief's history. It is built on first use, and catches up only when
/// asked, from the last entry that undo has left standing.
#[derive(Clone, Default)]
pub struct LazyTracker(RefCell<TrackerState>);

#[derive(Clone, Default)]
struct TrackerState {
    tracker: Option<Result<Tracker>>,
    thief: ThiefId,
    trick: Option<Crook>,
    /// How many of the tracker's observations still match the thief's history after any undo.
    valid: usize,
}

impl LazyTracker {
    /// Takes note of the thief and the length of his history, after every change.
    pub fn note(&mut self, thief: ThiefId, trick: Option<Crook>, entries: usize) {
        let following = self.0.get_mut();
        if following.trick != trick {
            *following = TrackerState { trick, ..TrackerState::default() };
        }
        following.valid = if following.thief == thief { following.valid.min(entries) } else { 0 };
        following.thief = thief;
    }

    #[cfg(test)]
    pub fn forget(&mut self) {
        self.0.get_mut().valid = 0;
    }

    /// Why the tracker could not be built, if that was tried and failed.
    pub fn fault(&self) -> Option<Error> {
        self.0.borrow().tracker.as_ref()?.as_ref().err().cloned()
    }

    /// Brings the tracker up to date. `history_from(n)` returns the history without its first `n` entries.
    pub fn tracker<I: IntoIterator<Item: Into<Observation>>>(
        &self,
        chain: impl FnOnce() -> Result<Chain>,
        history_from: impl FnOnce(usize) -> I,
    ) -> Result<Ref<'_, Tracker>> {
        {
            let TrackerState { tracker, valid, .. } = &mut *self.0.borrow_mut();
            let tracker = tracker.get_or_insert_with(|| chain().map(Tracker::new));
            let tracker = tracker.as_mut().map_err(|error| error.clone())?;
            tracker.rewind(*valid);
            for entry in history_from(*valid) {
                tracker
                    .observe(entry.into())
                    .map_err(|error| Error::new(ErrorKind::Illegal, error))?;
                *valid += 1;
            }
        }
        Ok(Ref::map(self.0.borrow(), |following| {
            following
                .tracker
                .as_ref()
                .and_then(|built| built.as_ref().ok())
                .expect("it was built above")
        }))
    }
}

/// A tracker of a case that is over, as it stood just before any capture.
pub fn closed(chain: Chain, case: &[Entry]) -> Tracker {
    let open = case.iter().filter(|entry| !matches!(entry, Entry::Arrest(_, Outcome::Caught)));
    tracker_after(&chain, open.map(|&entry| entry.into()))
}

/// The answer to `why` about the closed case with this number, at its end or at the clue `n`.
pub(in crate::engine) fn why_in(
    mode: Option<&dyn ThiefMode>,
    space: Space,
    case: usize,
    n: Option<u64>,
) -> Result<Event> {
    let case = if case == 0 { mode.map_or(0, |mode| mode.closed_cases()) } else { case };
    if case == 0 {
        refuse!(Illegal, "that is for a closed case, and none is yet: why {space} asks about now");
    }
    let Some(mode) = mode.filter(|mode| (1..=mode.closed_cases()).contains(&case)) else {
        refuse!(Illegal, "there is no closed case {case}: a case closes when its thief is caught");
    };
    let (chain, mut entries) = mode.closed_case(case - 1)?;
    if let Some(n) = n {
        let is_clue_n = |entry: &Entry| entry.report().is_some_and(|report| report.number == n);
        let Some(at) = entries.iter().position(is_clue_n) else {
            refuse!(Illegal, "case {case} has no clue {n}");
        };
        entries.truncate(at + 1);
    }
    let when = match n {
        Some(n) => format!("at clue {n} of case {case}"),
        None => format!("at the end of case {case}"),
    };
    Ok(Event::why(&closed(chain, &entries), space, Some(&when)))
}

/// The answer to `replay`, given the clue from `back` moves ago if there is one.
pub fn replay(board: &Board, back: usize, found: Option<Report>) -> Result<Event> {
    match (found, back) {
        (Some(report), _) => Ok(Event::Replay { clue: HeardClue::new(board, report) }),
        (None, 0) => refuse!(Illegal, "there is no clue to replay yet"),
        _ => refuse!(
            Illegal,
            "there is no clue {back} to replay: this thief has not moved that often"
        ),
    }
}

/// What completion offers for `map`, and for each of the `commands` that take a space.
pub fn completions(board: &Board, commands: &[&str]) -> Vec<String> {
    let spaces = board.locations().flat_map(|location| {
        commands.iter().map(move |command| format!("{command} {}", location.space()))
    });
    spaces.chain(Area::all().map(|area| format!("map {area}"))).chain(["map all".into()]).collect()
}
