//! The scanner's game against a thief who chooses: the moves that he owes, and the score.

use itertools::Itertools;

use super::commands::ScannerChange;
use crate::board::Space;
use crate::chase::Penalty;
use crate::engine::handler::{Applied, ChangeKind, MadeBy};
use crate::engine::{Event, HeardClue, Player, Score};
use crate::error::{Error, Result, refuse};
use crate::save::Setup;
use crate::table::{Level, Seat};
use crate::text::counted;
use crate::thief::{ChoiceName, Outcome, Owed, Ruse, Scanner, Sound, UndoPoint};

#[derive(Clone, Copy, Default)]
struct ChooserState {
    owed: Owed,
    score: Score,
}

/// A change that undo can take back.
#[derive(Clone)]
struct UndoEntry {
    undo_point: UndoPoint,
    before: ChooserState,
    /// How an undo describes the change. `None` for the thief's choice.
    name: Option<String>,
}

#[derive(Clone)]
pub struct Chooser {
    pub level: Option<Level>,
    player: Player,
    penalty: Penalty,
    now: ChooserState,
    changes: Vec<UndoEntry>,
}

impl Chooser {
    pub fn new(setup: &Setup, thief: Seat) -> Self {
        let score = Score { crime_limit: setup.heist_terms().crime_limit, ..Score::default() };
        Self {
            level: setup.seats().level(thief),
            player: Player::new(&setup.seats(), thief),
            penalty: setup.penalty(),
            now: ChooserState { score, ..ChooserState::default() },
            changes: Vec::new(),
        }
    }

    pub fn is_due(&self) -> bool {
        self.now.owed.is_due()
    }

    pub fn owed(&self) -> Owed {
        self.now.owed
    }

    pub fn score(&self) -> Score {
        self.now.score
    }

    /// How many changes have been made and not undone. It seeds the dice of a bot's choice.
    pub fn changes(&self) -> usize {
        self.changes.len()
    }

    /// Whether the last change is a person's choice.
    pub fn has_just_chosen(&self) -> bool {
        self.level.is_none() && self.changes.last().is_some_and(|change| change.name.is_none())
    }

    /// Applies a change that involves the thief's choices. Returns `None` if the caller must apply it.
    pub(super) fn apply(
        &mut self,
        scanner: &mut Scanner,
        change: &ScannerChange,
    ) -> Result<Option<(Vec<Event>, Applied)>> {
        let is_bots = self.is_due() && self.level.is_some();
        let kind = ChangeKind::Move(if is_bots { MadeBy::Bot } else { MadeBy::Person });
        let events = match *change {
            ScannerChange::Note(_) => return Ok(None),
            ScannerChange::Choose(name) if self.is_due() => self.choose(scanner, name)?,
            ScannerChange::Ruse(ruse) if self.is_due() => {
                scanner.case().check_ruse(ruse, self.now.owed).map_err(Error::about_the_thief)?;
                self.begin(scanner, None);
                self.now.owed.ruse = Some(ruse);
                vec![Event::ruse(self.player.clone(), ruse)]
            }
            _ if self.is_due() => refuse!(Illegal, "the thief must move first"),
            ScannerChange::Clue(count) => self.press(scanner, count),
            ScannerChange::Arrest(space) => {
                let (events, outcome) = self.arrest(scanner, space)?;
                return Ok(Some((events, Applied::new(kind, outcome.to_string()))));
            }
            ScannerChange::New => {
                self.begin(scanner, Some("giving up on the thief".into()));
                return Ok(None);
            }
            _ => return Ok(None),
        };
        let display =
            |event: &Event| if let Event::Clue(clue) = event { Some(clue.display) } else { None };
        let result = events.iter().filter_map(display).join(" ");
        Ok(Some((events, Applied::new(kind, result))))
    }

    /// Records the state before a change, for undo.
    fn begin(&mut self, scanner: &Scanner, name: Option<String>) {
        self.changes.push(UndoEntry { undo_point: scanner.undo_point(), before: self.now, name });
    }

    fn press(&mut self, scanner: &mut Scanner, count: usize) -> Vec<Event> {
        self.begin(scanner, Some(counted(count, "clue")));
        self.now.owed.presses = count;
        self.stays(scanner)
    }

    /// Answers the presses at which chance keeps him still.
    fn stays(&mut self, scanner: &mut Scanner) -> Vec<Event> {
        let mut events = Vec::new();
        while let Some(stay) = self.now.owed.stay(|| scanner.stay()) {
            events.push(Event::Clue(HeardClue::new(scanner.board(), stay)));
        }
        events
    }

    fn arrest(&mut self, scanner: &mut Scanner, space: Space) -> Result<(Vec<Event>, Outcome)> {
        scanner.tip()?;
        self.begin(scanner, Some(format!("the arrest at {space}")));
        let (arrest, flight) = scanner.judge(space)?;
        self.now.owed.flight = flight;
        let is_crime = arrest.outcome == Outcome::Wrong && self.penalty == Penalty::Crime;
        self.count(scanner, is_crime.into(), u64::from(arrest.outcome == Outcome::Caught));
        let mut events = vec![Event::arrest(scanner.board(), &arrest, None)];
        if arrest.is_slip {
            events.push(Event::ruse(self.player.clone(), Ruse::Slip));
        }
        Ok((events, arrest.outcome))
    }

    fn choose(&mut self, scanner: &mut Scanner, name: ChoiceName) -> Result<Vec<Event>> {
        let options = scanner.case().options_with(self.now.owed.ruse);
        let index = options.index(name).map_err(Error::about_the_thief)?;
        self.begin(scanner, None);
        let report =
            self.now.owed.pay_with(index, |pick, is_fleeing| scanner.choose(pick, is_fleeing));
        self.count(scanner, u64::from(report.clue.sound() == Sound::Crime), 0);
        let mut events = vec![Event::Clue(HeardClue::new(scanner.board(), report))];
        events.extend(self.stays(scanner));
        Ok(events)
    }

    /// Adds to the score, unless either side has already won.
    fn count(&mut self, scanner: &Scanner, crimes: u64, captures: u64) {
        let score = &mut self.now.score;
        if score.thief_won.is_none() {
            score.crimes += crimes;
            score.captures += captures;
            *score = score.judged(Some(scanner.case().moves_left()));
        }
    }

    /// Whether a person has made a change that can be undone. Undo cannot go back past `trail`.
    pub fn allows_undo(&self, scanner: &Scanner) -> bool {
        let last =
            self.changes.iter().rfind(|change| self.level.is_none() || change.name.is_some());
        last.is_some_and(|change| scanner.can_return_to(change.undo_point))
    }

    /// Takes back the last `count` changes. Returns a description of the earliest one.
    pub fn take_back(&mut self, scanner: &mut Scanner, count: usize) -> Result<String> {
        let first = self.changes.len() - count;
        scanner.return_to(self.changes[first].undo_point)?;
        self.now = self.changes[first].before;
        let name = self.changes.drain(first..).next().and_then(|change| change.name);
        Ok(name.unwrap_or_else(|| "the thief's choice".into()))
    }
}
