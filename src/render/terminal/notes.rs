//! The notebook: marks, and where they can lead.

use itertools::Itertools;

use super::excerpt::Excerpt;
use super::map_style::MapStyle;
use super::wide_maps;
use crate::board::{Board, Space};
use crate::engine::{Event, MapExtent, MarkedClue, Notes, PartnersMarks};
use crate::picture::Picture;
use crate::render::map::{Highlight, Overlay, draw};
use crate::text::counted;

/// The marks, grouped by clue. It lists up to `most` spaces for a clue, and a sixth as many clues.
pub fn list(notes: &Notes, most: usize) -> String {
    let group = |&MarkedClue { n, display, behind }: &MarkedClue| {
        let spaces = notes.at(behind).into_iter().take(most).join(" ");
        let age =
            if behind == 0 { String::new() } else { format!(", {} ago", counted(behind, "move")) };
        format!("{spaces} at clue {n} ({display}{age})")
    };
    notes.clues.iter().take(most.div_ceil(6)).map(group).join("; ")
}

pub fn words(notes: &Notes) -> String {
    words_with_sign(notes, '>')
}

/// `onward_sign` is what the map puts beside each space that is one move on.
fn words_with_sign(notes: &Notes, onward_sign: char) -> String {
    let next = match (notes.escape, notes.next) {
        (Some(escape), _) => format!("\nTo follow the escape, type: {}", escape.command()),
        (None, Some(clue)) => format!(
            "\nThe next clue was {clue}. Which of the spaces with {onward_sign} fit it? Type step and those spaces."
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

/// The same under a map with whole numbers, if the terminal has room for all that it is about.
fn under_wide_map(
    board: &Board,
    map: &Excerpt,
    text: &str,
    (columns, rows): (usize, usize),
) -> Option<Picture> {
    let text = Picture::from(text).wrapped(columns);
    // The command takes one row, and the next prompt another.
    let size = (columns, rows.saturating_sub(text.lines().len() + 2));
    let mut picture =
        map.with_all_focus(board, size).or_else(|| map.picture(board, MapExtent::Fitted, size))?;
    picture.append(text);
    Some(picture)
}

/// The map around a person's newest marks, and the list of all of them.
pub fn picture(
    board: &Board,
    notes: &Notes,
    partners: &[PartnersMarks],
    style: MapStyle,
    size: (usize, usize),
) -> Picture {
    let theirs = |partner: &PartnersMarks| {
        format!("{}'s marks: {}\n", partner.player.name_on_screen(), list(&partner.notes, 12))
    };
    let theirs = partners.iter().map(theirs).join("");
    let text = theirs.clone() + &words(notes);
    if notes.marks.is_empty() {
        return text.as_str().into();
    }
    let focus = notes.at(notes.behind()).into_iter().chain(notes.onward.iter().copied());
    if style == MapStyle::Wide {
        let mut map = Excerpt::focused_on(focus.clone());
        wide_maps::add_notes(&mut map, notes, notes.behind());
        let text = theirs + &words_with_sign(notes, Highlight::Next.look().0);
        if let Some(picture) = under_wide_map(board, &map, &text, size) {
            return picture;
        }
    }
    let overlay = Overlay::default().focused_on(focus).with_notes(notes, 0);
    under_map(board, &overlay, &text, size)
}

/// The answers to one `near` for several spaces: a line for each, and all of them on one map.
pub fn neighbours(
    board: &Board,
    answers: &[Event],
    style: MapStyle,
    size: (usize, usize),
) -> Picture {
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
    let text = lines.join("\n");
    if style == MapStyle::Wide {
        let mut map = Excerpt::focused_on(focus.clone());
        map.highlight(onward.iter().copied(), Highlight::Next);
        map.highlight(overlay.pencilled.iter().copied(), Highlight::Mark);
        map.meanings.push((Highlight::Mark, "asked about"));
        if let Some(picture) = under_wide_map(board, &map, &text, size) {
            return picture;
        }
    }
    under_map(board, &overlay.focused_on(focus).with_onward(&onward), &text, size)
}
