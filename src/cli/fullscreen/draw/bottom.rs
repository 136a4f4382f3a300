//! The foot of the screen: the last messages, the guide line, the buttons and the command line.

use std::time::Instant;

use ratatui_core::layout::Rect;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{CHOSEN, Canvas, FAINT, PLAIN, Row, STRONG, span, width_of};
use crate::cli::fullscreen::guide::capitalized;
use crate::cli::fullscreen::log::wrap;
use crate::cli::fullscreen::state::{App, Layer, Mode};
use crate::picture::Paint;

const MAX_GUIDE_ROWS: usize = 4;
const PROMPT: &str = "> ";

pub struct Bottom {
    /// A slide's text, which takes the log's place.
    caption: Option<Vec<String>>,
    guide: Vec<Row>,
    bar: Vec<Row>,
}

impl Bottom {
    pub fn new(app: &App, canvas: &Canvas<'_>, width: u16, now: Instant) -> Self {
        let width = usize::from(width);
        let shows_slide = matches!(app.layers.last(), Some(Layer::Slides { .. }));
        let caption = app.slide().filter(|_| shows_slide).map(|slide| wrap(&slide.text, width));
        let mut guide: Vec<Row> = match &app.notice {
            Some(notice) => {
                let text = capitalized(notice.trim_end_matches('.')) + ".";
                let sign = span(" ! ", canvas.style(Paint::Crime));
                let row = |line| vec![sign.clone(), span(format!(" {line}"), STRONG)];
                wrap(&text, width - 4).into_iter().map(row).collect()
            }
            None => {
                wrap(&app.guide(now), width).into_iter().map(|it| vec![span(it, STRONG)]).collect()
            }
        };
        // While something is pointed at, the guide keeps two rows, so that the log does not jump.
        let is_pointing = app.cursor.is_some() || !app.line.is_empty() || app.mode != Mode::Moving;
        let least = if is_pointing && app.layers.is_empty() { 2 } else { 1 };
        guide.resize(guide.len().clamp(least, MAX_GUIDE_ROWS), Vec::new());

        let focused = app.focused().filter(|_| app.line.is_empty());
        let mut bar = vec![Row::new()];
        for button in app.bar() {
            let text = format!("[{}]", button.label);
            if bar.last().is_some_and(|row| width_of(row) + text.width() > width) {
                bar.push(Row::new());
            }
            let style =
                match (focused.as_ref() == Some(&button), app.hover.as_ref() == Some(&button)) {
                    (true, _) => CHOSEN,
                    (false, true) => canvas.style(Paint::LitStreet(0)).underlined(),
                    (false, false) => canvas.style(Paint::Button),
                };
            if let Some(row) = bar.last_mut() {
                row.extend([span(text, style).pressing(Some(button)), span(" ", PLAIN)]);
            }
        }
        Self { caption, guide, bar }
    }

    /// The rows that it needs. The log can do without any.
    pub fn rows(&self) -> u16 {
        (self.caption.as_ref().map_or(0, Vec::len) + self.guide.len() + self.bar.len()) as u16
    }

    pub fn draw(self, app: &mut App, canvas: &mut Canvas<'_>, area: Rect) {
        let log_rows = usize::from(area.height).saturating_sub(self.guide.len() + self.bar.len());
        let log_area = Rect { height: log_rows as u16, ..area };
        match self.caption {
            Some(lines) => {
                for (line, text) in lines.into_iter().enumerate() {
                    canvas.put(log_area, line, vec![span(text, PLAIN)]);
                }
            }
            None => {
                let latest_first = app.log.lines(area.width.into()).rev();
                for (line, (text, is_new)) in (0..log_rows).rev().zip(latest_first) {
                    canvas.put(
                        log_area,
                        line,
                        vec![span(text, if is_new { PLAIN } else { FAINT })],
                    );
                }
                app.targets.log = log_area;
            }
        }
        for (line, row) in (log_rows..).zip(self.guide.into_iter().chain(self.bar)) {
            canvas.put(area, line, row);
        }
    }
}

/// Draws the command line, and returns the column of its cursor if it takes commands now.
pub fn command_line(app: &App, canvas: &mut Canvas<'_>, area: Rect) -> Option<u16> {
    let is_asking = matches!(app.layers.last(), Some(Layer::Question(_) | Layer::Consent { .. }));
    if app.position.is_none() || app.public_layers.is_some() || is_asking {
        return None;
    }
    let [before, after] = app.line.halves();
    // A line that is too long shows the part before its cursor.
    let mut room = usize::from(area.width).saturating_sub(PROMPT.len() + 1);
    let fits =
        |c: &char| room.checked_sub(c.width().unwrap_or(1)).map(|left| room = left).is_some();
    let shown = Vec::from_iter(before.chars().rev().take_while(fits));
    let before = String::from_iter(shown.into_iter().rev());
    let cursor = area.x + (PROMPT.len() + before.width()) as u16;
    let mut row = vec![span(PROMPT, STRONG), span(before + &after, PLAIN)];
    if app.line.is_empty() {
        let hint = "Commands can be typed here. ? explains the keys.";
        let gap = usize::from(area.width).saturating_sub(PROMPT.len() + hint.len() + 1);
        row.push(span(format!("{:gap$}{hint}", ""), FAINT));
    }
    canvas.put(area, 0, row);
    Some(cursor)
}
