//! Rows of styled text, some of which can be clicked.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use unicode_width::UnicodeWidthStr;

use crate::cli::fullscreen::state::Button;
use crate::cli::terminal::Palette;
use crate::picture::{BoardInk, ascii_sign};
use crate::text::printable;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
/// For what is chosen. It needs no colour, and reads on any background.
pub const CHOSEN: Style = STRONG.add_modifier(Modifier::REVERSED);

#[derive(Clone)]
pub struct Span {
    pub text: String,
    pub style: Style,
    pub button: Option<Button>,
}

pub type Row = Vec<Span>;

pub fn span(text: impl Into<String>, style: Style) -> Span {
    Span { text: text.into(), style, button: None }
}

impl Span {
    pub fn pressing(self, button: Option<Button>) -> Self {
        Self { button, ..self }
    }
}

pub fn width_of(row: &[Span]) -> usize {
    row.iter().map(|span| span.text.width()).sum()
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette,
    pub is_ascii: bool,
    pub buttons: Vec<(Rect, Button)>,
}

impl Canvas<'_> {
    pub fn style(&self, ink: impl Into<BoardInk>) -> Style {
        self.palette.style(ink).into()
    }

    /// One of the board's signs, as this terminal can show it.
    pub fn sign(&self, sign: char) -> char {
        if self.is_ascii { ascii_sign(sign) } else { sign }
    }

    pub fn put_sign(&mut self, x: u16, y: u16, sign: char, style: Style) {
        let sign = self.sign(sign);
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(sign).set_style(style);
        }
    }

    /// Writes a row on line `line` of an area, and cuts it at the area's edge.
    /// All text passes through here, which keeps control codes from the terminal.
    pub fn put(&mut self, area: Rect, line: usize, row: Row) {
        let area = area.intersection(self.buffer.area);
        if line >= usize::from(area.height) {
            return;
        }
        let y = area.y + line as u16;
        let mut x = area.x;
        for Span { text, style, button } in row {
            let room = usize::from(area.right() - x);
            let (end, _) = self.buffer.set_stringn(x, y, printable(&text), room, style);
            self.buttons.extend(button.map(|button| (Rect::new(x, y, end - x, 1), button)));
            x = end;
        }
    }
}
