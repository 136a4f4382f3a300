//! The whole board in miniature: the buildings, the pawns, and the part that is in sight.

use itertools::Itertools;
use ratatui_core::layout::Rect;
use ratatui_core::style::Modifier;

use super::canvas::Canvas;
use crate::cli::fullscreen::position::Position;
use crate::cli::fullscreen::state::App;
use crate::cli::terminal::Palette;
use crate::picture::Paint;
use crate::render::map::{Highlight, Markings, Point, WALL_SIGN, WideBoard};

/// The digit of the building at a point, if there is one.
fn building_at(position: &Position, wide: &WideBoard, point: Point) -> Option<u8> {
    let glyph = wide.glyph(point)?;
    let space = glyph.square.and_then(|square| position.space_on(square));
    match glyph.ink.paint {
        Paint::Wall(digit) | Paint::Name(digit) | Paint::Floor(digit) => Some(digit),
        _ => space.filter(|space| space.is_indoors()).map(|space| space.area().digit()),
    }
}

pub fn draw(
    app: &mut App,
    position: &Position,
    markings: &Markings,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let Some((_, wide)) = &app.wide else { return };
    let columns = usize::from(area.width);
    let rows = usize::from(area.height);
    if area.is_empty() {
        return;
    }
    let window = app.viewport.window();
    let shrunk = |point: Point| (point.x * columns / wide.width(), point.y * rows / wide.height());
    let mut cells = vec![vec![(' ', Paint::Outside, false); columns]; rows];
    let mut buildings: Vec<(u8, (usize, usize))> = Vec::new();
    for (y, x) in (0..rows).cartesian_product(0..columns) {
        let point = Point {
            x: (2 * x + 1) * wide.width() / (2 * columns),
            y: (2 * y + 1) * wide.height() / (2 * rows),
        };
        let building = building_at(position, wide, point);
        buildings.extend(building.map(|digit| (digit, (x, y))));
        cells[y][x] = match (building, window.contains(point)) {
            (Some(digit), true) => (' ', Paint::LitFloor(digit), true),
            (Some(digit), false) => (WALL_SIGN, Paint::Wall(digit), false),
            (None, true) => ('.', Paint::LitStreet(0), true),
            (None, false) => ('.', Paint::Outside, false),
        };
    }
    for (digit, places) in buildings.into_iter().into_group_map() {
        let x = places.iter().map(|place| place.0).sum::<usize>() / places.len();
        let y = places.iter().map(|place| place.1).sum::<usize>() / places.len();
        let (_, paint, is_in_sight) = cells[y][x];
        if digit > 0 {
            let paint = if is_in_sight { paint } else { Paint::Name(digit) };
            cells[y][x] = (char::from(b'0' + digit), paint, is_in_sight);
        }
    }
    for &(space, highlight) in &markings.highlights {
        if let (Highlight::Mark | Highlight::Next, Some(square)) =
            (highlight, position.square_of(space))
        {
            let (x, y) = shrunk(wide.centre(square));
            let (sign, paint) = highlight.look();
            cells[y][x] = (sign, paint, false);
        }
    }
    let mut taken = Vec::new();
    for pawn in &markings.pawns {
        let (x, y) = shrunk(wide.centre(pawn.square));
        let free = (0..columns).filter(|&x| !taken.contains(&(x, y)));
        let x = free.min_by_key(|near| near.abs_diff(x)).unwrap_or(x);
        taken.push((x, y));
        // A digit would read as a building's.
        let sign = pawn.label.chars().find(|sign| sign.is_alphabetic());
        cells[y][x] = (sign.unwrap_or('@'), pawn.paint, false);
    }
    for (y, row) in (area.y..).zip(cells) {
        for (x, (sign, paint, is_in_sight)) in (area.x..).zip(row) {
            let mut style = canvas.style(paint);
            if is_in_sight && canvas.palette == Palette::NoColour {
                style = style.add_modifier(Modifier::REVERSED);
            }
            canvas.put_sign(x, y, sign, style);
        }
    }
    app.targets.minimap = area;
}

/// The miniature in the board's place, as large as fits.
pub fn draw_overview(
    app: &mut App,
    position: &Position,
    markings: &Markings,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let squares = position.squares();
    // A character is about twice as high as it is wide.
    let width = (2 * usize::from(area.height) * squares.width() / squares.height()) as u16;
    let width = width.min(area.width);
    draw(
        app,
        position,
        markings,
        canvas,
        Rect { x: area.x + (area.width - width) / 2, width, ..area },
    );
}
