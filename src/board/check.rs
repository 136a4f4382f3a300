//! Checks a draft's spaces and links, and makes locations of them.

use std::cell::LazyCell;

use super::draft::{Draft, SpaceLine};
use super::fault::Faults;
use super::location::Locations;
use super::{Kind, Location, Space};

const MAX_NEIGHBOURS: usize = 16;
/// The robbed spaces are the bits of one `u64`.
const MAX_CRIME_SPACES: usize = 64;

/// Each space's first entry, by its number.
struct LinesBySpace<'a>(Vec<Option<&'a SpaceLine>>);

impl<'a> LinesBySpace<'a> {
    fn get(&self, space: Space) -> Option<&'a SpaceLine> {
        self.0[space.slot()]
    }

    fn is_station(&self, space: Space) -> bool {
        self.get(space).is_some_and(|entry| entry.kind == Some(Kind::Subway))
    }
}

/// The draft's locations. They are valid only if no fault was added.
pub(super) fn locations(draft: &Draft, faults: &mut Faults) -> Locations {
    let mut index = LinesBySpace(vec![None; Space::SLOTS]);
    for entry in &draft.entries {
        match index.get(entry.space) {
            Some(first) => faults.add(
                entry.line,
                format!("space {} is repeated from line {}", entry.space, first.line),
            ),
            None => index.0[entry.space.slot()] = Some(entry),
        }
    }
    for &(line, space) in &draft.optional_rides {
        if !index.is_station(space) {
            faults.add(line, format!("optional-ride names {space}, which is not a station"));
        }
    }

    let mut locations = Locations::default();
    let mut crime_spaces = 0;
    for entry in index.0.iter().flatten() {
        let mut location = location(entry, draft, &index, faults);
        location.optional_ride =
            draft.optional_rides.iter().any(|&(_, space)| space == entry.space);
        if entry.kind == Some(Kind::Crime) {
            if crime_spaces == MAX_CRIME_SPACES {
                let message = format!("a board may have at most {MAX_CRIME_SPACES} crime spaces");
                faults.add(entry.line, message);
            }
            location.loot = 1 << (crime_spaces % MAX_CRIME_SPACES);
            crime_spaces += 1;
        }
        locations.insert(entry.space.number(), location);
    }
    if draft.entries.is_empty() {
        faults.add(None, "the file has no spaces: a space's line looks like 113 door 123 124 503");
    } else if crime_spaces == 0 {
        faults.add(None, "the board has no crime space, so no thief can start");
    }
    locations
}

fn location(
    entry: &SpaceLine,
    draft: &Draft,
    index: &LinesBySpace,
    faults: &mut Faults,
) -> Location {
    let &SpaceLine { line, space, .. } = entry;
    let cell = LazyCell::new(|| draft.cell_of(space));
    let mut fault = |message: String| match *cell {
        Some(cell) if draft.follows_drawing => faults.add_at(&draft.rows, cell, &message),
        cell => faults.add_about(line, cell, message),
    };
    let cure = if draft.follows_drawing {
        ", which must touch it or share one square with it"
    } else {
        ""
    };
    let is_station = entry.kind == Some(Kind::Subway);
    let mut neighbours = entry.neighbours.clone();
    if neighbours.contains(&space) {
        fault(format!("{space} is its own neighbour"));
    }
    // The subway joins all stations anyway.
    neighbours.retain(|&other| other != space && !(is_station && index.is_station(other)));

    for &other in &neighbours {
        link_faults(entry, other, index, &mut fault);
    }
    match neighbours.len() {
        0 if is_station => fault(format!(
            "station {space} is a dead end: it needs a neighbour that is not a station"
        )),
        0 | 1 if !is_station => {
            fault(format!("{space} is a dead end: it needs at least two neighbours{cure}"))
        }
        count if count > MAX_NEIGHBOURS => {
            fault(format!("{space} has {count} neighbours: the limit is {MAX_NEIGHBOURS}"))
        }
        _ => {}
    }

    let mut far_side = Vec::new();
    if let Some(kind) = entry.kind {
        let outdoor_kind = matches!(kind, Kind::Street | Kind::Subway);
        if kind != Kind::Crime && outdoor_kind == space.is_indoors() {
            let side = if outdoor_kind {
                "outdoors, numbered from 500"
            } else {
                "indoors, numbered below 500"
            };
            fault(format!("{space} cannot be a {kind}, which is {side}"));
        } else if kind.is_doorway() {
            far_side = other_side(entry, &neighbours);
            if far_side.is_empty() && draft.follows_drawing {
                fault(format!(
                    "doorway {space} has an empty side: draw a space on each side, and wall beside it"
                ));
            } else if far_side.is_empty() {
                fault(format!(
                    "doorway {space} has an empty side: separate its two sides with a bar, as in 113 \
                     123 | 125"
                ));
            }
        } else if entry.beyond_bar.is_some() {
            fault(format!("{space} is not a doorway, so a bar cannot separate its sides"));
        }
    }
    let kind = entry.kind.unwrap_or(Kind::Floor);
    Location { space, kind, neighbours, far_side, optional_ride: false, loot: 0 }
}

fn link_faults(
    entry: &SpaceLine,
    other: Space,
    index: &LinesBySpace,
    fault: &mut impl FnMut(String),
) {
    let space = entry.space;
    let Some(neighbour) = index.get(other) else {
        return fault(format!("unknown neighbour {other}: it has no line of its own"));
    };
    let mutual = neighbour.neighbours.binary_search(&space).is_ok();
    if !mutual {
        fault(format!(
            "one-way link: {space} lists {other}, but {other} (line {}) does not list {space}",
            neighbour.line
        ));
    }
    // A link that both ends list is reported at its lower end alone.
    if mutual && other < space {
        return;
    }
    let (inner, outer) = if space < other { (entry, other) } else { (neighbour, space) };
    if outer.is_indoors() && space.area() != other.area() {
        fault(format!("{space} and {other} are linked, but lie in two buildings"));
    } else if inner.space.is_indoors()
        && !outer.is_indoors()
        && inner.kind.is_some_and(|kind| !kind.is_doorway())
    {
        fault(format!("{} is linked to the street at {outer}, but is not a doorway", inner.space));
    }
}

/// The neighbours of a doorway that are not on the same side as its lowest neighbour.
fn other_side(entry: &SpaceLine, neighbours: &[Space]) -> Vec<Space> {
    let on_street = neighbours.iter().any(|other| !other.is_indoors());
    let side = |other: &Space| match &entry.beyond_bar {
        Some(beyond) => beyond.contains(other),
        None if on_street => other.is_indoors(),
        None => *other > entry.space,
    };
    let near = neighbours.first().map(side);
    neighbours.iter().copied().filter(|other| Some(side(other)) != near).collect()
}
