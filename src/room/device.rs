//! One phone or tablet that owns its game, and is passed round the table.

use std::collections::VecDeque;

use super::screen::{self, HOLDER};
use super::{Chapter, Failure, Frame, Line, Picked, Pointed, Room, Started, Step};
use crate::engine::{Client, Command, News, Question, Request, Seat, Session, View, Viewer};
use crate::render;
use crate::save::{Bookmark, Mode, Record, Setup};

/// A client that holds every person's seat. Its steps have only what all of them may see, and one
/// seat's secrets come only from [`Self::look`].
pub struct Device {
    room: Room,
    client: Client,
    stored: Bookmark,
}

impl Device {
    pub fn start(setup: Setup) -> Result<Self, Failure> {
        Ok(Self::of(Room::new(setup)?))
    }

    /// Continues a saved game.
    pub fn open(record: Record) -> Result<Self, Failure> {
        let mode = &record.setup().mode;
        if !matches!(mode, Mode::Scanner | Mode::Play(_) | Mode::Puzzle(_)) {
            let why = format!("this is a game of {}, which only the program plays", mode.name());
            return Err(Failure::of_settings(why));
        }
        let mut device = Self::of(Room::open(record)?);
        device.answer_for_the_scanners_bot(None)?;
        Ok(device)
    }

    fn of(room: Room) -> Self {
        Self { room, client: Client::owner(), stored: Bookmark::default() }
    }

    fn session(&self) -> &Session {
        &self.room.session
    }

    pub fn setup(&self) -> &Setup {
        self.session().setup()
    }

    /// Whoever can see it. The scanner is in the detectives' hands, until it goes to the thief.
    fn onlookers(&self) -> Client {
        let is_held = self.setup().mode == Mode::Scanner && !self.session().is_thiefs_turn();
        let viewer = if is_held { Viewer::Seat(HOLDER) } else { self.session().screen_viewer() };
        self.client.held_by(viewer)
    }

    /// Those whose log it shows, which stay the same for the whole game.
    fn readers(&self) -> Viewer {
        screen::lone_person(self.setup()).unwrap_or(Viewer::Table)
    }

    pub fn started(&mut self) -> Started {
        let is_shared = screen::covers(self.setup());
        Started { is_shared, ..self.room.started(self.onlookers()) }
    }

    /// The text to add to the stored game. A puzzle that was only looked at has none.
    pub fn unsaved(&mut self) -> Result<String, Failure> {
        let is_puzzle = matches!(self.setup().mode, Mode::Puzzle(_));
        if is_puzzle && !self.session().record().has_person_acted() {
            return Ok(String::new());
        }
        let (text, stored) = self.room.save_after(self.client, self.stored)?;
        self.stored = stored;
        Ok(text)
    }

    /// Runs a command as it would be typed. `answer` is to the question that it raised.
    pub fn run(&mut self, line: &str, answer: Option<bool>) -> Result<Step, Failure> {
        let sender = self.client.held_by(screen::sender(self.session(), self.setup()));
        let request = self.session().parse_as(sender, line).swap_remove(0)?;
        let question = self.session().question_as(sender, &request);
        let words = match (question, &request) {
            (Some(question), _) => Some(render::question(question).into()),
            (None, Request::Run(command)) => self.own_question(command)?,
            _ => None,
        };
        if words.is_some() && answer.is_none() {
            return Ok(Step { question: words, ..self.room.look(self.onlookers()) });
        }
        question
            .zip(answer)
            .into_iter()
            .for_each(|(asked, yes)| self.client.answer_about(&request, asked, yes));
        match request {
            Request::Run(command) if words.is_none() || answer == Some(true) => {
                // Everybody reads the answer, so it may count nobody's tips.
                let is_question = command.is_question(&self.setup().mode);
                let viewer = if is_question { self.onlookers().viewer } else { sender.viewer };
                self.obey(viewer, command)
            }
            _ => Ok(self.room.look(self.onlookers())),
        }
    }

    /// Makes the moves of an offer, or a thief's choice.
    pub fn take(&mut self, moves: String) -> Result<Step, Failure> {
        self.obey(self.session().actor(), Command::Move(moves))
    }

    /// The game as one person knows it, for when nobody else is looking, with the answer to any
    /// `question` of theirs.
    pub fn look(&mut self, seat: Seat, question: Option<&str>) -> Result<Step, Failure> {
        let client = self.client.held_by(Viewer::Seat(seat));
        if self.setup().seats().is_bot(seat) {
            return Err(Failure::of_settings("a bot shows its cards to nobody"));
        }
        let Some(line) = question else { return Ok(self.room.look(client)) };
        match self.session().parse_as(client, line).swap_remove(0)? {
            Request::Run(command) if command.is_question(&self.setup().mode) => {
                let news = self.room.run(client, command)?;
                Ok(self.room.step(client, &news))
            }
            _ => Err(Failure::of_settings("that is no question")),
        }
    }

    /// Has a bot give one command, if it is its turn.
    pub fn step_bot(&mut self) -> Result<Step, Failure> {
        if !self.room.is_bots_turn() {
            return Ok(self.room.look(self.onlookers()));
        }
        let news = self.room.step_bot()?;
        Ok(self.room.step(self.onlookers(), &news))
    }

    /// Turns the chances on or off.
    pub fn assist(&mut self, on: bool) -> Step {
        self.client.answer(Question::ShowChances, on);
        self.room.look(self.onlookers())
    }

    pub fn pick(&mut self, pointed: &Pointed) -> Result<Picked, Failure> {
        self.room.pick(self.client.held_by(screen::sender(self.session(), self.setup())), pointed)
    }

    pub fn log(&mut self) -> Result<&VecDeque<Line>, Failure> {
        self.room.log(self.client.held_by(self.readers()))
    }

    pub fn review(&self, progress: &mut dyn FnMut(f64)) -> Result<Vec<Chapter>, Failure> {
        self.room.review(self.onlookers(), progress)
    }

    pub fn playback(&self) -> Result<VecDeque<Frame>, Failure> {
        self.room.playback()
    }

    fn obey(&mut self, sender: Viewer, command: Command) -> Result<Step, Failure> {
        let mut news = self.room.run(self.client.held_by(sender), command)?;
        self.answer_for_the_scanners_bot(Some(&mut news))?;
        Ok(self.room.step(self.onlookers(), &news))
    }

    /// To the table, a bot's choices are part of the scanner's answer.
    fn answer_for_the_scanners_bot(&mut self, mut news: Option<&mut News>) -> Result<(), Failure> {
        while self.setup().mode == Mode::Scanner && self.room.is_bots_turn() {
            let later = self.room.step_bot()?;
            if let Some(news) = &mut news {
                news.append(later);
            }
        }
        Ok(())
    }

    /// A tap is more easily made by mistake than a typed command, so it asks more than a prompt.
    fn own_question(&mut self, command: &Command) -> Result<Option<String>, Failure> {
        let (session, is_scanner) = (self.session(), self.setup().mode == Mode::Scanner);
        let has_trail = || matches!(session.view_as(self.client), View::Case(it) if it.has_trail);
        Ok(match command {
            Command::Undo if !is_scanner => {
                let (log, session) = self.room.log_of(self.readers())?;
                log.undo_question(session)
            }
            Command::Trail if is_scanner && session.can_undo() && has_trail() => {
                Some("Once the trail is shown, Undo cannot bring that thief back. Show it?".into())
            }
            _ => None,
        })
    }
}
