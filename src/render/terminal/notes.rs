//! The notebook: marks, and where they can lead.

use itertools::Itertools;

use crate::board::{Board, Space};
use crate::engine::{Event, MapExtent, MarkedClue, Notes, PartnersMarks};
use crate::picture::Picture;
use crate::render::map::{Overlay, draw};

/// The marks, grouped by clue. It lists up to `most` spaces for a clue, and a sixth as many clues.
pub fn list(notes: &Notes, most: usize) -> String {
    let group = |&MarkedClue { n, display, behind }: &MarkedClue| {
        let spaces = notes.at(behind).into_iter().take(most).join(" ");
        let age = if behind == 0 { String::new() } else { format!(", {behind} behind") };
        format!("{spaces} at clue {n} ({display}{age})")
    };
    notes.clues.iter().take(most.div_ceil(6)).map(group).join("; ")
}

pub fn words(notes: &Notes) -> String {
    let next = match (notes.escape, notes.next) {
        (Some(escape), _) => format!("\nTo follow the escape: {}", escape.command()),
        (None, Some(clue)) => format!(
            "\nThe next clue is {clue}. Which > spaces fit it? Name them: step SPACE SPACE..."
        ),
        (None, None) => String::new(),
    };
    match notes.marks[..] {
        [] => format!("You have no marks.{next}"),
        _ => format!("Your marks: {}{next}", list(notes, usize::MAX)),
    }
}

/// Some words under the part of the map that they are about.
fn under_map(
    board: &Board,
    overlay: &Overlay,
    text: &str,
    (columns, rows): (usize, usize),
) -> Picture {
    let text = Picture::from(text).wrapped(columns);
    let map =
        draw(board, overlay, MapExtent::Fitted, (columns, rows.min(24)), text.lines().len() + 1);
    let mut picture = map.unwrap_or_default();
    picture.append(text);
    picture
}

/// The map around a person's newest marks, and the list of all of them.
pub fn picture(
    board: &Board,
    notes: &Notes,
    partners: &[PartnersMarks],
    size: (usize, usize),
) -> Picture {
    let theirs = |partner: &PartnersMarks| {
        format!("{}'s marks: {}\n", partner.player.name, list(&partner.notes, 12))
    };
    let text = partners.iter().map(theirs).join("") + &words(notes);
    if notes.marks.is_empty() {
        return text.as_str().into();
    }
    let focus = notes.at(notes.behind()).into_iter().chain(notes.onward.iter().copied());
    let overlay = Overlay::default().focused_on(focus).with_notes(notes, 0);
    under_map(board, &overlay, &text, size)
}

/// The answers to one `near` for several spaces: a line for each, and all of them on one map.
pub fn neighbours(board: &Board, answers: &[Event], size: (usize, usize)) -> Picture {
    let mut overlay = Overlay::default();
    let mut onward = Vec::new();
    let mut lines = Vec::new();
    let named = |spaces: &[Space]| {
        spaces.iter().map(|&to| format!("{to} {}", board.at(to).kind())).join(", ")
    };
    for answer in answers {
        let Event::Near { space, spaces, sides, rides, by_trick, .. } = answer else { continue };
        let spaces = spaces.iter().map(|next| next.space).collect_vec();
        let ways = sides
            .as_ref()
            .map_or(named(&spaces), |[one, other]| format!("{} | {}", named(one), named(other)));
        let ride = if rides.is_empty() { "" } else { "; a ride" };
        let mut line = format!("{space}: {ways}{ride}");
        if !by_trick.is_empty() {
            line += &format!("; by the trick {}", by_trick.iter().format(" "));
        }
        lines.push(line);
        overlay.pencilled.insert(*space);
        onward.extend(spaces.iter().chain(rides).chain(by_trick));
    }
    let focus = overlay.pencilled.iter().chain(&onward).copied().sorted();
    under_map(board, &overlay.focused_on(focus).with_onward(&onward), &lines.join("\n"), size)
}
