//! The drawing of a board that has faults.

use itertools::Itertools;

use crate::board::{BoardError, MAX_SIDE_CELLS, Space};
use crate::picture::{Ink, Picture};

/// The board's rows as they were written, with `!` at each fault. `None` if it has no rows.
pub fn draft(error: &BoardError) -> Option<Picture> {
    let rows = Vec::from_iter(
        error.drawing.iter().take(MAX_SIDE_CELLS).map(|row| &row[..row.len().min(MAX_SIDE_CELLS)]),
    );
    let width = rows.iter().map(|row| row.len()).max()?;
    let faulty = Vec::from_iter(error.faults().iter().filter_map(|fault| fault.cell()));
    let mut picture = Picture::default();
    let ruler = (0..width).step_by(2).map(|column| format!("{column:<4}")).join("");
    picture.line().ink(format_args!("    {ruler}"), Ink::Faint);
    for (row, words) in rows.iter().enumerate() {
        let mut line = vec![(' ', Ink::Plain); 2 * width + 4];
        let mut put = |x: usize, text: &str, ink| {
            for (place, c) in line[x..].iter_mut().zip(text.chars()) {
                *place = (c, ink);
            }
        };
        // Numbers are wider than a cell and go over their neighbours, and faults over everything.
        for layer in 0..3 {
            for (column, word) in words.iter().enumerate() {
                let x = 2 * column + 1;
                let space = word.parse::<Space>().ok();
                let digits =
                    space.map(|space| space.to_string().split_off(space.is_indoors().into()));
                let start = x + 2 - digits.as_ref().map_or(2, String::len);
                match (layer, digits, word.to_lowercase().as_str()) {
                    (0, None, ".") => put(x, "░░", Ink::Wall),
                    (0, None, "o") => {}
                    (0, None, ":") => put(x, "·", Ink::Faint),
                    (0, None, "s") => put(x, "Sb", Ink::Station),
                    (0, None, "a") => put(x, "HQ", Ink::Strong),
                    (0, None, more @ ("<" | "^")) => put(x, more, Ink::Faint),
                    (1, Some(digits), _) => put(start, &digits, Ink::Plain),
                    (2, digits, _) if faulty.contains(&(row, column)) => {
                        put(start, &(digits.unwrap_or("!".into()) + "!"), Ink::Crime);
                    }
                    _ => {}
                }
            }
        }
        picture.line().ink(format_args!("{row:2} "), Ink::Faint);
        for (c, ink) in line {
            picture.ink(c, ink);
        }
    }
    if !faulty.is_empty() {
        picture.line().ink("!", Ink::Crime).plain(" a fault. Rows and columns count from 0.");
    }
    Some(picture)
}
