//! Follows one game, and has its programs play their seats. Each is a guest of the engine, as a
//! device at a host is, and so is told only what its seat may know.

use anyhow::{Result, bail};
use itertools::Itertools;
use serde_json::json;

use super::fault::{Fault, Lapse};
use super::flags::{Launch, ProgramFlags, Terms};
use super::program::{Program, refusal_of};
use crate::cli::failure::Failure;
use crate::cli::notice::Notice;
use crate::engine::{Client, Event, News, Playback, Request, Seat, Session, Viewer};
use crate::render::reports::{BoardReport, Thinking};
use crate::save::Setup;
use crate::text::{listed, quoted};

/// The programs of a run, and all that is the same in each of its games.
#[derive(Clone)]
pub struct Cast {
    launches: Vec<(String, Launch)>,
    pub terms: Terms,
    assist: bool,
    board: String,
}

impl Cast {
    /// Refuses a name that is not that of a free seat.
    pub fn new(flags: &ProgramFlags, setup: &Setup, assist: bool) -> Result<Self> {
        let seats = setup.seats();
        let open = seats.seats().filter(|&seat| !seats.is_bot(seat));
        let names = Vec::from_iter(open.map(|seat| seats.name(seat)));
        let mut launches = Vec::<(String, Launch)>::new();
        for (typed, launch) in &flags.bot {
            let Some(name) = names.iter().find(|it| it.to_lowercase() == typed.to_lowercase())
            else {
                let others = listed(&names, "and");
                bail!(Failure::Usage(format!(
                    "--bot names {}, which is no person's seat{}{others}. Give it a name of its \
                     own, as in: --players Py,easy --bot 'Py=python3 bot.py'",
                    quoted(typed),
                    if names.is_empty() { "" } else { ": the game has " },
                )));
            };
            if launches.iter().any(|(other, _)| other == name) {
                bail!(Failure::Usage(format!("--bot names {} twice", quoted(name))));
            }
            launches.push((name.clone(), launch.clone()));
        }
        let board = serde_json::to_string(&BoardReport::new(&setup.board))?;
        Ok(Self { launches, terms: flags.terms.open()?, assist, board })
    }

    fn launch(&self, setup: &Setup, seat: Seat) -> Option<&(String, Launch)> {
        let seats = setup.seats();
        self.launches.iter().find(|(name, _)| !seats.is_bot(seat) && *name == seats.name(seat))
    }

    pub fn seats(&self, setup: &Setup) -> Vec<Seat> {
        setup.seats().seats().filter(|&seat| self.launch(setup, seat).is_some()).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Author {
    Person,
    Program,
    Bot,
}

/// One change of the game that still stands.
struct Change {
    news: News,
    author: Author,
    starts_game: bool,
}

/// A program's seat.
struct Chair {
    seat: Seat,
    client: Client,
    /// It is started at its first turn. With it goes how many changes it has been told.
    running: Option<(Program, usize)>,
    thinking: Thinking,
}

pub struct Referee {
    cast: Cast,
    /// The game's number, for the log.
    game: u64,
    chairs: Vec<Chair>,
    /// The opening, and then one for each of the engine's changes.
    history: Vec<Change>,
    next_author: Author,
}

impl Referee {
    /// For a new game, or for one that is continued.
    pub fn new(cast: Cast, session: &Session, game: u64) -> Result<Self> {
        let chair = |seat| Chair {
            seat,
            client: Client { assist: Some(cast.assist), ..Client::guest(Viewer::Seat(seat)) },
            running: None,
            thinking: Thinking::default(),
        };
        let chairs = cast.seats(session.setup()).into_iter().map(chair).collect();
        let mut referee =
            Self { cast, game, chairs, history: Vec::new(), next_author: Author::Bot };
        if session.record().lines().next().is_none() {
            referee.note(session, session.opening().news());
            return Ok(referee);
        }
        let mut playback = Playback::new(session.record())?;
        referee.note(playback.session(), playback.session().opening().news());
        while let Some(news) = playback.step().map(|reply| reply.news()) {
            referee.note(playback.session(), news);
        }
        Ok(referee)
    }

    /// The game's setup as a screen takes it: nobody is there to look on for a program's seat.
    pub fn as_seen(&self, setup: &Setup) -> Setup {
        let mut seen = setup.clone();
        for seat in self.seats() {
            match &mut seen.thief {
                Some(thief) if setup.thief_seat() == Some(seat) => thief.count_as_bot(Seat(0)),
                _ => seen.players.count_as_bot(seat),
            }
        }
        seen
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.chairs.iter().map(|chair| chair.seat).collect()
    }

    /// The program's seat whose turn it is.
    pub fn due(&self, session: &Session) -> Option<Seat> {
        session.actor().seat().filter(|seat| self.seats().contains(seat))
    }

    /// It must be called after each change that it has not made itself.
    pub fn follow(&mut self, session: &Session) {
        self.note(session, session.latest().news());
    }

    fn note(&mut self, session: &Session, news: News) {
        let standing = session.changes() + 1;
        if standing < self.history.len() {
            // They start again, and are told the game without what was undone.
            self.history.truncate(standing);
            self.chairs.iter_mut().for_each(|chair| chair.running = None);
        } else if standing > self.history.len() {
            let first = news.events(Client::guest(Viewer::Table)).next();
            let starts_game = matches!(first, Some(Event::New { .. }));
            let author = if starts_game { Author::Person } else { self.next_author };
            self.chairs.iter_mut().for_each(|chair| _ = chair.running.take_if(|_| starts_game));
            self.history.push(Change { news, author, starts_game });
        }
        self.next_author = match self.due(session) {
            Some(_) => Author::Program,
            None if session.is_bots_turn() => Author::Bot,
            None => Author::Person,
        };
        if session.seat_to_act().is_none() {
            self.dismiss(session);
        }
    }

    /// Tells the programs that are running how the game stands, and lets them end.
    pub fn dismiss(&mut self, session: &Session) {
        for chair in &mut self.chairs {
            let Some((mut program, told)) = chair.running.take() else { continue };
            catch_up(&mut program, &self.history[told..], chair.client);
            let end =
                session.own_standing(chair.client).filter(|it| matches!(it, Event::Over { .. }));
            end.iter().for_each(|end| program.tell(end));
            program.dismiss();
        }
    }

    /// How many of the programs' moves stand after a person's last one, if there is such a one.
    pub fn moves_since_person(&self) -> Option<usize> {
        let last = self.history.iter().rposition(|change| change.author == Author::Person)?;
        Some(self.history[last..].iter().filter(|change| change.author == Author::Program).count())
    }

    pub fn thinking(&self, seat: Seat) -> Option<Thinking> {
        self.chairs.iter().find(|chair| chair.seat == seat).map(|chair| chair.thinking)
    }

    /// How many turns the detectives have had.
    pub fn turns(&self) -> u64 {
        let events =
            self.history.iter().flat_map(|it| it.news.events(Client::guest(Viewer::Table)));
        events
            .filter(|it| matches!(it, Event::Roll { .. } | Event::Use { steps: Some(_), .. }))
            .count() as u64
    }

    pub fn check_log(&self) -> Result<()> {
        self.cast.terms.traffic.check()
    }

    /// Gives a program that is ready to be told this game, and where in the history that starts.
    fn start(&self, session: &Session, chair: &Chair) -> Result<(Program, usize), Fault> {
        let (name, launch) = self.cast.launch(session.setup(), chair.seat).expect("it has a chair");
        let mut program = Program::start(name, launch, &self.cast.terms, self.game)?;
        let rules = Event::SettingsWithoutSeed(session.setup().without_seed());
        program.greet(&self.cast.board, json!(rules), chair.seat, self.cast.assist);
        Ok((program, self.history.iter().rposition(|change| change.starts_game).unwrap_or(0)))
    }

    /// Has the program in this seat make one move. After a fault, it is no longer running.
    pub fn step(&mut self, session: &mut Session, seat: Seat) -> Result<(), Fault> {
        let at = self.chairs.iter().position(|chair| chair.seat == seat).expect("it is due");
        let running = self.chairs[at].running.take();
        let (mut program, told) =
            running.map_or_else(|| self.start(session, &self.chairs[at]), Ok)?;
        let chair = &mut self.chairs[at];
        catch_up(&mut program, &self.history[told..], chair.client);
        if let Err(lapse) = hear_move(&mut program, session, chair.client) {
            return Err(program.fail(lapse));
        }
        chair.thinking = chair.thinking + program.note_move().unwrap_or_default().into();
        chair.running = Some((program, self.history.len()));
        self.follow(session);
        Ok(())
    }
}

fn catch_up(program: &mut Program, changes: &[Change], client: Client) {
    let events = changes.iter().flat_map(|change| change.news.events(client));
    events.filter(|it| !matches!(it, Event::New { .. })).for_each(|event| program.tell(&event));
}

/// Answers a program's questions until it has moved.
fn hear_move(program: &mut Program, session: &mut Session, client: Client) -> Result<(), Lapse> {
    let version = session.version();
    while session.version() == version {
        session.own_standing(client).iter().for_each(|turn| program.tell(turn));
        let request = session.parse_as(client, &program.ask()?).swap_remove(0);
        let refused =
            |session: &Session, error| Lapse::Refused(session.reason(&error, client.viewer));
        let request = request.map_err(|error| refused(session, error))?;
        refusal_of(&request).map_or(Ok(()), Err)?;
        match request {
            Request::Run(command) => {
                let reply = session.run_as(client, command);
                let events = reply.map(|reply| reply.events(client.viewer).collect_vec());
                let events = events.map_err(|error| refused(session, error))?;
                // A move is told with whatever follows it.
                let answer = events.iter().filter(|_| session.version() == version);
                answer.for_each(|event| program.tell(event));
            }
            Request::Status => program.tell(&Notice::Status(&session.view_as(client))),
            Request::Map(frame) => {
                let view = session.view_as(client);
                let map = crate::render::map(session.setup(), &view, frame, (80, usize::MAX));
                program
                    .tell(&Notice::Map { lines: &map.map_err(|error| refused(session, error))? });
            }
            _ => {}
        }
    }
    Ok(())
}
