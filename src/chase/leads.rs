//! Where a person might go.

use super::{Interpreter, Lead, Suggestion};
use crate::board::{Area, Kind, Location, Square};

/// How many suspects are suggested.
const SUSPECTS: usize = 3;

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
            false => paths
                .middle(self.scene.last_clue.area())
                .filter(|&middle| middle != here)
                .map(|middle| (middle, Lead::Area)),
        };
        leads.extend(way.filter(|way| leads.iter().all(|other| other.0 != way.0)));
        let stations = paths.stations().iter().copied().filter(|&station| station != here);
        // A movement card would be wasted on a walk from one station to another.
        let is_wasted = paths.stations().contains(&here) && !self.scene.active().cards.is_empty();
        let station = stations.min_by_key(steps).filter(|_| !is_wasted);
        leads.extend(station.map(|station| (station, Lead::Station)));
        let common = self.common.as_deref().unwrap_or_default();
        let mut free = ('a'..).skip(common.len());
        let lettered = |(square, lead): (Square, Lead)| {
            let known = common.iter().find(|it| it.square == square).map(|it| it.letter);
            Some(Suggestion {
                letter: known.or_else(|| free.next())?,
                square,
                steps: steps(&square),
                lead,
            })
        };
        leads.into_iter().filter_map(lettered).collect()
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
        self.paths.middle(Area::all().filter(|_| is_word).find(is_named)?)
    }
}
