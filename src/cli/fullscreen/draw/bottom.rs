//! The foot of the screen: the last messages, the guide line, the buttons and the command line.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::canvas::{CHOSEN, Canvas, FAINT, PLAIN, Row, STRONG, span, width_of};
use crate::cli::fullscreen::guide::capitalized;
use crate::cli::fullscreen::log::wrap;
use crate::cli::fullscreen::state::{App, Layer, Mode};
use crate::picture::Paint;

const MAX_GUIDE_ROWS: usize = 4;
const MAX_EARLIER_STEPS: usize = 8;
/// Starts a line whose paragraph has partly scrolled out of sight.
const CUT_OFF: &str = "...";
const PROMPT: &str = "> ";

pub struct Bottom {
    /// A text that takes the log's place, and earlier ones to show above it if there is room.
    caption: Option<Vec<Row>>,
    earlier: Vec<Row>,
    guide: Vec<Row>,
    bar: Vec<Row>,
}

fn rows_of(text: &str, width: u16, style: Style) -> Vec<Row> {
    wrap(text, width.into()).into_iter().map(|line| vec![span(line, style)]).collect()
}

/// The open text, if it is short enough to stand under the board.
pub fn short_text(app: &App, screen: Rect) -> Option<Vec<Row>> {
    let Layer::Reader { title, text: Some(text), .. } = app.layers.last()? else { return None };
    let rows = [rows_of(title, screen.width, CHOSEN), rows_of(text, screen.width, PLAIN)].concat();
    (rows.len() <= usize::from(screen.height / 3)).then_some(rows)
}

/// What is shown in place of the log.
fn caption(app: &App, screen: Rect) -> Option<Vec<Row>> {
    match app.layers.last() {
        Some(Layer::Slides { .. }) => Some(rows_of(&app.slide()?.text, screen.width, PLAIN)),
        Some(_) => short_text(app, screen),
        None if app.shows_ending => {
            let (summary, verdict) = app.position.as_ref()?.ending.as_ref()?.rsplit_once('\n')?;
            let mut rows = rows_of(summary, screen.width, PLAIN);
            rows.drain(..rows.len().saturating_sub(usize::from(screen.height / 3)));
            Some([rows, rows_of(verdict, screen.width, CHOSEN)].concat())
        }
        None => {
            let lesson = app.position.as_ref().filter(|it| it.turn.is_some())?.view.lesson()?;
            let mut rows = Vec::new();
            match &lesson.correction {
                Some(correction) => rows.extend(rows_of(&correction.text, screen.width, CHOSEN)),
                None => rows.extend(
                    app.log
                        .headline(screen.width.into())
                        .map(|it| vec![span(it + " Next question:", CHOSEN)]),
                ),
            }
            Some([rows, rows_of(&lesson.task, screen.width, PLAIN)].concat())
        }
    }
}

/// In a playback, the texts of the slides before this one.
fn earlier_steps(app: &App, screen: Rect) -> Vec<Row> {
    let Some((show, index)) = app.slideshow() else { return Vec::new() };
    let earlier = &show.slides[index.saturating_sub(MAX_EARLIER_STEPS)..index];
    let steps = earlier.iter().filter(|slide| slide.position.is_some());
    steps.flat_map(|slide| rows_of(&slide.text, screen.width, FAINT)).collect()
}

impl Bottom {
    pub fn new(app: &App, canvas: &Canvas<'_>, screen: Rect, now: Instant) -> Self {
        let width = usize::from(screen.width);
        let mut guide: Vec<Row> = match &app.notice {
            Some(notice) => {
                let text =
                    capitalized(notice) + if notice.ends_with(['.', '?']) { "" } else { "." };
                let sign = span(" ! ", canvas.style(Paint::Crime));
                let row = |line| vec![sign.clone(), span(format!(" {line}"), STRONG)];
                wrap(&text, width - 4).into_iter().map(row).collect()
            }
            None => {
                wrap(&app.guide(now), width).into_iter().map(|it| vec![span(it, STRONG)]).collect()
            }
        };
        // While something is pointed at, the guide keeps two rows, so that the log does not jump.
        let is_pointing = app.cursor.is_some()
            || !app.line.is_empty()
            || app.mode != Mode::Moving
            || app.position.as_ref().is_some_and(|position| position.setup.is_lesson());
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
        Self { caption: caption(app, screen), earlier: earlier_steps(app, screen), guide, bar }
    }

    /// The rows that it needs. The log can do without any.
    pub fn rows(&self) -> u16 {
        (self.caption.as_ref().map_or(0, Vec::len) + self.guide.len() + self.bar.len()) as u16
    }

    pub fn draw(self, app: &mut App, canvas: &mut Canvas<'_>, area: Rect) {
        let log_rows = usize::from(area.height).saturating_sub(self.guide.len() + self.bar.len());
        let log_area = Rect { height: log_rows as u16, ..area };
        match self.caption {
            Some(caption) => {
                let room = log_rows.saturating_sub(caption.len());
                let earlier = self.earlier.iter().skip(self.earlier.len().saturating_sub(room));
                for (line, row) in earlier.cloned().chain(caption).enumerate() {
                    canvas.put(log_area, line, row);
                }
            }
            None => {
                let width = usize::from(area.width) - CUT_OFF.len();
                let has_scrolled =
                    app.log.lines(width).rev().nth(log_rows).is_some_and(|line| line.is_new);
                let headline = app.log.headline(width).filter(|_| has_scrolled && log_rows > 1);
                let first_row = usize::from(headline.is_some());
                canvas.put(
                    log_area,
                    0,
                    headline.into_iter().map(|text| span(text, CHOSEN)).collect(),
                );
                let latest_first = app.log.lines(width).rev();
                for (row, line) in (first_row..log_rows).rev().zip(latest_first) {
                    let is_fragment = row == first_row && line.continues_paragraph;
                    let text = if is_fragment { CUT_OFF } else { "" }.to_string() + line.text;
                    canvas.put(
                        log_area,
                        row,
                        vec![span(text, if line.is_new { PLAIN } else { FAINT })],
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
