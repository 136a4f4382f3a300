//! The scanner's display, large enough to read across a table.

use crate::picture::{Ink, Picture};

/// The segments of the display that a character lights: a is the top, b to f follow clockwise, and
/// g is the middle.
pub fn segments(character: char) -> &'static str {
    match character {
        '0' | 'O' => "abcdef",
        '1' => "bc",
        '2' => "abdeg",
        '3' => "abcdg",
        '4' => "bcfg",
        '5' | 'S' => "acdfg",
        '6' => "acdefg",
        '7' => "abc",
        '8' => "abcdefg",
        '9' => "abcdfg",
        'C' => "adef",
        'E' => "adefg",
        'F' => "aefg",
        'G' => "acdef",
        'L' => "def",
        'b' => "cdefg",
        'd' => "bcdeg",
        'n' => "ceg",
        'o' => "cdeg",
        'r' => "eg",
        't' => "defg",
        '-' => "g",
        '_' => "d",
        _ => "",
    }
}

/// Three characters in seven rows.
pub fn large(display: &str) -> Picture {
    // The segments that light the left, the middle and the right of each row.
    const ROWS: [[&str; 3]; 7] = [
        ["af", "a", "ab"],
        ["f", "", "b"],
        ["f", "", "b"],
        ["efg", "g", "bcg"],
        ["e", "", "c"],
        ["e", "", "c"],
        ["de", "d", "cd"],
    ];
    let mut picture = Picture::default();
    for row in ROWS {
        picture.line();
        for (place, character) in format!("{display:>3}").chars().enumerate() {
            picture.plain(if place == 1 { "     " } else { "  " });
            for (part, width) in row.into_iter().zip([2, 6, 2]) {
                let lit = segments(character).contains(|segment| part.contains(segment));
                let block = if lit { "█" } else { " " };
                picture.ink(block.repeat(width), Ink::Crime);
            }
        }
    }
    picture
}
