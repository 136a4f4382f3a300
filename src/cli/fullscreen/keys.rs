//! What each key does. While the command line is empty, the arrows and Enter belong to the board.

use std::time::Instant;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};

use super::camera::Direction;
use super::position::Position;
use super::state::{Action, App, Layer, Mode};
use crate::cli::terminal::{KeyPress, REACTION_TIME, Vocabulary};
use crate::engine::Command;

/// How many squares the cursor goes with Ctrl or Alt.
const LONG_STEP: usize = 5;

fn direction_of(code: KeyCode) -> Option<Direction> {
    let (right, down) = match code {
        KeyCode::Left => (-1, 0),
        KeyCode::Right => (1, 0),
        KeyCode::Up => (0, -1),
        KeyCode::Down => (0, 1),
        _ => return None,
    };
    Some(Direction { right, down })
}

pub fn is_control(key: KeyEvent, letter: char) -> bool {
    key.code == KeyCode::Char(letter) && key.modifiers == KeyModifiers::CONTROL
}

/// A line feed ends a line as Enter does. Raw mode reports it as Ctrl-J.
fn normalized(key: KeyEvent) -> KeyEvent {
    if is_control(key, 'j') { KeyCode::Enter.into() } else { key }
}

impl App {
    /// Whether input is to be dropped, since it may be the rest of a private move.
    pub fn drops_input(&mut self, now: Instant) -> bool {
        let is_soon_after = self.drops_keys_until.is_some_and(|until| now < until);
        self.drops_keys_until = is_soon_after.then(|| now + REACTION_TIME);
        is_soon_after || self.is_uncovered() && self.awaits_move && self.layers.is_empty()
    }

    pub fn paste(&mut self, text: &str, now: Instant) {
        self.skip(now);
        let takes_text =
            self.position.is_some() && self.public_layers.is_none() && !self.is_asking();
        if takes_text && !self.drops_input(now) && !self.line.paste(text) {
            self.notice = Some("That paste is too long for a command.".into());
        }
    }

    fn is_asking(&self) -> bool {
        matches!(self.layers.last(), Some(Layer::Question(_) | Layer::Consent { .. }))
    }

    pub fn press(&mut self, key: KeyEvent, now: Instant) {
        let key = normalized(key);
        if is_control(key, 'c') && !self.line.is_empty() {
            return self.line.clear();
        } else if is_control(key, 'c') || is_control(key, 'd') && self.line.is_empty() {
            return self.quit();
        }
        self.notice = None;
        self.hover = None;
        if self.is_playing() && self.layers.is_empty() {
            self.skip(now);
            // Somebody who is already typing the next command loses no letter of it.
            let is_letter = matches!(key.code, KeyCode::Char(c) if c.is_alphanumeric());
            if self.is_asking()
                || self.public_layers.is_some()
                || self.line.is_empty() && !is_letter
            {
                return;
            }
        }
        if self.drops_input(now) {
            return;
        }
        if self.line.is_empty() || self.is_asking() {
            let is_used = match self.position.clone() {
                _ if !self.layers.is_empty() => self.press_in_layer(key, now),
                Some(position) => self.press_on_board(&position, key),
                None => false,
            };
            if is_used {
                return;
            }
        }
        self.press_on_line(key);
    }

    fn press_on_line(&mut self, key: KeyEvent) {
        match (key.code, direction_of(key.code)) {
            (_, Some(direction)) if key.modifiers == KeyModifiers::SHIFT => self.pan(direction),
            (KeyCode::Enter, _) => self.submit(),
            (KeyCode::Esc, _) => self.line.clear(),
            (KeyCode::Up, _) => self.line.recall(true),
            (KeyCode::Down, _) => self.line.recall(false),
            _ if is_control(key, 'p') || is_control(key, 'r') => self.line.recall(true),
            _ if is_control(key, 'n') => self.line.recall(false),
            (KeyCode::Tab, _) => {
                let Some(position) = &self.position else { return };
                let mut lines = position.completions.clone();
                lines.extend(["mouse on", "mouse off", "help screen"].map(String::from));
                self.line.complete(&Vocabulary::new(&position.usages, lines, false));
            }
            _ => self.line.edit(key),
        }
        if !self.line.is_empty() {
            self.cursor = None;
        }
    }

    /// Returns whether the key has been used.
    fn press_on_board(&mut self, position: &Position, key: KeyEvent) -> bool {
        let chooses_button = matches!(self.mode, Mode::Picked(_) | Mode::Menu);
        match (key.code, direction_of(key.code)) {
            (_, Some(direction)) if key.modifiers == KeyModifiers::SHIFT => self.pan(direction),
            (_, Some(Direction { right, down }))
                if chooses_button || self.focus.is_some() && down == 0 =>
            {
                self.move_focus(right + down > 0);
            }
            (_, Some(direction)) => {
                self.focus = None;
                for _ in 0..if key.modifiers.is_empty() { 1 } else { LONG_STEP } {
                    self.move_cursor(direction);
                }
            }
            (KeyCode::Tab, _) => self.move_focus(true),
            (KeyCode::BackTab, _) => self.move_focus(false),
            (KeyCode::Enter, _) => self.enter_on_board(position),
            (KeyCode::Esc, _) => self.perform(Action::Back),
            (KeyCode::Home, _) => self.follow_action(),
            (KeyCode::PageUp, _) => self.perform(Action::OpenLog),
            (KeyCode::Char('?') | KeyCode::F(1), _) => self.perform(Action::OpenHelp),
            (KeyCode::Char('['), _) => self.turn_clue(position, true),
            (KeyCode::Char(']'), _) => self.turn_clue(position, false),
            (KeyCode::Char(' '), _) => self.space_on_board(position),
            _ => return false,
        }
        true
    }

    fn enter_on_board(&mut self, position: &Position) {
        if let Some(button) = self.focused() {
            return self.perform(button.action);
        }
        match (self.cursor, position.thief_choices()) {
            _ if matches!(self.mode, Mode::Picked(_)) => {}
            (None, [only]) => self.perform(Action::Confirm(Command::Move(only.command.clone()))),
            (None, _) => self.start_cursor(),
            (Some(square), _) => self.choose_square(square),
        }
    }

    fn space_on_board(&mut self, position: &Position) {
        if position.is_thiefs_turn()
            && position.viewer.is_none()
            && let Some(thief) = position.actor
        {
            return self.ask_for_consent(position.name(thief), None, Instant::now());
        }
        match self.cursor.map(|square| position.space_on(square)) {
            None => self.start_cursor(),
            Some(Some(space)) => self.perform(Action::ToggleMark(space)),
            Some(None) => self.notice = Some("The thief is always on a numbered space.".into()),
        }
    }

    /// Returns whether the key has been used.
    fn press_in_layer(&mut self, key: KeyEvent, now: Instant) -> bool {
        let page = self.targets.reader_rows.saturating_sub(1) as isize;
        let has_command_line = self.position.is_some() && self.public_layers.is_none();
        let enter = self.focused().map(|button| button.action);
        let action = match (self.layers.last_mut(), key.code) {
            (Some(Layer::Consent { consent, since, .. }), _) => {
                let key = KeyPress::of(&Event::Key(key)).unwrap_or(KeyPress::Other);
                let is_too_soon = now < *since + REACTION_TIME && key != KeyPress::Cancel;
                consent.hear(key, now).filter(|_| !is_too_soon).map(Action::Answer)
            }
            (_, KeyCode::Esc) => Some(Action::Back),
            (_, KeyCode::Enter) => enter,
            (_, KeyCode::Tab | KeyCode::BackTab)
            | (Some(Layer::Question(_)), KeyCode::Left | KeyCode::Right) => {
                self.move_focus(key.code != KeyCode::BackTab);
                None
            }
            (Some(Layer::Question(_)), KeyCode::Char('y' | 'Y')) => Some(Action::Answer(true)),
            (Some(Layer::Question(_)), KeyCode::Char('n' | 'N')) => Some(Action::Answer(false)),
            (Some(Layer::Question(_)), _) => None,
            (Some(Layer::Reader { .. }), KeyCode::Up) => Some(Action::Scroll(-1)),
            (Some(Layer::Reader { .. }), KeyCode::Down) => Some(Action::Scroll(1)),
            (Some(Layer::Reader { .. }), KeyCode::PageUp) => Some(Action::Scroll(-page)),
            (Some(Layer::Reader { .. }), KeyCode::PageDown) => Some(Action::Scroll(page)),
            (Some(Layer::Reader { .. }), KeyCode::Home) => Some(Action::Scroll(isize::MIN)),
            (Some(Layer::Reader { .. }), KeyCode::End) => Some(Action::Scroll(isize::MAX)),
            (Some(Layer::Reader { .. }), _) if !has_command_line => Some(Action::Back),
            (Some(Layer::Reader { .. }), KeyCode::Char(' ')) => Some(Action::Scroll(page)),
            (Some(&mut Layer::Slides { index, .. }), code) => match (code, direction_of(code)) {
                (_, Some(direction))
                    if direction.down != 0 || key.modifiers == KeyModifiers::SHIFT =>
                {
                    self.pan(direction);
                    None
                }
                (KeyCode::Left | KeyCode::Backspace, _) => {
                    Some(Action::ShowSlide(index.saturating_sub(1)))
                }
                (KeyCode::Home, _) => Some(Action::ShowSlide(0)),
                (KeyCode::End, _) => Some(Action::ShowSlide(usize::MAX)),
                (KeyCode::Char('q'), _) if !has_command_line => Some(Action::Back),
                (KeyCode::Right | KeyCode::Char(' '), _) => Some(Action::ShowSlide(index + 1)),
                _ if has_command_line => return false,
                _ => Some(Action::ShowSlide(index + 1)),
            },
            _ => return false,
        };
        if let Some(action) = action {
            self.perform(action);
        }
        true
    }
}
