//! The part of a [`WideBoard`] that a prompt prints, with a key to the signs in it.

use std::ops::Range;

use itertools::Itertools;

use crate::board::{Board, Space, Square, Squares};
use crate::engine::MapExtent;
use crate::picture::{Ink, Paint, Picture};
use crate::render::map::{Highlight, Markings, REACH_SIGN, WideBoard, Window, Zoom};

const ZOOM: Zoom = Zoom::SMALLEST;
const MIN_MAP_ROWS: usize = 5;
/// How far the sign at each side of a number is from its middle digit.
const SIGN_DISTANCE: usize = 2;
/// The cells that are shown around what a map is about, if there is room.
const SURROUNDING_CELLS: usize = 2;
/// A map of a few spaces gets this many rows if there is room, so that their building can be recognized.
const USUAL_ROWS: usize = 11;
/// The columns that the rows' numbers take.
const RULER_WIDTH: usize = 3;

/// A map with whole numbers on coloured ground.
#[derive(Default)]
pub struct Excerpt {
    pub markings: Markings,
    /// The spaces that the map is about, with how much each matters.
    pub focus: Vec<(Space, f64)>,
    /// A square that must be shown. With one, the rows and columns are numbered, as `go` names them.
    pub anchor: Option<Square>,
    /// What the highlights mean on this map, where that is not their usual meaning.
    pub meanings: Vec<(Highlight, &'static str)>,
    /// The lines that follow the key, such as what the tags mean.
    pub caption: Picture,
}

/// `needed`, grown evenly at both ends to `length`, inside `0..total`.
fn grown(needed: &Range<usize>, length: usize, total: usize) -> Range<usize> {
    let length = length.max(needed.len()).min(total);
    let start = needed.start.saturating_sub(length.saturating_sub(needed.len()) / 2);
    let start = start.min(total - length);
    start..start + length
}

impl Excerpt {
    pub fn focused_on(spaces: impl IntoIterator<Item = Space>) -> Self {
        Self { focus: spaces.into_iter().map(|space| (space, 1.0)).collect(), ..Self::default() }
    }

    pub fn highlight(&mut self, spaces: impl IntoIterator<Item = Space>, highlight: Highlight) {
        self.markings.highlights.extend(spaces.into_iter().map(|space| (space, highlight)));
    }

    /// The map and its key, or `None` if what it has to show is wider than `columns`.
    /// Only [`MapExtent::Fitted`] leaves out a part of that to fit the `rows`.
    pub fn picture(
        &self,
        board: &Board,
        extent: MapExtent,
        (columns, rows): (usize, usize),
    ) -> Option<Picture> {
        let squares = board.squares()?;
        let wide = WideBoard::new(board, squares, ZOOM);
        let has_rulers = self.anchor.is_some();
        let width = columns.saturating_sub(if has_rulers { RULER_WIDTH } else { 0 });
        let needed = self.needed(&wide, squares, extent)?;
        if needed.columns.len() > width {
            return None;
        }
        let width = match extent {
            MapExtent::Area(_) => {
                width.min(needed.columns.len() + 2 * SURROUNDING_CELLS * ZOOM.columns)
            }
            _ => width,
        };
        let shown_columns = grown(&needed.columns, width, wide.width());
        let draw = |height: usize| {
            let shown_rows = match extent {
                MapExtent::Fitted => self.best_rows(&wide, squares, height),
                _ => {
                    let surrounded = needed.rows.len() + 2 * SURROUNDING_CELLS;
                    grown(&needed.rows, surrounded.max(USUAL_ROWS).min(height), wide.height())
                }
            };
            let window = Window { columns: shown_columns.clone(), rows: shown_rows };
            let mut map = self.markings.picture(&wide, squares, &window);
            let mut key = self.key(&map, columns);
            if extent == MapExtent::Fitted && window != Window::whole(&wide) {
                key.line().ink("This is part of the board: map all shows everything.", Ink::Faint);
            }
            if has_rulers {
                map = with_rulers(map, &wide, squares, &window);
            }
            map.append(key.wrapped(columns)).append(self.caption.wrapped(columns));
            map
        };
        // The key's length depends on what is shown, so the map shrinks until both fit.
        let heights = MIN_MAP_ROWS..=rows.min(wide.height());
        let fitting = heights.rev().map(draw).find(|picture| picture.lines().len() <= rows);
        Some(fitting.unwrap_or_else(|| match extent {
            MapExtent::Fitted => draw(MIN_MAP_ROWS),
            _ => draw(wide.height()),
        }))
    }

    /// The same, but also `None` unless every space in focus fits the rows.
    pub fn with_all_focus(&self, board: &Board, size: (usize, usize)) -> Option<Picture> {
        self.picture(board, MapExtent::Focus, size).filter(|map| map.lines().len() <= size.1)
    }

    /// The smallest window that has every number of interest, with the sign at each side of it.
    fn needed(&self, wide: &WideBoard, squares: &Squares, extent: MapExtent) -> Option<Window> {
        let wanted: Vec<Square> = match extent {
            MapExtent::All => Vec::new(),
            MapExtent::Area(area) => {
                let numbered = squares.all().filter_map(|(at, ground)| Some((at, ground.space()?)));
                let inside = numbered.filter(|(_, space)| space.area() == area).map(|(at, _)| at);
                Some(inside.collect_vec()).filter(|squares| !squares.is_empty())?
            }
            _ => {
                let focus = self.focus.iter().filter_map(|&(space, _)| squares.of_space(space));
                focus.chain(self.anchor).collect()
            }
        };
        let labels = || wanted.iter().map(|&square| wide.centre(square));
        let across = labels().map(|label| label.x).minmax().into_option();
        let down = labels().map(|label| label.y).minmax().into_option();
        Some(match across.zip(down) {
            Some(((left, right), (top, bottom))) => Window {
                columns: left.saturating_sub(SIGN_DISTANCE)
                    ..wide.width().min(right + SIGN_DISTANCE + 1),
                rows: top..bottom + 1,
            },
            None => Window::whole(wide),
        })
    }

    /// Chooses `height` rows. Showing the anchor with its surroundings comes first, then showing
    /// the most weight of the focus, and then centring that.
    fn best_rows(&self, wide: &WideBoard, squares: &Squares, height: usize) -> Range<usize> {
        const ANCHOR_WEIGHT: f64 = 1000.0;
        let row = |square| wide.anchor(square).y;
        let on_row =
            |&(space, weight): &(Space, f64)| Some((row(squares.of_space(space)?), weight));
        let focus = Vec::from_iter(self.focus.iter().filter_map(on_row));
        let score = |rows: &Range<usize>| {
            let shown = |&(row, weight): &(usize, f64)| {
                let off_centre = (2 * row + 1).abs_diff(rows.start + rows.end) as f64;
                let penalty = 0.01 * (off_centre / wide.height() as f64).powi(2);
                weight * (f64::from(rows.contains(&row)) - penalty)
            };
            let around =
                |row: usize| row.saturating_sub(SURROUNDING_CELLS)..=row + SURROUNDING_CELLS;
            let anchored = self.anchor.map(row).into_iter().flat_map(around);
            let anchored = anchored.filter(|row| rows.contains(row)).count();
            focus.iter().map(shown).sum::<f64>() + ANCHOR_WEIGHT * anchored as f64
        };
        let height = height.min(wide.height());
        let windows = (0..=wide.height() - height).rev().map(|top| top..top + height);
        windows.max_by(|one, other| score(one).total_cmp(&score(other))).unwrap_or(0..height)
    }

    /// Explains the signs that `map` has.
    fn key(&self, map: &Picture, columns: usize) -> Picture {
        let mut entries = vec![
            ("$".to_owned(), Paint::Crime, "crime"),
            ("-".into(), Paint::Robbed, "already robbed"),
            ("+".into(), Paint::Door, "door"),
            ("=".into(), Paint::Window, "window"),
            ("~".into(), Paint::Station, "subway"),
            ("SUB".into(), Paint::Station, "station"),
            ("HQ".into(), Paint::Agency, "agency"),
            (REACH_SIGN.into(), Paint::LitStreet(0), "in reach"),
        ];
        entries.extend(wall_in(map).map(|(sign, paint)| (sign.into(), paint, "wall")));
        for (highlight, usual) in [
            (Highlight::Mark, "mark"),
            (Highlight::OldMark, "older mark"),
            (Highlight::Next, "one move on"),
            (Highlight::Route, "on the route"),
            (Highlight::Chance(1), "the thief may be here"),
        ] {
            let own = self.meanings.iter().find(|(other, _)| *other == highlight);
            let (sign, paint) = highlight.look();
            entries.push((sign.into(), paint, own.map_or(usual, |&(_, meaning)| meaning)));
        }
        let mut key = Picture::default();
        let mut used = columns;
        for (sign, paint, meaning) in entries {
            if !has_sign(map, &sign, paint) {
                continue;
            }
            let length = sign.chars().count() + 1 + meaning.len();
            if used + length > columns {
                key.line();
                used = 0;
            }
            key.plain(if used == 0 { "" } else { "  " }).ink(sign, Ink::Board(paint.into()));
            key.plain(format_args!(" {meaning}"));
            used += length + 2;
        }
        key
    }
}

/// The pattern and the colour of the first wall on a map.
fn wall_in(map: &Picture) -> Option<(char, Paint)> {
    map.lines().iter().flatten().find_map(|(text, ink)| match ink {
        Ink::Board(ink) if matches!(ink.paint, Paint::Wall(_)) => {
            Some((text.trim().chars().next()?, ink.paint))
        }
        _ => None,
    })
}

/// Whether a map has a sign in its own colour. A name or a tag may have the same character in another.
fn has_sign(map: &Picture, sign: &str, paint: Paint) -> bool {
    let is_alike = |drawn: Paint| match (paint, drawn) {
        (Paint::Chance(_), Paint::Chance(_)) => true,
        // The sign of reach takes the colour of whatever it is on.
        (Paint::LitStreet(_), _) => true,
        _ => drawn == paint,
    };
    let mut runs = map.lines().iter().flatten();
    runs.any(|(text, ink)| {
        text.contains(sign) && matches!(ink, Ink::Board(ink) if is_alike(ink.paint))
    })
}

/// Numbers each row, and every second column.
fn with_rulers(map: Picture, wide: &WideBoard, squares: &Squares, window: &Window) -> Picture {
    let margin = (wide.width() - squares.width() * ZOOM.columns) / 2;
    let mut top = String::new();
    for column in (0..squares.width()).step_by(2) {
        let x = margin + column * ZOOM.columns;
        if window.columns.contains(&x) && x + ZOOM.columns <= window.columns.end {
            top = format!("{top:0$}{column:2}", x - window.columns.start);
        }
    }
    let mut left = Picture::default();
    left.line();
    for row in window.rows.clone() {
        left.line().ink(format_args!("{row:2}"), Ink::Faint);
    }
    let mut right = Picture::default();
    right.ink(top, Ink::Faint).append(map);
    left.beside(right, RULER_WIDTH - 2)
}
