//! Views as pictures: each mode's map, and the position that follows a move.

use itertools::Itertools;

use super::map_style::MapStyle;
use super::{turn, wide_maps};
use crate::board::{Area, Board, Space};
use crate::engine::{MapExtent, Notes, TrickUse, View, Why};
use crate::error::{Result, refuse};
use crate::picture::Picture;
use crate::render::beat::BeatSink;
use crate::render::map::{self, Overlay, draw};
use crate::render::{Beat, Shown, chances, routes};
use crate::save::Setup;
use crate::table::Status;
use crate::thief::{Clue, Crook};
use crate::tracker::Chance;

const OMITS_TIPS: &str = "These chances do not use the team's tip.";
const PROMPT_ROWS: usize = 1;

/// The board with what a view has to put on it, for a screen of `size` in columns and rows.
pub fn map(setup: &Setup, view: &View, frame: MapExtent, size: (usize, usize)) -> Result<Picture> {
    let board = &setup.board;
    match view {
        View::Case(case) => {
            let overlay = match case.chances[..] {
                [] => focused(board, |area| case.last_move.is_some_and(|clue| clue.area == area)),
                _ => Overlay::of_chances(&case.chances),
            };
            let mut overlay = overlay.with_notes(&case.notes, 0);
            overlay.tokens.extend(turn::thief(board, case.last_move.and_then(|clue| clue.space)));
            with_chances(board, overlay, &case.chances, frame, size)
        }
        View::Puzzle(puzzle) => puzzle_map(board, &puzzle.clues, &puzzle.notes, frame, size, 1),
        View::Chase(chase) => {
            let note = if chase.omits_tips { OMITS_TIPS } else { "" };
            let note = Picture::from(note);
            let size = (size.0, rows_left(size.1, note.lines().len()));
            let mut picture =
                with_chances(board, turn::overlay(board, chase), &chase.chances, frame, size)?;
            picture.append(note);
            Ok(picture)
        }
        View::Parlor(_) => refuse!(Illegal, "this game has no map"),
    }
}

/// The map for a person at a terminal. It has whole numbers on coloured ground if what it has to
/// show fits the columns, and otherwise it is the compact [`map`].
pub fn terminal_map(
    setup: &Setup,
    view: &View,
    frame: MapExtent,
    size: (usize, usize),
) -> Result<Picture> {
    wide_map(&setup.board, view, frame, size).map_or_else(|| map(setup, view, frame, size), Ok)
}

fn wide_map(board: &Board, view: &View, frame: MapExtent, size: (usize, usize)) -> Option<Picture> {
    let (mut map, chances) = match view {
        View::Case(case) => (wide_maps::of_case(board, case), &case.chances),
        View::Chase(chase) => (wide_maps::of_chase(board, chase), &chase.chances),
        View::Puzzle(puzzle) => {
            return wide_puzzle_map(board, &puzzle.clues, &puzzle.notes, frame, size, 1);
        }
        View::Parlor(_) => return None,
    };
    map.caption.append(chances::summary(chances, size.0.min(80)).as_str().into());
    if matches!(view, View::Chase(chase) if chase.omits_tips) {
        map.caption.line().plain(OMITS_TIPS);
    }
    map.picture(board, frame, (size.0, rows_left(size.1, PROMPT_ROWS)))
}

/// The rows that remain after `used` of them. `usize::MAX` stands for no limit, and stays so.
fn rows_left(rows: usize, used: usize) -> usize {
    if rows == usize::MAX { rows } else { rows.saturating_sub(used) }
}

fn focused(board: &Board, matters: impl Fn(Area) -> bool) -> Overlay {
    let spaces = board.locations().map(|location| location.space());
    Overlay::default().focused_on(spaces.filter(|space| matters(space.area())))
}

/// A map with a line of the likeliest spaces under it, if any are known.
fn with_chances(
    board: &Board,
    overlay: Overlay,
    chances: &[Chance],
    frame: MapExtent,
    size: (usize, usize),
) -> Result<Picture> {
    let below = Picture::from(chances::summary(chances, size.0.min(80)).as_str());
    let mut picture = draw(board, &overlay, frame, size, below.lines().len())?;
    picture.append(below);
    Ok(picture)
}

/// A chase through the streets does not fit a short screen, and cropping would hide its end.
fn puzzle_extent(clues: &[Clue], frame: MapExtent) -> MapExtent {
    let outdoors = clues.iter().any(|clue| !clue.area().is_indoors());
    if frame == MapExtent::Fitted && outdoors { MapExtent::Focus } else { frame }
}

fn wide_puzzle_map(
    board: &Board,
    clues: &[Clue],
    notes: &Notes,
    frame: MapExtent,
    (columns, rows): (usize, usize),
    reserved: usize,
) -> Option<Picture> {
    let mut map = wide_maps::of_areas(board, |area| clues.iter().any(|clue| clue.area() == area));
    wide_maps::add_notes(&mut map, notes, notes.behind());
    let size = (columns, rows_left(rows, reserved + PROMPT_ROWS));
    map.picture(board, puzzle_extent(clues, frame), size)
}

fn puzzle_map(
    board: &Board,
    clues: &[Clue],
    notes: &Notes,
    frame: MapExtent,
    size: (usize, usize),
    reserved: usize,
) -> Result<Picture> {
    let frame = puzzle_extent(clues, frame);
    let overlay = focused(board, |area| clues.iter().any(|clue| clue.area() == area));
    draw(board, &overlay.with_notes(notes, notes.behind()), frame, size, reserved)
}

pub fn puzzle_clues(clues: &[Clue]) -> String {
    format!("Clues: {}", clues.iter().format(" "))
}

pub(crate) fn puzzle(
    board: &Board,
    clues: &[Clue],
    seed: &str,
    wanted: Option<Crook>,
    style: MapStyle,
    size: (usize, usize),
    sink: BeatSink<'_>,
) {
    let text = format!(
        "Puzzle --seed {seed} --clues {}{}\n{}\nOnly one space fits them. Type arrest and its number, or help.",
        clues.len(),
        wanted
            .map(|crook| format!(" --wanted {crook}\n{}: {}", crook.name(), crook.trick()))
            .unwrap_or_default(),
        puzzle_clues(clues)
    );
    let text_rows = Picture::from(text.as_str()).wrapped(size.0).lines().len();
    let (notes, frame) = (Notes::default(), MapExtent::Fitted);
    let wide = || wide_puzzle_map(board, clues, &notes, frame, size, text_rows);
    let compact = || puzzle_map(board, clues, &notes, frame, size, text_rows).ok();
    if let Some(map) = (style == MapStyle::Wide).then(wide).flatten().or_else(compact) {
        sink(Beat::new(Shown::Picture(map)));
    }
    sink(Beat::say(text));
}

pub(crate) fn trail(
    board: &Board,
    route: &[Space],
    tricks: &[TrickUse],
    style: MapStyle,
    size: (usize, usize),
    sink: BeatSink<'_>,
) {
    const MAX_LIST_ROWS: usize = 5;
    let mut list = format!("The trail: {}", route.iter().format(" "));
    if !tricks.is_empty() {
        let most = if size.1 == usize::MAX { usize::MAX } else { 3 };
        list += &format!(".\n{}", routes::tricks_used(tricks, most));
    }
    if style == MapStyle::Omitted {
        return sink(Beat::say(list + "."));
    }
    if style == MapStyle::Wide
        && let Some(map) = wide_maps::of_route(board, route)
        && let Some(map) = map.with_all_focus(board, (size.0, rows_left(size.1, PROMPT_ROWS)))
    {
        sink(Beat::say(list + "."));
        return sink(Beat::new(Shown::Picture(map)));
    }
    let rows = |text: &str| Picture::from(text).wrapped(size.0).lines().len();
    let key = match route.len() {
        ..=26 => "On the map it starts at a. A space that comes twice has its last letter.",
        _ => "On the map, a to z are its last 26 spaces, and * the others.",
    };
    // A list that would push the map off the screen goes above it.
    let is_long = size.1 != usize::MAX && rows(&list) > MAX_LIST_ROWS;
    let below = if is_long { key.into() } else { format!("{list}.\n{key}") };
    let room = rows_left(size.1, rows(&below) + 2);
    let Some((map, shown)) = map::route(board, route, (size.0, room)) else {
        return sink(Beat::say(list));
    };
    if is_long {
        sink(Beat::say(list + "."));
    }
    sink(Beat::new(Shown::Picture(map)));
    sink(Beat::say(below));
    if shown < route.len() {
        sink(Beat::say(format!("The map has room for its last {shown} spaces. ~ follows a gap.")));
    }
}

/// The end of a possible route, with its steps labelled.
pub(crate) fn route_to(
    board: &Board,
    why: &Why,
    style: MapStyle,
    (columns, rows): (usize, usize),
) -> Option<Picture> {
    const MAX_ROUTE_SPACES: usize = 8;
    /// The rows for the key, the explanation and the prompt.
    const RESERVED_ROWS: usize = 6;
    let route = why.route.as_ref().filter(|route| route.len() > 1 && style != MapStyle::Omitted)?;
    let end = &route[route.len().saturating_sub(MAX_ROUTE_SPACES)..];
    if style == MapStyle::Wide {
        let text_rows = Picture::from(why.text.as_str()).wrapped(columns).lines().len();
        let size = (columns, rows_left(rows, text_rows + PROMPT_ROWS));
        if let Some(map) = wide_maps::of_route(board, end)?.with_all_focus(board, size) {
            return Some(map);
        }
    }
    let (mut map, _) = map::route(board, end, (columns, rows.min(24) - RESERVED_ROWS.min(rows)))?;
    map.line().plain("On the map, the letters a, b, c... are the steps of that route.");
    Some(map)
}

/// The position of a parlor game, or of the full game in a script. With `offers`, it also says
/// what can be typed. A map of a part of the board is shorter than the `screen` by `taken` rows.
pub fn position(
    setup: &Setup,
    view: &View,
    offers: bool,
    taken: usize,
    screen: (usize, usize),
) -> Picture {
    let board = &setup.board;
    let columns = screen.0;
    let rows = screen.1.saturating_sub(taken);
    match view {
        View::Chase(chase) if matches!(view.status(), Some(Status::Turn(_))) => {
            let roomy = turn::on_whole_board(board, chase, offers, screen)
                .or_else(|| turn::on_close_up(board, chase, offers, (columns, rows)));
            if let Some(picture) = roomy {
                return picture;
            }
            let mut below = turn::summary(chase, columns);
            below.append(turn::choices(board, chase, offers, columns));
            let size = (columns, rows.saturating_sub(below.lines().len()));
            let mut picture = map(setup, view, MapExtent::Fitted, size).unwrap_or_default();
            picture.append(below);
            picture
        }
        View::Chase(chase) => turn::summary(chase, columns),
        View::Parlor(parlor) => {
            let mut picture = parlor.lines.clone();
            picture.append(match &parlor.hand {
                Some(hand) => turn::hand(hand, columns),
                None if offers && parlor.has_hands => "hand shows your cards to you alone.".into(),
                None => Picture::default(),
            });
            picture
        }
        View::Case(_) | View::Puzzle(_) => Picture::default(),
    }
}

/// The reply to `status` in a script: a line of text, and the picture under it.
pub fn status(setup: &Setup, view: &View, columns: usize) -> Option<(String, Picture)> {
    let View::Chase(chase) = view else { return None };
    Some((turn::whereabouts(&setup.board, chase), turn::summary(chase, columns)))
}
