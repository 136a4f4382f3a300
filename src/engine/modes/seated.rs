//! What the commands of every game with seats share: turns, bots, `new` and the lines of a save.

use itertools::{Either, Itertools};

use crate::engine::handler::{Applied, Author, Context, Events, Handler, Response, not_here};
use crate::engine::help::vocabulary::{self, usage};
use crate::engine::{
    Aim, Belongings, Cases, Command, Event, Hideout, Notes, Offer, Question, Request, Review,
    Usage, View,
};
use crate::error::{Error, Result, refuse};
use crate::interrupt::Interrupt;
use crate::save::Setup;
use crate::table::{Game, Play, Seat, Table, Tally, play_match};
use crate::text::first_word;

const NEW: &str = "new";
const USAGES: &[Usage] = &[
    usage(
        "undo",
        "",
        "take back the last command, and the bots' replies\n\
         It cures typos. Doing the same again always has the same result.",
    ),
    usage(NEW, "", "start another game with the same players"),
    usage("continue", "", "let the bots go on after Ctrl-C"),
    vocabulary::SAVE,
    usage("rules", "", "the seed and the settings"),
];

pub type Moves<G> = Vec<<G as Game>::Move>;

/// What one game adds to [`Seated`]. The methods mean what those of [`Handler`] do.
pub trait GameHandler: Default + Send {
    type Game: Game<Rules: Send, Move: Send, Event: Send> + Send;

    fn usages() -> Vec<Usage>;

    fn guide() -> String;

    fn read(setup: &Setup, name: &str, args: &str) -> Result<Request> {
        Request::read(&setup.board, name, args)
    }

    /// The command that a line without one stands for.
    fn shorthand(line: &str) -> Option<String>;

    /// An answer, or the exact moves that the command stands for.
    fn respond(
        &self,
        table: &Table<Self::Game>,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
    ) -> Result<Either<Event, Moves<Self::Game>>>;

    /// A change that is not a move, such as marks, as its line in a save after the seat.
    fn marks_line(&self, _table: &Table<Self::Game>, _command: &Command) -> Result<Option<String>> {
        Ok(None)
    }

    /// Carries out such a line, if it is one. Undo passes over it.
    fn apply_marks(&mut self, _table: &Table<Self::Game>, _line: &str) -> Result<Option<Event>> {
        Ok(None)
    }

    fn event(table: &Table<Self::Game>, event: &<Self::Game as Game>::Event) -> Event;

    /// A move as people would type it.
    fn name(_table: &Table<Self::Game>, step: <Self::Game as Game>::Move) -> String {
        step.to_string()
    }

    /// Called at the start and after every move, an undo too.
    fn after_move(&mut self, _table: &Table<Self::Game>) {}

    fn tracking_fault(&self) -> Option<Error> {
        None
    }

    fn view(&self, table: &Table<Self::Game>, sees_hand: bool, context: Context<'_>) -> View;

    fn legal(
        &self,
        table: &Table<Self::Game>,
        sees_hand: bool,
        context: Context<'_>,
    ) -> Vec<String>;

    fn offers(&self, _: &Table<Self::Game>, _: Aim<'_>, _: Context<'_>) -> Result<Vec<Offer>> {
        not_here()
    }

    fn hideout(&self, _table: &Table<Self::Game>) -> Option<Hideout> {
        None
    }

    fn reviews(
        &self,
        _: &Table<Self::Game>,
        _: Cases,
        _: &mut dyn FnMut(f64),
    ) -> Result<Vec<Review>> {
        refuse!(Illegal, "this game has no thief to review")
    }

    fn notes(&self, _table: &Table<Self::Game>) -> Notes {
        Notes::default()
    }

    fn belongings(&self, _table: &Table<Self::Game>, _seat: Seat) -> Option<Belongings> {
        None
    }

    fn choices(
        &self,
        table: &Table<Self::Game>,
        sees_hand: bool,
        context: Context<'_>,
    ) -> Vec<String>;
}

/// The person to act. A bot's hand is as private as anybody's, so nobody may act or ask for it.
pub fn person_to_act<G: Game>(table: &Table<G>) -> Result<Seat> {
    if table.bot_to_act().is_some() {
        refuse!(Illegal, "it is a bot's turn: continue lets it go on");
    }
    table.seat_to_act()
}

/// Reads exact moves, as a save holds them.
pub fn read_moves<G: Game>(game: &G, text: &str) -> Result<Moves<G>> {
    text.split(", ").map(|text| game.read(text)).collect()
}

pub struct Seated<H: GameHandler> {
    pub table: Table<H::Game>,
    game: H,
    /// What the last change gave.
    latest: Vec<<H::Game as Game>::Event>,
    /// Or, if it was no move, this.
    noted: Option<Event>,
}

impl<H: GameHandler> Seated<H> {
    pub fn new(rules: <H::Game as Game>::Rules, setup: &Setup) -> Self {
        Self::at(Table::new(rules, setup.seats(), setup.seed))
    }

    pub fn at(table: Table<H::Game>) -> Self {
        let mut game = H::default();
        game.after_move(&table);
        Self { table, game, latest: Vec::new(), noted: None }
    }

    /// Moves of the seat to act, as a save holds them.
    fn line(&self, moves: &[<H::Game as Game>::Move]) -> Result<String> {
        Ok(format!("{} {}", self.table.seat_to_act()?, moves.iter().format(", ")))
    }
}

impl<H: GameHandler> Handler for Seated<H> {
    fn usages(&self) -> Vec<Usage> {
        [&H::usages(), USAGES].concat()
    }

    fn guide(&self) -> String {
        H::guide()
    }

    fn read(&self, setup: &Setup, name: &str, args: &str) -> Result<Request> {
        H::read(setup, name, args)
    }

    fn read_other(&self, setup: &Setup, line: &str) -> Vec<Result<Request>> {
        let read = |line: String| H::read(setup, first_word(&line).0, first_word(&line).1);
        H::shorthand(line).map(read).into_iter().collect()
    }

    fn question(&self, request: &Request, _: Context<'_>) -> Option<Question> {
        let players = self.table.players();
        let by_person = |play: &Play<_>| match play {
            Play::Moves(seat, _) => Some(*seat).filter(|&seat| !players.is_bot(seat)),
            Play::New => None,
        };
        if *request == Request::Run(Command::Undo)
            && players.thief().is_some()
            && players.people() > 1
        {
            let last = self.table.plays().iter().rev().find_map(by_person);
            return (last == players.thief()).then_some(Question::UndoThief);
        }
        let under_way = self.seat_to_act().is_some() && !self.table.plays().is_empty();
        (*request == Request::Run(Command::New) && under_way).then_some(Question::GiveUpGame)
    }

    fn respond(
        &mut self,
        command: Command,
        context: Context<'_>,
        interrupt: &Interrupt,
    ) -> Result<Response> {
        if let Some(note) = self.game.marks_line(&self.table, &command)? {
            return Ok(Response::Change(format!("{} {note}", self.table.seat_to_act()?).into()));
        }
        Ok(match command {
            Command::New => Response::Change(NEW.into()),
            Command::Rules => {
                let setup = Setup { seed: self.table.game_seed(), ..context.setup.clone() };
                Response::Answer(Event::Settings(setup.into()))
            }
            _ => match self.game.respond(&self.table, command, context, interrupt)? {
                Either::Left(event) => Response::Answer(event),
                Either::Right(moves) => Response::Change(self.line(&moves)?.into()),
            },
        })
    }

    fn apply(&mut self, command: &str) -> Result<Applied> {
        let (seat, moves) = first_word(command);
        self.latest = if command == NEW {
            self.table.next_game()
        } else if seat.parse() == Ok(self.table.seat_to_act()?.0 + 1) {
            if let Some(event) = self.game.apply_marks(&self.table, moves)? {
                self.noted = Some(event);
                return Ok(Applied { command: None, result: String::new(), author: None });
            }
            self.table.play(&read_moves(self.table.game(), moves)?)?
        } else {
            refuse!(Illegal, "it is not that player's turn")
        };
        self.noted = None;
        self.game.after_move(&self.table);
        // Moves after the end of the turn were dropped, and the save must lack them too.
        let (command, by_bot) = match self.table.plays().last() {
            Some(Play::Moves(seat, made)) => {
                let by_bot = self.table.players().is_bot(*seat);
                (Some(format!("{seat} {}", made.iter().format(", "))), by_bot)
            }
            _ => (None, false),
        };
        let author = Some(if by_bot { Author::Bot } else { Author::Person });
        Ok(Applied { command, result: H::Game::chance_results(&self.latest), author })
    }

    fn events(&self) -> Events<'_> {
        if self.noted.is_some() {
            return Box::new(self.noted.iter().cloned());
        }
        let new = self.table.plays().is_empty().then_some(Event::New { gave_up: false });
        Box::new(
            new.into_iter().chain(self.latest.iter().map(|event| H::event(&self.table, event))),
        )
    }

    fn take_back(&mut self, count: usize) -> Result<String> {
        let undone = self.table.take_back(count);
        self.game.after_move(&self.table);
        let Some(Play::Moves(seat, moves)) = undone else { return Ok(NEW.into()) };
        if self.table.players().thief() == Some(seat) {
            return Ok(format!("the thief's choice ({})", self.table.players().name(seat)));
        }
        let moves = moves.into_iter().map(|step| H::name(&self.table, step)).join(", ");
        Ok(format!("{moves} ({})", self.table.players().name(seat)))
    }

    fn opening(&self) -> Vec<Event> {
        let events = self.table.plays().is_empty().then(|| self.table.opening());
        events.iter().flatten().map(|event| H::event(&self.table, event)).collect()
    }

    fn seat_to_act(&self) -> Option<Seat> {
        self.table.seat_to_act().ok()
    }

    fn hideout(&self) -> Option<Hideout> {
        self.game.hideout(&self.table)
    }

    fn bot_change(&self) -> Result<String> {
        let Some(level) = self.table.bot_to_act() else {
            refuse!(Illegal, "it is not a bot's turn")
        };
        self.line(&self.table.advice(level)?)
    }

    #[cfg(feature = "cli")]
    fn play_match(&self, games: u64, progress: &(dyn Fn() + Sync)) -> Result<Tally> {
        play_match(&self.table, games, progress)
    }

    fn tracking_fault(&self) -> Option<Error> {
        self.game.tracking_fault()
    }

    fn view(&self, sees_hand: bool, context: Context<'_>) -> View {
        self.game.view(&self.table, sees_hand, context)
    }

    fn legal(&self, sees_hand: bool, context: Context<'_>) -> Vec<String> {
        self.game.legal(&self.table, sees_hand, context)
    }

    fn offers(&self, aim: Aim<'_>, context: Context<'_>) -> Result<Vec<Offer>> {
        self.game.offers(&self.table, aim, context)
    }

    fn reviews(&self, cases: Cases, progress: &mut dyn FnMut(f64)) -> Result<Vec<Review>> {
        self.game.reviews(&self.table, cases, progress)
    }

    fn notes(&self) -> Notes {
        self.game.notes(&self.table)
    }

    fn belongings(&self, seat: Seat) -> Option<Belongings> {
        self.game.belongings(&self.table, seat)
    }

    fn choices(&self, sees_hand: bool, context: Context<'_>) -> Vec<String> {
        let choices = |_| self.game.choices(&self.table, sees_hand, context);
        self.seat_to_act().map(choices).unwrap_or_default()
    }
}
