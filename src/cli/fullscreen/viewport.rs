//! Which part of the board is on the screen.

use itertools::Itertools;

use crate::render::map::{Point, Window};

/// A square counts as in sight if it is this far from the edge, which leaves room for its tag.
const MARGIN: Point = Point { x: 4, y: 1 };

#[derive(Default)]
pub struct Viewport {
    /// The top left character that is shown.
    corner: Point,
    /// The columns and rows that are shown.
    size: Point,
    /// The columns and rows of the whole board.
    board: Point,
}

/// How far `place` is from the part of one axis that is in sight, margins aside.
fn distance(place: usize, start: usize, length: usize, total: usize, margin: usize) -> usize {
    let first = if start == 0 { 0 } else { start + margin };
    let end = if start + length == total { total } else { (start + length).saturating_sub(margin) };
    first.saturating_sub(place).max((place + 1).saturating_sub(end))
}

impl Viewport {
    /// Returns whether anything has changed.
    pub fn resize(&mut self, room: Point, board: Point) -> bool {
        let size = Point { x: room.x.min(board.x), y: room.y.min(board.y) };
        let has_changed = (size, board) != (self.size, self.board);
        self.size = size;
        self.board = board;
        self.move_by(0, 0);
        has_changed
    }

    pub fn window(&self) -> Window {
        let Self { corner, size, .. } = self;
        Window { columns: corner.x..corner.x + size.x, rows: corner.y..corner.y + size.y }
    }

    pub fn is_cropped(&self) -> bool {
        self.size != self.board
    }

    pub fn move_by(&mut self, right: isize, down: isize) {
        self.corner.x = self.corner.x.saturating_add_signed(right).min(self.board.x - self.size.x);
        self.corner.y = self.corner.y.saturating_add_signed(down).min(self.board.y - self.size.y);
    }

    pub fn centre_on(&mut self, point: Point) {
        self.corner.x = point.x.saturating_sub(self.size.x / 2);
        self.corner.y = point.y.saturating_sub(self.size.y / 2);
        self.move_by(0, 0);
    }

    /// Forgets where the view was, since that could give a secret away.
    pub fn reset(&mut self) {
        self.corner = Point::default();
    }

    /// How many rows `point` would be out of sight, if the view started at `corner`.
    fn distance_from(&self, corner: Point, point: Point) -> usize {
        let across = distance(point.x, corner.x, self.size.x, self.board.x, MARGIN.x);
        across.div_ceil(3) + distance(point.y, corner.y, self.size.y, self.board.y, MARGIN.y)
    }

    /// Moves as little as it can to show `needed`, and with it as many of the `wanted` as fit.
    pub fn show(&mut self, needed: Option<Point>, wanted: &[Point]) {
        let cost = |corner: &Point| {
            let missing = needed.map_or(0, |point| self.distance_from(*corner, point));
            if missing > 0 {
                return (missing, 0, 0, 0);
            }
            let mut hidden = 0;
            let mut total = 0;
            for &point in wanted {
                let distance = self.distance_from(*corner, point);
                hidden += usize::from(distance > 0);
                total += distance;
            }
            let moved = corner.x.abs_diff(self.corner.x) + 3 * corner.y.abs_diff(self.corner.y);
            (0, hidden, total, moved)
        };
        if cost(&self.corner) == (0, 0, 0, 0) {
            return;
        }
        let last_x = self.board.x - self.size.x;
        let columns = (0..last_x).step_by(3).chain([last_x, self.corner.x]);
        let corners = columns.cartesian_product(0..=self.board.y - self.size.y);
        self.corner = corners.map(|(x, y)| Point { x, y }).min_by_key(cost).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_view_keeps_still_if_it_can_and_never_gives_up_what_is_needed() {
        let mut viewport = Viewport::default();
        viewport.resize(Point { x: 57, y: 17 }, Point { x: 116, y: 38 });
        viewport.show(Some(Point { x: 20, y: 8 }), &[Point { x: 30, y: 10 }]);
        assert_eq!(viewport.corner, Point::default());

        let far_corner = Point { x: 114, y: 37 };
        viewport.show(Some(Point { x: 50, y: 12 }), &[far_corner]);
        assert_eq!(viewport.corner, Point { x: 45, y: 11 });
        viewport.show(None, &[far_corner]);
        assert!(viewport.window().contains(far_corner));
    }
}
