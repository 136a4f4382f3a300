//! The engine: the one way that commands are applied, recorded and taken back.

use itertools::Itertools;

use super::handler::{Applied, Author, Context, Events, Handler, Response};
use super::help::vocabulary::{self, EVERYWHERE};
use super::{
    Aim, Belongings, Cases, Command, Event, Hideout, Notes, Offer, Player, Question, Request,
    Review, Usage, View, Viewer, modes, secrecy,
};
use crate::board::Space;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::{Line, Record, Setup, damaged_setup};
use crate::table::{Players, Seat, Status, Tally};
use crate::text::{first_word, narrowed};
use crate::thief::LETTERS;

const UNDO: &str = "undo";

/// One game of any mode.
pub struct Engine {
    handler: Box<dyn Handler>,
    usages: Vec<Usage>,
    record: Record,
    /// Who made each change that undo can take back.
    authors: Vec<Author>,
    undos: u64,
    assist: Option<bool>,
    room: usize,
    columns: usize,
    at_prompt: bool,
    seats: Players,
}

/// What a command gave. Store the [`Self::record`] before showing the [`Self::events`].
pub struct Reply<'a> {
    engine: &'a Engine,
    /// `None` if the events are those of the mode's last change.
    answer: Option<Vec<Event>>,
    changed: bool,
}

impl Reply<'_> {
    /// What this viewer learns, in the order that it happened.
    pub fn events(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        let events: Events<'_> = match &self.answer {
            Some(answer) => Box::new(answer.iter().cloned()),
            None => self.engine.handler.events(),
        };
        events.filter_map(move |event| viewer.censor(event))
    }

    /// Whether the record has grown.
    pub fn changed(&self) -> bool {
        self.changed
    }

    /// The game's record, this command included.
    pub fn record(&self) -> &Record {
        &self.engine.record
    }
}

impl Engine {
    /// Starts a game.
    pub fn new(setup: Setup) -> Result<Self> {
        Ok(Self::with_handler(modes::handler(&setup)?, setup))
    }

    pub(super) fn with_handler(handler: Box<dyn Handler>, setup: Setup) -> Self {
        let seat = Vec::from_iter(setup.is_thief_a_person().then_some(vocabulary::MOVE));
        let (usages, record) =
            ([seat, handler.usages(), EVERYWHERE.into()].concat(), Record::new(setup));
        Self {
            seats: record.setup().seats(),
            handler,
            usages,
            record,
            authors: Vec::new(),
            undos: 0,
            assist: None,
            room: usize::MAX,
            columns: 80,
            at_prompt: false,
        }
    }

    /// Continues a saved game. Every line is played again and checked, those that were undone too.
    /// No bot is asked, so a better bot changes no old game.
    pub fn restore(record: Record) -> Result<Self> {
        let mut engine = Self::after(&record)?;
        engine.record = record;
        Ok(engine)
    }

    /// The game at the end of a record, but with an empty record of its own.
    pub(super) fn after(record: &Record) -> Result<Self> {
        let mut engine = Self::new(record.setup().clone()).map_err(damaged_setup)?;
        record.lines().try_for_each(|line| engine.rerun(line).map(drop))?;
        Ok(engine)
    }

    /// The setup, and every command that has changed the game.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// What the game began with.
    pub fn setup(&self) -> &Setup {
        self.record.setup()
    }

    /// Shows the chances in views, and allows `where` and `hint` in the full game. It is not saved.
    pub fn assist(&mut self) {
        self.assist = Some(true);
    }

    /// Why views have no chances in spite of assistance, if the board is to blame.
    pub(crate) fn assistance_fault(&self) -> Option<Error> {
        self.handler.tracking_fault().filter(|_| self.context().is_assisted())
    }

    /// Refuses a command whose line in the save could be longer than this many characters.
    pub fn limit_line(&mut self, room: usize) {
        self.room = room;
    }

    /// Has the parlor games draw their positions for this many columns, instead of 80.
    pub fn fit_to(&mut self, columns: usize) {
        self.columns = columns;
    }

    /// Says that a person is typing, for whom `walk` and a card never end the turn.
    pub(crate) fn serve_prompt(&mut self) {
        self.at_prompt = true;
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

    fn context(&self) -> Context<'_> {
        Context {
            setup: self.setup(),
            undos: self.undos,
            assist: self.assist,
            columns: self.columns,
            at_prompt: self.at_prompt,
            sees_thief: false,
        }
    }

    pub(crate) fn usages(&self) -> &[Usage] {
        &self.usages
    }

    /// What a typed line asks for. Only `track` takes several to a line: stop at the first refusal.
    pub fn parse(&self, line: &str) -> Vec<Result<Request>> {
        // A file's name is kept as it was typed.
        let names_file = first_word(line).0.eq_ignore_ascii_case("save");
        let line = &*if names_file { line.into() } else { narrowed(line) };
        let (word, args) = first_word(line);
        // While he is to choose, a letter or a space is his move, though a is short for arrest too.
        let is_letter = line.trim().len() == 1 && LETTERS.contains(&word.to_lowercase());
        let is_space = word.len() > 1 && word.starts_with(|c: char| c.is_ascii_digit());
        if self.is_thiefs_turn() && (is_letter || is_space) {
            return vec![Request::read(&self.setup().board, "move", line.trim())];
        }
        if let Some(usage) = vocabulary::find(&self.usages, word) {
            let read = |()| self.handler.read(self.setup(), usage.name(), args);
            return vec![usage.check(args).and_then(read)];
        }
        let requests = self.handler.read_other(self.setup(), line.trim());
        if requests.is_empty() {
            vec![Err(vocabulary::unknown(&self.usages, word))]
        } else {
            requests
        }
    }

    /// What to ask a person before a request is carried out. A script means what it says.
    pub fn question(&self, request: &Request) -> Option<Question> {
        self.handler.question(request, self.context())
    }

    /// Remembers an answer, so that the question is not asked more often than it need be.
    pub fn answer(&mut self, question: Question, yes: bool) {
        if question == Question::ShowChances {
            self.assist = Some(yes);
        }
    }

    /// What happened before the first command, unless a game is under way.
    pub fn opening(&self) -> Reply<'_> {
        Reply { engine: self, answer: Some(self.handler.opening()), changed: false }
    }

    /// What the last line of the record gave, to tell it again after restoring. An undo gives nothing.
    pub fn latest(&self) -> Reply<'_> {
        let stands = self.record.lines().last().is_some_and(|line| line.command != UNDO);
        Reply { engine: self, answer: (!stands).then(Vec::new), changed: false }
    }

    /// Carries out a person's command. A refusal changes nothing.
    pub fn run(&mut self, command: Command) -> Result<Reply<'_>> {
        self.run_interruptible(command, &Interrupt::new())
    }

    /// The same, with a way to stop a long search.
    pub(crate) fn run_interruptible(
        &mut self,
        command: Command,
        interrupt: &Interrupt,
    ) -> Result<Reply<'_>> {
        let Self { undos, assist, columns, at_prompt, .. } = *self;
        let setup = self.record.setup();
        command.check(&setup.board)?;
        let answer = match command {
            Command::Undo => return self.change(UNDO),
            Command::Continue => Vec::new(),
            Command::Near(space) if setup.mode.has_thief() => self.near(&command, &[space])?,
            Command::NearAll(ref spaces) if setup.mode.has_thief() => {
                self.near(&command, spaces)?
            }
            Command::Help(topic) => {
                let text = vocabulary::help(setup, &self.usages, &self.handler.guide(), &topic)?;
                vec![Event::Help { text }]
            }
            _ => match self.handler.respond(
                command,
                Context { setup, undos, assist, columns, at_prompt, sees_thief: false },
                interrupt,
            )? {
                Response::Answer(event) => vec![event],
                Response::Change(command) => return self.change(&command),
            },
        };
        Ok(Reply { engine: self, answer: Some(answer), changed: false })
    }

    /// The neighbours of some spaces, or with none of the marks.
    fn near(&self, command: &Command, spaces: &[Space]) -> Result<Vec<Event>> {
        let (setup, notes) = (self.setup(), self.notes(self.actor()));
        let spaces = if spaces.is_empty() { &notes.spaces() } else { spaces };
        if spaces.is_empty() {
            let error = Error::new(ErrorKind::Syntax, "near needs a space, or marks to start from");
            return Err(error.advising("as in: near 148"));
        }
        let is_private = secrecy::is_private(setup, &Request::Run(command.clone()));
        let owner = self.handler.seat_to_act().filter(|_| is_private);
        let has_trick = !setup.rules.wanted().is_classic();
        let wanted = has_trick.then(|| self.view(Viewer::Table).wanted()).flatten();
        let of_several = matches!(command, Command::NearAll(_));
        let near = |&space: &Space| Event::near(&setup.board, space, wanted, owner, of_several);
        Ok(spaces.iter().unique().map(near).collect())
    }

    /// The reviews of thieves who are no longer at large. They have nothing that is still a secret
    /// from the table, though unlike [`Command::Review`] this does not keep undo from bringing one
    /// back. `progress` is called with the share of a game that has been gone over.
    pub fn reviews(&self, cases: Cases, mut progress: impl FnMut(f64)) -> Result<Vec<Review>> {
        self.handler.reviews(cases, &mut progress)
    }

    /// The marks of the person to act, if this viewer may see them.
    pub fn notes(&self, viewer: Viewer) -> Notes {
        let may_see = self.sees_actor(viewer) && !self.is_thiefs_turn();
        if may_see { self.handler.notes() } else { Notes::default() }
    }

    /// Whether the host should call [`Self::step_bot`].
    pub fn is_bots_turn(&self) -> bool {
        let has_bots = self.setup().mode.has_seats() || self.seats.thief().is_some();
        has_bots && self.handler.seat_to_act().is_some_and(|seat| self.seats.is_bot(seat))
    }

    /// Whether a thief, a person or a bot, is to choose a move.
    pub fn is_thiefs_turn(&self) -> bool {
        self.seats.thief().is_some_and(|seat| self.handler.seat_to_act() == Some(seat))
    }

    /// What he then sees, if this viewer may.
    pub fn hideout(&self, viewer: Viewer) -> Option<Hideout> {
        (self.is_thiefs_turn() && self.sees_actor(viewer)).then(|| self.handler.hideout())?
    }

    /// Has the bot to act give one command.
    pub fn step_bot(&mut self) -> Result<Reply<'_>> {
        self.change(&self.handler.bot_change()?)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn play_match(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<Tally> {
        self.handler.play_match(games, progress)
    }

    fn change(&mut self, command: &str) -> Result<Reply<'_>> {
        if self.handler.longest_line(command) > self.room {
            refuse!(
                SaveFull,
                "this would make the save too large: the limit for a saved game is 64 MiB"
            );
        }
        let (applied, answer) = self.apply(command)?;
        self.record.push(applied.command.as_deref().unwrap_or(command), &applied.result);
        Ok(Reply { engine: self, answer, changed: true })
    }

    /// Plays a line of a record again.
    pub(super) fn rerun(&mut self, line: Line<'_>) -> Result<Reply<'_>> {
        let (applied, answer) = self.apply(line.command).map_err(|error| line.damaged(error))?;
        line.expect(&applied.result)?;
        Ok(Reply { engine: self, answer, changed: false })
    }

    /// The only function that changes a saved game. An undo comes with its own event.
    fn apply(&mut self, command: &str) -> Result<(Applied, Option<Vec<Event>>)> {
        if command != UNDO {
            let applied = self.handler.apply(command)?;
            self.authors.extend(applied.author);
            return Ok((applied, None));
        }
        let Some(last) = self.changes_after_undo() else {
            refuse!(Illegal, "there is nothing to undo");
        };
        let what = self.handler.take_back(self.authors.len() - last)?;
        self.authors.truncate(last);
        self.undos += 1;
        let applied = Applied { command: None, result: String::new(), author: None };
        Ok((applied, Some(vec![Event::Undo { what }])))
    }

    /// The person who is to act, or the table if that is nobody or a bot.
    pub fn actor(&self) -> Viewer {
        let person = self.handler.seat_to_act().filter(|_| !self.is_bots_turn());
        person.map_or(Viewer::Table, Viewer::Seat)
    }

    /// Whether the people at one screen have things to hide from each other. If so, show an event
    /// that has an [owner](Event::owner) to that person alone.
    pub fn keeps_secrets(&self) -> bool {
        secrecy::keeps_secrets(self.setup())
    }

    /// Whose knowledge may stay on a screen that everybody at the table looks at.
    pub fn screen_viewer(&self) -> Viewer {
        Viewer::of_screen(self.setup(), self.actor())
    }

    /// Whether the others at such a screen must not read what was typed for a request.
    pub(crate) fn is_private(&self, request: &Request) -> bool {
        secrecy::is_private(self.setup(), request)
    }

    fn sees_actor(&self, viewer: Viewer) -> bool {
        self.handler.seat_to_act().is_some_and(|seat| viewer.sees(seat))
    }

    /// Why the last command was refused, as far as this viewer may know.
    pub fn reason(&self, error: &Error, viewer: Viewer) -> String {
        viewer.reason(error, self.handler.seat_to_act())
    }

    /// How the game stands, as far as this viewer may know.
    pub fn view(&self, viewer: Viewer) -> View {
        let sees_thief =
            viewer == Viewer::All || self.seats.thief().is_some_and(|seat| viewer.sees(seat));
        let sees_hand = self.sees_actor(viewer) && !self.is_thiefs_turn();
        viewer.censor_view(self.handler.view(sees_hand, Context { sees_thief, ..self.context() }))
    }

    /// In a game with seats, that view as a [`Event::Turn`] or an [`Event::Over`].
    /// While a thief is to choose, it is a [`Event::ThiefTurn`], in the scanner too.
    pub fn standing(&self, viewer: Viewer) -> Option<Event> {
        let players = &self.seats;
        if let Some(seat) = players.thief().filter(|_| self.is_thiefs_turn()) {
            let (space, ways) =
                self.hideout(viewer).map(|it| (it.space, it.ways)).unwrap_or_default();
            let legal = ways.into_iter().map(|way| way.command).collect();
            return Some(Event::ThiefTurn { by: Player::new(players, seat), space, legal });
        }
        let view = self.setup().mode.has_seats().then(|| Box::new(self.view(viewer)))?;
        Some(match view.status()?.clone() {
            Status::Turn(seat) => {
                let legal = self.handler.legal(self.sees_actor(viewer), self.context());
                Event::Turn { by: Player::new(players, seat), legal, view }
            }
            Status::Over(seats) => {
                let winners = seats.iter().map(|&seat: &Seat| players.name(seat)).collect();
                Event::Over { seats, winners, view }
            }
        })
    }

    /// In the full game, what the person to act can do about something. Nothing is changed.
    /// Offers of a card or a hint are for that person's eyes alone.
    pub fn offers(&self, aim: Aim<'_>) -> Result<Vec<Offer>> {
        self.handler.offers(aim, self.context())
    }

    /// In the full game, what a detective holds, whoever is to act. Rivals must not be shown it.
    pub fn belongings(&self, seat: Seat) -> Option<Belongings> {
        self.handler.belongings(seat)
    }

    /// [`Self::offers`], unless they would show this viewer somebody else's cards.
    pub fn offers_for(&self, viewer: Viewer, aim: Aim<'_>) -> Result<Vec<Offer>> {
        let held = self.handler.seat_to_act().and_then(|seat| self.belongings(seat));
        if held.is_some_and(|held| !viewer.may_aim(aim, &held)) {
            refuse!(Illegal, "only the player to act may see that");
        }
        self.offers(aim)
    }

    /// [`Self::belongings`], if this viewer may see them.
    pub fn belongings_for(&self, viewer: Viewer, seat: Seat) -> Option<Belongings> {
        self.belongings(seat).filter(|held| viewer.may_hold(held))
    }

    /// Whole lines for completion to offer this viewer, beyond the commands' names.
    pub(crate) fn choices(&self, viewer: Viewer) -> Vec<String> {
        if self.is_thiefs_turn() {
            let ways = self.hideout(viewer).into_iter().flat_map(|hideout| hideout.ways);
            return ways.map(|way| way.command).collect();
        }
        self.handler.choices(self.sees_actor(viewer), self.context())
    }
}
