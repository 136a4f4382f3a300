//! Sends ratatui's changed cells to the terminal.
//!
//! ratatui's own backend clears the whole screen at once, which can copy a secret to the
//! scrollback. It also writes the 16 basic colours in a form that needs a terminal with 256.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::queue;
use ratatui_core::backend::{Backend, ClearType, WindowSize};
use ratatui_core::buffer::Cell;
use ratatui_core::layout::{Position, Size};
use ratatui_core::style::Color;

use super::takeover;
use crate::cli::terminal;
use crate::render::map::has_sure_width;

/// A frame is gathered here, and written in one piece so that it does not flicker.
#[derive(Default)]
pub struct FrameWriter {
    bytes: Vec<u8>,
    /// Where the terminal's cursor is, if that is known.
    cursor: Option<Position>,
    is_cursor_hidden: bool,
}

fn style_of(cell: &Cell) -> anstyle::Style {
    let colour = |colour: Color| (colour != Color::Reset).then(|| colour.into());
    let style = anstyle::Style::new().effects(cell.modifier.into());
    style.fg_color(colour(cell.fg)).bg_color(colour(cell.bg))
}

impl Backend for FrameWriter {
    type Error = io::Error;

    fn draw<'a, I>(&mut self, content: I) -> io::Result<()>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let mut current = anstyle::Style::new();
        for (x, y, cell) in content {
            self.hide_cursor()?;
            self.set_cursor_position((x, y))?;
            let style = style_of(cell);
            if style != current {
                write!(self.bytes, "{current:#}{style}")?;
                current = style;
            }
            self.bytes.extend(cell.symbol().as_bytes());
            // After a character of doubtful width the next is placed anew, so that no row drifts.
            let is_sure = cell.symbol().chars().all(has_sure_width);
            self.cursor = is_sure.then_some(Position::new(x + 1, y));
        }
        write!(self.bytes, "{current:#}")
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        if std::mem::replace(&mut self.is_cursor_hidden, true) {
            Ok(())
        } else {
            queue!(self.bytes, Hide)
        }
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_cursor_hidden) { queue!(self.bytes, Show) } else { Ok(()) }
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        let position = position.into();
        if self.cursor.replace(position) == Some(position) {
            return Ok(());
        }
        queue!(self.bytes, MoveTo(position.x, position.y))
    }

    fn clear(&mut self) -> io::Result<()> {
        self.cursor = None;
        takeover::erase(&mut self.bytes)
    }

    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        // On a full screen, ratatui asks only for all of it.
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        let (columns, rows) = terminal::size();
        Ok(Size::new(columns as u16, rows as u16))
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size()?, pixels: Size::default() })
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.bytes.is_empty() {
            takeover::write(&std::mem::take(&mut self.bytes));
        }
        Ok(())
    }
}
