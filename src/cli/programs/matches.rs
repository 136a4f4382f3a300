//! Many games in which programs take part.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use rayon::prelude::*;

use super::failure::{ProgramError, ProgramFailure};
use super::player::{NoMove, ProgramPlayer};
use super::seats::ProgramSeats;
use crate::cli::exit::ExitError;
use crate::engine::{Client, Command, Event, Seat, Session};
use crate::host::write_whole;
use crate::render::reports::Conduct;
use crate::save::Setup;
use crate::table::{Tally, game_seed};

/// Programs that never try an arrest would play for ever. A usual game has under a hundred moves.
const MAX_MOVES_PER_GAME: usize = 2000;
/// The search for an earlier match's saves stops here, so that a very long match starts promptly.
const MAX_SAVES_CHECKED: u64 = 100_000;

pub struct Match<'a> {
    pub setup: &'a Setup,
    pub program_seats: ProgramSeats,
    /// The folder for the games that a program loses.
    pub lost_games_folder: Option<&'a Path>,
    /// Gets the game's number, and the failure that forfeits it.
    pub on_forfeit: &'a (dyn Fn(u64, &ProgramFailure) + Sync),
    pub after_game: &'a (dyn Fn() + Sync),
}

/// Ends the turn of a rival who has forfeited.
fn pass(session: &mut Session) -> Result<()> {
    let client = Client::guest(session.actor());
    if session.run(client, Command::End).is_err() {
        session.run(client, Command::Use("regroup end".into()))?;
    }
    Ok(())
}

/// Returns the winners, if the forfeits decide the game.
fn winners_by_forfeit(setup: &Setup, forfeited: &[Seat]) -> Option<Vec<Seat>> {
    let left = Vec::from_iter(setup.players.seats().filter(|seat| !forfeited.contains(seat)));
    match setup.team() {
        Some(_) if left.len() < setup.players.count() => Some(Vec::from_iter(setup.thief_seat())),
        Some(_) => Some(left),
        None => (left.len() == 1).then_some(left),
    }
}

impl Match<'_> {
    /// Plays on the current rayon pool. There is one `Conduct` for each seat, the thief's last.
    pub fn play(&self, games: u64) -> Result<(Tally, Vec<Conduct>)> {
        let seats = self.setup.seats();
        let is_person = |&seat: &Seat| {
            !seats.is_bot(seat) && self.program_seats.command_line(self.setup, seat).is_none()
        };
        if let Some(seat) = seats.seats().find(is_person) {
            bail!(ExitError::Usage(format!(
                "a match is for bots and programs alone, and {} is a person: give that seat a --bot",
                seats.name(seat)
            )));
        }
        if let Some(folder) = self.lost_games_folder {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot save to {}", folder.display()))?;
            let mut paths = (0..games.min(MAX_SAVES_CHECKED)).map(|index| self.path(folder, index));
            if let Some(path) = paths.find(|path| path.exists()) {
                bail!(ExitError::Usage(format!(
                    "{} is from an earlier match: remove those games, or name another folder",
                    path.display()
                )));
            }
        }
        let empty = || {
            let wins = vec![0; self.setup.players.count()];
            (Tally { wins, ..Tally::default() }, vec![Conduct::default(); seats.count()])
        };
        let play = |index| self.game(index, empty());
        (0..games).par_bridge().map(play).try_reduce(empty, |(sum, conduct), (tally, more)| {
            let conduct = conduct.into_iter().zip(more).map(|(one, other)| one + other);
            Ok((sum + tally, conduct.collect()))
        })
    }

    fn path(&self, folder: &Path, index: u64) -> PathBuf {
        folder.join(format!("{}-{}.save", self.setup.seed, index + 1))
    }

    /// Each seed is played once with every different order of the seats.
    fn game(
        &self,
        index: u64,
        (mut tally, mut conduct): (Tally, Vec<Conduct>),
    ) -> Result<(Tally, Vec<Conduct>)> {
        let players = &self.setup.players;
        let count = players.count();
        let orders = (1..count).find(|&by| players.rotated(by) == *players).unwrap_or(count) as u64;
        let rotation = (index % orders) as usize;
        // A seat's place in --players, before the rotation.
        let listed = |seat: Seat| if seat.0 < count { (seat.0 + rotation) % count } else { seat.0 };
        let setup = Setup {
            seed: game_seed(self.setup.seed, index / orders),
            players: players.rotated(rotation),
            ..self.setup.clone()
        };
        let mut session = Session::new(setup)?;
        let mut programs = self.program_seats.take_seats(&mut session, index + 1);
        let (winners, forfeited) = self.play_out(&mut session, &mut programs, index + 1)?;
        let ending = programs.iter_mut().map(|program| program.dismiss(&mut session));
        drop(ending.collect::<Result<Vec<_>>>()?);
        self.program_seats.briefing.options.traffic.check()?;

        let detectives = winners.iter().filter(|seat| seat.0 < count).collect_vec();
        for &&seat in &detectives {
            tally.wins[listed(seat)] = 1;
        }
        tally.undecided = detectives.is_empty().into();
        let starts_turn =
            |event: &Event| matches!(event, Event::Roll { .. } | Event::Use { steps: Some(_), .. });
        tally.turns = session.events_after(0, Client::owner()).filter(starts_turn).count() as u64;
        tally.longest = tally.turns;
        for program in &programs {
            let forfeits = forfeited.contains(&program.seat).into();
            conduct[listed(program.seat)] = Conduct { forfeits, thinking: Some(program.thinking) };
        }
        let is_lost = programs.iter().any(|program| !winners.contains(&program.seat));
        if is_lost && let Some(folder) = self.lost_games_folder {
            let path = self.path(folder, index);
            write_whole(&path, &session.record().text())
                .with_context(|| format!("cannot save to {}", path.display()))?;
        }
        (self.after_game)();
        Ok((tally, conduct))
    }

    /// Plays one game to its end. Returns the winners, and the seats that forfeited.
    fn play_out(
        &self,
        session: &mut Session,
        programs: &mut [ProgramPlayer],
        number: u64,
    ) -> Result<(Vec<Seat>, Vec<Seat>)> {
        let mut forfeited = Vec::new();
        while let Some(turn) = session.turn()
            && session.changes() < MAX_MOVES_PER_GAME
        {
            let Some(program) = programs.iter_mut().find(|program| program.seat == turn.seat)
            else {
                session.step_bot()?;
                continue;
            };
            if forfeited.contains(&turn.seat) {
                pass(session)?;
                continue;
            }
            match program.make_move(session) {
                Ok(()) => {}
                Err(NoMove::Connection(error)) => return Err(error),
                Err(NoMove::Program(failure)) => {
                    if matches!(failure.error, ProgramError::CannotStart(_)) {
                        bail!(ExitError::Usage(failure.to_string()));
                    }
                    (self.on_forfeit)(number, &failure);
                    forfeited.push(turn.seat);
                    if let Some(winners) = winners_by_forfeit(session.setup(), &forfeited) {
                        return Ok((winners, forfeited));
                    }
                }
            }
        }
        Ok((session.winners().unwrap_or_default(), forfeited))
    }
}
