//! The board's colours. Each sets both the text and the ground, so it reads on any background.

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::picture::{BoardInk, Paint};

/// How many colours the terminal is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    /// Bold, underlined and reversed text only.
    NoColour,
    Sixteen,
    /// The fixed part of the 256 colours, which themes leave alone.
    Full,
}

const BLACK: u8 = 16;
const WHITE: u8 = 231;

/// A building's colours, as numbers among the 256.
struct Building {
    wall: u8,
    /// The pattern on the wall.
    mortar: u8,
    floor: u8,
    lit_floor: u8,
}

/// By the building's digit. The first is for a wall that belongs to no building.
const BUILDINGS: [Building; 5] = [
    Building { wall: 239, mortar: 238, floor: 251, lit_floor: 255 },
    Building { wall: 94, mortar: 58, floor: 180, lit_floor: 230 },
    Building { wall: 89, mortar: 53, floor: 182, lit_floor: 225 },
    Building { wall: 22, mortar: 23, floor: 151, lit_floor: 194 },
    Building { wall: 24, mortar: 23, floor: 110, lit_floor: 195 },
];

impl Palette {
    pub fn style(self, ink: impl Into<BoardInk>) -> Style {
        let BoardInk { paint, is_underlined } = ink.into();
        let mut style = match self {
            Self::NoColour => without_colour(paint),
            Self::Sixteen => {
                sixteen_colours(paint).map_or(Style::new(), |(text, ground)| text.on(ground))
            }
            Self::Full => full_colours(paint)
                .map_or(Style::new(), |(text, ground)| Ansi256Color(text).on(Ansi256Color(ground))),
        };
        // Among 16 colours, bold black is drawn as grey.
        let is_grey_if_bold = style.get_fg_color() == Some(AnsiColor::Black.into());
        if is_bold(paint) && !is_grey_if_bold {
            style = style.bold();
        }
        if is_underlined { style.underline() } else { style }
    }
}

fn is_bold(paint: Paint) -> bool {
    use Paint::*;
    matches!(paint, Name(_) | Crime | Agency | Pawn(_) | Thief | Mark | Next | Path | Cursor)
}

fn without_colour(paint: Paint) -> Style {
    match paint {
        Paint::Pawn(_) | Paint::Thief | Paint::Cursor | Paint::Mark => Style::new().invert(),
        Paint::Wall(_) => Style::new().dimmed(),
        _ => Style::new(),
    }
}

/// The colours of the text and the ground.
fn sixteen_colours(paint: Paint) -> Option<(AnsiColor, AnsiColor)> {
    use AnsiColor::*;
    Some(match paint {
        Paint::Outside => return None,
        Paint::Wall(_) => (Black, Blue),
        Paint::Name(_) | Paint::Agency => (BrightWhite, Blue),
        Paint::Floor(_) | Paint::Street(_) | Paint::Robbed | Paint::OldMark => (Black, White),
        Paint::LitFloor(_) | Paint::LitStreet(_) => (Black, BrightWhite),
        Paint::Crime | Paint::Thief => (BrightWhite, Red),
        Paint::Door | Paint::Station => (Black, Yellow),
        Paint::Window => (Black, Cyan),
        Paint::Pawn(_) | Paint::Cursor => (BrightWhite, Black),
        Paint::Button => (Black, Cyan),
        Paint::Path => (Black, Green),
        Paint::Mark => (BrightWhite, Magenta),
        Paint::Next => (Black, BrightGreen),
        Paint::Chance(_) => (Black, BrightYellow),
    })
}

/// The colours of the text and the ground.
fn full_colours(paint: Paint) -> Option<(u8, u8)> {
    let building = |digit: u8| &BUILDINGS[usize::from(digit) % BUILDINGS.len()];
    let pick = |colours: &[u8], index: u8| colours[usize::from(index) % colours.len()];
    Some(match paint {
        Paint::Outside => return None,
        Paint::Wall(digit) => (building(digit).mortar, building(digit).wall),
        Paint::Name(digit) => (WHITE, building(digit).wall),
        Paint::Floor(digit) => (BLACK, building(digit).floor),
        Paint::LitFloor(digit) => (BLACK, building(digit).lit_floor),
        Paint::Street(shade) => (BLACK, pick(&[247, 248], shade)),
        Paint::LitStreet(shade) => (BLACK, pick(&[254, 255], shade)),
        Paint::Crime => (WHITE, 160),
        Paint::Robbed => (BLACK, 181),
        Paint::Door => (BLACK, 214),
        Paint::Window => (BLACK, 87),
        Paint::Station => (BLACK, 226),
        Paint::Agency => (WHITE, 25),
        Paint::Pawn(seat) => (WHITE, pick(&[21, 125, 28, 130], seat)),
        Paint::Thief => (226, BLACK),
        Paint::Path => (WHITE, 27),
        Paint::Mark => (WHITE, 93),
        Paint::OldMark => (BLACK, 141),
        Paint::Next => (BLACK, 82),
        Paint::Chance(heat) => (BLACK, pick(&[229, 221, 215, 203], heat)),
        Paint::Cursor => (WHITE, BLACK),
        Paint::Button => (WHITE, 24),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The relative luminance of one of the 240 fixed colours, as WCAG 2 defines it.
    fn luminance(colour: u8) -> f64 {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        let channels = match colour {
            232.. => [8 + 10 * (colour - 232); 3],
            _ => [(colour - 16) / 36, (colour - 16) / 6 % 6, (colour - 16) % 6].map(level),
        };
        let linear = channels.map(|channel| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    }

    #[test]
    fn all_text_on_the_board_has_a_contrast_of_at_least_4_5_to_1() {
        use Paint::*;
        let mut paints = vec![
            Crime, Robbed, Door, Window, Station, Agency, Thief, Path, Mark, OldMark, Next, Cursor,
            Button,
        ];
        for index in 0..5 {
            let numbered = [Name, Floor, LitFloor, Street, LitStreet, Pawn, Chance];
            paints.extend(numbered.map(|paint| paint(index)));
        }
        for paint in paints {
            let (text, ground) = full_colours(paint).unwrap();
            let [text, ground] = [text, ground].map(|colour| luminance(colour) + 0.05);
            let contrast = text.max(ground) / text.min(ground);
            assert!(contrast >= 4.5, "{paint:?} has {contrast:.1}");
        }
    }
}
