//! The scanner: a case with a memory.

use super::case::{Case, Fact, Progress};
use super::{Arrest, HouseRules, Outcome, Report, Sound};
use crate::board::{Board, Space, SpaceError};

/// Facts between checkpoints. An undo never replays more, however long the game is.
const STRIDE: usize = 64;

/// Why the scanner refuses. A refusal changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScannerError {
    /// There is nobody to arrest or to ask about.
    #[error("no thief is at large: clue opens a case")]
    NoThief,
    /// The space is not on this board.
    #[error(transparent)]
    Space(#[from] SpaceError),
    /// No thief has been caught or given up on.
    #[error("there is no trail yet: it is shown once a thief is caught or given up on")]
    NoTrail,
    /// The game is at its start.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// Undoing would bring back a thief whose route is known.
    #[error("undo cannot go back to a thief whose trail was shown")]
    TrailShown,
}

/// A command that can be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// This many presses of CLUE.
    Clues(usize),
    /// An arrest on this space.
    Arrest(Space),
    /// Giving up on a thief.
    GiveUp,
}

/// An entry in a thief's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// A clue, from a press or an escape.
    Clue(Report),
    /// An arrest on a space, and how it ended.
    Arrest(Space, Outcome),
}

/// The Electronic Crime Scanner. The same board, rules, seed and calls give the same game.
#[derive(Clone, Debug)]
pub struct Scanner {
    case: Case,
    /// Everything that has not been undone. The flag marks the first fact of a command.
    facts: Vec<(Fact, bool)>,
    /// The progress before every `STRIDE`th fact.
    checkpoints: Vec<Progress>,
    /// Where in `facts` each thief appears.
    openings: Vec<usize>,
    /// How many thieves can never come back, because a trail was shown.
    sealed: u64,
    undos: u64,
}

impl Scanner {
    /// A scanner with no thief at large.
    pub fn new(board: Board, rules: HouseRules, seed: u64) -> Self {
        let case = Case::new(board, rules, seed);
        Self {
            case,
            facts: Vec::new(),
            checkpoints: vec![Progress::default()],
            openings: Vec::new(),
            sealed: 0,
            undos: 0,
        }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.case.board
    }

    /// The house rules.
    pub fn rules(&self) -> HouseRules {
        self.case.rules
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.case.seed
    }

    /// Whether a thief is at large.
    pub fn is_at_large(&self) -> bool {
        self.case.space().is_some()
    }

    /// How often [`Self::undo`] has been used.
    pub fn undos(&self) -> u64 {
        self.undos
    }

    /// Presses CLUE. With no thief at large, a new one commits his first crime.
    pub fn clue(&mut self) -> Report {
        self.press(true)
    }

    /// Presses CLUE `count` times, as one command for [`Self::undo`].
    pub fn clues(&mut self, count: usize) -> impl Iterator<Item = Report> {
        let start = self.facts.len();
        for press in 0..count {
            self.press(press == 0);
        }
        self.entries_from(start).filter_map(Entry::report)
    }

    fn press(&mut self, first: bool) -> Report {
        let report = self.case.press();
        if report.number == 1 {
            self.openings.push(self.facts.len());
        }
        self.record(Fact::Pressed(report.space, report.clue.sound()), first);
        report
    }

    /// The thief's space.
    pub fn tip(&self) -> Result<Space, ScannerError> {
        self.case.space().ok_or(ScannerError::NoThief)
    }

    /// Tries an arrest.
    pub fn arrest(&mut self, space: Space) -> Result<Arrest, ScannerError> {
        self.tip()?;
        self.board().get(space).ok_or(SpaceError::NotOnBoard(space))?;
        let arrest = self.case.arrest(space);
        self.record(Fact::Arrested(space, arrest.outcome), true);
        for report in &arrest.clues {
            self.record(Fact::Fled(report.space, report.clue.sound()), false);
        }
        Ok(arrest)
    }

    /// Gives up on the thief, if one is at large.
    pub fn give_up(&mut self) {
        self.case.progress.apply(&self.case.board, Fact::GaveUp);
        self.record(Fact::GaveUp, true);
    }

    /// The latest thief's clue from `back` moves ago, 0 being the last. Stays are skipped.
    pub fn replay(&self, back: usize) -> Option<Report> {
        let start = *self.openings.last()?;
        let moves =
            (start..self.facts.len()).rev().filter(|&at| self.facts[at].0.moved_to().is_some());
        self.entries_from({ moves }.nth(back)?).find_map(Entry::report)
    }

    /// The clues and arrests of the latest thief, whether or not he is still at large.
    pub fn history(&self) -> impl Iterator<Item = Entry> {
        self.history_from(0)
    }

    /// [`Self::history`] without its first `skip` entries, which cost nothing.
    pub(crate) fn history_from(&self, skip: usize) -> impl Iterator<Item = Entry> {
        let end = self.facts.len();
        self.entries_from(
            self.openings.last().map_or(end, |start| start.saturating_add(skip).min(end)),
        )
    }

    /// How many thieves have appeared.
    pub(crate) fn thieves(&self) -> u64 {
        self.case.thieves()
    }

    /// How many entries [`Self::history`] has, while a thief is at large.
    pub(crate) fn history_len(&self) -> usize {
        self.openings.last().map_or(0, |start| self.facts.len() - start)
    }

    /// The route of the last thief who was caught or given up on. Undo then stops short of him.
    pub fn trail(&mut self) -> Result<Vec<Space>, ScannerError> {
        let closed = self.openings.len() - usize::from(self.is_at_large());
        let start = self.openings[closed.checked_sub(1).ok_or(ScannerError::NoTrail)?];
        let end = self.openings.get(closed).copied().unwrap_or(self.facts.len());
        self.sealed = closed as u64;
        Ok(self.facts[start..end].iter().filter_map(|(fact, _)| fact.moved_to()).collect())
    }

    /// Takes back the last command. Giving it again has the same result.
    pub fn undo(&mut self) -> Result<Action, ScannerError> {
        let start =
            self.facts.iter().rposition(|&(_, first)| first).ok_or(ScannerError::NothingToUndo)?;
        let progress = self.progress_before(start);
        if progress.state.is_some() && progress.thieves <= self.sealed {
            return Err(ScannerError::TrailShown);
        }
        let action = match self.facts[start].0 {
            Fact::Pressed(..) | Fact::Fled(..) => Action::Clues(self.facts.len() - start),
            Fact::Arrested(space, _) => Action::Arrest(space),
            Fact::GaveUp => Action::GiveUp,
        };
        self.facts.truncate(start);
        self.checkpoints.truncate(start / STRIDE + 1);
        self.openings.truncate(progress.thieves as usize);
        self.case.progress = progress;
        self.undos += 1;
        Ok(action)
    }

    fn record(&mut self, fact: Fact, first: bool) {
        self.facts.push((fact, first));
        if self.facts.len().is_multiple_of(STRIDE) {
            self.checkpoints.push(self.progress_before(self.facts.len()));
        }
    }

    fn progress_before(&self, index: usize) -> Progress {
        let checkpoint = (index / STRIDE).min(self.checkpoints.len() - 1);
        let mut progress = self.checkpoints[checkpoint];
        for &(fact, _) in &self.facts[checkpoint * STRIDE..index] {
            progress.apply(self.board(), fact);
        }
        progress
    }

    fn entries_from(&self, index: usize) -> impl Iterator<Item = Entry> {
        let mut progress = self.progress_before(index);
        self.facts[index..].iter().filter_map(move |&(fact, _)| {
            match (progress.apply(self.board(), fact), fact) {
                (Some(report), _) => Some(Entry::Clue(report)),
                (None, Fact::Arrested(space, outcome)) => Some(Entry::Arrest(space, outcome)),
                (None, _) => None,
            }
        })
    }
}

impl Entry {
    /// The clue, if this is one.
    pub fn report(self) -> Option<Report> {
        match self {
            Self::Clue(report) => Some(report),
            Self::Arrest(..) => None,
        }
    }
}

impl Fact {
    fn moved_to(self) -> Option<Space> {
        match self {
            Self::Pressed(space, sound) | Self::Fled(space, sound) if sound != Sound::Stay => {
                Some(space)
            }
            _ => None,
        }
    }
}
