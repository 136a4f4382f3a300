//! The handler of each mode.

mod chooser;
mod parlor;
mod play;
mod puzzle;
mod scanner;
mod seated;
mod thief;
mod track;

pub(super) use parlor::ParlorHandler;
pub(super) use play::ChaseHandler;
#[cfg(test)]
pub(super) use seated::GameHandler;
pub(super) use seated::Seated;

use super::handler::Handler;
use crate::chase;
use crate::error::{Result, refuse};
use crate::parlor::cartagena::{self, Cartagena};
use crate::parlor::connect4::Connect4;
use crate::parlor::sos::Sos;
use crate::parlor::tiles::Tiles;
use crate::save::{Mode, Setup};

/// Checks a setup, and starts its game.
pub(super) fn handler(setup: &Setup) -> Result<Box<dyn Handler>> {
    let players = &setup.seats();
    Ok(match &setup.mode {
        Mode::Scanner => Box::new(scanner::ScannerHandler::new(setup)?),
        Mode::Track => Box::new(track::TrackHandler::new(setup)?),
        Mode::Puzzle(clues) => Box::new(puzzle::PuzzleHandler::new(setup, *clues)?),
        Mode::Play(team) => {
            let limit = team.map(|team| team.crime_limit);
            let rules = chase::Rules::new(setup.board.clone(), setup.rules, limit, players)?;
            Box::new(Seated::<ChaseHandler>::new(rules, setup))
        }
        _ if cfg!(not(feature = "parlor")) => refuse!(Settings, "this build has no parlor games"),
        Mode::Connect4(rules) => {
            Box::new(Seated::<ParlorHandler<Connect4>>::new(rules.checked(players)?, setup))
        }
        Mode::Sos(rules) => {
            Box::new(Seated::<ParlorHandler<Sos>>::new(rules.checked(players)?, setup))
        }
        Mode::Cartagena(forward) => {
            let rules = cartagena::Rules::new(*forward, players)?;
            Box::new(Seated::<ParlorHandler<Cartagena>>::new(rules, setup))
        }
        Mode::Tiles(shape) => {
            players.require("a tile puzzle", 1..=1)?;
            Box::new(Seated::<ParlorHandler<Tiles>>::new(shape.clone(), setup))
        }
    })
}
