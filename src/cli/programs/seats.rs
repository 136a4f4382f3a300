//! Which seats of a game the programs on the command line play.

use anyhow::{Result, bail};

use super::flags::{CommandLine, ProgramFlags};
use super::player::{Briefing, ProgramPlayer};
use crate::cli::exit::ExitError;
use crate::engine::{Controller, Seat, Session};
use crate::save::Setup;
use crate::text::{listed, quoted};

/// Each program of a run, with the name of its seat.
pub struct ProgramSeats {
    command_lines: Vec<(String, CommandLine)>,
    pub briefing: Briefing,
}

impl ProgramSeats {
    /// Refuses a `--bot` that names no person's seat, or a seat that another has named.
    pub fn new(flags: &ProgramFlags, setup: &Setup, assist: bool) -> Result<Self> {
        let seats = setup.seats();
        let open = seats.seats().filter(|&seat| !seats.is_bot(seat));
        let names = Vec::from_iter(open.map(|seat| seats.name(seat)));
        let mut command_lines = Vec::<(String, CommandLine)>::new();
        for (typed, command_line) in &flags.bot {
            let Some(name) = names.iter().find(|name| name.to_lowercase() == typed.to_lowercase())
            else {
                let others = listed(&names, "and");
                bail!(ExitError::Usage(format!(
                    "--bot names {}, which is no person's seat{}{others}. Give it a name of its \
                     own, as in: --players Py,easy --bot 'Py=python3 bot.py'",
                    quoted(typed),
                    if names.is_empty() { "" } else { ": the game has " },
                )));
            };
            if command_lines.iter().any(|(other, _)| other == name) {
                bail!(ExitError::Usage(format!("--bot names {} twice", quoted(name))));
            }
            command_lines.push((name.clone(), command_line.clone()));
        }
        let briefing = Briefing::new(flags.options.open()?, assist, &setup.board)?;
        Ok(Self { command_lines, briefing })
    }

    pub fn command_line(&self, setup: &Setup, seat: Seat) -> Option<&CommandLine> {
        let seats = setup.seats();
        let is_named =
            |(name, _): &&(String, CommandLine)| !seats.is_bot(seat) && *name == seats.name(seat);
        self.command_lines.iter().find(is_named).map(|(_, command_line)| command_line)
    }

    /// Gives the programs their seats in the game with this number.
    pub fn take_seats(&self, session: &mut Session, game_number: u64) -> Vec<ProgramPlayer> {
        let mut players = Vec::new();
        for seat in session.setup().seats().seats() {
            if let Some(command_line) = self.command_line(session.setup(), seat).cloned() {
                session.set_controller(seat, Controller::Program);
                let briefing = self.briefing.clone();
                players.push(ProgramPlayer::new(seat, command_line, briefing, game_number));
            }
        }
        players
    }
}
