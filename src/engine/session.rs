//! The engine: the one way that commands are applied, recorded and taken back.

use itertools::Itertools;

use super::handler::{AnyMode, Applied, Author, Context, Done, Events, Weight, check_room};
use super::help::vocabulary::{self, EVERYWHERE};
use super::modes::why_in;
use super::rights::{Right, Turn};
use super::secrecy::{Access, Sides};
use super::{Client, Command, Event, Notes, Usage, Viewer, modes};
use crate::board::Space;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::{Line, Mode, Record, Setup, damaged_setup};
use crate::table::{Level, Players, Seat, Tally};

const UNDO: &str = "undo";

/// One game of any mode.
pub struct Session {
    pub(super) handler: Box<dyn AnyMode>,
    pub(super) usages: Vec<Usage>,
    pub(super) record: Record,
    pub(super) seats: Players,
    pub(super) sides: Sides,
    /// Who made each change that undo can take back.
    pub(super) authors: Vec<Author>,
    pub(super) undos: u64,
    pub(super) version: u64,
    pub(super) room: usize,
    /// Whom the methods that name no client speak for. No other reads it.
    pub(super) owner: Client,
}

/// What a command gave. Store the [`Self::record`] before showing the [`Self::events`].
pub struct Reply<'a> {
    session: &'a Session,
    /// `None` if the events are those of the mode's last change.
    answer: Option<Vec<Event>>,
    changed: bool,
    is_for_owner: bool,
}

/// A reply's events, to keep for later. They come out only as a client may know them.
#[doc(hidden)]
#[derive(Clone)]
pub struct News {
    events: Vec<Event>,
    sides: Sides,
}

impl News {
    pub fn events(&self, client: Client) -> impl Iterator<Item = Event> {
        let access =
            Access { sides: self.sides, viewer: client.viewer, owns_game: client.owns_game };
        self.events.iter().filter_map(move |event| access.censor(event.clone()))
    }

    /// Adds what happened next.
    pub fn append(&mut self, later: Self) {
        self.events.extend(later.events);
    }
}

impl Reply<'_> {
    fn uncensored(&self) -> Events<'_> {
        match &self.answer {
            Some(answer) => Box::new(answer.iter().cloned()),
            None => self.session.handler.events(),
        }
    }

    /// What this viewer learns, in the order that it happened.
    pub fn events(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        let access = Access { sides: self.session.sides, viewer, owns_game: self.is_for_owner };
        self.uncensored().filter_map(move |event| access.censor(event))
    }

    #[doc(hidden)]
    pub fn news(&self) -> News {
        News { events: self.uncensored().collect(), sides: self.session.sides }
    }

    /// Whether the record has grown.
    pub fn changed(&self) -> bool {
        self.changed
    }

    /// The game's record, this command included.
    pub fn record(&self) -> &Record {
        &self.session.record
    }
}

impl Session {
    /// Starts a game.
    pub fn new(setup: Setup) -> Result<Self> {
        let session = Self::unchecked(setup)?;
        session.handler.check_bots().map(|()| session)
    }

    pub(super) fn unchecked(setup: Setup) -> Result<Self> {
        let handler = modes::handler(&setup)?;
        let seat = Vec::from_iter(setup.is_thief_a_person().then_some(vocabulary::MOVE));
        Ok(Self {
            usages: [seat, handler.usages(), EVERYWHERE.into()].concat(),
            handler,
            seats: setup.seats(),
            sides: Sides::of(&setup),
            record: Record::new(setup),
            authors: Vec::new(),
            undos: 0,
            version: 1,
            room: usize::MAX,
            owner: Client::owner(),
        })
    }

    /// Continues a saved game. Every line is played again and checked, those that were undone too.
    /// No bot is asked, so a better bot changes no old game.
    pub fn restore(record: Record) -> Result<Self> {
        let mut session = Self::after(&record)?;
        session.record = record;
        Ok(session)
    }

    /// The game at the end of a record, but with an empty record of its own.
    pub(super) fn after(record: &Record) -> Result<Self> {
        let mut session = Self::unchecked(record.setup().clone()).map_err(damaged_setup)?;
        record.lines().try_for_each(|line| session.rerun(line).map(drop))?;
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

    /// Refuses a command whose line in the save could be longer than this many characters.
    pub fn limit_line(&mut self, room: usize) {
        self.room = room;
    }

    /// Whether a person has given a command that undo could take back.
    pub fn can_undo(&self) -> bool {
        self.changes_after_undo().is_some() && self.handler.allows_undo()
    }

    /// How many [changes](Self::changes) an undo would leave standing.
    pub fn changes_after_undo(&self) -> Option<usize> {
        self.authors.iter().rposition(|&author| author == Author::Person)
    }

    /// How many changes stand, by people and bots. Undo lowers it; a tip or marks leave it as it is.
    pub fn changes(&self) -> usize {
        self.authors.len()
    }

    /// It starts at 1, and rises whenever the game changes, by an undo too. Marks leave it alone.
    #[doc(hidden)]
    pub fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn turn(&self) -> Turn<'_> {
        let (has_seats, to_act) = (self.setup().mode.has_seats(), self.handler.seat_to_act());
        Turn { seats: &self.seats, sides: self.sides, has_seats, to_act }
    }

    /// Whose turn it is, be that a person or a bot.
    pub(crate) fn seat_to_act(&self) -> Option<Seat> {
        self.handler.seat_to_act()
    }

    /// Whether the host should call [`Self::step_bot`].
    pub fn is_bots_turn(&self) -> bool {
        let turn = self.turn();
        turn.to_act.is_some_and(|seat| turn.is_bot(seat))
    }

    /// Whether a thief, a person or a bot, is to choose a move.
    pub fn is_thiefs_turn(&self) -> bool {
        self.seats.thief().is_some_and(|seat| self.handler.seat_to_act() == Some(seat))
    }

    /// The person who is to act, or the table if that is nobody or a bot.
    pub fn actor(&self) -> Viewer {
        let turn = self.turn();
        turn.to_act.filter(|&seat| !turn.is_bot(seat)).map_or(Viewer::Table, Viewer::Seat)
    }

    pub(super) fn context(&self, client: Client) -> Context<'_> {
        let access =
            Access { sides: self.sides, viewer: client.viewer, owns_game: client.owns_game };
        Context { setup: self.setup(), undos: self.undos, client, access }
    }

    fn reply(&self, answer: Option<Vec<Event>>, changed: bool) -> Reply<'_> {
        Reply { session: self, answer, changed, is_for_owner: true }
    }

    /// What happened before the first command, unless a game is under way.
    pub fn opening(&self) -> Reply<'_> {
        self.reply(Some(self.handler.opening()), false)
    }

    /// What the last line of the record gave, to tell it again after restoring. An undo gives nothing.
    pub fn latest(&self) -> Reply<'_> {
        let stands = self.record.lines().last().is_some_and(|line| line.command != UNDO);
        self.reply((!stands).then(Vec::new), false)
    }

    /// Carries out a client's command, if that client may give it now. A refusal changes nothing.
    #[doc(hidden)]
    pub fn run_as(&mut self, client: Client, command: Command) -> Result<Reply<'_>> {
        self.run_interruptible(client, command, &Interrupt::new())
    }

    /// The same, with a way to stop a long search.
    pub(crate) fn run_interruptible(
        &mut self,
        client: Client,
        command: Command,
        interrupt: &Interrupt,
    ) -> Result<Reply<'_>> {
        let reply = self.obey(client, command, interrupt);
        let reply =
            reply.map_err(|error| error.sent_by(client.viewer.seat().map(|seat| seat.0)))?;
        Ok(Reply { is_for_owner: client.owns_game, ..reply })
    }

    fn obey(&mut self, client: Client, command: Command, stop: &Interrupt) -> Result<Reply<'_>> {
        let setup = self.record.setup();
        let command = command.checked(setup)?;
        self.turn().allow(client, Right::to(&command, &setup.mode))?;
        let answer = match command {
            Command::Undo => {
                check_room(UNDO.len(), self.room)?;
                let event = self.undo()?;
                self.record.push(UNDO, "");
                return Ok(self.reply(Some(vec![event]), true));
            }
            Command::Continue => Vec::new(),
            Command::Near(space) if setup.mode.has_thief() => self.near(client, &[space], false)?,
            Command::NearAll(spaces) if setup.mode.has_thief() => {
                self.near(client, &spaces, true)?
            }
            Command::WhyIn(space, case, n) if !matches!(setup.mode, Mode::Puzzle(_)) => {
                vec![why_in(self.handler.hunt(), space, case, n)?]
            }
            Command::Help(topic) => {
                let text = vocabulary::help(setup, &self.usages, &self.handler.guide(), &topic)?;
                vec![Event::Help { text }]
            }
            _ => {
                let context = Context { setup, ..self.context(client) };
                let done = self.handler.obey(command, context, stop, self.room)?;
                return Ok(self.keep(done));
            }
        };
        Ok(self.reply(Some(answer), false))
    }

    /// The neighbours of some spaces, or with none of the client's marks.
    fn near(&self, client: Client, spaces: &[Space], of_several: bool) -> Result<Vec<Event>> {
        let (setup, asker) = (self.setup(), client.viewer.seat());
        let (spaces, owner) = match spaces {
            [] => {
                let owner = asker.and_then(|seat| self.sides.owner_of_marks(seat));
                (self.notes_as(client).spaces(), owner)
            }
            _ => (spaces.to_vec(), asker.and_then(|seat| self.sides.owner_of_question(seat))),
        };
        if spaces.is_empty() {
            let error = Error::new(ErrorKind::Syntax, "near needs a space, or marks to start from");
            return Err(error.advising("as in: near 148"));
        }
        let view = || self.handler.view(self.context(Client::guest(Viewer::Table)));
        let wanted = (!setup.rules.wanted().is_classic()).then(|| view().wanted()).flatten();
        let near = |&space: &Space| Event::near(&setup.board, space, wanted, owner, of_several);
        Ok(spaces.iter().unique().map(near).collect())
    }

    /// The client's own marks.
    #[doc(hidden)]
    pub fn notes_as(&self, client: Client) -> Notes {
        let active = self.handler.seat_to_act();
        let seat = active.and_then(|active| self.context(client).access.subject(active));
        seat.zip(self.handler.hunt()).map(|(seat, hunt)| hunt.notes(seat)).unwrap_or_default()
    }

    /// Has the bot to act give one command.
    pub fn step_bot(&mut self) -> Result<Reply<'_>> {
        self.step_bot_or(None)
    }

    /// The same, but if a person is to act, a bot of this level does so for them.
    pub(crate) fn step_bot_or(&mut self, stand_in: Option<Level>) -> Result<Reply<'_>> {
        let done = self.handler.step_bot(stand_in, self.room)?;
        Ok(self.keep(done))
    }

    #[cfg(feature = "cli")]
    pub(crate) fn play_match(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<Tally> {
        self.handler.play_match(games, progress)
    }

    fn keep(&mut self, done: Done) -> Reply<'_> {
        match done {
            Done::Answer(event) => self.reply(Some(vec![event]), false),
            Done::Change(line, applied) => {
                self.count(&applied);
                self.record.push(&line, &applied.result);
                self.reply(None, true)
            }
        }
    }

    fn count(&mut self, applied: &Applied) {
        self.version += u64::from(applied.weight != Weight::Note);
        if let Weight::Move(author) = applied.weight {
            self.authors.push(author);
        }
    }

    /// Plays a line of a record again.
    pub(super) fn rerun(&mut self, line: Line<'_>) -> Result<Reply<'_>> {
        if line.command == UNDO {
            let event = self.undo().map_err(|error| line.damaged(error))?;
            line.expect("")?;
            return Ok(self.reply(Some(vec![event]), false));
        }
        let applied = self.handler.rerun(line.command).map_err(|error| line.damaged(error))?;
        line.expect(&applied.result)?;
        self.count(&applied);
        Ok(self.reply(None, false))
    }

    fn undo(&mut self) -> Result<Event> {
        let Some(last) = self.changes_after_undo() else {
            refuse!(Illegal, "there is nothing to undo");
        };
        let what = self.handler.take_back(self.authors.len() - last)?;
        self.authors.truncate(last);
        (self.undos, self.version) = (self.undos + 1, self.version + 1);
        Ok(Event::Undo { what })
    }
}
