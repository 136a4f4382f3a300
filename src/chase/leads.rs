//! Chooses the places that a person is advised to walk to.

use super::{Interpreter, Lead, Suggestion};
use crate::board::{Area, Kind, Location, Square};

const MAX_SUGGESTED_SUSPECTS: usize = 3;

impl Interpreter<'_> {
    /// The first suspects, a way to the last clue's area, and a station.
    pub fn suggestions(&self) -> Vec<Suggestion> {
        let paths = self.paths;
        let here = self.scene.active().square;
        let steps = |square: &Square| paths.to(*square).from(here);
        let lead = |space| {
            if self.tipped {
                Lead::Tip
            } else if self.marks.contains(&space) {
                Lead::Mark
            } else {
                Lead::Chance
            }
        };
        let suspects = self.suspects.iter().map(|&space| (paths.square_of(space), lead(space)));
        let mut leads = Vec::from_iter(
            suspects.filter(|&(square, _)| square != here).take(MAX_SUGGESTED_SUSPECTS),
        );
        let way_in = if self.is_assisted || self.tipped {
            let doors = self.doors().filter(|&door| door != here);
            doors.min_by_key(steps).map(|door| (door, Lead::Door))
        } else {
            paths.middle(self.scene.last_clue.area()).map(|middle| (middle, Lead::Area))
        };
        if let Some((square, lead)) = way_in
            && square != here
            && leads.iter().all(|&(other, _)| other != square)
        {
            leads.push((square, lead));
        }
        let stations = paths.stations().iter().copied().filter(|&station| station != here);
        // A movement card would be wasted on a walk from one station to another.
        let is_wasted = paths.stations().contains(&here) && !self.scene.active().cards.is_empty();
        if !is_wasted && let Some(station) = stations.min_by_key(steps) {
            leads.push((station, Lead::Station));
        }
        let common = self.common.as_deref().unwrap_or_default();
        let mut free_letters = ('a'..).skip(common.len());
        let lettered = |(square, lead): (Square, Lead)| {
            let letter = match common.iter().find(|shared| shared.square == square) {
                Some(shared) => shared.letter,
                None => free_letters.next()?,
            };
            Some(Suggestion { letter, square, steps: steps(&square), lead })
        };
        leads.into_iter().filter_map(lettered).collect()
    }

    /// Whether the subway is the shorter way to any suggested place.
    pub fn subway_helps(&self) -> bool {
        let paths = self.paths;
        let here = self.scene.active().square;
        let to_nearest_station = |square: Square| {
            paths.stations().iter().map(|&station| paths.to(square).from(station)).min()
        };
        let is_shorter = |goal: &Suggestion| {
            let ends = to_nearest_station(here).zip(to_nearest_station(goal.square));
            ends.is_some_and(|(before, after)| before.saturating_add(after) < goal.steps)
        };
        self.suggestions().iter().filter(|goal| goal.lead != Lead::Station).any(is_shorter)
    }

    /// The street doors of the last clue's building. After a clue outdoors, those of every building.
    fn doors(&self) -> impl Iterator<Item = Square> {
        let area = self.scene.last_clue.area();
        let is_useful = move |door: &&Location| {
            door.kind() == Kind::Door
                && door.neighbours().iter().any(|next| !next.is_indoors())
                && (door.area() == area || !area.is_indoors())
        };
        let doors = self.paths.board().locations().filter(is_useful);
        doors.map(|door| self.paths.square_of(door.space()))
    }

    /// The middle of the area with this lower-case name.
    pub(super) fn middle_of(&self, name: &str) -> Option<Square> {
        // An area that is named like a suggestion's letter or a space must not hide that place.
        if name.len() <= 1 || !name.contains(char::is_alphabetic) {
            return None;
        }
        let is_named = |&area: &Area| {
            self.paths.board().area_name(area).to_lowercase() == name
                || name == format!("area {area}")
        };
        self.paths.middle(Area::all().find(is_named)?)
    }
}
