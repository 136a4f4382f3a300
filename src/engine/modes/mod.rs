//! The handler of each mode.

mod parlor;
mod play;
mod puzzle;
mod scanner;
mod seated;
mod thief;
mod track;

pub(super) use parlor::ParlorHandler;
pub(super) use play::ChaseHandler;
pub(super) use scanner::ScannerHandler;
pub(super) use thief::why_in;

use super::handler::AnyMode;
use crate::chase;
use crate::error::{Result, refuse};
use crate::parlor::cartagena::{self, Cartagena};
use crate::parlor::connect4::Connect4;
use crate::parlor::sos::Sos;
use crate::parlor::tiles::Tiles;
use crate::save::{Mode, Setup};

/// Checks a setup, and starts its game.
pub(super) fn handler(setup: &Setup) -> Result<Box<dyn AnyMode>> {
    let players = &setup.seats();
    Ok(match &setup.mode {
        Mode::Scanner => Box::new(ScannerHandler::new(setup)?),
        Mode::Track => Box::new(track::TrackHandler::new(setup)?),
        Mode::Puzzle(clues) => Box::new(puzzle::PuzzleHandler::new(setup, *clues)?),
        Mode::Play(team) => {
            let limit = team.map(|team| team.crime_limit);
            let rules = chase::ChaseRules::new(setup.board.clone(), setup.rules, limit, players)?;
            Box::new(ChaseHandler::new(rules, setup))
        }
        Mode::Solo(assignment) => {
            Box::new(ChaseHandler::new(setup.rules_alone(assignment)?, setup))
        }
        _ if cfg!(not(feature = "parlor")) => refuse!(Settings, "this build has no parlor games"),
        Mode::Connect4(rules) => {
            Box::new(ParlorHandler::<Connect4>::new(rules.checked(players)?, setup))
        }
        Mode::Sos(rules) => Box::new(ParlorHandler::<Sos>::new(rules.checked(players)?, setup)),
        Mode::Cartagena(forward) => {
            let rules = cartagena::CartagenaRules::new(*forward, players)?;
            Box::new(ParlorHandler::<Cartagena>::new(rules, setup))
        }
        Mode::Tiles(shape) => {
            players.require("a tile puzzle", 1..=1)?;
            Box::new(ParlorHandler::<Tiles>::new(shape.clone(), setup))
        }
    })
}
