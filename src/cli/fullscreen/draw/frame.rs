//! Divides the screen among its parts.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::terminal::Frame;

use super::bottom::{self, Bottom};
use super::canvas::{CHOSEN, Canvas, FAINT, PLAIN, span};
use super::{board, minimap, panel, strip};
use crate::cli::fullscreen::log::wrap;
use crate::cli::fullscreen::position::Position;
use crate::cli::fullscreen::state::{App, Layer, Targets};
use crate::render::map::{Point, WideBoard, Zoom};

const MIN_PANEL_COLUMNS: u16 = 22;
const MAX_PANEL_COLUMNS: u16 = 34;
/// The panel needs this many rows for everything, even beside a small board.
const FULL_PANEL_ROWS: u16 = 20;
/// The clues, the log with the guide and the buttons, and the command line.
const BOTTOM_ROWS: u16 = 7;
/// A window that has been made smaller than this has no room for a game.
const MIN_SIZE: (u16, u16) = (50, 14);

pub fn draw(app: &mut App, frame: &mut Frame<'_>) {
    let screen = frame.area();
    let mut canvas = Canvas {
        buffer: frame.buffer_mut(),
        palette: app.palette,
        is_ascii: app.is_ascii,
        buttons: Vec::new(),
    };
    app.targets = Targets { screen, ..Targets::default() };
    let Some(position) = app.shown_position().filter(|_| !app.hides_all) else { return };
    let mut line_area = screen;
    if screen.width < MIN_SIZE.0 || screen.height < MIN_SIZE.1 {
        let advice = "This window is too small for the board. Make it larger, or type quit.";
        for (line, text) in wrap(advice, screen.width.into()).into_iter().enumerate() {
            canvas.put(screen, line, vec![span(text, PLAIN)]);
        }
    } else {
        draw_game(app, &position, &mut canvas, screen);
    }
    line_area.y = screen.bottom().saturating_sub(1);
    line_area.height = screen.height.min(1);
    let cursor = bottom::command_line(app, &mut canvas, line_area);
    app.targets.buttons = canvas.buttons;
    if let Some(x) = cursor {
        frame.set_cursor_position((x, line_area.y));
    }
}

/// Makes the empty board anew if the game has another, or if another zoom fits.
fn fit_board(app: &mut App, position: &Position, columns: u16, rows: u16) -> Point {
    let board = &position.setup.board;
    let zoom = Zoom::to_fit(position.squares(), columns.into(), rows.into());
    app.wide.take_if(|(drawn, wide)| wide.zoom != zoom || drawn != board);
    let new = || (board.clone(), WideBoard::new(board, position.squares(), zoom));
    let (_, wide) = app.wide.get_or_insert_with(new);
    Point { x: wide.width(), y: wide.height() }
}

fn draw_game(app: &mut App, position: &Position, canvas: &mut Canvas<'_>, screen: Rect) {
    let max_columns = screen.width - MIN_PANEL_COLUMNS - 1;
    let max_rows = screen.height - BOTTOM_ROWS;
    let size = fit_board(app, position, max_columns, max_rows);
    let mut top = Rect { height: max_rows.min((size.y as u16).max(FULL_PANEL_ROWS)), ..screen };
    if matches!(app.layers.last(), Some(Layer::Reader { .. }))
        && bottom::short_text(app, screen).is_none()
    {
        // The guide, the buttons and the command line stay below a text.
        top.height = screen.height - 3;
        draw_reader(app, canvas, top);
        let below = Rect { y: top.bottom(), height: 2, ..screen };
        return Bottom::new(app, canvas, screen, Instant::now()).draw(app, canvas, below);
    }

    let bottom = Bottom::new(app, canvas, screen, Instant::now());
    // A long text, or many buttons, may take rows from the board.
    top.height =
        top.height.min(screen.height.saturating_sub(bottom.rows() + 2)).max(screen.height / 3);
    let board_columns = max_columns.min(size.x as u16);
    let panel_columns = (screen.width - board_columns - 1).min(MAX_PANEL_COLUMNS);
    let left = (screen.width - board_columns - 1 - panel_columns) / 2;
    let board_area = Rect { x: left, width: board_columns, ..top };
    let panel_area = Rect { x: board_area.right() + 1, width: panel_columns, ..top };

    let room = Point { x: board_area.width.into(), y: board_area.height.into() };
    app.is_look_pending |= app.viewport.resize(room, size);
    let markings = board::markings(app, position);
    if let Some(Layer::Overview) = app.layers.last() {
        minimap::draw_overview(app, position, &markings, canvas, board_area);
    } else {
        board::draw(app, position, &markings, canvas, board_area);
    }
    panel::draw(app, position, &markings, canvas, panel_area);
    strip::draw(app, position, canvas, Rect { y: top.bottom(), height: 1, ..screen });
    if !app.layers.is_empty() && app.slide().is_none() {
        // Nothing behind a question or a map can be pressed.
        canvas.buttons.clear();
    }
    let rest = Rect { y: top.bottom() + 1, height: screen.height - top.height - 2, ..screen };
    bottom.draw(app, canvas, rest);
}

fn draw_reader(app: &mut App, canvas: &mut Canvas<'_>, area: Rect) {
    let Some(Layer::Reader { title, text, first_line }) = app.layers.last_mut() else { return };
    let width = usize::from(area.width);
    let wrapped = text.as_ref().map(|text| wrap(text, width));
    let lines: Vec<&str> = match &wrapped {
        Some(lines) => lines.iter().map(String::as_str).collect(),
        None => app.log.lines(width).map(|line| line.text).collect(),
    };
    let title_rows = usize::from(!title.is_empty());
    let mut rows = usize::from(area.height) - title_rows;
    if lines.len() > rows {
        rows -= 1;
    }
    *first_line = (*first_line).min(lines.len().saturating_sub(rows));
    if !title.is_empty() {
        canvas.put(area, 0, vec![span(format!(" {title:width$}"), CHOSEN)]);
    }
    for (line, text) in lines.iter().skip(*first_line).take(rows).enumerate() {
        canvas.put(area, title_rows + line, vec![span(*text, PLAIN)]);
    }
    if lines.len() > rows {
        let place =
            format!("Lines {} to {} of {}.", *first_line + 1, *first_line + rows, lines.len());
        canvas.put(area, title_rows + rows, vec![span(place, FAINT)]);
    }
    app.targets.reader_rows = rows;
    app.targets.reader_lines = lines.len();
}
