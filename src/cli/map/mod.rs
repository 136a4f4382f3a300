//! Pictures of the board: for the terminal, and for printing.

mod canvas;
mod plan;
mod svg;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use anyhow::{Context, Result, bail};
use stop_thief::board::{Area, Board, Space, Square, Squares};
use stop_thief::picture::{Ink, Picture};
use stop_thief::text::{listed, quoted};
use stop_thief::tracker::Chance;

pub use svg::svg;

use canvas::Canvas;
use plan::Bounds;

const WALL: &str = "░";
const REACH: &str = "•";
/// Heat shows in the height of a bar as well as in colour.
const HEAT_BARS: [&str; 4] = ["▂", "▄", "▆", "█"];
/// A turn's map gives up its legend before it shrinks below this many rows.
const COMFORTABLE_ROWS: usize = 7;
const FEWEST_ROWS: usize = 5;

/// What to draw on the board.
#[derive(Default)]
pub struct Overlay {
    heat: HashMap<Space, u8>,
    heat_labels: [&'static str; 4],
    steps: HashMap<Space, char>,
    /// The spaces that a cropped map should show, with how much each matters.
    focus: Vec<(Space, f64)>,
    /// Squares in reach, or on a route.
    pub marked: HashSet<Square>,
    /// Detectives. The last is drawn on top.
    pub tokens: Vec<(Square, String, Ink)>,
    /// A square that a cropped map must show. With one, rows and columns are numbered too.
    pub anchor: Option<Square>,
}

impl Overlay {
    /// Heat at four levels, parted by `thresholds`.
    pub fn of_heat(
        values: Vec<(Space, f64)>,
        thresholds: [f64; 3],
        labels: [&'static str; 4],
    ) -> Self {
        let level =
            |value: f64| thresholds.iter().filter(|&&threshold| value >= threshold).count() as u8;
        let heat = values
            .iter()
            .filter(|(_, value)| *value > 0.0)
            .map(|&(space, value)| (space, level(value)))
            .collect();
        Self { heat, heat_labels: labels, focus: values, ..Self::default() }
    }

    pub fn of_chances(chances: &[Chance]) -> Self {
        let values = chances.iter().map(|chance| (chance.space, chance.p)).collect();
        Self::of_heat(values, [0.05, 0.2, 0.5], ["under 5%", "5%+", "20%+", "50%+"])
    }

    /// A route, with letters on its last 26 spaces.
    pub fn of_route(squares: &Squares, route: &[Space]) -> Self {
        let mut overlay = Self::default();
        let (early, late) = route.split_at(route.len().saturating_sub(26));
        overlay
            .steps
            .extend(early.iter().map(|&space| (space, '*')).chain(late.iter().copied().zip('a'..)));
        overlay.focus = overlay.steps.keys().map(|&space| (space, 1.0)).collect();
        let steps: HashSet<_> = route.iter().zip(&route[1..]).collect();
        for (from, to) in steps
            .into_iter()
            .filter_map(|(&from, &to)| squares.of_space(from).zip(squares.of_space(to)))
        {
            let offset = |via: &&Square| {
                (2 * via.row()).abs_diff(from.row() + to.row())
                    + (2 * via.column()).abs_diff(from.column() + to.column())
            };
            let between = squares
                .touching(from)
                .iter()
                .filter(|via| from != to && squares.touching(to).contains(via));
            overlay.marked.extend(
                between.filter(|&&via| squares.ground(via).space().is_none()).min_by_key(offset),
            );
        }
        overlay
    }

    /// Has a cropped map lean toward these spaces.
    pub fn focused_on(mut self, spaces: impl Iterator<Item = Space>) -> Self {
        self.focus = spaces.map(|space| (space, 1.0)).collect();
        self
    }
}

/// Which part of the board to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    /// As much as fits, around what matters.
    Fitted,
    Area(Area),
    /// Every row that matters, however many that is.
    Focus,
    All,
}

impl Frame {
    /// The argument of `map`.
    pub fn parse(board: &Board, typed: &str) -> Result<Self> {
        let lower = typed.to_lowercase();
        let names = |area: &Area| {
            area.to_string() == lower || board.area_name(*area).to_lowercase().starts_with(&lower)
        };
        let areas: Vec<Area> = Area::all().filter(names).collect();
        match (lower.as_str(), &areas[..]) {
            ("", _) => Ok(Self::Fitted),
            ("all", _) => Ok(Self::All),
            (_, &[area]) => Ok(Self::Area(area)),
            (_, []) => bail!(
                "{} is no area: map takes a digit from 1 to 8, an area's name, or all",
                quoted(typed)
            ),
            _ => bail!("{} could be area {}", quoted(typed), listed(areas, "or")),
        }
    }

    /// What completion offers.
    pub fn choices() -> impl Iterator<Item = String> {
        Area::all().map(|area| format!("map {area}")).chain(["map all".into()])
    }
}

pub fn squares_of(board: &Board) -> Result<&Squares> {
    board
        .squares()
        .context("this board has no squares to draw: its file needs row lines (see docs/boards.md)")
}

/// The spaces that stand too close for the terminal map to show them apart.
pub fn crowded_numbers(board: &Board, squares: &Squares) -> Vec<Space> {
    Canvas::paint(board, squares, &Overlay::default()).crowded_numbers()
}

/// The map and its legend, for a screen of `(columns, rows)` on which `reserved` rows hold other text.
pub fn draw(
    board: &Board,
    overlay: &Overlay,
    frame: Frame,
    (columns, rows): (usize, usize),
    reserved: usize,
) -> Result<Picture> {
    let squares = squares_of(board)?;
    let rulers = overlay.anchor.is_some();
    let mut below = legend(overlay);
    let (mut shown_rows, mut shown_columns) = (0..squares.height(), 0..squares.width());
    let focus: Vec<_> = overlay
        .focus
        .iter()
        .filter_map(|&(space, weight)| Some((squares.of_space(space)?, weight)))
        .collect();
    if let Frame::Area(area) = frame {
        let bounds =
            Bounds::of(squares, area).with_context(|| format!("this board has no area {area}"))?;
        shown_rows = bounds.top.saturating_sub(2)..squares.height().min(bounds.bottom + 3);
        shown_columns = bounds.left.saturating_sub(2)..squares.width().min(bounds.right + 3);
    } else if frame == Frame::Focus {
        let rows = || focus.iter().map(|(square, _)| square.row());
        shown_rows = rows().min().unwrap_or(0).saturating_sub(3)
            ..rows().max().map_or(0, |last| last + 4).min(squares.height());
    } else if frame == Frame::Fitted {
        let window = |total, room, place: fn(Square) -> usize| {
            let focus: Vec<_> =
                focus.iter().map(|&(square, weight)| (place(square), weight)).collect();
            best_window(total, room, &focus, overlay.anchor.map(place))
        };
        // Besides the legend: the prompt, and either the ruler or the note that the map is cropped.
        let room = |legend: &Picture| rows.saturating_sub(reserved + legend.lines().len() + 2);
        if rulers && room(&below) < COMFORTABLE_ROWS {
            below = Picture::default();
        }
        shown_rows = window(squares.height(), room(&below), Square::row);
        shown_columns = window(
            squares.width(),
            columns.saturating_sub(if rulers { 4 } else { 2 }) / 2,
            Square::column,
        );
        if !rulers && (shown_rows.len(), shown_columns.len()) != (squares.height(), squares.width())
        {
            below.line().ink("This is part of the board: map all shows everything.", Ink::Faint);
        }
    }

    let mut picture = Picture::default();
    if rulers {
        picture.line().plain("   ");
        for column in shown_columns.clone() {
            picture.ink(
                if column % 2 == 0 { format!("{column:<2}") } else { "  ".into() },
                Ink::Faint,
            );
        }
    }
    let canvas = Canvas::paint(board, squares, overlay);
    for row in shown_rows {
        picture.line().ink(if rulers { format!("{row:2}") } else { String::new() }, Ink::Faint);
        for (c, ink) in canvas.cropped(row, &shown_columns) {
            picture.ink(c, ink);
        }
    }
    picture.append(below);
    Ok(picture)
}

/// The `room` rows or columns, of `total`, that show the most weight, as near their middle as can be.
fn best_window(
    total: usize,
    room: usize,
    focus: &[(usize, f64)],
    anchor: Option<usize>,
) -> Range<usize> {
    let length = room.max(FEWEST_ROWS).min(total);
    let score = |window: &Range<usize>| {
        let off_centre = |place: usize| {
            ((2 * place + 1).abs_diff(window.start + window.end) as f64 / total as f64).powi(2)
        };
        let shown = |&(place, weight): &(usize, f64)| {
            weight * (f64::from(u8::from(window.contains(&place))) - 0.01 * off_centre(place))
        };
        let margin = |place: usize| {
            (place.saturating_sub(3)..total.min(place + 4))
                .filter(|near| window.contains(near))
                .count()
        };
        focus.iter().map(shown).sum::<f64>()
            + anchor.map_or(0.0, |place| 1000.0 * margin(place) as f64 - 0.001 * off_centre(place))
    };
    let windows = (0..=total - length).rev().map(|start| start..start + length);
    windows.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(0..length)
}

fn legend(overlay: &Overlay) -> Picture {
    let mut legend = Picture::default();
    legend.line();
    let signs = [
        ("$", Ink::Crime, "crime"),
        ("+", Ink::Door, "door"),
        ("=", Ink::Window, "window"),
        (WALL, Ink::Wall, "wall"),
        ("·", Ink::Faint, "street"),
        ("Sb", Ink::Station, "subway"),
        ("HQ", Ink::Strong, "agency"),
    ];
    for (sign, ink, meaning) in signs {
        legend.ink(sign, ink).plain(format_args!(" {meaning}  "));
    }
    if overlay.anchor.is_some() {
        legend.ink(REACH, Ink::Marked).plain(" in reach");
    } else {
        legend.line().plain("Indoors, put the building's digit first: 48 in building 1 is 148.");
    }
    if !overlay.heat.is_empty() {
        legend.line();
        for (level, (bar, label)) in (0..).zip(HEAT_BARS.into_iter().zip(overlay.heat_labels)) {
            legend.ink(format_args!(" {bar} "), Ink::Heat(level)).plain(format_args!(" {label}  "));
        }
    }
    legend
}
