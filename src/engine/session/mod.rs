//! The one type that runs a game: it applies commands, records them, and answers each client.

mod availability;
mod controller;
mod history;
mod questions;
mod turn;
mod undo;

use std::cell::OnceCell;

use itertools::Itertools;

use super::handler::{self, AnyMode, Applied, ChangeKind, Context, Events, Executed};
use super::help::answer;
use super::help::vocabulary::{self, EVERYWHERE};
use super::modes::why_in;
use super::rights::{Right, Rights};
use super::secrecy::{Access, Sides};
use super::{Client, Command, Event, Notes, Usage, Viewer, modes};
use crate::board::Space;
use crate::error::{Error, ErrorKind, Result};
use crate::interrupt::Interrupt;
use crate::save::{Mode, Record, RecordLine, Setup, damaged_setup};
use crate::table::{Level, NEW, Players, Seat, Tally};
pub use controller::{Controller, Turn};

const STAND_IN_LEVEL: Level = Level::Medium;
const UNDO: &str = "undo";

/// Who made a change that undo can take back. Keep this type small: a game may have millions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Author {
    Bot,
    /// Whoever controls the seat with this number.
    Seat(u8),
    /// Some person, who need not have had the turn.
    Anybody,
}

/// The events of one version, with their secrets still in them.
#[derive(Clone)]
pub(super) struct Version {
    events: Vec<Event>,
    /// The value of [`Session::changes`] in this version.
    changes: usize,
}

/// One game of any mode, and all who take part in it.
///
/// Each command and each question names its [`Client`]. The session refuses what that client may
/// not do, and leaves out of its answers what that client may not know.
pub struct Session {
    pub(super) handler: Box<dyn AnyMode>,
    pub(super) usages: Vec<Usage>,
    pub(super) record: Record,
    pub(super) seats: Players,
    pub(super) sides: Sides,
    pub(super) controllers: Vec<Controller>,
    /// Who made each change that undo can take back.
    pub(super) authors: Vec<Author>,
    pub(super) undos: u64,
    pub(super) version: u64,
    pub(super) history: OnceCell<Vec<Version>>,
    pub(super) max_line_length: usize,
}

/// The result of a command. Store the [`Self::record`] before showing the [`Self::events`].
pub struct Reply<'a> {
    session: &'a Session,
    /// `None` if the events are those of the mode's last change.
    answer: Option<Vec<Event>>,
    changed: bool,
    is_for_owner: bool,
}

impl<'a> Reply<'a> {
    /// What this viewer learns, in the order that it happened.
    pub fn events(&self, viewer: Viewer) -> impl Iterator<Item = Event> + use<'a> {
        let access = Access { sides: self.session.sides, viewer, owns_game: self.is_for_owner };
        let uncensored: Events<'a> = match &self.answer {
            Some(answer) => Box::new(answer.clone().into_iter()),
            None => self.session.handler.events(),
        };
        uncensored.filter_map(move |event| access.censor(event))
    }

    /// Whether the command added to the record, which then needs saving.
    pub fn changed(&self) -> bool {
        self.changed
    }

    /// The game's record, this command included.
    pub fn record(&self) -> &'a Record {
        &self.session.record
    }

    /// The game as this command has left it.
    pub fn session(&self) -> &'a Session {
        self.session
    }
}

impl Session {
    /// Starts a game.
    pub fn new(setup: Setup) -> Result<Self> {
        let session = Self::unchecked(setup)?;
        session.handler.check_bots()?;
        Ok(session)
    }

    /// Starts a game without checking that its bots can think on its board, which takes a while.
    pub(crate) fn unchecked(setup: Setup) -> Result<Self> {
        let handler = modes::handler(&setup)?;
        let mut usages = Vec::new();
        if setup.is_thief_a_person() {
            usages.push(vocabulary::MOVE);
        }
        usages.extend(handler.usages());
        usages.extend(EVERYWHERE);
        let mut session = Self {
            usages,
            handler,
            seats: setup.seats(),
            sides: Sides::of(&setup),
            record: Record::new(setup),
            controllers: Vec::new(),
            authors: Vec::new(),
            undos: 0,
            version: 1,
            history: OnceCell::new(),
            max_line_length: usize::MAX,
        };
        for seat in session.seats.seats() {
            let is_bot = session.rights().is_bot(seat);
            session.controllers.push(if is_bot { Controller::Bot } else { Controller::Person });
        }
        Ok(session)
    }

    /// Continues a saved game. Every line is played again and checked, those that were undone too.
    /// The bots' moves are read from the record, so an improved bot does not change an old game.
    pub fn restore(record: Record) -> Result<Self> {
        let mut session = Self::replayed(&record)?;
        session.record = record;
        Ok(session)
    }

    /// The game at the end of a record, but with an empty record of its own.
    pub(super) fn replayed(record: &Record) -> Result<Self> {
        let mut session = Self::unchecked(record.setup().clone()).map_err(damaged_setup)?;
        for line in record.lines() {
            session.replay_line(line)?;
        }
        Ok(session)
    }

    /// The setup, and every command that has changed the game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What the game began with.
    pub fn setup(&self) -> &Setup {
        self.record.setup()
    }

    /// From now on, refuses a command whose line in the save could have more characters than this.
    pub fn limit_line(&mut self, max_length: usize) {
        self.max_line_length = max_length;
    }

    /// A counter that starts at 1, and rises with each change or undo. Marks do not raise it.
    pub fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn rights(&self) -> Rights<'_> {
        Rights {
            seats: &self.seats,
            sides: self.sides,
            has_seats: self.setup().mode.has_seats(),
            to_act: self.handler.seat_to_act(),
        }
    }

    pub(super) fn access(&self, client: Client) -> Access {
        Access { sides: self.sides, viewer: client.viewer, owns_game: client.owns_game }
    }

    pub(super) fn context(&self, client: Client) -> Context<'_> {
        Context { setup: self.setup(), undos: self.undos, client, access: self.access(client) }
    }

    fn reply(&self, answer: Option<Vec<Event>>, changed: bool) -> Reply<'_> {
        Reply { session: self, answer, changed, is_for_owner: true }
    }

    /// The events that come before the first command, such as the first poster or a puzzle's clues.
    /// A game with seats has none once a move has been made.
    pub fn opening(&self, client: Client) -> Vec<Event> {
        let access = self.access(client);
        self.handler.opening().into_iter().filter_map(|event| access.censor(event)).collect()
    }

    /// The events of the record's last line, to show again after restoring. An undo has none.
    pub(crate) fn latest(&self) -> Reply<'_> {
        match self.record.lines().last() {
            Some(line) if line.command != UNDO => self.reply(None, false),
            _ => self.reply(Some(Vec::new()), false),
        }
    }

    /// Carries out a client's command, if that client may give it now. A refusal changes nothing.
    pub fn run(&mut self, client: Client, command: Command) -> Result<Reply<'_>> {
        self.run_interruptible(client, command, &Interrupt::new())
    }

    /// Like [`Self::run`], but `interrupt` can stop a long search.
    pub(crate) fn run_interruptible(
        &mut self,
        client: Client,
        command: Command,
        interrupt: &Interrupt,
    ) -> Result<Reply<'_>> {
        match self.execute(client, command, interrupt) {
            Ok(reply) => Ok(Reply { is_for_owner: client.owns_game, ..reply }),
            Err(error) => Err(error.sent_by(client.viewer.seat().map(|seat| seat.0))),
        }
    }

    fn execute(&mut self, client: Client, command: Command, stop: &Interrupt) -> Result<Reply<'_>> {
        let setup = self.record.setup();
        let command = command.checked(setup)?;
        let rights = self.rights();
        rights.allow(client, Right::to(&command, &setup.mode))?;
        let to_act = rights.to_act;
        let answer = match command {
            Command::Undo => {
                let event = self.undo()?;
                return Ok(self.reply(Some(vec![event]), true));
            }
            Command::Continue => Vec::new(),
            Command::Near(space) if setup.mode.has_thief() => self.near(client, &[space], false)?,
            Command::NearAll(spaces) if setup.mode.has_thief() => {
                self.near(client, &spaces, true)?
            }
            Command::WhyIn(space, case, n) if !matches!(setup.mode, Mode::Puzzle(_)) => {
                vec![why_in(self.handler.thief_mode(), space, case, n)?]
            }
            Command::Help(topic) if vocabulary::HAS_HELP => {
                let availability = |usage: &Usage| self.availability(client, usage);
                let guide = self.handler.guide();
                let text = answer::help(setup, &self.usages, &availability, &guide, &topic)?;
                vec![Event::Help { text }]
            }
            _ => {
                let context = Context { setup, ..self.context(client) };
                let executed =
                    self.handler.execute(command, context, stop, self.max_line_length)?;
                return Ok(self.commit(executed, to_act));
            }
        };
        Ok(self.reply(Some(answer), false))
    }

    /// The neighbours of each of `spaces`, or of the client's marks if `spaces` is empty.
    fn near(&self, client: Client, spaces: &[Space], of_several: bool) -> Result<Vec<Event>> {
        let setup = self.setup();
        let asker = client.viewer.seat();
        let (spaces, owner) = match spaces {
            [] => {
                let owner = asker.and_then(|seat| self.sides.owner_of_marks(seat));
                (self.notes(client).spaces(), owner)
            }
            _ => (spaces.to_vec(), asker.and_then(|seat| self.sides.owner_of_question(seat))),
        };
        if spaces.is_empty() {
            let error = Error::new(ErrorKind::Syntax, "near needs a space, or marks to start from");
            return Err(error.advising("as in: near 148"));
        }
        let wanted = if setup.rules.wanted().is_classic() {
            None
        } else {
            self.view(Client::guest(Viewer::Table)).wanted()
        };
        let near = |&space: &Space| Event::near(&setup.board, space, wanted, owner, of_several);
        Ok(spaces.iter().unique().map(near).collect())
    }

    /// The client's own marks.
    pub fn notes(&self, client: Client) -> Notes {
        if let Some(active) = self.handler.seat_to_act()
            && let Some(seat) = self.access(client).subject(active)
            && let Some(mode) = self.handler.thief_mode()
        {
            return mode.notes(seat);
        }
        Notes::default()
    }

    /// Has the bot or the stand-in that is to act give one command.
    pub fn step_bot(&mut self) -> Result<Reply<'_>> {
        let to_act = self.handler.seat_to_act();
        let stand_in = match to_act.and_then(|seat| self.controllers.get(seat.0)) {
            Some(Controller::StandIn) => Some(STAND_IN_LEVEL),
            _ => None,
        };
        let executed = self.handler.step_bot(stand_in, self.max_line_length)?;
        Ok(self.commit(executed, to_act))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn play_match(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<Tally> {
        self.handler.play_match(games, progress)
    }

    /// Adds a change to the record. `to_act` is the seat that had the turn before the command.
    fn commit(&mut self, executed: Executed, to_act: Option<Seat>) -> Reply<'_> {
        match executed {
            Executed::Answer(event) => self.reply(Some(vec![event]), false),
            Executed::Change(line, applied) => {
                self.count_change(&line, &applied, to_act);
                self.record.push(&line, &applied.result);
                self.reply(None, true)
            }
        }
    }

    fn count_change(&mut self, line: &str, applied: &Applied, to_act: Option<Seat>) {
        match (applied.kind, to_act) {
            (ChangeKind::Note, _) => return,
            (ChangeKind::Permanent, _) => {}
            (ChangeKind::Move(handler::MadeBy::Bot), _) => self.authors.push(Author::Bot),
            (ChangeKind::Move(_), Some(seat)) if line != NEW => {
                self.authors.push(Author::Seat(seat.0 as u8));
            }
            (ChangeKind::Move(_), _) => self.authors.push(Author::Anybody),
        }
        self.add_version(None);
    }

    /// Plays a line of a record again.
    pub(super) fn replay_line(&mut self, line: RecordLine<'_>) -> Result<Reply<'_>> {
        if line.command == UNDO {
            let event = self.undo_one_line().map_err(|error| line.damaged(error))?;
            line.expect("")?;
            return Ok(self.reply(Some(vec![event]), false));
        }
        let to_act = self.handler.seat_to_act();
        let applied = self.handler.rerun(line.command).map_err(|error| line.damaged(error))?;
        line.expect(&applied.result)?;
        self.count_change(line.command, &applied, to_act);
        Ok(self.reply(None, false))
    }
}
