//! The scanner: a `Case` with a log, from which it gives histories and undoes commands.

use super::case::{Case, ChoiceList, Progress};
use super::{Arrest, Crook, HouseRules, Outcome, Pick, Report};
use crate::board::{Board, Space};

/// Log items between checkpoints. An undo never replays more, however long the game is.
const CHECKPOINT_INTERVAL: usize = 64;

/// Why the scanner refuses. A refusal changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScannerError {
    /// There is nobody to arrest or to ask about.
    #[error("no thief is at large: clue opens a case")]
    NoThief,
    /// The space is not on this board.
    #[error("there is no space {0} on this board")]
    NotOnBoard(Space),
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

/// A command that was taken back.
#[derive(Clone, Copy, Debug)]
pub(crate) enum UndoneCommand {
    /// This many presses of CLUE.
    Clues(usize),
    Arrest(Space),
    GiveUp,
}

/// An entry in a thief's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// A clue, from a press or an escape.
    Clue(Report),
    Arrest(Space, Outcome),
}

/// One thing that happened, small enough to keep by the million.
#[derive(Clone, Copy, Debug)]
enum LogItem {
    /// The `first` press of a command is where undo stops.
    Moved {
        choice: Pick,
        first: bool,
    },
    Stayed {
        first: bool,
    },
    Fled {
        choice: Pick,
    },
    Arrested(Space, Outcome),
    GaveUp,
}

/// A point in a scanner's past.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UndoPoint(pub(super) usize);

/// The Electronic Crime Scanner. The same board, rules, seed and calls give the same game.
#[derive(Clone, Debug)]
pub struct Scanner {
    case: Case,
    /// Everything that has not been undone.
    log: Vec<LogItem>,
    /// The progress before every `CHECKPOINT_INTERVAL`th item or so, with that item's index.
    checkpoints: Vec<(usize, Progress)>,
    /// The index in `log` of each thief's opening crime.
    openings: Vec<usize>,
    /// How many thieves can never come back, because a trail was shown.
    sealed: u64,
    undos: u64,
}

impl Scanner {
    /// A scanner with no thief at large.
    pub fn new(board: Board, rules: HouseRules, seed: u64) -> Self {
        Self {
            case: Case::new(board, rules, seed),
            log: Vec::new(),
            checkpoints: vec![Default::default()],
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

    /// Whose trick the latest thief has, if any.
    pub fn wanted(&self) -> Option<Crook> {
        self.case.crook()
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
        let start = self.log.len();
        for press in 0..count {
            self.press(press == 0);
        }
        self.entries_from(start).filter_map(Entry::report)
    }

    fn press(&mut self, first: bool) -> Report {
        self.checkpoint();
        let report = self.case.press();
        self.note(report, first)
    }

    fn note(&mut self, report: Report, first: bool) -> Report {
        if report.number == 1 {
            self.openings.push(self.log.len());
        }
        self.log.push(match report.choice {
            Some(choice) if report.fleeing => LogItem::Fled { choice },
            Some(choice) => LogItem::Moved { choice, first },
            None => LogItem::Stayed { first },
        });
        report
    }

    /// The thief's space.
    pub fn tip(&self) -> Result<Space, ScannerError> {
        self.case.space().ok_or(ScannerError::NoThief)
    }

    /// Tries an arrest.
    pub fn arrest(&mut self, space: Space) -> Result<Arrest, ScannerError> {
        self.tip()?;
        self.board().get(space).ok_or(ScannerError::NotOnBoard(space))?;
        self.checkpoint();
        let arrest = self.case.arrest(space);
        self.log.push(LogItem::Arrested(space, arrest.outcome));
        let choices = arrest.clues.iter().filter_map(|report| report.choice);
        self.log.extend(choices.map(|choice| LogItem::Fled { choice }));
        Ok(arrest)
    }

    /// Gives up on the thief, if one is at large.
    pub fn give_up(&mut self) {
        self.checkpoint();
        self.case.progress.last = None;
        self.log.push(LogItem::GaveUp);
    }

    /// The latest thief's clue from `back` moves ago, 0 being the last. Stays are skipped.
    pub fn replay(&self, back: usize) -> Option<Report> {
        let start = *self.openings.last()?;
        let is_move =
            |&at: &usize| matches!(self.log[at], LogItem::Moved { .. } | LogItem::Fled { .. });
        let index = (start..self.log.len()).rev().filter(is_move).nth(back)?;
        self.entries_from(index).find_map(Entry::report)
    }

    /// The clues of the latest thief, whether or not he is still at large.
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.history().filter_map(Entry::report)
    }

    /// The clues and arrests of the latest thief.
    pub(crate) fn history(&self) -> impl Iterator<Item = Entry> {
        self.history_from(0)
    }

    /// [`Self::history`] without its first `skip` entries, which are not replayed.
    pub(crate) fn history_from(&self, skip: usize) -> impl Iterator<Item = Entry> {
        let end = self.log.len();
        let opening = self.openings.last().copied().unwrap_or(end);
        self.entries_from(opening.saturating_add(skip).min(end))
    }

    /// How many thieves have appeared.
    pub(crate) fn thieves(&self) -> u64 {
        self.case.thieves()
    }

    /// How many entries [`Self::history`] has, while a thief is at large.
    pub(crate) fn history_len(&self) -> usize {
        self.openings.last().map_or(0, |start| self.log.len() - start)
    }

    /// The route of the last thief who was caught or given up on. Undo then stops short of him.
    pub fn trail(&mut self) -> Result<Vec<Space>, ScannerError> {
        let reports = self.closed_case()?.into_iter().filter_map(Entry::report);
        let moves = reports.filter(|report| report.choice.is_some());
        Ok(moves.flat_map(|report| report.via.into_iter().chain([report.space])).collect())
    }

    /// Whether any thief has been caught or given up on.
    pub(crate) fn has_trail(&self) -> bool {
        self.closed_cases() > 0
    }

    /// The history of the last thief who was caught or given up on. Undo then stops short of him.
    pub(crate) fn closed_case(&mut self) -> Result<Vec<Entry>, ScannerError> {
        let last = self.closed_cases().checked_sub(1).ok_or(ScannerError::NoTrail)?;
        self.sealed = last as u64 + 1;
        Ok(self.case_of(last))
    }

    /// How many thieves are no longer at large.
    pub(crate) fn closed_cases(&self) -> usize {
        self.openings.len() - usize::from(self.is_at_large())
    }

    /// The history of a thief, counted from 0.
    pub(crate) fn case_of(&self, thief: usize) -> Vec<Entry> {
        let end = self.openings.get(thief + 1).copied().unwrap_or(self.log.len());
        self.replayed(self.openings[thief], end).filter_map(|(entry, _)| entry).collect()
    }

    /// The latest thief's last clue, even if it was a stay.
    pub(crate) fn last_clue(&self) -> Option<Report> {
        (0..self.history_len()).rev().find_map(|skip| self.history_from(skip).next()?.report())
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.start_of_last_command().is_ok_and(|start| self.can_return_to(UndoPoint(start)))
    }

    /// The index in `log` at which the last command starts.
    fn start_of_last_command(&self) -> Result<usize, ScannerError> {
        let is_start = |item: &LogItem| match *item {
            LogItem::Moved { first, .. } | LogItem::Stayed { first } => first,
            LogItem::Fled { .. } => false,
            LogItem::Arrested(..) | LogItem::GaveUp => true,
        };
        self.log.iter().rposition(is_start).ok_or(ScannerError::NothingToUndo)
    }

    fn progress_to_return_to(&self, start: usize) -> Result<Progress, ScannerError> {
        let progress = self.progress_before(start);
        let is_sealed = progress.last.is_some() && progress.thieves <= self.sealed;
        if is_sealed { Err(ScannerError::TrailShown) } else { Ok(progress) }
    }

    /// Takes back the last command. Giving it again has the same result.
    pub fn undo(&mut self) -> Result<(), ScannerError> {
        self.take_back().map(drop)
    }

    /// Does what [`Self::undo`] does, and returns the command.
    pub(crate) fn take_back(&mut self) -> Result<UndoneCommand, ScannerError> {
        let start = self.start_of_last_command()?;
        let command = match self.log[start] {
            LogItem::Arrested(space, _) => UndoneCommand::Arrest(space),
            LogItem::GaveUp => UndoneCommand::GiveUp,
            _ => UndoneCommand::Clues(self.log.len() - start),
        };
        self.return_to(UndoPoint(start))?;
        Ok(command)
    }

    pub(crate) fn undo_point(&self) -> UndoPoint {
        UndoPoint(self.log.len())
    }

    pub(crate) fn can_return_to(&self, UndoPoint(start): UndoPoint) -> bool {
        self.progress_to_return_to(start).is_ok()
    }

    pub(crate) fn return_to(&mut self, UndoPoint(start): UndoPoint) -> Result<(), ScannerError> {
        let progress = self.progress_to_return_to(start)?;
        self.log.truncate(start);
        self.checkpoints.truncate(self.checkpoints_to(start));
        self.openings.truncate(progress.thieves as usize);
        self.case.progress = progress;
        self.undos += 1;
        Ok(())
    }

    fn checkpoint(&mut self) {
        let latest = self.checkpoints.last().map_or(0, |&(at, _)| at);
        if self.log.len() >= latest + CHECKPOINT_INTERVAL {
            self.checkpoints.push((self.log.len(), self.case.progress));
        }
    }

    /// How many checkpoints come before the item at `index`.
    fn checkpoints_to(&self, index: usize) -> usize {
        self.checkpoints.partition_point(|&(at, _)| at <= index)
    }

    fn progress_before(&self, index: usize) -> Progress {
        let (at, progress) = self.checkpoints[self.checkpoints_to(index) - 1];
        self.replayed(at, index).last().map_or(progress, |(_, after)| after)
    }

    fn entries_from(&self, index: usize) -> impl Iterator<Item = Entry> {
        self.replayed(index, self.log.len()).filter_map(|(entry, _)| entry)
    }

    /// The entry that each item from `start` to `end` makes, and the progress after it.
    fn replayed(
        &self,
        start: usize,
        end: usize,
    ) -> impl Iterator<Item = (Option<Entry>, Progress)> {
        let (at, mut progress) = self.checkpoints[self.checkpoints_to(start) - 1];
        let mut list = ChoiceList::default();
        let replay = move |&item: &LogItem| {
            let entry = match item {
                LogItem::Moved { choice, .. } | LogItem::Fled { choice } => {
                    self.case.list_choices_after(&mut list, &progress);
                    let fleeing = matches!(item, LogItem::Fled { .. });
                    Some(Entry::Clue(progress.moved(&list, choice, fleeing)))
                }
                LogItem::Stayed { .. } => {
                    progress.last.map(|last| Entry::Clue(progress.stayed(last)))
                }
                LogItem::Arrested(space, outcome) => {
                    progress.arrested(outcome);
                    Some(Entry::Arrest(space, outcome))
                }
                LogItem::GaveUp => {
                    progress.last = None;
                    None
                }
            };
            (entry, progress)
        };
        // `skip` could jump over items without replaying them.
        let steps = (at..).zip(self.log[at..end].iter().map(replay));
        steps.filter(move |(at, _)| *at >= start).map(|(_, step)| step)
    }
}

/// For a thief who chooses his moves. These call the methods of [`Case`], and log the results.
impl Scanner {
    pub(crate) fn case(&self) -> &Case {
        &self.case
    }

    pub(crate) fn deal_ruses(&mut self) {
        self.case.has_ruses = true;
    }

    pub(crate) fn stay(&mut self) -> Option<Report> {
        self.checkpoint();
        self.case.stay().map(|report| self.note(report, true))
    }

    pub(crate) fn choose(&mut self, pick: Pick, fleeing: bool) -> Report {
        self.checkpoint();
        let report = self.case.choose(pick, fleeing);
        self.note(report, true)
    }

    pub(crate) fn judge(&mut self, space: Space) -> Result<(Arrest, usize), ScannerError> {
        self.tip()?;
        self.checkpoint();
        let (arrest, flight) = self.case.judge(space);
        self.log.push(LogItem::Arrested(space, arrest.outcome));
        Ok((arrest, flight))
    }
}

impl Entry {
    pub fn report(self) -> Option<Report> {
        match self {
            Self::Clue(report) => Some(report),
            Self::Arrest(..) => None,
        }
    }
}
