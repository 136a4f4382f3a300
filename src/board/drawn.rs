//! Takes a board's links from its drawing, when its file lists none.

use std::cmp::Ordering;

use super::draft::Draft;
use super::fault::{BoardError, Faults};
use super::{Ground, Kind, Space, Square, Squares, check};

/// Fills in the neighbours of a draft that has rows and lists none.
pub(super) fn link(draft: &mut Draft<'_>, faults: &mut Faults) -> Result<(), BoardError> {
    if draft.rows.is_empty() || draft.entries.is_empty() {
        return Ok(());
    }
    let listing = draft.entries.iter().filter(|entry| !entry.neighbours.is_empty());
    if let Some(first) = listing.clone().next() {
        if 2 * listing.count() >= draft.entries.len() {
            return Ok(());
        }
        // Otherwise every other space would be reported as a dead end.
        let why = "lists neighbours, but most spaces do not: list all, or none to follow the rows";
        return Err(BoardError::new(Some(first.line), format!("{} {why}", first.space)));
    }
    // With a faulty drawing every link is in doubt, so none is checked.
    let unlinked = check::locations(draft, &mut Faults::default());
    let mut drawing_faults = Faults::default();
    let squares = match Squares::read(&draft.rows, &unlinked, &mut drawing_faults) {
        Some(squares) if drawing_faults.is_empty() => squares,
        _ => {
            drawing_faults.absorb(std::mem::take(faults));
            return drawing_faults.finish(&draft.rows);
        }
    };
    draft.follows_drawing = true;
    let links = squares.links();
    for entry in &mut draft.entries {
        let ends = links.iter().flat_map(|&(one, other)| [(one, other), (other, one)]);
        entry.neighbours =
            ends.filter(|&(from, _)| from == entry.space).map(|(_, to)| to).collect();
        entry.neighbours.sort();
        if entry.neighbours.len() < 2 - usize::from(entry.kind == Some(Kind::Subway)) {
            for square in gaps_beside(&squares, entry.space) {
                let why = format!(
                    "the way from {} has two squares in a row without a number: join them with < \
                     or ^, or draw a space between",
                    entry.space
                );
                faults.add_at(&draft.rows, (square.row(), square.column()), &why);
            }
        }
        if entry.kind.is_some_and(|kind| kind.is_doorway())
            && entry.neighbours.iter().all(|other| other.is_indoors())
        {
            entry.beyond_bar = far_side(&squares, entry.space, &entry.neighbours);
        }
    }
    Ok(())
}

/// The neighbours beyond an inner doorway, if the walls beside it show which way it leads.
fn far_side(squares: &Squares, doorway: Space, neighbours: &[Space]) -> Option<Vec<Space>> {
    let at = squares.of_space(doorway)?;
    let (row, column) = (at.row(), at.column());
    let is_wall = |row, column| squares.cell(row, column).is_none();
    let leads_down = is_wall(row, column.wrapping_sub(1)) && is_wall(row, column + 1);
    let leads_across = is_wall(row.wrapping_sub(1), column) && is_wall(row + 1, column);
    let mut far = Vec::new();
    for &space in neighbours {
        let other = squares.of_space(space)?;
        let side = match (leads_down, leads_across) {
            (true, false) => other.row().cmp(&row),
            (false, true) => other.column().cmp(&column),
            _ => return None,
        };
        match side {
            Ordering::Less => {}
            Ordering::Equal => return None,
            Ordering::Greater => far.push(space),
        }
    }
    Some(far)
}

/// The unnumbered squares beside a space that touch no other space, but lead on to another
/// unnumbered square. A link cannot cross two such squares in a row.
fn gaps_beside(squares: &Squares, space: Space) -> Vec<Square> {
    let Some(own) = squares.of_space(space) else { return Vec::new() };
    let is_plain = |square| matches!(squares.ground(square), Ground::Floor | Ground::Street);
    let is_gap = |&square: &Square| {
        let mut near = squares.touching(square).iter().copied().filter(|&other| other != own);
        is_plain(square)
            && near.clone().all(|other| squares.ground(other).space().is_none())
            && near.any(|other| is_plain(other) && !squares.touching(own).contains(&other))
    };
    squares.touching(own).iter().copied().filter(is_gap).collect()
}
