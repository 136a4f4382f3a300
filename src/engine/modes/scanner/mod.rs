//! The scanner.

mod chooser;
mod commands;
mod thief_mode;

use std::cell::Ref;

use itertools::Itertools;

use super::thief::{LazyTracker, closed, completions, replay};
use crate::board::Space;
use crate::chase::{ThiefDecision, ThiefKnowledge};
use crate::dice::{Dice, Stream};
use crate::engine::handler::{
    Applied, ChangeKind, Changes, Context, Events, Handler, MadeBy, Resolved, ThiefMode,
    not_a_bots_turn, not_here,
};
use crate::engine::help::vocabulary::{CLUE_GUIDE, USE, usage};
use crate::engine::notebook::Notebook;
use crate::engine::{
    CaseView, Chances, Command, Event, HeardClue, Notes, Question, Request, Review, Sides, Usage,
    View,
};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::table::{Level, Seat};
use crate::text::counted;
use crate::thief::{Crook, Entry, Outcome, Scanner, ScannerError, UndoneCommand, Wanted};
use crate::tracker::{Chain, Tracker};
use chooser::Chooser;
use commands::{ScannerChange, USAGES};

impl From<ScannerError> for Error {
    fn from(error: ScannerError) -> Self {
        Self::new(ErrorKind::Illegal, error)
    }
}

/// The events of the last change, or how to build them.
#[derive(Clone)]
enum Latest {
    One(Event),
    /// A count of clues. They are read back from the history, since there may be a million.
    Clues(usize),
    Several(Vec<Event>),
    Marks,
    Review(Option<Box<Review>>),
}

/// When a tip was taken: on which `thief`, from 1, and `after` how many entries of his history.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tip {
    thief: u64,
    after: usize,
}

#[derive(Clone)]
pub struct ScannerHandler {
    pub(in crate::engine) scanner: Scanner,
    latest: Latest,
    table_tracker: LazyTracker,
    notebook: Notebook,
    /// The owner of the marks, or `None` if they are public.
    marks_of: Option<Seat>,
    /// The earliest first.
    tips: Vec<Tip>,
    /// How many of the scanner's own commands have not been undone.
    commands: usize,
    /// For each roll, the value of `commands` at that time.
    rolls: Vec<usize>,
    chooser: Option<Chooser>,
    /// The name of a person who plays the thief.
    thiefs_name: Option<String>,
    /// Each of the gang who is in jail, with the number of the case that first put him there.
    jailed: Vec<(u64, Crook)>,
}

const TABLE: Seat = Seat(0);
const THIEF: Seat = Seat(1);

impl ScannerHandler {
    pub fn new(setup: &Setup) -> Result<Self> {
        let mut scanner = Scanner::new(setup.board.clone(), setup.rules, setup.seed);
        if setup.thief.is_some() && setup.rules.edition().has_ruses() {
            scanner.deal_ruses();
        }
        Ok(Self {
            scanner,
            latest: Latest::Clues(0),
            table_tracker: LazyTracker::default(),
            notebook: Notebook::default(),
            marks_of: Sides::of(setup).owner_of_marks(TABLE),
            tips: Vec::new(),
            commands: 0,
            rolls: Vec::new(),
            chooser: setup.thief_seat().map(|seat| Chooser::new(setup, seat)),
            thiefs_name: setup.is_thief_a_person().then(|| setup.seats().name(THIEF)),
            jailed: Vec::new(),
        })
    }

    fn tracker(&self) -> Result<Ref<'_, Tracker>> {
        self.scanner.tip()?;
        let rules = self.scanner.rules().for_crook(self.scanner.wanted());
        let chain = || Ok(Chain::new(self.scanner.board(), rules)?);
        self.table_tracker.tracker(chain, |skip| self.scanner.history_from(skip))
    }

    /// Calls `work` with a tracker of the thief who is to move, which is empty if he has yet to appear.
    fn with_tracker<T>(&self, work: impl FnOnce(Option<&Tracker>) -> T) -> T {
        if self.scanner.is_at_large() {
            return work(self.tracker().ok().as_deref());
        }
        let rules = self.scanner.rules().for_crook(self.scanner.case().options().crook);
        work(Chain::new(self.scanner.board(), rules).ok().map(Tracker::new).as_ref())
    }

    fn is_due(&self) -> bool {
        self.chooser.as_ref().is_some_and(Chooser::is_due)
    }

    fn now(&self) -> Tip {
        Tip { thief: self.scanner.thieves(), after: self.scanner.history_len() }
    }

    fn after_move(&mut self) {
        let now = self.now();
        let trick = self.scanner.wanted();
        self.table_tracker.note((0, now.thief), trick, now.after);
        self.notebook.turn_to((0, now.thief), trick, self.scanner.case());
        while self.tips.pop_if(|tip| *tip > now).is_some() {}
        if let Some(crook) = trick {
            let closed = self.scanner.closed_cases() as u64;
            self.jailed.retain(|&(case, _)| case <= closed);
            let last = || self.scanner.history_from(now.after.saturating_sub(1)).next();
            let is_caught =
                closed == now.thief && matches!(last(), Some(Entry::Arrest(_, Outcome::Caught)));
            if is_caught && self.jailed.iter().all(|&(_, other)| other != crook) {
                self.jailed.push((closed, crook));
            }
        } else if now.thief == 0 {
            self.jailed.clear();
        }
    }

    fn marks(&self) -> Event {
        Event::marks(self.notes(TABLE), self.marks_of)
    }

    /// Applies a change that involves no choice of the thief's.
    fn apply_by_chance(&mut self, change: ScannerChange) -> Result<Applied> {
        let mut applied = Applied::new(ChangeKind::Move(MadeBy::Person), String::new());
        let now = self.now();
        let scanner = &mut self.scanner;
        self.latest = match change {
            ScannerChange::Clue(1) => {
                let report = scanner.clue();
                applied.result = report.clue.text();
                Latest::One(Event::Clue(HeardClue::new(scanner.board(), report)))
            }
            ScannerChange::Clue(count) => {
                applied.result = scanner.clues(count).map(|report| report.clue).join(" ");
                Latest::Clues(count)
            }
            ScannerChange::Arrest(space) => {
                let arrest = scanner.arrest(space)?;
                applied.result = arrest.heard();
                Latest::One(Event::arrest(scanner.board(), &arrest, None))
            }
            ScannerChange::New => {
                let gave_up = scanner.is_at_large();
                scanner.give_up();
                Latest::One(Event::New { gave_up })
            }
            ScannerChange::Roll => {
                let rolls = self.rolls.len() as u64;
                let dice = Dice::new(scanner.seed(), Stream::LooseDice, rolls).pair();
                self.rolls.push(self.commands);
                applied.result = dice.iter().join("+");
                Latest::One(Event::Roll { by: None, dice })
            }
            ScannerChange::Tip => {
                let space = Some(scanner.tip()?);
                applied.kind = ChangeKind::Permanent;
                if self.tips.last() != Some(&now) {
                    self.tips.push(now);
                }
                Latest::One(Event::Tip { by: None, space, private: true })
            }
            ScannerChange::Trail => {
                let case = scanner.closed_case()?;
                applied.kind = ChangeKind::Permanent;
                Latest::One(Event::trail(scanner.board(), &case))
            }
            ScannerChange::Review(review) => {
                scanner.closed_case()?;
                applied.kind = ChangeKind::Permanent;
                Latest::Review(review)
            }
            ScannerChange::Note(note) => {
                applied.kind = ChangeKind::Note;
                self.notebook.apply(TABLE, note);
                Latest::Marks
            }
            ScannerChange::Choose(_) | ScannerChange::Ruse(_) => {
                refuse!(Illegal, "it is not the thief's turn to choose")
            }
        };
        Ok(applied)
    }
}

impl Handler for ScannerHandler {
    fn usages(&self) -> Vec<Usage> {
        let mut usages = USAGES.to_vec();
        if self.chooser.is_some() {
            usages.push(usage("continue", "", "go on with the thief's turn"));
        }
        if self.scanner.case().has_ruses {
            usages.push(USE);
        }
        usages
    }

    fn guide(&self) -> String {
        CLUE_GUIDE.into()
    }

    fn read_other(&self, setup: &Setup, line: &str) -> Vec<Result<Request>> {
        if let Ok(space) = line.parse::<Space>() {
            let message = format!("a space alone is not a command: did you mean arrest {space}?");
            return vec![Err(Error::new(ErrorKind::Syntax, message))];
        }
        let digits = !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit());
        if digits { vec![self.read(setup, "replay", line)] } else { Vec::new() }
    }

    fn question(&self, request: &Request, context: Context<'_>) -> Option<Question> {
        let drawable = self.scanner.board().squares().is_some();
        let has_chosen = self.chooser.as_ref().is_some_and(Chooser::has_just_chosen);
        match request {
            Request::Run(Command::Undo)
                if has_chosen && self.rolls.last() != Some(&self.commands) =>
            {
                Some(Question::UndoThief)
            }
            _ if !self.scanner.is_at_large() => None,
            Request::Run(Command::New) => Some(Question::GiveUpThief),
            Request::Run(Command::Where(_) | Command::Why(_)) if !context.client.is_assisted() => {
                Some(Question::ShowChances)
            }
            Request::Map(_) if drawable && context.client.assist.is_none() => {
                Some(Question::ShowChances)
            }
            _ => None,
        }
    }

    fn events(&self) -> Events<'_> {
        match &self.latest {
            Latest::One(event) => Box::new(std::iter::once(event.clone())),
            Latest::Review(review) => {
                let review = review.clone().or_else(|| self.uncensored_review(false).ok());
                Box::new(review.map(Event::Review).into_iter())
            }
            Latest::Marks => Box::new(std::iter::once(self.marks())),
            Latest::Several(events) => Box::new(events.iter().cloned()),
            Latest::Clues(count) => {
                let entries = self.scanner.history_from(self.scanner.history_len() - count);
                let clue = |report| Event::Clue(HeardClue::new(self.scanner.board(), report));
                Box::new(entries.filter_map(|entry| entry.report()).map(clue))
            }
        }
    }

    fn take_back(&mut self, count: usize) -> Result<String> {
        if self.rolls.pop_if(|before| *before == self.commands).is_some() {
            return Ok("the roll".into());
        }
        if let Some(chooser) = &mut self.chooser {
            let name = chooser.take_back(&mut self.scanner, count)?;
            self.commands -= count;
            self.after_move();
            return Ok(name);
        }
        let action = self.scanner.take_back()?;
        self.commands -= 1;
        self.after_move();
        Ok(match action {
            UndoneCommand::Clues(count) => counted(count, "clue"),
            UndoneCommand::Arrest(space) => format!("the arrest at {space}"),
            UndoneCommand::GiveUp => "giving up on the thief".into(),
        })
    }

    fn allows_undo(&self) -> bool {
        let is_open = |chooser: &Chooser| chooser.allows_undo(&self.scanner);
        self.rolls.last() == Some(&self.commands)
            || self.chooser.as_ref().map_or_else(|| self.scanner.can_undo(), is_open)
    }

    fn seat_to_act(&self) -> Option<Seat> {
        Some(if self.is_due() { THIEF } else { TABLE })
    }

    fn view(&self, context: Context<'_>) -> View {
        let scanner = &self.scanner;
        let tracker = if context.client.is_assisted() { self.tracker().ok() } else { None };
        let sees_marks = self.marks_of.is_none_or(|seat| context.access.sees(seat));
        View::Case(CaseView {
            at_large: scanner.is_at_large(),
            last_move: scanner.replay(0).map(|report| HeardClue::new(scanner.board(), report)),
            last_clue: scanner.last_clue().map(|report| report.clue),
            wanted: scanner.wanted().or(scanner.rules().crook()),
            score: self.chooser.as_ref().map(Chooser::score),
            notes: if sees_marks { self.notes(TABLE) } else { Notes::default() },
            has_trail: scanner.has_trail(),
            jailed: self.jailed.iter().map(|&(_, crook)| crook).collect(),
            recent: (0..10).map_while(|back| scanner.replay(back)).map(|past| past.clue).collect(),
            chances: tracker.map(|tracker| tracker.chances()).unwrap_or_default(),
        })
    }

    fn choices(&self, context: Context<'_>) -> Vec<String> {
        completions(&context.setup.board, &["arrest", "near", "why", "mark", "unmark", "step"])
    }

    fn check_bots(&self) -> Result<()> {
        let level = self.chooser.as_ref().and_then(|chooser| chooser.level);
        if level.is_some_and(|level| level != Level::Easy) {
            let is_gang = self.scanner.rules().wanted() == Wanted::Gang;
            for earlier in 0..if is_gang { Crook::COUNT } else { 1 } {
                self.chain_of(earlier)?;
            }
        }
        Ok(())
    }

    fn thief_mode(&self) -> Option<&dyn ThiefMode> {
        Some(self)
    }
}

impl Changes for ScannerHandler {
    type Change = ScannerChange;

    fn respond(
        &self,
        command: Command,
        context: Context<'_>,
        _: &Interrupt,
    ) -> Result<Resolved<ScannerChange>> {
        let scanner = &self.scanner;
        let board = scanner.board();
        Ok(match command {
            Command::Choose(typed) => {
                let ruse = self.chooser.as_ref().and_then(|chooser| chooser.owed().ruse);
                let name = scanner.case().options_with(ruse).meant(&typed);
                Resolved::Change(ScannerChange::Choose(name.map_err(Error::about_the_thief)?))
            }
            // Build the review now, so that a board too large for it fails before anything is saved.
            Command::Review => {
                let review = self.uncensored_review(context.client.at_prompt)?;
                Resolved::Change(ScannerChange::Review(Some(review)))
            }
            _ if let Some(change) = ScannerChange::of(&command) => Resolved::Change(change),
            Command::Replay(back) => Resolved::Answer(replay(board, back, scanner.replay(back))?),
            Command::History => {
                Resolved::Answer(Event::history(board, scanner.history(), context.undos))
            }
            Command::Where(presses) => {
                let chances = Chances::new(&*self.tracker()?, presses);
                let approximate = self.chooser.is_some();
                Resolved::Answer(Event::Where(Chances { approximate, ..chances }))
            }
            Command::Why(space) if scanner.has_trail() && !scanner.is_at_large() => {
                let chain = Chain::new(board, scanner.rules().for_crook(scanner.wanted()))?;
                let tracker = closed(chain, &scanner.history().collect_vec());
                Resolved::Answer(Event::why(&tracker, space, Some("at the end")))
            }
            Command::Why(space) => Resolved::Answer(Event::why(&*self.tracker()?, space, None)),
            _ if command.is_note() => {
                scanner.tip()?;
                let moves = |back| self.move_before(back);
                let note = self.notebook.change(TABLE, &self.notes(TABLE), &command, &moves);
                let hide = |error: Error| match self.marks_of {
                    Some(_) => error.about_marks(),
                    None => error,
                };
                match note.map_err(hide)? {
                    Some(note) => Resolved::Change(ScannerChange::Note(note)),
                    None => Resolved::Answer(self.marks()),
                }
            }
            Command::Use(_) => {
                refuse!(Illegal, "the scanner knows only the thief's cards: muffle, dash and slip")
            }
            Command::Rules => Resolved::Answer(Event::rules(context.setup)),
            _ => return not_here(),
        })
    }

    fn read_change(&self, line: &str) -> Result<ScannerChange> {
        ScannerChange::read(self.scanner.board(), line)
    }

    fn bot_change(&self, stand_in: Option<Level>) -> Result<ScannerChange> {
        let Some(bot) = &self.chooser else { return not_a_bots_turn() };
        let level = match bot.level.or(stand_in) {
            Some(level) if bot.is_due() => level,
            _ => return not_a_bots_turn(),
        };
        let knowledge = self.with_tracker(|tracker| {
            ThiefKnowledge::following(self.scanner.case(), bot.owed(), tracker)
        });
        let mut dice = Dice::new(self.scanner.seed(), Stream::Bot, bot.changes() as u64);
        Ok(match knowledge.choose(None, level, &mut dice) {
            ThiefDecision::Move(name) => ScannerChange::Choose(name),
            ThiefDecision::Card(ruse) => ScannerChange::Ruse(ruse),
        })
    }

    fn longest_result(&self, change: &ScannerChange) -> usize {
        let clues = if let ScannerChange::Clue(count @ 2..) = *change { count } else { 6 };
        " = escaped".len() + clues * " 1Cr".len()
    }

    fn apply(&mut self, change: ScannerChange) -> Result<Applied> {
        let is_roll = matches!(change, ScannerChange::Roll);
        let chosen = self.chooser.as_mut().map(|thief| thief.apply(&mut self.scanner, &change));
        let applied = match chosen.transpose()?.flatten() {
            Some((events, applied)) => {
                self.latest = Latest::Several(events);
                applied
            }
            None => self.apply_by_chance(change)?,
        };
        if matches!(applied.kind, ChangeKind::Move(_)) && !is_roll {
            self.commands += 1;
        }
        self.after_move();
        Ok(applied)
    }
}
