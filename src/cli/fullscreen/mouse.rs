//! What the mouse does.

use std::time::Instant;

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui_core::layout::Position as Spot;

use super::camera::Direction;
use super::state::{Action, App, Button, Layer, Mode};
use crate::board::Square;
use crate::cli::terminal::REACTION_TIME;
use crate::render::map::Point;

/// How many lines of a text one notch of the wheel scrolls.
const WHEEL_LINES: isize = 3;

impl App {
    fn button_at(&self, spot: Spot) -> Option<Button> {
        let mut buttons = self.targets.buttons.iter();
        buttons.rfind(|(area, _)| area.contains(spot)).map(|(_, button)| button.clone())
    }

    fn square_at(&self, spot: Spot) -> Option<Square> {
        let board = self.targets.board;
        let row = self.targets.glyphs.get(usize::from(spot.y.checked_sub(board.y)?))?;
        row.get(usize::from(spot.x.checked_sub(board.x)?))?.square
    }

    pub fn use_mouse(&mut self, event: MouseEvent, now: Instant) {
        let spot = Spot::new(event.column, event.row);
        let is_sideways = event.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::ALT);
        match event.kind {
            MouseEventKind::Moved => self.hover_over(spot),
            MouseEventKind::Down(button) => self.click(spot, button, now),
            MouseEventKind::Drag(_) => self.drag_to(spot),
            MouseEventKind::Up(_) => self.drag = None,
            MouseEventKind::ScrollUp if !is_sideways => {
                self.wheel(spot, Direction { right: 0, down: -1 })
            }
            MouseEventKind::ScrollDown if !is_sideways => {
                self.wheel(spot, Direction { right: 0, down: 1 })
            }
            MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft => {
                self.wheel(spot, Direction { right: -1, down: 0 });
            }
            MouseEventKind::ScrollDown | MouseEventKind::ScrollRight => {
                self.wheel(spot, Direction { right: 1, down: 0 });
            }
        }
    }

    fn hover_over(&mut self, spot: Spot) {
        self.hover = self.button_at(spot).filter(|button| !button.help.is_empty());
        let follows_mouse = matches!(self.mode, Mode::Moving | Mode::PlacingCard(_));
        if !follows_mouse || !self.layers.is_empty() || !self.line.is_empty() || self.is_playing() {
            return;
        }
        // Over a wall the cursor stays, so that the guide line does not flicker.
        if !self.targets.board.contains(spot) {
            self.cursor = None;
        } else if let Some(square) = self.square_at(spot) {
            self.cursor = Some(square);
            self.focus = None;
        }
    }

    fn click(&mut self, spot: Spot, button: MouseButton, now: Instant) {
        self.notice = None;
        if self.is_playing() && self.layers.is_empty() {
            return self.skip(now);
        } else if self.drops_input(now) {
            return;
        }
        // The second half of a double click must not uncover a secret.
        if matches!(self.layers.last(), Some(&Layer::Consent { since, .. }) if now < since + REACTION_TIME)
        {
            return;
        }
        let square = self.square_at(spot);
        if let Some(pressed) = self.button_at(spot) {
            self.line.clear();
            self.hover = None;
            self.perform(pressed.action);
        } else if self.targets.minimap.contains(spot) {
            self.look_through_minimap(spot);
        } else if self.targets.log.contains(spot) && self.layers.is_empty() {
            self.perform(Action::OpenLog);
        } else if matches!(self.layers.last(), None | Some(Layer::Slides { .. })) {
            self.drag = self.targets.board.contains(spot).then_some(point_of(spot));
            match (square, button) {
                (Some(square), MouseButton::Left) => {
                    self.line.clear();
                    self.choose_square(square);
                }
                (Some(square), MouseButton::Right) if self.layers.is_empty() => {
                    if let Some(space) = self.position.as_ref().and_then(|it| it.space_on(square)) {
                        self.cursor = None;
                        self.perform(Action::ToggleMark(space));
                    }
                }
                _ => {}
            }
        }
    }

    fn look_through_minimap(&mut self, spot: Spot) {
        let Some((_, wide)) = &self.wide else { return };
        let map = self.targets.minimap;
        let scaled = |place: u16, length: u16, total: usize| {
            (2 * usize::from(place) + 1) * total / (2 * usize::from(length))
        };
        let x = scaled(spot.x - map.x, map.width, wide.width());
        let y = scaled(spot.y - map.y, map.height, wide.height());
        self.layers.pop_if(|layer| matches!(layer, Layer::Overview));
        self.viewport.centre_on(Point { x, y });
    }

    fn drag_to(&mut self, spot: Spot) {
        let Some(from) = self.drag else { return };
        let to = point_of(spot);
        // A hand that slips by a column or two in a click means no drag.
        if from.y != to.y || from.x.abs_diff(to.x) > 2 {
            self.viewport.move_by(from.x as isize - to.x as isize, from.y as isize - to.y as isize);
            self.drag = Some(to);
        }
    }

    fn wheel(&mut self, spot: Spot, direction: Direction) {
        match self.layers.last() {
            Some(Layer::Reader { .. }) => {
                self.perform(Action::Scroll(WHEEL_LINES * direction.down))
            }
            None if self.targets.log.contains(spot) && direction.down < 0 => {
                self.perform(Action::OpenLog);
            }
            _ => self.viewport.move_by(3 * direction.right, direction.down),
        }
    }
}

fn point_of(spot: Spot) -> Point {
    Point { x: spot.x.into(), y: spot.y.into() }
}
