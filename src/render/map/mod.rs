//! Pictures of the board: for the terminal, and for printing.

mod canvas;
mod layout;
mod markings;
mod overlay;
mod overview;
mod plan;
mod svg;
mod wide;

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;
use strum::VariantArray;

pub use layout::Layout;
pub use markings::{Highlight, Markings, Pawn, REACH_SIGN, Window};
pub use overlay::Overlay;
pub use overview::overview;
pub(crate) use svg::escaped;
pub use svg::svg;
pub(super) use svg::{bare_svg, in_ascii};
pub use wide::{Glyph, Point, WALL_SIGN, WideBoard, Zoom, has_sure_width, look_of};

use crate::board::{Area, Board, Space, Square, Squares};
use crate::chase::Movement;
use crate::engine::MapExtent;
use crate::error::{Result, refuse};
use crate::picture::{Ink, Picture};
use canvas::{Canvas, FADED, HEAT_BARS, ONWARD, PENCIL, REACH, WALL};
use plan::{Bounds, squares_of, titled};

/// A turn's map gives up its legend before it shrinks below this many rows.
const MIN_ROWS_WITH_LEGEND: usize = 7;
const MIN_MAP_ROWS: usize = 5;

/// The spaces that stand too close for the terminal map to show them apart.
pub fn crowded_numbers(board: &Board, squares: &Squares) -> Vec<Space> {
    Canvas::paint(board, squares, &Overlay::default()).crowded_numbers()
}

/// The map and its legend, for a screen of `(columns, rows)` on which `reserved` rows hold other text.
pub fn draw(
    board: &Board,
    overlay: &Overlay,
    frame: MapExtent,
    (columns, rows): (usize, usize),
    reserved: usize,
) -> Result<Picture> {
    let squares = squares_of(board)?;
    let rulers = overlay.anchor.is_some();
    let canvas = Canvas::paint(board, squares, overlay);
    let mut below = full_legend(board, squares, &canvas, overlay).wrapped(columns);
    // A screen limits the columns, but a file or a pipe gets whole rows.
    let max_columns = columns.saturating_sub(if rulers { 5 } else { 2 }) / 2;
    let strip = if rows == usize::MAX { usize::MAX } else { max_columns.max(MIN_MAP_ROWS) };
    let mut shown_rows = 0..squares.height();
    let mut shown_columns = 0..squares.width();
    let on_square = |&(space, weight): &(Space, f64)| Some((squares.of_space(space)?, weight));
    let focus = Vec::from_iter(overlay.focus.iter().filter_map(on_square));
    if let MapExtent::Area(area) = frame {
        let Some(bounds) = Bounds::of(squares, area) else {
            refuse!(Syntax, "this board has no area {area}")
        };
        shown_rows = bounds.top.saturating_sub(2)..squares.height().min(bounds.bottom + 3);
        shown_columns = bounds.left.saturating_sub(2)..squares.width().min(bounds.right + 3);
    } else if frame == MapExtent::Focus {
        let rows = || focus.iter().map(|(square, _)| square.row());
        shown_rows = rows().min().unwrap_or(0).saturating_sub(3)
            ..rows().max().map_or(0, |last| last + 4).min(squares.height());
        if squares.width() > strip {
            let columns = || focus.iter().map(|(square, _)| square.column());
            shown_columns = columns().min().unwrap_or(0).saturating_sub(1)
                ..columns().max().map_or(0, |last| last + 3).min(squares.width());
        }
    } else if frame == MapExtent::Fitted {
        let window = |total, room, place: fn(Square) -> usize| {
            let focus: Vec<_> =
                focus.iter().map(|&(square, weight)| (place(square), weight)).collect();
            best_window(total, room, &focus, overlay.anchor.map(place))
        };
        shown_columns = window(squares.width(), max_columns, Square::column);
        let mut note = Picture::default();
        if !overlay.has_key && (!rulers || shown_columns.len() < squares.width()) {
            let text = if columns < 52 {
                "Part of the board: map all shows everything."
            } else {
                "This is part of the board: map all shows everything."
            };
            note = note.ink(text, Ink::Faint).wrapped(columns);
        }
        // The prompt takes one row, and the ruler another.
        let others = reserved + note.lines().len() + 1 + usize::from(rulers);
        let room = |legend: &Picture| rows.saturating_sub(others + legend.lines().len());
        if rulers && room(&below) < MIN_ROWS_WITH_LEGEND {
            below = Picture::default();
        }
        shown_rows = window(squares.height(), room(&below), Square::row);
        if (shown_rows.len(), shown_columns.len()) != (squares.height(), squares.width()) {
            below.append(note);
        }
    }

    let mut picture = Picture::default();
    for (index, part) in strips(shown_columns, strip).enumerate() {
        if index > 0 {
            picture.line().ink("Further to the right:", Ink::Strong);
        }
        picture.append(excerpt(&canvas, shown_rows.clone(), &part, rulers));
    }
    picture.append(below);
    Ok(picture)
}

/// Some rows and columns of the board, numbered if there are `rulers`. `~` follows a gap.
fn excerpt(
    canvas: &Canvas,
    rows: impl Iterator<Item = usize>,
    columns: &Range<usize>,
    rulers: bool,
) -> Picture {
    let mut picture = Picture::default();
    if rulers {
        picture.line().plain("    ");
        for column in columns.clone() {
            let label = if column % 2 == 0 { format!("{column:<2}") } else { "  ".into() };
            picture.ink(label, Ink::Faint);
        }
    }
    let mut above = None;
    for row in rows {
        let gap = if above.replace(row).is_some_and(|above| above + 1 < row) { '~' } else { ' ' };
        let mut line = canvas.cropped(row, columns);
        picture.line();
        if rulers {
            picture.ink(format!("{row:2}{gap}"), Ink::Faint);
        } else if line[0].0 == ' ' && gap != ' ' {
            line[0] = (gap, Ink::Faint);
        }
        for (c, ink) in line {
            picture.ink(c, ink);
        }
    }
    picture
}

/// The whole board with rulers and no legend, if that leaves one of `rows` for the prompt.
pub fn whole(board: &Board, overlay: &Overlay, rows: usize) -> Option<Picture> {
    let squares = board.squares().filter(|squares| squares.height() + 1 < rows)?;
    let canvas = Canvas::paint(board, squares, overlay);
    Some(excerpt(&canvas, 0..squares.height(), &(0..squares.width()), true))
}

/// Returns a function that draws an area, with rulers, in a given height. Rows that show a number
/// or a detective are always drawn, and the others only if they fit.
pub fn close_up(board: &Board, overlay: &Overlay, area: Area) -> Option<impl Fn(usize) -> Picture> {
    let squares = board.squares()?;
    let canvas = Canvas::paint(board, squares, overlay);
    let Bounds { top, bottom, left, right } = Bounds::of(squares, area)?;
    let margin = usize::from(area.is_indoors());
    let columns = left.saturating_sub(margin)..squares.width().min(right + 1 + margin);
    let has_token = |row| canvas.tokens_in(row, &columns).next().is_some();
    let rows = top.saturating_sub(1)..squares.height().min(bottom + 2);
    let (needed, spare): (Vec<_>, Vec<_>) =
        rows.partition(|&row| canvas.has_number(row, area) || has_token(row));
    Some(move |height: usize| {
        let room = height.saturating_sub(1 + needed.len());
        let spare = spare.iter().sorted_by_key(|&row| (2 * row).abs_diff(top + bottom)).take(room);
        excerpt(&canvas, needed.iter().chain(spare).copied().sorted(), &columns, true)
    })
}

/// A route and a legend in `room` rows. Rows without a step are left out first, and then those of
/// the earliest steps. Also returns how many of the last steps are sure to be shown.
pub fn route(
    board: &Board,
    route: &[Space],
    (columns, room): (usize, usize),
) -> Option<(Picture, usize)> {
    let squares = board.squares()?;
    let overlay = Overlay::of_route(squares, route);
    let whole = draw(board, &overlay, MapExtent::Focus, (columns, room), 0).ok()?;
    if whole.lines().len() <= room || 2 * squares.width() + 2 > columns {
        return Some((whole, route.len()));
    }
    let canvas = Canvas::paint(board, squares, &overlay);
    let below = full_legend(board, squares, &canvas, &overlay).wrapped(columns);
    let room = room.saturating_sub(below.lines().len()).max(MIN_MAP_ROWS);
    let mut rows = BTreeSet::new();
    let fits = |&row: &usize| rows.len() < room && rows.insert(row) || rows.contains(&row);
    let shown =
        route.iter().rev().filter_map(|&space| canvas.row_of(space)).take_while(fits).count();
    let distance = |&row: &usize| rows.iter().map(|near| near.abs_diff(row)).min();
    let rows = (0..squares.height()).sorted_by_key(distance).take(room).sorted();
    let mut picture = excerpt(&canvas, rows, &(0..squares.width()), false);
    picture.append(below);
    Some((picture, shown))
}

/// A map without a legend that shows every space in focus, and leaves a row for the prompt. If the
/// spaces are too far apart, the rows between them are left out.
pub fn with_all_focus(
    board: &Board,
    overlay: &Overlay,
    (columns, rows): (usize, usize),
) -> Option<Picture> {
    let squares = board.squares()?;
    let rulers = overlay.anchor.is_some();
    let canvas = Canvas::paint(board, squares, overlay);
    let needed = overlay.focus.iter().filter_map(|&(space, _)| canvas.row_of(space));
    let needed = BTreeSet::from_iter(needed.chain(overlay.anchor.map(Square::row)));
    let room = rows.saturating_sub(1 + usize::from(rulers)).max(MIN_MAP_ROWS);
    let is_narrow = 2 * squares.width() + if rulers { 5 } else { 2 } > columns;
    if is_narrow || needed.last()? - needed.first()? + 6 < room {
        return draw(board, overlay, MapExtent::Fitted, (columns, rows), 0).ok();
    }
    let distance = |&row: &usize| needed.iter().map(|near| near.abs_diff(row)).min();
    let shown = (0..squares.height()).sorted_by_key(distance).take(room.max(needed.len()));
    Some(excerpt(&canvas, shown.sorted(), &(0..squares.width()), rulers))
}

/// Splits columns into strips of at most `width`. They overlap, so that no number falls between two.
fn strips(columns: Range<usize>, width: usize) -> impl Iterator<Item = Range<usize>> {
    const OVERLAP: usize = 2;
    let width = width.min(columns.len());
    let last = columns.end - width;
    let starts = (columns.start..last).step_by(width.saturating_sub(OVERLAP).max(1));
    starts.chain([last]).map(move |start| start..start + width)
}

/// Chooses `room` adjacent rows or columns out of `total`. Showing the `anchor` with a margin comes
/// first, then showing the most weight of `focus`, and then centring it.
fn best_window(
    total: usize,
    room: usize,
    focus: &[(usize, f64)],
    anchor: Option<usize>,
) -> Range<usize> {
    let length = room.max(MIN_MAP_ROWS).min(total);
    let score = |window: &Range<usize>| {
        let off_centre = |place: usize| {
            ((2 * place + 1).abs_diff(window.start + window.end) as f64 / total as f64).powi(2)
        };
        let shown = |&(place, weight): &(usize, f64)| {
            weight * (f64::from(u8::from(window.contains(&place))) - 0.01 * off_centre(place))
        };
        let margin = |place: usize| {
            let around = place.saturating_sub(3)..total.min(place + 4);
            around.filter(|near| window.contains(near)).count()
        };
        focus.iter().map(shown).sum::<f64>()
            + anchor.map_or(0.0, |place| 1000.0 * margin(place) as f64 - 0.001 * off_centre(place))
    };
    let windows = (0..=total - length).rev().map(|start| start..start + length);
    windows.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(0..length)
}

/// The legend, and outside a turn the names that the map has no place for.
fn full_legend(board: &Board, squares: &Squares, canvas: &Canvas, overlay: &Overlay) -> Picture {
    if overlay.has_key {
        return Picture::default();
    }
    let is_missing = |&area: &Area| {
        let is_numbered = board.area_name(area) == format!("{area}th Street");
        Bounds::of(squares, area).is_some() && !canvas.named.contains(&area) && !is_numbered
    };
    let mut legend = legend(overlay);
    let names = Area::all().filter(is_missing).map(|area| titled(board, area)).join(", ");
    if overlay.anchor.is_none() && !names.is_empty() {
        legend.line().plain(names);
    }
    legend
}

pub fn legend(overlay: &Overlay) -> Picture {
    let mut legend = Picture::default();
    legend.line();
    let signs = [
        ("$", Ink::Crime, "crime"),
        ("+", Ink::Door, "door"),
        ("=", Ink::Window, "window"),
        (WALL, Ink::Wall, "wall"),
        ("·", Ink::Faint, "street"),
        ("Sb", Ink::Station, "subway"),
        ("HQ", Ink::Strong, "agency"),
    ];
    for (sign, ink, meaning) in signs {
        legend.ink(sign, ink).plain(format_args!(" {meaning}  "));
    }
    if !overlay.ranges.is_empty() {
        legend.line().plain("In reach of:");
        for card in Movement::VARIANTS {
            legend.plain("  ").ink(card.letter(), Ink::Marked).plain(format_args!(" {card}"));
        }
    } else if overlay.anchor.is_some() {
        legend.ink(REACH, Ink::Marked).plain(" in reach");
    } else if overlay.pencilled.is_empty() && overlay.faded.is_empty() {
        legend.line().plain("Indoors, put the building's digit first: 48 in building 1 is 148.");
    } else {
        legend.line().plain("(48 in building 1 is 148)");
    }
    if !overlay.pencilled.is_empty() {
        legend.plain("  ").ink(PENCIL, Ink::Heat(3)).plain(" marked");
    }
    if !overlay.faded.is_empty() {
        legend.plain("  ").ink(FADED, Ink::Faint).plain(" old mark");
    }
    if !overlay.onward.is_empty() {
        legend.plain("  ").ink(ONWARD, Ink::Strong).plain(" one clue on");
    }
    if !overlay.heat.is_empty() {
        legend.line();
        for (level, (bar, label)) in (0..).zip(HEAT_BARS.into_iter().zip(overlay.heat_labels)) {
            legend.ink(format_args!(" {bar} "), Ink::Heat(level)).plain(format_args!(" {label}  "));
        }
    }
    legend
}
