//! Which seats of a game the programs on the command line play.

use anyhow::{Result, bail};

use super::flags::{Launch, ProgramFlags};
use super::player::{Briefing, ProgramPlayer};
use crate::cli::failure::Failure;
use crate::engine::{Controller, Seat, Session};
use crate::save::Setup;
use crate::text::{listed, quoted};

/// The programs of a run, and all that is the same in each of its games.
pub struct Cast {
    launches: Vec<(String, Launch)>,
    pub briefing: Briefing,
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
        Ok(Self { launches, briefing: Briefing::new(flags.terms.open()?, assist, &setup.board)? })
    }

    pub fn launch(&self, setup: &Setup, seat: Seat) -> Option<&Launch> {
        let seats = setup.seats();
        let is_named =
            |(name, _): &&(String, Launch)| !seats.is_bot(seat) && *name == seats.name(seat);
        self.launches.iter().find(is_named).map(|(_, launch)| launch)
    }

    /// Gives the programs their seats in the game with this number.
    pub fn take_seats(&self, session: &mut Session, game_number: u64) -> Vec<ProgramPlayer> {
        let mut players = Vec::new();
        for seat in session.setup().seats().seats() {
            if let Some(launch) = self.launch(session.setup(), seat).cloned() {
                session.set_controller(seat, Controller::Program);
                players.push(ProgramPlayer::new(seat, launch, self.briefing.clone(), game_number));
            }
        }
        players
    }
}
