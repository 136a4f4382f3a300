//! Where the view and the cursor go.

use super::position::Position;
use super::state::{App, Mode};
use crate::board::{Area, Space, Square};
use crate::render::map::{Point, WideBoard};

/// A step of the cursor, or of the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub right: isize,
    pub down: isize,
}

/// The nearest of the `squares` that lies in a direction. Straight ahead counts as nearer than aside.
pub fn next_square(
    wide: &WideBoard,
    from: Point,
    direction: Direction,
    squares: impl Iterator<Item = Square>,
) -> Option<Square> {
    let cost = |square: Square| {
        let to = wide.centre(square);
        // Measured so that one cell is the same length across as down.
        let across = (to.x as isize - from.x as isize) * wide.zoom.rows as isize;
        let down = (to.y as isize - from.y as isize) * wide.zoom.columns as isize;
        let ahead = across * direction.right + down * direction.down;
        let aside = (across * direction.down + down * direction.right).abs();
        (ahead > 0).then_some((ahead + 3 * aside, square))
    };
    squares.filter_map(cost).min().map(|(_, square)| square)
}

fn squares_of(position: &Position, spaces: impl IntoIterator<Item = Space>) -> Vec<Square> {
    spaces.into_iter().filter_map(|space| position.square_of(space)).collect()
}

impl App {
    pub fn squares_in(&self, area: Area) -> Vec<Square> {
        let Some(position) = &self.position else { return Vec::new() };
        let all = position.squares().all();
        let inside = all.filter(|(_, ground)| ground.space().is_some_and(|it| it.area() == area));
        inside.map(|(square, _)| square).collect()
    }

    /// Moves the view to what matters now.
    pub fn follow_action(&mut self) {
        if let Some(slide) = self.slide() {
            let markings = &slide.markings;
            let spaces = markings.highlights.iter().map(|&(space, _)| space);
            let mut wanted =
                self.shown_position().map(|it| squares_of(&it, spaces)).unwrap_or_default();
            wanted.extend(&markings.path);
            return self.look_at(slide.focus, wanted);
        }
        let Some(position) = self.position.clone() else { return };
        let view = &position.view;
        let area_of = |behind| {
            position.clue(behind).map_or(Vec::new(), |clue| self.squares_in(clue.display.area()))
        };
        let (needed, wanted) = match self.mode {
            Mode::CatchingUp(_) => {
                // The view goes to the clue's own area first, since the spaces that fit are there.
                let area = view.notes.next.map(|clue| clue.area());
                let in_area = view.notes.onward.iter().find(|space| Some(space.area()) == area);
                let spaces = view.notes.onward.iter().copied().chain(view.notes.spaces());
                (
                    in_area.and_then(|&space| position.square_of(space)),
                    squares_of(&position, spaces),
                )
            }
            Mode::AtClue(number) => {
                let clue = view.numbered_clues.iter().find(|clue| clue.n == number);
                (None, clue.map_or(Vec::new(), |clue| area_of(clue.behind)))
            }
            _ if let Some(lesson) = view.lesson().filter(|lesson| lesson.names_from_afar) => {
                let route = squares_of(&position, lesson.shown_route.iter().copied());
                (route.last().copied(), [area_of(0), route.repeat(4)].concat())
            }
            _ if !position.thief_choices().is_empty() => {
                let spaces = position.thief_choices().iter().map(|choice| choice.space);
                (position.own_square(), squares_of(&position, spaces))
            }
            _ => {
                let suspects = squares_of(&position, view.notes.at(0));
                let needed = if position.can_walk() { position.own_square() } else { None };
                (needed, [area_of(0), suspects.repeat(4)].concat())
            }
        };
        self.look_at(needed, wanted);
    }

    /// The squares that the cursor can stop on.
    fn stops(&self, position: &Position) -> Vec<Square> {
        let all = position.squares().all();
        match self.mode {
            Mode::CatchingUp(_) => squares_of(position, position.view.notes.onward.iter().copied()),
            _ if !position.thief_choices().is_empty() => {
                squares_of(position, position.thief_choices().iter().map(|choice| choice.space))
            }
            _ if matches!(self.mode, Mode::AtClue(_)) || position.names_from_afar() => {
                all.filter(|(_, it)| it.space().is_some()).map(|(at, _)| at).collect()
            }
            _ => all.map(|(square, _)| square).collect(),
        }
    }

    /// Puts the cursor on the board: on one's own pawn if that is in sight, or else in the middle.
    pub fn start_cursor(&mut self) {
        let (Some(position), Some((_, wide))) = (&self.position, &self.wide) else { return };
        let window = self.viewport.window();
        let middle = Point {
            x: window.columns.start + window.columns.len() / 2,
            y: window.rows.start + window.rows.len() / 2,
        };
        let own = position.own_square().map(|square| wide.centre(square));
        let is_moving = matches!(self.mode, Mode::Moving | Mode::PlacingCard(_));
        let start = own.filter(|&point| is_moving && window.contains(point)).unwrap_or(middle);
        let distance = |&square: &Square| {
            let point = wide.centre(square);
            point.x.abs_diff(start.x) + 3 * point.y.abs_diff(start.y)
        };
        self.cursor = self.stops(position).into_iter().min_by_key(distance);
        self.look_at(self.cursor, Vec::new());
    }

    pub fn move_cursor(&mut self, direction: Direction) {
        let (Some(position), Some((_, wide)), Some(from)) =
            (&self.position, &self.wide, self.cursor)
        else {
            return self.start_cursor();
        };
        let next =
            next_square(wide, wide.centre(from), direction, self.stops(position).into_iter());
        self.cursor = next.or(self.cursor);
        self.look_at(self.cursor, Vec::new());
    }

    /// Moves the view by a few squares.
    pub fn pan(&mut self, direction: Direction) {
        self.viewport.move_by(9 * direction.right, 3 * direction.down);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Board;
    use crate::render::map::Zoom;
    use crate::towns::Town;

    #[test]
    fn the_arrow_keys_lead_to_every_square() {
        let towns = ["3", "4-small", "5"].map(|name| name.parse::<Town>().unwrap().board());
        for board in towns.into_iter().chain([Board::original()]) {
            let squares = board.squares().unwrap();
            let wide = WideBoard::new(&board, squares, Zoom::SMALLEST);
            let all = Vec::from_iter(squares.all().map(|(square, _)| square));
            let mut reached = BTreeSet::from([all[0]]);
            let mut open = vec![all[0]];
            while let Some(from) = open.pop() {
                for (right, down) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
                    let direction = Direction { right, down };
                    let next =
                        next_square(&wide, wide.centre(from), direction, all.iter().copied());
                    open.extend(next.filter(|&square| reached.insert(square)));
                }
            }
            assert_eq!(reached.len(), all.len(), "{}", board.name());
        }
    }
}
