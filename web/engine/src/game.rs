//! One game, as the page's worker holds it.

use stop_thief::engine::{
    Aim, Command, Engine, Error, Event, Notes, Question, Request, View, Viewer, example,
};
use stop_thief::render;
use stop_thief::save::{Bookmark, Mode, Record};
use stop_thief::thief::{Crook, Sound};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::beat::{Route, Teller};
use crate::chase::ChaseState;
use crate::choice::Choice;
use crate::hideout::{Secrets, ThiefTurn};
use crate::log::Log;
use crate::puzzle::PuzzleState;
use crate::review::{self, Progress};
use crate::step::{Described, Odds};
use crate::{Failure, Picked, Settings, Started, Step, json, playback};

#[wasm_bindgen]
pub struct Game {
    engine: Engine,
    teller: Teller,
    stored: Bookmark,
    puzzle: PuzzleState,
    /// It is built when it is first wanted.
    log: Option<Log>,
}

#[wasm_bindgen]
impl Game {
    /// A new game. `settings` has a [`Settings`] as names and values in turn.
    pub fn start(
        settings: Vec<String>,
        board: Option<String>,
        random_seed: u32,
    ) -> Result<Self, Failure> {
        let mut setup = Settings::setup(&settings, random_seed)?;
        if let Some(text) = board {
            setup.board = text.parse()?;
        }
        Ok(Self::of(Engine::new(setup)?))
    }

    /// Continues a saved game.
    pub fn open(text: &str) -> Result<Self, Failure> {
        let record: Record = text.parse()?;
        match &record.setup().mode {
            Mode::Scanner | Mode::Play(_) => {
                let mut game = Self::of(Engine::restore(record)?);
                game.answer_for_the_scanners_bot()?;
                Ok(game)
            }
            other => Err(Failure::of_settings(format!(
                "this is a game of {}, which only the program plays",
                other.name()
            ))),
        }
    }

    /// A [`Started`], whose text to save is the whole game.
    pub fn started(&mut self) -> String {
        let (viewer, record) = (self.engine.screen_viewer(), self.engine.record());
        let (seated, cut_short) = (record.setup().mode.has_seats(), record.was_cut_short());
        let opening = self.engine.opening();
        let mut events = Vec::from_iter(
            opening.events(viewer).filter(|_| !seated || !record.has_person_acted()),
        );
        if !seated {
            // A reload must not lose the verdict of an arrest.
            let latest = self.engine.latest().events(viewer).next();
            events.extend(latest.filter(|event| matches!(event, Event::Arrest { .. })));
        }
        let opening = self.step(events);
        json(&Started::new(self.engine.setup(), cut_short, opening))
    }

    /// Runs a command as it would be typed, and gives a [`Step`]. `answer` is to its question.
    pub fn run(&mut self, line: &str, answer: Option<bool>) -> Result<String, Failure> {
        let request = self.engine.parse(line).swap_remove(0)?;
        let question = self.engine.question(&request);
        let words = match (question, &request) {
            (Some(question), _) => Some(render::question(question).into()),
            (None, Request::Run(command)) => self.own_question(command)?,
            _ => None,
        };
        if words.is_some() && answer.is_none() {
            return Ok(json(&Step { question: words, ..self.step(Vec::new()) }));
        }
        question.zip(answer).into_iter().for_each(|(asked, yes)| self.engine.answer(asked, yes));
        let events = match request {
            Request::Run(command) if words.is_none() || answer == Some(true) => {
                [self.events(command)?, self.answer_for_the_scanners_bot()?].concat()
            }
            _ => Vec::new(),
        };
        let board = &self.engine.setup().board;
        let is_puzzle = matches!(self.engine.setup().mode, Mode::Puzzle(_));
        let noted = is_puzzle && events.iter().any(|event| self.puzzle.note(board, event));
        let mut step = self.step(events);
        if noted {
            step.save = format!("{line}\n");
        }
        Ok(json(&step))
    }

    /// Makes the moves of a choice, and gives a [`Step`].
    pub fn take(&mut self, moves: String) -> Result<String, Failure> {
        let events = self.events(Command::Move(moves))?;
        Ok(json(&self.step(events)))
    }

    /// Has a bot give one command if it is its turn, and gives a [`Step`].
    pub fn step_bot(&mut self) -> Result<String, Failure> {
        let events = if self.engine.is_bots_turn() { self.bots_events()? } else { Vec::new() };
        Ok(json(&self.step(events)))
    }

    /// The [`Secrets`] of the person who is to choose the thief's move, or `null`.
    pub fn secrets(&self) -> String {
        let hideout = self.engine.hideout(self.engine.actor());
        json(&hideout.map(|hideout| Secrets::new(&self.engine.setup().board, hideout)))
    }

    /// Turns the full game's assistance on or off, and gives a [`Step`].
    pub fn assist(&mut self, on: bool) -> String {
        self.engine.answer(Question::ShowChances, on);
        json(&self.step(Vec::new()))
    }

    /// The [`Picked`] for a square or a space, for a card's number, or for both.
    pub fn pick(&mut self, place: Option<String>, card: Option<usize>) -> Result<String, Failure> {
        let space = place.as_ref().and_then(|place| self.engine.setup().board.find(place).ok());
        let near = space.and_then(|space| self.events(Command::Near(space)).ok()?.pop());
        let pick = Picked::near(self.engine.setup(), near);
        let is_playing = self.engine.setup().mode.has_seats()
            && self.engine.view(self.engine.actor()).is_under_way()
            && !self.engine.is_thiefs_turn();
        match (place.as_deref(), card) {
            (place, Some(card)) => self.offer(pick, Aim::Card(card, place)),
            (Some(place), None) if is_playing => self.offer(pick, Aim::Place(place)),
            _ => Ok(json(&pick)),
        }
    }

    /// The [`Picked`] that ends the turn.
    pub fn pick_end(&self) -> Result<String, Failure> {
        self.offer(Picked::default(), Aim::End)
    }

    /// The [`Picked`] of what the hard bot would do.
    pub fn pick_hint(&self) -> Result<String, Failure> {
        self.offer(Picked::default(), Aim::Hint)
    }

    /// A few clues that show a thief's trick, each with what it leaves possible.
    pub fn example(&self, name: &str) -> Vec<String> {
        let crook = Crook::all().find(|crook| crook.key() == name);
        crook.map(|crook| example(self.engine.setup(), crook)).unwrap_or_default()
    }

    /// The HTML file that prints as a whole game, for this board and these rules.
    pub fn kit(&self, paper: &str) -> Result<String, Failure> {
        let paper = paper.parse().map_err(|_| Failure::of_settings("the paper is a4 or letter"))?;
        Ok(render::kit(self.engine.setup(), paper)?)
    }

    /// The [`Line`](crate::Line)s of all that has happened.
    pub fn log(&mut self) -> Result<String, Failure> {
        Ok(json(Self::built(&mut self.log, &self.engine)?.lines()))
    }

    /// The [`Chapter`](crate::Chapter)s of the thieves who are no longer at large.
    pub fn review(&self, progress: &Progress) -> Result<String, Failure> {
        Ok(json(&review::chapters(&self.engine, progress)?))
    }

    /// The [`Frame`](crate::Frame)s of a game that is over. Before that, they would show the thief.
    pub fn playback(&self) -> Result<String, Failure> {
        if self.engine.view(self.engine.actor()).is_under_way() {
            return Err(Failure::of_settings("the playback is for a game that is over"));
        }
        Ok(json(&playback::frames(self.engine.record())?))
    }
}

impl Game {
    fn of(engine: Engine) -> Self {
        let teller = Teller::new(engine.setup());
        Self {
            engine,
            teller,
            stored: Bookmark::default(),
            puzzle: PuzzleState::default(),
            log: None,
        }
    }

    fn built<'a>(log: &'a mut Option<Log>, engine: &Engine) -> Result<&'a Log, Error> {
        let built = log.take().map_or_else(|| Log::of(engine), Ok)?;
        Ok(log.insert(built))
    }

    fn note(&mut self, events: &[Event]) {
        self.log.iter_mut().for_each(|log| log.note(self.engine.changes(), events.into()));
    }

    fn bots_events(&mut self) -> Result<Vec<Event>, Error> {
        let viewer = self.engine.screen_viewer();
        let events = Vec::from_iter(self.engine.step_bot()?.events(viewer));
        self.note(&events);
        Ok(events)
    }

    /// To the table, a bot's choices are part of the scanner's answer.
    fn answer_for_the_scanners_bot(&mut self) -> Result<Vec<Event>, Error> {
        let mut events = Vec::new();
        while self.engine.setup().mode == Mode::Scanner && self.engine.is_bots_turn() {
            events.extend(self.bots_events()?);
        }
        Ok(events)
    }

    /// A tap is more easily made by mistake than a typed command, so the page asks more.
    fn own_question(&mut self, command: &Command) -> Result<Option<String>, Error> {
        let (engine, is_scanner) = (&self.engine, self.engine.setup().mode == Mode::Scanner);
        let has_trail = || matches!(engine.view(Viewer::Table), View::Case(case) if case.has_trail);
        Ok(match command {
            Command::Undo if !is_scanner => {
                let actor = if let Viewer::Seat(seat) = engine.actor() { Some(seat) } else { None };
                Self::built(&mut self.log, engine)?.undo_question(engine, actor)
            }
            Command::Trail if is_scanner && engine.can_undo() && has_trail() => {
                Some("Once his trail is shown, Undo cannot bring that thief back. Show it?".into())
            }
            _ => None,
        })
    }

    fn refusal(&self, error: &Error) -> Failure {
        let secret = error.has_secret().then(|| self.engine.reason(error, self.engine.actor()));
        Failure { kind: error.kind(), lines: vec![secret.unwrap_or_else(|| error.cause().into())] }
    }

    fn events(&mut self, command: Command) -> Result<Vec<Event>, Failure> {
        // The scanner's tip is for whoever holds its key down.
        let viewer =
            if command == Command::Tip { self.engine.actor() } else { self.engine.screen_viewer() };
        let reply = self.engine.run(command);
        let reply = reply.map(|reply| (reply.changed(), Vec::from_iter(reply.events(viewer))));
        let (changed, events) = reply.map_err(|error| self.refusal(&error))?;
        if changed {
            self.note(&events);
        }
        Ok(events)
    }

    fn offer(&self, mut pick: Picked, aim: Aim<'_>) -> Result<String, Failure> {
        let offers = self
            .engine
            .offers_for(self.engine.actor(), aim)
            .map_err(|error| self.refusal(&error))?;
        let setup = self.engine.setup();
        pick.choices = offers.into_iter().filter_map(|offer| Choice::new(setup, offer)).collect();
        Ok(json(&pick))
    }

    /// The route of the last thief who was caught, if an arrest is among the events.
    fn trail(&mut self, events: &[Event]) -> Route {
        let arrested =
            events.iter().any(|event| matches!(event, Event::Arrest { by: Some(_), .. }));
        Route::of(arrested.then(|| self.events(Command::Trail).ok()?.pop()).flatten().as_ref())
    }

    fn step(&mut self, events: Vec<Event>) -> Step {
        let trail = self.trail(&events);
        let (engine, setup) = (&self.engine, self.engine.setup());
        let (mut save, view) = (String::new(), engine.view(engine.screen_viewer()));
        if !matches!(view, View::Puzzle(_)) {
            (save, self.stored) = engine.record().text_after(self.stored);
        }
        let (mut clues, chances) = match &view {
            View::Case(case) => {
                (Vec::from_iter(case.last_move.map(|last| last.display)), &case.chances[..])
            }
            View::Chase(chase) => (chase.clues.clone(), &chase.chances[..]),
            View::Puzzle(puzzle) => (puzzle.clues.clone(), &[][..]),
            _ => Default::default(),
        };
        if let [Event::History { clues: all, .. }] = &events[..] {
            clues = all.iter().map(|clue| clue.display).collect();
        }
        let last_clue = match &view {
            View::Case(case) => case.last_clue,
            View::Chase(chase) => chase.last_clue,
            _ => None,
        };
        let stay = last_clue.filter(|clue| clue.sound() == Sound::Stay);
        Step {
            stay: stay.map(|clue| Described::new(&setup.board, clue, view.wanted())),
            wanted: view.wanted(),
            trail: Route::of(events.first()),
            how_far: if let View::Puzzle(_) = view {
                self.puzzle.how_far()
            } else {
                render::how_far(&view)
            },
            save,
            question: None,
            beats: self.teller.tell(&events, &trail),
            clues: clues
                .into_iter()
                .map(|clue| Described::new(&setup.board, clue, view.wanted()))
                .collect(),
            chances: chances.iter().map(Odds::from).collect(),
            state: match &view {
                View::Chase(chase) => Some(ChaseState::new(engine, &view, chase)),
                _ => None,
            },
            puzzle: matches!(view, View::Puzzle(_)).then(|| self.puzzle.clone()),
            notes: if setup.mode.has_seats() {
                Notes::default()
            } else {
                engine.notes(engine.actor())
            },
            why: events.iter().find_map(|event| match event {
                Event::Why { why, .. } => Some(why.clone()),
                _ => None,
            }),
            thief_turn: ThiefTurn::of(engine),
            score: if let View::Case(case) = &view { case.score.map(render::score) } else { None },
            is_bots_turn: engine.is_bots_turn(),
            under_way: view.is_under_way(),
            can_undo: engine.can_undo(),
            events,
            case: if let View::Case(case) = view { Some(case) } else { None },
        }
    }
}
