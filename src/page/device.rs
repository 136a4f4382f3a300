//! One phone or tablet that owns its game, and is passed round the table.

use std::collections::VecDeque;

use super::{
    Chapter, Log, LogLine, PageError, PickTarget, Picked, PlaybackFrame, Started, Step, chapters,
    playback,
};
use crate::engine::{
    Client, Command, Controller, Event, Request, SCANNER_HOLDER, Screen, Seat, Session, View,
    Viewer,
};
use crate::render;
use crate::save::{Bookmark, Mode, Record, Setup};

/// A client that holds every person's seat. Its steps have only what all of them may see, and one
/// seat's secrets come only from [`Self::look`].
pub struct Device {
    session: Session,
    screen: Screen,
    client: Client,
    stored: Bookmark,
}

/// Whoever can see the device. A scanner is in the detectives' hands, unless a person who plays
/// the thief is to move.
fn onlookers(screen: &Screen, session: &Session) -> Viewer {
    let turn = session.turn();
    let is_with_thief = turn.is_some_and(|it| it.is_thief && it.controller == Controller::Person);
    if session.setup().mode == Mode::Scanner && !is_with_thief {
        Viewer::Seat(SCANNER_HOLDER)
    } else {
        screen.onlookers(turn)
    }
}

impl Device {
    pub fn start(setup: Setup) -> Result<Self, PageError> {
        Ok(Self::of(Session::new(setup)?))
    }

    /// Starts the lesson or case that has the settings of a [`CasePlan`](super::CasePlan).
    pub fn start_case<'a>(given: impl Fn(&str) -> Option<&'a str>) -> Result<Self, PageError> {
        let (setup, _tabulated_rules) = Setup::of_case(given)?;
        Self::start(setup)
    }

    /// Continues a saved game.
    pub fn open(record: Record) -> Result<Self, PageError> {
        let mode = &record.setup().mode;
        if !matches!(mode, Mode::Scanner | Mode::Puzzle(_)) && !mode.has_pawns() {
            let why = format!("this is a game of {}, which only the program plays", mode.name());
            return Err(PageError::of_settings(why));
        }
        let mut device = Self::of(Session::restore(record)?);
        device.move_the_scanners_bot()?;
        Ok(device)
    }

    fn of(session: Session) -> Self {
        let screen = Screen::shared(&session);
        Self { session, screen, client: Client::owner(), stored: Bookmark::default() }
    }

    pub fn setup(&self) -> &Setup {
        self.session.setup()
    }

    fn onlookers(&self) -> Client {
        self.client.held_by(onlookers(&self.screen, &self.session))
    }

    fn sender(&self) -> Client {
        self.client.held_by(self.screen.sender(self.session.turn()))
    }

    /// Tells events to everybody who can see the device.
    fn step(&mut self, events: Vec<Event>) -> Step {
        let onlookers = self.onlookers();
        Step::new(&mut self.session, onlookers, events)
    }

    pub fn started(&mut self) -> Started {
        let onlookers = self.onlookers();
        let started = Started::new(&mut self.session, onlookers);
        Started { is_shared: self.screen.has_secrets(), ..started }
    }

    /// The text to add to the stored game. A puzzle that was only looked at has none.
    pub fn unsaved(&mut self) -> String {
        let record = self.session.record();
        if matches!(self.setup().mode, Mode::Puzzle(_)) && !record.has_person_acted() {
            return String::new();
        }
        let (text, stored) = record.text_after(self.stored);
        self.stored = stored;
        text
    }

    /// Runs a command as it would be typed. `answer` is to the question that it raised.
    pub fn run(&mut self, line: &str, answer: Option<bool>) -> Result<Step, PageError> {
        let sender = self.sender();
        let request = self.session.parse(sender, line).swap_remove(0)?;
        let question = self.session.question(sender, &request);
        let words = match (question, &request) {
            (Some(question), _) => Some(render::question(question).into()),
            (None, Request::Run(command)) => self.own_question(command),
            _ => None,
        };
        if words.is_some() && answer.is_none() {
            return Ok(Step { question: words, ..self.step(Vec::new()) });
        }
        if let (Some(question), Some(yes)) = (question, answer) {
            self.client.answer_about(&request, question, yes);
        }
        match request {
            Request::Run(command) if words.is_none() || answer == Some(true) => {
                // Everybody reads the answer, so it may count nobody's tips.
                let is_question = command.is_question(&self.setup().mode);
                let viewer = if is_question { self.onlookers().viewer } else { sender.viewer };
                self.execute(viewer, command)
            }
            _ => Ok(self.step(Vec::new())),
        }
    }

    /// Makes the moves of an offer, or a thief's choice.
    pub fn take(&mut self, moves: String) -> Result<Step, PageError> {
        self.execute(self.session.actor(), Command::Move(moves))
    }

    /// The game as one person knows it, for when nobody else is looking, with the answer to any
    /// `question` of theirs.
    pub fn look(&mut self, seat: Seat, question: Option<&str>) -> Result<Step, PageError> {
        let client = self.client.held_by(Viewer::Seat(seat));
        if self.setup().seats().is_bot(seat) {
            return Err(PageError::of_settings("a bot shows its cards to nobody"));
        }
        let mut events = Vec::new();
        if let Some(line) = question {
            let command = match self.session.parse(client, line).swap_remove(0)? {
                Request::Run(command) if command.is_question(&self.setup().mode) => command,
                _ => return Err(PageError::of_settings("that is no question")),
            };
            match self.session.run(client, command) {
                Ok(reply) => events.extend(reply.events(client.viewer)),
                Err(error) => return Err(PageError::of_command(&self.session, client, error)),
            }
        }
        Ok(Step::new(&mut self.session, client, events))
    }

    /// Has a bot give one command, if it is its turn.
    pub fn step_bot(&mut self) -> Result<Step, PageError> {
        let events = if self.session.is_bots_turn() { self.move_bot()? } else { Vec::new() };
        Ok(self.step(events))
    }

    /// Turns the chances on or off.
    pub fn assist(&mut self, on: bool) -> Step {
        self.client.assist = Some(on);
        self.step(Vec::new())
    }

    pub fn pick(&mut self, target: &PickTarget) -> Result<Picked, PageError> {
        let sender = self.sender();
        Picked::new(&mut self.session, sender, target)
    }

    pub fn log(&self) -> Vec<LogLine> {
        self.shared_log().into_lines()
    }

    pub fn review(&self, progress: &mut dyn FnMut(f64)) -> Result<Vec<Chapter>, PageError> {
        chapters(&self.session, self.onlookers(), progress)
    }

    pub fn playback(&self) -> Result<VecDeque<PlaybackFrame>, PageError> {
        Ok(playback::frames(&self.session)?)
    }

    fn shared_log(&self) -> Log {
        Log::new(&self.session, self.screen.lone_person().unwrap_or(Viewer::Table), &[])
    }

    fn execute(&mut self, sender: Viewer, command: Command) -> Result<Step, PageError> {
        let sender = self.client.held_by(sender);
        let mut events = match self.session.run(sender, command) {
            Ok(reply) => Vec::from_iter(reply.events(onlookers(&self.screen, reply.session()))),
            Err(error) => return Err(PageError::of_command(&self.session, sender, error)),
        };
        events.extend(self.move_the_scanners_bot()?);
        Ok(self.step(events))
    }

    fn move_bot(&mut self) -> Result<Vec<Event>, PageError> {
        let reply = self.session.step_bot()?;
        Ok(reply.events(onlookers(&self.screen, reply.session())).collect())
    }

    /// To the table, the choices of a bot that plays the thief are part of the scanner's answer.
    fn move_the_scanners_bot(&mut self) -> Result<Vec<Event>, PageError> {
        let mut events = Vec::new();
        while self.setup().mode == Mode::Scanner && self.session.is_bots_turn() {
            events.extend(self.move_bot()?);
        }
        Ok(events)
    }

    /// A tap is more easily made by mistake than a typed command, so it asks more than a prompt.
    fn own_question(&self, command: &Command) -> Option<String> {
        let session = &self.session;
        let is_scanner = self.setup().mode == Mode::Scanner;
        let has_trail = || matches!(session.view(self.client), View::Case(it) if it.has_trail);
        match command {
            Command::Undo if !is_scanner => self.shared_log().undo_question(session),
            Command::Trail if is_scanner && session.can_undo() && has_trail() => {
                Some("Once the trail is shown, Undo cannot bring that thief back. Show it?".into())
            }
            _ => None,
        }
    }
}
