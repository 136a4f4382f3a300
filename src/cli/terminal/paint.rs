//! Turns inks into colours that read on light and dark backgrounds.

use std::fmt::Write;

use super::Palette;
use crate::picture::{Ink, Picture};
use crate::text::printable;
use anstyle::{Ansi256Color, Color, Style};

/// Mid tones from the fixed 256-colour cube, which themes leave alone.
const COLOURS: [u8; 12] = [33, 160, 34, 172, 134, 37, 205, 100, 63, 130, 71, 244];
const HEAT: [u8; 4] = [229, 221, 208, 196];
const BLACK: u8 = 16;
const WHITE: u8 = 231;

pub fn style(ink: Ink, palette: Palette) -> Style {
    let colour = |index| Some(Color::from(Ansi256Color(index)));
    let text = |index| Style::new().fg_color(colour(index));
    match ink {
        Ink::Board(ink) => palette.style(ink),
        Ink::Plain => Style::new(),
        Ink::Strong => Style::new().bold(),
        Ink::Faint | Ink::Wall => text(244),
        Ink::Door => text(134).bold(),
        Ink::Window => text(37).bold(),
        Ink::Crime => text(160).bold(),
        Ink::Station => text(172).bold(),
        Ink::Marked => text(BLACK).bg_color(colour(151)),
        Ink::Heat(level) => text(BLACK).bg_color(colour(HEAT[usize::from(level) % HEAT.len()])),
        Ink::Colour(index) => text(COLOURS[usize::from(index) % COLOURS.len()]).bold(),
        Ink::Filled(index) => {
            text(WHITE).bg_color(colour(COLOURS[usize::from(index) % COLOURS.len()])).bold()
        }
    }
}

/// The picture's lines, each with its line end.
pub fn paint(picture: &Picture, palette: Palette) -> String {
    let mut painted = String::new();
    for line in picture.lines() {
        for (text, ink) in line {
            let style =
                if palette == Palette::NoColour { Style::new() } else { style(*ink, palette) };
            let _ = write!(painted, "{style}{}{style:#}", printable(text));
        }
        painted.truncate(painted.trim_end_matches(' ').len());
        painted.push('\n');
    }
    painted
}
