//! Pictures of the board: for the terminal, and for printing.

mod canvas;
mod overlay;
mod plan;
mod svg;

use std::ops::Range;

pub use overlay::Overlay;
pub use svg::svg;

use crate::board::{Board, Space, Square, Squares};
use crate::engine::Frame;
use crate::error::{Result, refuse};
use crate::picture::{Ink, Picture};
use canvas::{Canvas, HEAT_BARS, REACH, WALL};
use plan::{Bounds, squares_of};

/// A turn's map gives up its legend before it shrinks below this many rows.
const COMFORTABLE_ROWS: usize = 7;
const FEWEST_ROWS: usize = 5;

/// The spaces that stand too close for the terminal map to show them apart.
pub fn crowded_numbers(board: &Board, squares: &Squares) -> Vec<Space> {
    Canvas::paint(board, squares, &Overlay::default()).crowded_numbers()
}

/// The map and its legend, for a screen of `(columns, rows)` on which `reserved` rows hold other text.
pub fn draw(
    board: &Board,
    overlay: &Overlay,
    frame: Frame,
    (columns, rows): (usize, usize),
    reserved: usize,
) -> Result<Picture> {
    let squares = squares_of(board)?;
    let rulers = overlay.anchor.is_some();
    let mut below = legend(overlay);
    let (mut shown_rows, mut shown_columns) = (0..squares.height(), 0..squares.width());
    let focus: Vec<_> = overlay
        .focus
        .iter()
        .filter_map(|&(space, weight)| Some((squares.of_space(space)?, weight)))
        .collect();
    if let Frame::Area(area) = frame {
        let Some(bounds) = Bounds::of(squares, area) else {
            refuse!(Syntax, "this board has no area {area}")
        };
        shown_rows = bounds.top.saturating_sub(2)..squares.height().min(bounds.bottom + 3);
        shown_columns = bounds.left.saturating_sub(2)..squares.width().min(bounds.right + 3);
    } else if frame == Frame::Focus {
        let rows = || focus.iter().map(|(square, _)| square.row());
        shown_rows = rows().min().unwrap_or(0).saturating_sub(3)
            ..rows().max().map_or(0, |last| last + 4).min(squares.height());
    } else if frame == Frame::Fitted {
        let window = |total, room, place: fn(Square) -> usize| {
            let focus: Vec<_> =
                focus.iter().map(|&(square, weight)| (place(square), weight)).collect();
            best_window(total, room, &focus, overlay.anchor.map(place))
        };
        // Besides the legend: the prompt, and either the ruler or the note that the map is cropped.
        let room = |legend: &Picture| rows.saturating_sub(reserved + legend.lines().len() + 2);
        if rulers && room(&below) < COMFORTABLE_ROWS {
            below = Picture::default();
        }
        shown_rows = window(squares.height(), room(&below), Square::row);
        shown_columns = window(
            squares.width(),
            columns.saturating_sub(if rulers { 4 } else { 2 }) / 2,
            Square::column,
        );
        if !rulers && (shown_rows.len(), shown_columns.len()) != (squares.height(), squares.width())
        {
            below.line().ink("This is part of the board: map all shows everything.", Ink::Faint);
        }
    }

    let mut picture = Picture::default();
    if rulers {
        picture.line().plain("   ");
        for column in shown_columns.clone() {
            picture.ink(
                if column % 2 == 0 { format!("{column:<2}") } else { "  ".into() },
                Ink::Faint,
            );
        }
    }
    let canvas = Canvas::paint(board, squares, overlay);
    for row in shown_rows {
        picture.line().ink(if rulers { format!("{row:2}") } else { String::new() }, Ink::Faint);
        for (c, ink) in canvas.cropped(row, &shown_columns) {
            picture.ink(c, ink);
        }
    }
    picture.append(below);
    Ok(picture)
}

/// The `room` rows or columns, of `total`, that show the most weight, as near their middle as can be.
fn best_window(
    total: usize,
    room: usize,
    focus: &[(usize, f64)],
    anchor: Option<usize>,
) -> Range<usize> {
    let length = room.max(FEWEST_ROWS).min(total);
    let score = |window: &Range<usize>| {
        let off_centre = |place: usize| {
            ((2 * place + 1).abs_diff(window.start + window.end) as f64 / total as f64).powi(2)
        };
        let shown = |&(place, weight): &(usize, f64)| {
            weight * (f64::from(u8::from(window.contains(&place))) - 0.01 * off_centre(place))
        };
        let margin = |place: usize| {
            (place.saturating_sub(3)..total.min(place + 4))
                .filter(|near| window.contains(near))
                .count()
        };
        focus.iter().map(shown).sum::<f64>()
            + anchor.map_or(0.0, |place| 1000.0 * margin(place) as f64 - 0.001 * off_centre(place))
    };
    let windows = (0..=total - length).rev().map(|start| start..start + length);
    windows.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(0..length)
}

fn legend(overlay: &Overlay) -> Picture {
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
    if overlay.anchor.is_some() {
        legend.ink(REACH, Ink::Marked).plain(" in reach");
    } else {
        legend.line().plain("Indoors, put the building's digit first: 48 in building 1 is 148.");
    }
    if !overlay.heat.is_empty() {
        legend.line();
        for (level, (bar, label)) in (0..).zip(HEAT_BARS.into_iter().zip(overlay.heat_labels)) {
            legend.ink(format_args!(" {bar} "), Ink::Heat(level)).plain(format_args!(" {label}  "));
        }
    }
    legend
}
