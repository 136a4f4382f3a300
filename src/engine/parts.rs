//! The values that events and views are made of.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Notes;
use crate::board::{Area, Board, Kind, Space, Square};
use crate::chase;
use crate::table::{Players, Seat};
use crate::text::listed;
use crate::thief::{Clue, Crook, Outcome, Report, Sound};
use crate::tracker::PuzzleStep;

/// A clue, as a viewer knows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(tag = "event", rename = "clue")]
#[non_exhaustive]
pub struct HeardClue {
    /// Its place among this thief's clues, from 1, stays included.
    pub n: u64,
    /// What was heard.
    pub sound: Sound,
    /// The area that the thief is in after this clue.
    pub area: Area,
    /// The area and the sound, as the scanner displays them, such as `3Cr`.
    pub display: Clue,
    /// How many crimes he has committed so far.
    pub crimes: u64,
    /// Whose trick he has, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wanted: Option<Crook>,
    /// His space, for a viewer who sees the thief.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub space: Option<Space>,
    /// For the same viewer, the kind of that space. It equals `sound`, but a station is always `Subway`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<Sound>,
    #[serde(skip)]
    pub(crate) fleeing: bool,
}

impl HeardClue {
    pub(super) fn new(board: &Board, report: Report) -> Self {
        let Report { number: n, clue, space, crimes, wanted, fleeing, .. } = report;
        Self {
            n,
            sound: clue.sound(),
            area: clue.area(),
            display: clue,
            crimes,
            wanted,
            space: Some(space),
            kind: Some(report.counts_as(board)),
            fleeing,
        }
    }
}

/// Who did something.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Player {
    /// Their seat.
    pub seat: Seat,
    /// Their name.
    #[serde(rename = "player")]
    pub name: String,
    #[serde(skip)]
    pub(crate) is_bot: bool,
}

impl Player {
    pub(super) fn new(players: &Players, seat: Seat) -> Self {
        Self { seat, name: players.name(seat), is_bot: players.is_bot(seat) }
    }

    /// What a screen calls them: a person's name, or such as "Medium bot".
    pub fn name_on_screen(&self) -> String {
        crate::table::name_on_screen(&self.name, self.is_bot)
    }
}

/// Where a detective stands or goes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Place {
    /// The square.
    pub square: Square,
    /// The number that is printed on it, if any.
    pub space: Option<Space>,
}

/// A card of any game. It serializes as its `id`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub struct CardView {
    /// A name for programs, which never changes.
    pub id: String,
    /// What it says.
    pub title: String,
    pub(crate) sleuth: Option<chase::Card>,
}

impl CardView {
    /// A card whose title is also its id.
    pub(super) fn named(name: impl ToString) -> Self {
        Self { id: name.to_string(), title: name.to_string(), sleuth: None }
    }

    pub(super) fn of_sleuth(card: chase::Card) -> Self {
        Self { id: card.id(), title: card.to_string(), sleuth: Some(card) }
    }
}

impl Serialize for CardView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.id.serialize(serializer)
    }
}

/// What one player holds. It serializes as the list of its cards.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string[]"))]
#[serde(transparent)]
#[non_exhaustive]
pub struct Hand {
    /// Whose it is.
    #[serde(skip)]
    pub seat: Seat,
    /// The cards, in the order of their numbers.
    pub cards: Vec<CardView>,
    /// The last tip on this thief, and how often he has moved since.
    #[serde(skip)]
    pub tip: Option<(Space, usize)>,
    /// Whether the whole table may see it, as in a team.
    #[serde(skip)]
    pub open: bool,
}

/// The hand of another member of a team.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Partner {
    #[serde(flatten)]
    pub player: Player,
    pub cards: Hand,
}

/// The notebook of another member of a team.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PartnersMarks {
    #[serde(flatten)]
    pub player: Player,
    #[serde(flatten)]
    pub notes: Notes,
}

/// A space that is one move from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Neighbour {
    pub space: Space,
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub kind: Kind,
}

/// An arrest in a thief's history.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PastArrest {
    /// How many clues came before it.
    pub after: usize,
    pub space: Space,
    pub outcome: Outcome,
}

/// A move in a parlor game's history.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PastMove {
    pub seat: Seat,
    /// The command that makes it.
    #[serde(rename = "move")]
    pub command: String,
}

/// One step in the solution of a puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct DeductionStep {
    pub clue: Clue,
    /// The spaces that are possible after the clue.
    pub spaces: Vec<Space>,
    /// The spaces that were possible before it, and from which no move fits.
    #[serde(skip)]
    pub dead_ends: Vec<Space>,
    /// For each space that only the thief's trick leads to, a description of that move.
    #[serde(skip)]
    pub(crate) tricks: Vec<String>,
}

impl From<&PuzzleStep> for DeductionStep {
    fn from(step: &PuzzleStep) -> Self {
        let PuzzleStep { clue, spaces, dead_ends, tricks } = step.clone();
        Self { clue, spaces, dead_ends, tricks }
    }
}

impl DeductionStep {
    /// How the clue narrows the spaces down, in words.
    pub(crate) fn explanation(&self) -> String {
        const MAX_TRICKS_LISTED: usize = 2;
        let mut text = String::new();
        if !self.dead_ends.is_empty() {
            text += &format!("No move from {} fits. ", listed(&self.dead_ends, "or"));
        }
        text += &format!("That leaves {}.", listed(&self.spaces, "or"));
        if !self.tricks.is_empty() {
            let start =
                if self.spaces.len() == 1 { "The trick" } else { "The trick may be at work" };
            let tricks = self.tricks.iter().take(MAX_TRICKS_LISTED).join("; or ");
            let more = if self.tricks.len() > MAX_TRICKS_LISTED { "; and so on" } else { "" };
            text += &format!(" {start}: {tricks}{more}.");
        }
        text
    }
}

/// One use of a thief's trick.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TrickUse {
    /// The number of its clue.
    pub n: u64,
    /// Where it left him.
    pub space: Space,
    /// What he did, in words.
    pub text: String,
}
