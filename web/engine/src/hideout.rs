//! The turn of a person who plays the thief.

use serde::Serialize;
use stop_thief::board::{Board, Kind, Location, Space};
use stop_thief::engine::{Engine, Hideout, Way};
use stop_thief::render;

/// One button.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct WayOn {
    /// What [`Game::take`](crate::Game::take) is given for it.
    command: String,
    space: Space,
    via: Option<Space>,
    suspects: Option<usize>,
    label: String,
    detail: String,
}

/// What he alone may see.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Secrets {
    space: Option<Space>,
    text: String,
    ways: Vec<WayOn>,
    suspects: Vec<Space>,
    robbed: Vec<Space>,
}

impl Secrets {
    pub(crate) fn new(board: &Board, hideout: Hideout) -> Self {
        let way = |way: &Way| {
            let (label, detail) = render::way(board, way);
            let &Way { space, via, suspects, .. } = way;
            WayOn { command: way.command.clone(), space, via, suspects, label, detail }
        };
        let crimes =
            board.locations().filter(|each| each.kind() == Kind::Crime).map(Location::space);
        Self {
            space: hideout.space,
            text: render::situation(&hideout),
            ways: hideout.ways.iter().map(way).collect(),
            robbed: crimes.filter(|space| !hideout.stocked.contains(space)).collect(),
            suspects: hideout.suspects,
        }
    }
}

/// What everybody may know of it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ThiefTurn {
    name: String,
    /// With a detective at the screen, he must ask for them.
    secrets: Option<Secrets>,
}

impl ThiefTurn {
    pub(crate) fn of(engine: &Engine) -> Option<Self> {
        let setup = engine.setup();
        let seat =
            setup.thief_seat().filter(|_| engine.is_thiefs_turn() && !engine.is_bots_turn())?;
        let hideout = engine.hideout(engine.screen_viewer());
        Some(Self {
            name: setup.seats().name(seat),
            secrets: hideout.map(|hideout| Secrets::new(&setup.board, hideout)),
        })
    }
}
