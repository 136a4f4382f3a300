//! The board, with all that is on it now.

use ratatui_core::layout::Rect;

use super::canvas::Canvas;
use crate::board::Square;
use crate::chase::Movement;
use crate::cli::fullscreen::position::{Position, thief_pawn};
use crate::cli::fullscreen::solo;
use crate::cli::fullscreen::state::{Action, App, Button, Mode};
use crate::picture::Paint;
use crate::render::map::{Glyph, Highlight, Markings, Point, Window};

/// The movement card whose reach is shown, while one has yet to be played.
pub fn shown_card(app: &App, position: &Position) -> Option<Movement> {
    let action = app.hover.as_ref().map(|button| &button.action).or(app.focus.as_ref());
    // A cursor that only passes over squares leaves the reach alone, or the whole board would flicker.
    let is_deliberate = matches!(app.mode, Mode::Picked(_)) || !app.line.is_empty();
    let card = match action {
        Some(&Action::ChooseCard(card)) => Some(card),
        _ if is_deliberate => app.previewed(position).and_then(|choice| choice.card),
        _ => None,
    };
    let longest = position.view.card_reach.last()?.0;
    Some(card.or(app.card).unwrap_or(longest))
}

fn reach(app: &App, position: &Position) -> Vec<Square> {
    let Some(card) = shown_card(app, position) else { return position.view.reach.clone() };
    let cards = position.view.card_reach.iter();
    cards.filter(|(other, _)| *other == card).flat_map(|(_, reach)| reach).copied().collect()
}

/// What everybody at this screen may see of a position: the pawns, the chances and the loot.
fn add_position(markings: &mut Markings, position: &Position) {
    markings.add_chances(&position.view.chances);
    let thief = position.view.thief_space.and_then(|space| position.square_of(space));
    markings.pawns.extend(thief.map(thief_pawn));
    markings.pawns.extend(position.pawns());
    if let Some(thief) = &position.thief_view {
        let crimes = position.setup.board.crime_spaces().iter();
        markings.robbed.extend(crimes.filter(|space| !thief.stocked.contains(space)));
    }
}

fn add_thiefs_view(markings: &mut Markings, position: &Position) {
    let suspects = position.thief_view.iter().flat_map(|view| &view.suspects);
    markings.highlights.extend(suspects.map(|&space| (space, Highlight::Mark)));
    for choice in position.thief_choices() {
        markings.highlights.push((choice.space, Highlight::Next));
    }
}

pub fn markings(app: &App, position: &Position) -> Markings {
    if let Some(slide) = app.slide() {
        let mut markings = slide.markings.clone();
        if slide.position.is_some() {
            add_position(&mut markings, position);
        }
        return markings;
    }
    let mut markings = Markings::default();
    add_position(&mut markings, position);
    for &(seat, square) in &app.moved {
        let pawns = markings.pawns.iter_mut();
        pawns
            .filter(|pawn| pawn.paint == Paint::Pawn(seat.0 as u8))
            .for_each(|it| it.square = square);
    }
    if position.is_thiefs_view() {
        add_thiefs_view(&mut markings, position);
    }
    if let Some(lesson) = position.view.lesson() {
        solo::add_lesson(&mut markings, position, lesson);
    } else if let Some(result) = position.view.solo.as_ref().and_then(|solo| solo.result.as_ref()) {
        let others = result.verdict.other_spaces.iter();
        markings.highlights.extend(others.map(|&space| (space, Highlight::Possible)));
        markings.pawns.splice(..0, position.square_of(result.verdict.space).map(thief_pawn));
    }
    markings.highlights.extend(app.notebook_highlights(position));
    let typed = app.typed_marks(position, app.line.text()).into_iter().flatten();
    markings.highlights.extend(typed.map(|space| (space, Highlight::Mark)));
    if app.is_playing() {
        markings.path.extend(app.walk.iter().flat_map(|walk| &walk.path[..walk.passed]));
        return markings;
    }
    if position.can_walk()
        && app.open_clue(position).is_none()
        && !matches!(app.mode, Mode::PlacingCard(_))
    {
        markings.reach = reach(app, position);
    }
    if let Some(choice) = app.previewed(position) {
        markings.path = choice.path;
        if !choice.route.is_empty() {
            let here = position.view.thief_space;
            let route = Vec::from_iter(here.into_iter().chain(choice.route.iter().copied()));
            markings.add_route(position.squares(), &route);
            if choice.route.len() > 1 {
                let tag =
                    |(number, &space): (usize, _)| (space, number.to_string(), Paint::LitStreet(0));
                markings.tags.splice(..0, (1..).zip(&choice.route).map(tag));
            }
        }
    }
    markings.cursor = app.cursor.or(app.pointed_at(position).and_then(|pick| pick.square()));
    markings
}

/// Writes the name of something that is out of sight at the edge that it is beyond.
/// Returns where, counted from the window's corner.
fn point_to(
    glyphs: &mut [Vec<Glyph>],
    window: &Window,
    label: &str,
    paint: Paint,
    place: Point,
) -> Option<Rect> {
    let (text, slides_across) = match place {
        _ if place.x < window.columns.start => (format!("<<{label}"), false),
        _ if place.x >= window.columns.end => (format!("{label}>>"), false),
        _ if place.y < window.rows.start => (format!("^ {label} ^"), true),
        _ => (format!("v {label} v"), true),
    };
    let length = text.chars().count();
    let last_x = window.columns.len().checked_sub(length)?;
    let last_y = window.rows.len() - 1;
    let x = place.x.saturating_sub(window.columns.start + length / 2).min(last_x);
    let y = place.y.saturating_sub(window.rows.start).min(last_y);
    let x = if slides_across {
        x
    } else if place.x < window.columns.start {
        0
    } else {
        last_x
    };
    let along_edge: Vec<Point> = match slides_across {
        true => (0..=last_x).map(|x| Point { x, y }).collect(),
        false => (0..=last_y).map(|y| Point { x, y }).collect(),
    };
    let is_free = |at: &Point| {
        let mut with_gaps =
            glyphs[at.y].iter().take(at.x + length + 1).skip(at.x.saturating_sub(1));
        with_gaps.all(|glyph| !glyph.is_text)
    };
    let nearest =
        along_edge.into_iter().filter(is_free).min_by_key(|at| at.x.abs_diff(x) + at.y.abs_diff(y));
    let start = nearest?;
    for (glyph, sign) in glyphs[start.y][start.x..].iter_mut().zip(text.chars()) {
        *glyph = Glyph { sign, ink: paint.into(), is_text: true, ..*glyph };
    }
    Some(Rect::new(start.x as u16, start.y as u16, length as u16, 1))
}

/// The things that are out of sight and matter now, each with its name and colour.
fn out_of_sight(
    app: &App,
    position: &Position,
    markings: &Markings,
    is_in_sight: impl Fn(Square) -> bool,
) -> Vec<(Square, String, Paint)> {
    let pawns = markings.pawns.iter().map(|pawn| (pawn.square, pawn.label.clone(), pawn.paint));
    let mut things = Vec::from_iter(pawns.filter(|&(square, ..)| !is_in_sight(square)));
    if app.slide().is_some() || position.turn.is_none() {
        return things;
    }
    let area = position.clue(0).map_or(Vec::new(), |clue| app.squares_in(clue.display.area()));
    if !area.is_empty() && !area.iter().any(|&square| is_in_sight(square)) {
        things.push((area[area.len() / 2], "last clue".into(), Paint::Thief));
    }
    let to_pick = markings.highlights.iter().filter(|(_, it)| *it == Highlight::Next);
    let mut squares = to_pick.filter_map(|&(space, _)| position.square_of(space));
    things.extend(squares.find(|&it| !is_in_sight(it)).map(|it| (it, "more".into(), Paint::Next)));
    things
}

pub fn draw(
    app: &mut App,
    position: &Position,
    markings: &Markings,
    canvas: &mut Canvas<'_>,
    area: Rect,
) {
    let Some((_, wide)) = &app.wide else { return };
    if std::mem::take(&mut app.is_look_pending) {
        let wanted = Vec::from_iter(app.look.wanted.iter().map(|&square| wide.centre(square)));
        app.viewport.show(app.look.needed.map(|square| wide.centre(square)), &wanted);
    }
    let window = app.viewport.window();
    let mut glyphs = markings.draw(wide, position.squares(), &window);
    let is_in_sight = |square| window.contains(wide.centre(square));
    for (square, label, paint) in out_of_sight(app, position, markings, is_in_sight) {
        if let Some(at) = point_to(&mut glyphs, &window, &label, paint, wide.centre(square)) {
            let button = Button::new("", "Click to look there.", Action::LookAt(square));
            canvas.buttons.push((Rect { x: area.x + at.x, y: area.y + at.y, ..at }, button));
        }
    }
    for (y, row) in (area.y..).zip(&glyphs) {
        for (x, glyph) in (area.x..).zip(row) {
            canvas.put_sign(x, y, glyph.sign, canvas.style(glyph.ink));
        }
    }
    app.targets.board = Rect { height: glyphs.len() as u16, ..area };
    app.targets.glyphs = glyphs;
}
