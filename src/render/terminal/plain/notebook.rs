//! The marks, their age and the spaces one move on from them.

use itertools::Itertools;

use crate::board::{Board, Space};
use crate::engine::{ChaseView, MarkedClue, Notes, PartnersMarks};
use crate::render::terminal::turn::MAX_ESCAPE_AGE_MOVES;
use crate::text::{counted, listed};

/// The marks for one clue. `owner` is a possessive, such as "Your".
fn marks_at(owner: &str, notes: &Notes, clue: &MarkedClue) -> String {
    let MarkedClue { n, display, behind } = *clue;
    let spaces = notes.at(behind);
    let marks = if spaces.len() == 1 { "mark is" } else { "marks are" };
    let age = match behind {
        0 => "That is the latest move.".into(),
        _ => format!("The thief has made {} since.", counted(behind, "move")),
    };
    format!("{owner} {marks} {}, from clue {n}, {display}. {age}", listed(spaces, "and"))
}

/// Spaces by their area and kind, which is what a clue tells: "door 113 and floor 132 in Furs".
fn by_area(board: &Board, spaces: &[Space]) -> String {
    let sorted = spaces.iter().copied().sorted().collect_vec();
    let area = |spaces: &[Space]| {
        let named = spaces.iter().map(|&space| format!("{} {space}", board.at(space).kind()));
        let first = spaces[0];
        if first.is_indoors() {
            format!("{} in {}", listed(named, "and"), board.area_name(first.area()))
        } else {
            listed(named, "and")
        }
    };
    sorted.chunk_by(|one, next| one.area() == next.area()).map(area).join("; ")
}

fn next_step(board: &Board, notes: &Notes) -> Option<String> {
    Some(format!(
        "One move on from there: {}. The next clue was {}. To move your marks on, type step and \
         the spaces that fit it.",
        by_area(board, &notes.onward),
        notes.next?
    ))
}

/// How to catch up: from the start of an escape, if that was at most `max_age` moves ago.
fn advice(board: &Board, notes: &Notes, max_age: u64) -> Option<String> {
    match notes.escape.filter(|escape| escape.clue.behind <= max_age) {
        Some(escape) => Some(format!("Type {} to follow the escape.", escape.command())),
        None => next_step(board, notes),
    }
}

/// What a turn says of the notebook: only the marks that `step` goes on from.
pub fn during_turn(board: &Board, view: &ChaseView) -> Vec<String> {
    let notes = &view.notes;
    let marks = notes.clues.first().map(|clue| marks_at("Your", notes, clue));
    marks.into_iter().chain(advice(board, notes, MAX_ESCAPE_AGE_MOVES)).collect()
}

/// The answer to `mark` and `step`.
pub fn answer(board: &Board, notes: &Notes, partners: &[PartnersMarks]) -> String {
    let mut lines = Vec::new();
    for PartnersMarks { player, notes } in partners {
        let owner = format!("{}'s", player.name_on_screen());
        lines.extend(notes.clues.first().map(|clue| marks_at(&owner, notes, clue)));
    }
    lines.extend(notes.clues.iter().map(|clue| marks_at("Your", notes, clue)));
    if notes.marks.is_empty() {
        lines.push("You have no marks.".into());
    }
    lines.extend(advice(board, notes, u64::MAX));
    lines.join("\n")
}
