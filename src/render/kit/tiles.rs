//! The board in tiles, to cut out and join.

use std::fmt::Write;
use std::ops::Range;

use crate::text::counted;

/// The side of a cell in millimetres, which is room for a pawn.
const CELL: usize = 14;
/// The width of a flap for glue, in millimetres.
const FLAP: usize = 6;
/// The height of a sheet's heading and advice, in millimetres.
const HEADING_HEIGHT: usize = 20;

/// Splits `cells` into as few nearly equal parts as each fit in `room` millimetres.
fn parts(cells: usize, room: usize) -> Vec<Range<usize>> {
    let count = cells.div_ceil((room - FLAP - 2) / CELL);
    (0..count).map(|part| part * cells / count..(part + 1) * cells / count).collect()
}

/// A tile's name, such as B1 for the first tile of the second row.
fn name(row: usize, column: usize) -> String {
    format!("{}{}", char::from(b'A' + row as u8), column + 1)
}

/// One sheet for each tile. `board` is a size in cells, and `room` is a sheet's size in millimetres.
pub fn sheets(board: (usize, usize), room: (usize, usize)) -> Vec<(String, String)> {
    let columns = parts(board.0, room.0);
    let rows = parts(board.1, room.1 - HEADING_HEIGHT);
    let advice = match (rows.len(), columns.len()) {
        (1, 1) => "This is the whole board.".into(),
        (down, across) => format!(
            "Cut along the solid line round the tile and its flaps. Glue the next tile onto each \
             flap, so that the triangles meet. The tiles lie in {} by {}, from A1 at the top left.",
            counted(down, "row"),
            counted(across, "column"),
        ),
    };
    let mut sheets = Vec::new();
    for (row, down) in rows.iter().enumerate() {
        for (column, across) in columns.iter().enumerate() {
            let (width, height) = (across.len() * CELL, down.len() * CELL);
            let right = column + 1 < columns.len();
            let below = row + 1 < rows.len();
            let (full_width, full_height) = (width + FLAP + 2, height + FLAP + 2);
            let mut body = format!(
                "<p class=\"small\">{advice}</p>\
                 <svg class=\"tile\" width=\"{full_width}mm\" height=\"{full_height}mm\" viewBox=\"-1 -1 {full_width} {full_height}\">\
                 <svg width=\"{width}\" height=\"{height}\" viewBox=\"{} {} {} {}\"><use href=\"#board\"/></svg>",
                across.start,
                down.start,
                across.len(),
                down.len(),
            );
            let mut outline = format!("M0 0H{width}");
            if right {
                let _ = write!(outline, "l{FLAP} {FLAP}V{}L{width} {height}", height - FLAP);
                let (x, y) = (width + 2, height / 2);
                let place = format!("transform=\"translate({x} {y}) rotate(90)\"");
                let _ = write!(body, "<text {place}>glue {} here</text>", name(row, column + 1));
            }
            let _ = write!(outline, "V{height}");
            if below {
                let _ = write!(outline, "l-{FLAP} {FLAP}H{FLAP}L0 {height}");
                let place = format!("x=\"{}\" y=\"{}\"", width / 2, height + 4);
                let _ = write!(body, "<text {place}>glue {} here</text>", name(row + 1, column));
            }
            // The triangles that align the tiles are on a line between cells, where they hide no number.
            let (x, y) = (across.len() / 4 * CELL, down.len() / 4 * CELL);
            let marks = [
                (column > 0, format!("M0 {y}m0-1.5l1.5 1.5-1.5 1.5z")),
                (right, format!("M{width} {y}m0-1.5l-1.5 1.5 1.5 1.5z")),
                (row > 0, format!("M{x} 0m-1.5 0l1.5 1.5 1.5-1.5z")),
                (below, format!("M{x} {height}m-1.5 0l1.5-1.5 1.5 1.5z")),
            ];
            let marks: String =
                marks.into_iter().filter_map(|(is_due, mark)| is_due.then_some(mark)).collect();
            let _ = write!(
                body,
                "<path class=\"join\" d=\"{marks}\"/><path class=\"cut\" d=\"{outline}H0z\"/></svg>"
            );
            sheets.push((format!("Board, tile {}", name(row, column)), body));
        }
    }
    sheets
}
