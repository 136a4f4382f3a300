//! A program in one seat, at a game in this process or at a host. It is a guest of the game, and
//! so is told only what its seat may know.

use std::sync::Arc;

use anyhow::bail;
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};

use super::failure::{ProgramError, ProgramFailure};
use super::flags::{CommandLine, ProgramOptions};
use super::process::EndingProcess;
use super::program::Program;
use crate::board::Board;
use crate::cli::connection::Connection;
use crate::cli::notice::Notice;
use crate::engine::{self, Client, Command, Controller, Event, Request, Seat, Viewer};
use crate::render::reports::{BoardReport, Thinking};

/// Why a program has not moved.
pub enum NoMove {
    /// The program is to blame, and has been stopped.
    Program(ProgramFailure),
    /// The game could not be reached, or has moved on.
    Connection(anyhow::Error),
}

impl From<anyhow::Error> for NoMove {
    fn from(error: anyhow::Error) -> Self {
        Self::Connection(error)
    }
}

struct Running {
    program: Program,
    /// The version of the game up to which the program has been sent the events.
    told_version: u64,
}

/// The options and opening information that every program of a run gets.
#[derive(Clone)]
pub struct Briefing {
    pub options: ProgramOptions,
    assist: bool,
    /// The `board` event, which takes too long to make for each game of a match.
    board: Arc<RawValue>,
}

impl Briefing {
    pub fn new(options: ProgramOptions, assist: bool, board: &Board) -> anyhow::Result<Self> {
        Ok(Self { options, assist, board: to_raw_value(&BoardReport::new(board))?.into() })
    }
}

pub struct ProgramPlayer {
    pub seat: Seat,
    command_line: CommandLine,
    pub briefing: Briefing,
    /// The game's number, for the log.
    game_number: u64,
    client: Client,
    /// The program is started at its first turn.
    running: Option<Running>,
    pub thinking: Thinking,
    /// If this is set, a copy of each event that the program is told is added to it.
    pub copies: Option<Vec<Event>>,
}

impl ProgramPlayer {
    pub fn new(
        seat: Seat,
        command_line: CommandLine,
        briefing: Briefing,
        game_number: u64,
    ) -> Self {
        Self {
            seat,
            command_line,
            game_number,
            client: Client { assist: Some(briefing.assist), ..Client::guest(Viewer::Seat(seat)) },
            briefing,
            running: None,
            thinking: Thinking::default(),
            copies: None,
        }
    }

    fn tell(&mut self, program: &mut Program, events: impl IntoIterator<Item = Event>) {
        for event in events {
            program.tell(&event);
            if let Some(copies) = &mut self.copies {
                copies.push(event);
            }
        }
    }

    /// Starts the program, and tells it the game so far.
    fn start(&mut self, game: &mut dyn Connection) -> Result<Program, NoMove> {
        let rules = game.run(self.client, Command::Rules, self.client.viewer)?.events.last();
        let events = game.events_without_undone(self.client)?;
        let name = game.setup().seats().name(self.seat);
        let mut program =
            Program::start(&name, &self.command_line, &self.briefing.options, self.game_number)
                .map_err(NoMove::Program)?;
        program.tell(&&*self.briefing.board);
        let mut rules = json!(rules);
        if rules.is_object() {
            rules["seed"] = json!(null);
            rules["you"] = json!(self.seat);
            rules["assist"] = json!(self.briefing.assist);
        }
        program.tell(&rules);
        self.tell(&mut program, events);
        Ok(program)
    }

    /// Takes the running program, and tells it the events that it has missed. After an undo or a
    /// new game it is killed instead, and `None` is returned, so that it starts again.
    fn catch_up(&mut self, game: &mut dyn Connection) -> anyhow::Result<Option<Program>> {
        let Some(running) = &self.running else { return Ok(None) };
        let events = game.events_after(running.told_version, self.client)?;
        let mut program = self.running.take().expect("it is running").program;
        let has_seats = game.setup().mode.has_seats();
        let needs_restart = |event: &Event| match event {
            Event::Undo { .. } => true,
            Event::New { .. } => has_seats,
            _ => false,
        };
        if events.iter().any(needs_restart) {
            return Ok(None);
        }
        self.tell(&mut program, events);
        Ok(Some(program))
    }

    /// Has the program make one move. It must be its turn.
    pub fn make_move(&mut self, game: &mut dyn Connection) -> Result<(), NoMove> {
        let mut program = match self.catch_up(game)? {
            Some(program) => program,
            None => self.start(game)?,
        };
        let told_version = game.version();
        let mut result = Ok(());
        // At a host, catching up can show that the turn has passed, or that a bot has the seat now.
        let is_own_turn = game
            .turn()
            .is_some_and(|turn| turn.seat == self.seat && turn.controller != Controller::StandIn);
        while is_own_turn && result.is_ok() && game.version() == told_version {
            self.tell(&mut program, game.own_standing(self.client));
            result = self.serve_line(&mut program, game);
        }
        let result = match result.map_err(|error| error.downcast::<ProgramError>()) {
            Ok(()) => Ok(()),
            Err(Ok(error)) => return Err(NoMove::Program(program.fail(error))),
            Err(Err(error)) => Err(NoMove::Connection(error)),
        };
        self.thinking = self.thinking + program.note_move().unwrap_or_default().into();
        self.running = Some(Running { program, told_version });
        result
    }

    /// Carries out the program's next line. If the program is to blame, the error is a [`ProgramError`].
    fn serve_line(
        &mut self,
        program: &mut Program,
        game: &mut dyn Connection,
    ) -> anyhow::Result<()> {
        let client = self.client;
        let version = game.version();
        let refused = |game: &dyn Connection, error: engine::Error| {
            ProgramError::Refused(game.reason(&error, client.viewer))
        };
        let request = game.parse(client, &program.ask()?).swap_remove(0);
        match request.map_err(|error| refused(game, error))? {
            Request::Run(command) if !matches!(command, Command::Undo | Command::New) => {
                let result = game.run(client, command, client.viewer);
                match result.map(|update| Vec::from_iter(update.events)) {
                    // A move is told later, with whatever follows it.
                    Ok(_) if game.version() != version => {}
                    Ok(answer) => self.tell(program, answer),
                    Err(error) => bail!(refused(game, error.downcast()?)),
                }
            }
            Request::Status => program.tell(&Notice::Status(&game.view(client))),
            Request::Map(frame) => {
                let map =
                    crate::render::map(game.setup(), &game.view(client), frame, (80, usize::MAX));
                program.tell(&Notice::Map { lines: &map.map_err(|error| refused(game, error))? });
            }
            Request::Show => {}
            _ => bail!(ProgramError::Refused("a program can only move, and ask questions".into())),
        }
        Ok(())
    }

    /// Tells the program how the game has ended, if it is running, and lets it end.
    pub fn dismiss(&mut self, game: &mut dyn Connection) -> anyhow::Result<Option<EndingProcess>> {
        let Some(mut program) = self.catch_up(game)? else { return Ok(None) };
        let standing = game.own_standing(self.client);
        self.tell(&mut program, standing.filter(|event| matches!(event, Event::Over { .. })));
        Ok(Some(program.dismiss()))
    }
}
