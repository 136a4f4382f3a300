//! The strip of clues under the board.

use ratatui_core::layout::Rect;

use super::canvas::{CHOSEN, Canvas, FAINT, PLAIN, Row, STRONG, span, width_of};
use crate::board::Kind;
use crate::cli::fullscreen::notebook::clue_in_words;
use crate::cli::fullscreen::position::Position;
use crate::cli::fullscreen::state::{Action, App, Button};
use crate::engine::MarkedClue;
use crate::picture::Paint;
use crate::render::map::look_of;
use crate::thief::{Clue, Sound};

/// A clue's sound in a word, with the sign and the colour that such spaces have on the board.
fn sound_of(clue: Clue) -> (String, Paint) {
    let kind = match clue.sound() {
        Sound::Crime => Kind::Crime,
        Sound::Door => Kind::Door,
        Sound::Window => Kind::Window,
        Sound::Subway => Kind::Subway,
        Sound::Floor => return ("floor".into(), Paint::Floor(clue.area().digit())),
        Sound::Street => return ("footsteps".into(), Paint::Street(0)),
        other => return (other.name().into(), Paint::Outside),
    };
    let (sign, paint) = look_of(kind).unwrap_or((' ', Paint::Outside));
    (format!("{sign}{}", kind.name()), paint)
}

pub fn draw(app: &App, position: &Position, canvas: &mut Canvas<'_>, area: Rect) {
    let (clues, open) = match app.slide() {
        Some(slide) => (&slide.clues[..], slide.clue),
        None => (&position.view.numbered_clues[..], app.open_clue(position).map(|clue| clue.n)),
    };
    let Some(latest) = clues.len().checked_sub(1) else { return };
    let button = |clue: MarkedClue| match app.slide() {
        Some(_) => Some(Button::new("", "", Action::ShowSlide(app.slide_about(clue.n)?))),
        None => {
            let more =
                if position.notes().is_some() { " Click to mark spaces for it." } else { "" };
            Some(Button::new("", clue_in_words(position, clue) + more, Action::OpenClue(clue.n)))
        }
    };
    let is_marked = |clue: MarkedClue| {
        app.slide().is_none() && position.notes().is_some_and(|it| !it.at(clue.behind).is_empty())
    };
    // The area is named when it changes, and for the first and the latest clue in sight.
    let entry = |index: usize, is_first: bool| -> Row {
        let clue = clues[index];
        let area = clue.display.area();
        let is_new_area = is_first || index == latest || clues[index - 1].display.area() != area;
        let mut name = format!("{} ", position.setup.board.area_name(area));
        // A street's name may be out of sight, and only on the 1979 board does it tell its numbers.
        if !area.is_indoors() && !name.starts_with(&area.to_string()) {
            name += &format!("({area}xx) ");
        }
        let (sound, paint) = sound_of(clue.display);
        let is_open = open == Some(clue.n);
        let style = if is_open {
            CHOSEN
        } else if index == latest {
            STRONG
        } else {
            PLAIN
        };
        let mut row = vec![
            span(format!("{}{}:", if is_open { '>' } else { ' ' }, clue.n), style),
            span(if is_new_area { name } else { String::new() }, style),
            span(sound, canvas.style(paint)),
            span(if is_marked(clue) { "?" } else { "" }, canvas.style(Paint::Mark)),
        ];
        row = row.into_iter().map(|part| part.pressing(button(clue))).collect();
        row.push(span(" ", PLAIN));
        // A gap in the numbers would look like a fault.
        match clues.get(index + 1).map_or(0, |next| next.n - clue.n) {
            0 | 1 => {}
            2 => row.push(span(format!(" {}:stayed ", clue.n + 1), FAINT)),
            gap => row.push(span(format!(" {}-{}:stayed ", clue.n + 1, clue.n + gap - 1), FAINT)),
        }
        row
    };
    let row_of = |first: usize, last: usize| -> Row {
        let mut row = vec![span("Clues", FAINT)];
        if first > 0 {
            row.push(span(" <<", STRONG).pressing(button(clues[first - 1])));
        }
        row.extend((first..=last).flat_map(|index| entry(index, index == first)));
        if last < latest {
            row.push(span(">>", STRONG).pressing(button(clues[last + 1])));
        }
        row
    };
    let fits =
        |first: usize, last: usize| width_of(&row_of(first, last)) <= usize::from(area.width);
    // The strip grows from the open clue: two to the left, then to the right, then further left.
    let mut first = clues.iter().position(|clue| Some(clue.n) == open).unwrap_or(latest);
    let mut last = first;
    let two_before = first.saturating_sub(2);
    while first > two_before && fits(first - 1, last) {
        first -= 1;
    }
    while last < latest && fits(first, last + 1) {
        last += 1;
    }
    while first > 0 && fits(first - 1, last) {
        first -= 1;
    }
    let row = row_of(first, last);
    canvas.put(area, 0, row);
}
