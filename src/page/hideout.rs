//! The turn of a person who plays the thief.

use serde::Serialize;

use crate::board::{Board, Kind, Location, Space};
use crate::engine::{Controller, Seat, Session, ThiefChoice, ThiefView, Viewer};
use crate::render;

/// A button for one of the thief's moves.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct WayButton {
    /// The argument of `take` that makes this move.
    command: String,
    space: Space,
    via: Option<Space>,
    suspects: Option<usize>,
    label: String,
    detail: String,
    /// The spaces that he would then have to go to, in order, and the same in words.
    forced: Vec<Space>,
    forced_text: Option<String>,
}

/// What the thief alone may see.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Secrets {
    space: Option<Space>,
    text: String,
    ways: Vec<WayButton>,
    /// The name of each card that he can play for this move, and what `take` is given for it.
    cards: Vec<(String, String)>,
    suspects: Vec<Space>,
    robbed: Vec<Space>,
}

impl Secrets {
    pub(super) fn new(board: &Board, hideout: ThiefView) -> Self {
        let way = |way: &ThiefChoice| {
            let label = render::thief_choice::label(board, way);
            let detail = render::thief_choice::outcome(way);
            let &ThiefChoice { space, via, suspects, .. } = way;
            WayButton {
                command: way.command.clone(),
                space,
                via,
                suspects,
                label,
                detail,
                forced: way.forced.iter().map(|&(space, _)| space).collect(),
                forced_text: render::forced_line(way),
            }
        };
        let crimes =
            board.locations().filter(|each| each.kind() == Kind::Crime).map(Location::space);
        Self {
            space: hideout.space,
            text: render::situation(&hideout),
            ways: hideout.choices.iter().map(way).collect(),
            cards: hideout
                .ruses
                .iter()
                .map(|ruse| (ruse.to_string(), format!("use {ruse}")))
                .collect(),
            robbed: crimes.filter(|space| !hideout.stocked.contains(space)).collect(),
            suspects: hideout.suspects,
        }
    }
}

/// What everybody may know of the thief's turn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct ThiefTurn {
    seat: Seat,
    name: String,
    /// Only the thief gets these.
    secrets: Option<Secrets>,
}

impl ThiefTurn {
    pub(super) fn of(session: &Session, viewer: Viewer) -> Option<Self> {
        let turn = session.turn().filter(|it| it.is_thief && it.controller != Controller::Bot)?;
        let seat = turn.seat;
        let setup = session.setup();
        let hideout = session.thief_view(viewer);
        Some(Self {
            seat,
            name: setup.seats().name_on_screen(seat),
            secrets: hideout.map(|hideout| Secrets::new(&setup.board, hideout)),
        })
    }
}
