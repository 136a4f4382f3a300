//! What each mode shows on a map with whole numbers. A terminal gets these where it has room.

use itertools::Itertools;

use super::excerpt::Excerpt;
use crate::board::{Area, Board, Space};
use crate::engine::{CaseView, ChaseView, Notes, ThiefView};
use crate::picture::{Ink, Paint};
use crate::render::map::{Highlight, Pawn, has_sure_width};
use crate::tracker::Chance;

/// More tags than this would crowd the board, so a route's earlier steps get only a sign.
const MAX_NUMBERED_STEPS: usize = 20;
const THIEF_LABEL: &str = "(T)";

pub fn of_areas(board: &Board, matters: impl Fn(Area) -> bool) -> Excerpt {
    let spaces = board.locations().map(|location| location.space());
    Excerpt::focused_on(spaces.filter(|space| matters(space.area())))
}

/// Adds a notebook's marks. Those that are more than `behind` clues old are shown as older.
pub fn add_notes(map: &mut Excerpt, notes: &Notes, behind: u64) {
    let marked = |is_older: bool| {
        let marks = notes.marks.iter().filter(move |mark| (mark.behind > behind) == is_older);
        marks.map(|mark| mark.space)
    };
    map.highlight(marked(true), Highlight::OldMark);
    map.highlight(notes.onward.iter().copied(), Highlight::Next);
    map.highlight(marked(false), Highlight::Mark);
}

/// If there are chances, the map is about them.
fn add_chances(map: &mut Excerpt, chances: &[Chance]) {
    if !chances.is_empty() {
        map.markings.add_chances(chances);
        map.focus = chances.iter().map(|chance| (chance.space, chance.p)).collect();
    }
}

fn add_thief(map: &mut Excerpt, board: &Board, space: Option<Space>) {
    let Some(square) = board.squares().zip(space).and_then(|(all, space)| all.of_space(space))
    else {
        return;
    };
    map.markings.pawns.push(Pawn { square, label: THIEF_LABEL.into(), paint: Paint::Thief });
    map.caption.ink(THIEF_LABEL, Ink::Board(Paint::Thief.into())).plain(" is the thief. ");
}

/// Each detective's pawn has the start of their name, or their number if the starts cannot be used.
fn add_detectives(map: &mut Excerpt, view: &ChaseView) {
    let start = |name: &str| format!("{:3}", String::from_iter(name.chars().take(3)));
    let starts =
        view.detectives.iter().map(|detective| start(&detective.name_on_screen())).collect_vec();
    // A digit in a name would read as a part of a space's number.
    let is_clear = |sign: char| has_sure_width(sign) && !sign.is_ascii_digit();
    let uses_names = starts.iter().all_unique() && starts.concat().chars().all(is_clear);
    for (seat, (detective, start)) in view.detectives.iter().zip(starts).enumerate() {
        let label = if uses_names { start } else { format!("({})", seat + 1) };
        let paint = Paint::Pawn(seat as u8);
        let name = detective.name_on_screen();
        map.caption.plain(if seat == 0 { "The detectives' pawns: " } else { ", " });
        map.caption.ink(label.trim_end(), Ink::Board(paint.into()));
        if label.trim_end() != name {
            map.caption.plain(format_args!(" for {name}"));
        }
        map.markings.pawns.push(Pawn { square: detective.place.square, label, paint });
    }
    map.caption.plain(". ");
}

pub fn of_case(board: &Board, case: &CaseView) -> Excerpt {
    let mut map = of_areas(board, |area| case.last_move.is_some_and(|clue| clue.area == area));
    add_chances(&mut map, &case.chances);
    add_notes(&mut map, &case.notes, 0);
    add_thief(&mut map, board, case.last_move.and_then(|clue| clue.space));
    map
}

pub fn of_chase(board: &Board, view: &ChaseView) -> Excerpt {
    let mut map = Excerpt::focused_on(view.fitting.iter().copied());
    map.anchor = Some(view.detectives[view.active.0].place.square);
    map.markings.reach.clone_from(&view.reach);
    add_chances(&mut map, &view.chances);
    add_notes(&mut map, &view.notes, 0);
    add_detectives(&mut map, view);
    add_thief(&mut map, board, view.thief_space);
    map
}

/// A route with its steps numbered from 1.
pub fn of_route(board: &Board, route: &[Space]) -> Option<Excerpt> {
    let mut map = Excerpt::focused_on(route.iter().copied());
    map.markings.add_route(board.squares()?, route);
    let latest_first = route.iter().enumerate().rev().take(MAX_NUMBERED_STEPS);
    let tags = latest_first.unique_by(|&(_, space)| space);
    map.markings.tags.extend(tags.map(|(index, &at)| (at, format!("#{}", index + 1), Paint::Path)));
    map.caption.plain(match route.len() {
        ..=MAX_NUMBERED_STEPS => "Tags number the steps.".into(),
        _ => format!("Tags number the last {MAX_NUMBERED_STEPS} steps."),
    });
    if !route.iter().all_unique() {
        map.caption.plain(" A space that comes twice has its last number.");
    }
    Some(map)
}

/// What a thief sees: a letter at each choice, the suspects, and the loot that is left.
pub fn of_choices(board: &Board, view: &ThiefView, chase: Option<&ChaseView>) -> Excerpt {
    let spaces = view.choices.iter().map(|choice| choice.space).unique().collect_vec();
    let mut map = Excerpt::focused_on(spaces.iter().copied().chain(view.space));
    map.highlight(view.suspects.iter().copied(), Highlight::Mark);
    map.highlight(spaces.iter().copied(), Highlight::Next);
    map.meanings = vec![(Highlight::Mark, "suspected"), (Highlight::Next, "your choice")];
    let robbed = board.crime_spaces().iter().filter(|space| !view.stocked.contains(space));
    map.markings.robbed.extend(robbed);
    for space in spaces {
        let choices = view.choices.iter().filter(|choice| choice.space == space);
        let letters = choices.filter_map(|choice| choice.letter).join(",");
        if !letters.is_empty() {
            map.markings.tags.push((space, letters, Paint::Next));
        }
    }
    if let Some(chase) = chase {
        add_detectives(&mut map, chase);
    }
    add_thief(&mut map, board, view.space);
    map.caption.plain("Each choice is tagged with its letter.");
    map
}
