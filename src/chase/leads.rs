//! Where a person might go.

use serde::Serialize;

use super::Interpreter;
use crate::board::{Area, Kind, Location, Square};

/// How many suspects are suggested.
const SUSPECTS: usize = 3;

/// Why a place is suggested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Lead {
    /// A tip showed him there, and he has not moved since.
    Tip,
    /// It is marked for the last clue.
    Mark,
    /// It is among the likeliest spaces.
    Chance,
    /// It is the middle of the last clue's area.
    Area,
    /// It is the nearest way into that building, or out to the street.
    Door,
    /// It is the nearest station.
    Station,
}

/// A place that `go` can name by its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub letter: char,
    pub square: Square,
    pub steps: u16,
    pub lead: Lead,
}

impl Interpreter<'_> {
    /// The first suspects, a way to the last clue's area, and a station.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let (paths, here) = (self.paths, self.scene.active().square);
        let steps = |square: &Square| paths.to(*square).from(here);
        let lead = |space| match self.tipped {
            true => Lead::Tip,
            false if self.marks.contains(&space) => Lead::Mark,
            false => Lead::Chance,
        };
        let suspects = self.suspects.iter().map(|&space| (paths.square_of(space), lead(space)));
        let mut leads =
            Vec::from_iter(suspects.filter(|&(square, _)| square != here).take(SUSPECTS));
        let way = match self.is_assisted || self.tipped {
            true => self
                .doors()
                .filter(|&door| door != here)
                .min_by_key(steps)
                .map(|door| (door, Lead::Door)),
            false => self
                .middle(self.scene.last_clue.area())
                .filter(|&middle| middle != here)
                .map(|middle| (middle, Lead::Area)),
        };
        leads.extend(way.filter(|way| leads.iter().all(|other| other.0 != way.0)));
        let stations = paths.stations().iter().copied().filter(|&station| station != here);
        leads.extend(stations.min_by_key(steps).map(|station| (station, Lead::Station)));
        let lettered = ('a'..).zip(leads);
        lettered
            .map(|(letter, (square, lead))| Suggestion {
                letter,
                square,
                steps: steps(&square),
                lead,
            })
            .collect()
    }

    /// The street doors of the last clue's building, or of all of them.
    fn doors(&self) -> impl Iterator<Item = Square> {
        let area = self.scene.last_clue.area();
        let is_useful = move |door: &&Location| {
            door.kind() == Kind::Door
                && door.neighbours().iter().any(|next| !next.is_indoors())
                && (door.area() == area || !area.is_indoors())
        };
        self.paths
            .board()
            .locations()
            .filter(is_useful)
            .map(|door| self.paths.square_of(door.space()))
    }

    /// The middle of the area with this name, which is in lower case. A place may not be mistaken for one.
    pub(super) fn middle_of(&self, name: &str) -> Option<Square> {
        let is_named = |&area: &Area| {
            self.paths.board().area_name(area).to_lowercase() == name
                || name == format!("area {area}")
        };
        let is_word = name.len() > 1 && name.contains(char::is_alphabetic);
        self.middle(Area::all().filter(|_| is_word).find(is_named)?)
    }

    /// The space of an area that is the shortest walk from all its others.
    fn middle(&self, area: Area) -> Option<Square> {
        let paths = self.paths;
        let spaces =
            || paths.board().locations().filter(|at| at.area() == area).map(Location::space);
        let squares = spaces().map(|space| paths.square_of(space));
        let walks = |&square: &Square| -> u32 {
            spaces().map(|space| u32::from(paths.to_arrest(space).from(square))).sum()
        };
        squares.filter(|&square| !paths.is_window(square)).min_by_key(walks)
    }
}
