//! What one command gives the page.

use serde::Serialize;
use stop_thief::board::{Area, Board, Space};
use stop_thief::engine::{CaseView, Event, Notes, Why};
use stop_thief::render::{self, Cue};
use stop_thief::thief::{Clue, Crook};
use stop_thief::tracker::Chance;

use crate::beat::{Beat, Route, Sounding};
use crate::chase::ChaseState;
use crate::hideout::ThiefTurn;
use crate::puzzle::PuzzleState;

/// A clue in words and sounds.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Described {
    display: Clue,
    area: Area,
    text: String,
    sounds: Vec<Sounding>,
}

impl Described {
    pub(crate) fn new(board: &Board, display: Clue, wanted: Option<Crook>) -> Self {
        Self {
            display,
            area: display.area(),
            text: render::meaning_for(board, display, wanted),
            sounds: Cue::for_clue(display.sound()).iter().map(Sounding::from).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Odds {
    space: Space,
    p: f64,
    text: String,
    /// The same in fewer characters.
    label: String,
}

impl From<&Chance> for Odds {
    fn from(chance: &Chance) -> Self {
        let &Chance { space, p, .. } = chance;
        Self { space, p, text: render::percent(p), label: render::whole_percent(p) }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    /// The text to add to the stored game, before anything is shown.
    pub(crate) save: String,
    /// What must be asked first. Then nothing has been done.
    pub(crate) question: Option<String>,
    /// Who acted and where to are flattened into an event if it has them, which ts-rs cannot express.
    #[cfg_attr(feature = "typescript", ts(type = "Array<Event & Partial<Player & Place>>"))]
    pub(crate) events: Vec<Event>,
    pub(crate) beats: Vec<Beat>,
    /// The clues of a history among the events, or else a puzzle's, or else the thief's latest.
    pub(crate) clues: Vec<Described>,
    /// The thief's last clue, if it was a stay.
    pub(crate) stay: Option<Described>,
    /// Whose trick he has, if any.
    pub(crate) wanted: Option<Crook>,
    /// The route of a trail among the events.
    pub(crate) trail: Route,
    /// How far the game has come, for the list of games.
    pub(crate) how_far: String,
    pub(crate) chances: Vec<Odds>,
    /// Of these three, a game has the one for its mode.
    pub(crate) case: Option<CaseView>,
    pub(crate) state: Option<ChaseState>,
    pub(crate) puzzle: Option<PuzzleState>,
    /// The marks in the scanner or a puzzle. In a full game, each holding has its own.
    pub(crate) notes: Notes,
    /// The answer to `why`, if that is among the events.
    pub(crate) why: Option<Why>,
    /// It is there while a person is to choose the thief's move.
    pub(crate) thief_turn: Option<ThiefTurn>,
    /// The scanner's, against a thief who chooses.
    pub(crate) score: Option<String>,
    pub(crate) is_bots_turn: bool,
    pub(crate) under_way: bool,
    pub(crate) can_undo: bool,
}
