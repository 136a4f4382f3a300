//! The board as an SVG picture that people can print and play on.

use std::fmt::Write;

use itertools::Itertools;
use litemap::LiteMap;
use unicode_width::UnicodeWidthStr;

use crate::board::{AREA_NAMES, Area, Board, Ground, Kind, Square, Squares};
use crate::error::Result;

use super::plan::{Bounds, OpenStretch, Walls, extent, room_beside_street, squares_of, titled};

const CELL: usize = 30;
const MARGIN: usize = 24;
const TITLE_HEIGHT: usize = 56;
const LEGEND_HEIGHT: usize = 56;
/// The legend's width, which is the least that the picture can have.
const LEGEND_WIDTH: usize = 720;

const PAPER: &str = "#fbf7ee";
const INK: &str = "#2b2d3a";
const STREET: &str = "#dcdee3";
/// The colours of a building's floor and of its walls.
const TINTS: [(&str, &str); 9] = [
    ("#fbe8c8", "#8a5a33"),
    ("#f8dde6", "#874563"),
    ("#e1eed2", "#4f6f45"),
    ("#d9e7f6", "#3f5c82"),
    ("#e9e0f7", "#5d4a8c"),
    ("#d5f0ec", "#2c6e6a"),
    ("#fbe0d5", "#9a4a34"),
    ("#f3f0cf", "#6f6a2c"),
    ("#eeeae4", "#55524e"),
];
const CRIME: &str = "#d42f2f";
const DOOR: &str = "#f2a93b";
const WINDOW: &str = "#8fdcec";
const SUBWAY: &str = "#ffdd3c";
const AGENCY: &str = "#2460c8";

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Replaces non-ASCII characters with character references, which survive a shell that assumes
/// another encoding.
pub(crate) fn in_ascii(markup: &str) -> String {
    let spelled = |c: char| if c.is_ascii() { c.into() } else { format!("&#{};", u32::from(c)) };
    markup.chars().map(spelled).collect()
}

/// Each building's index in `TINTS`. It is a hash of the name, so that towns differ. The buildings
/// of 1979 get the first four.
fn tints(board: &Board) -> [usize; 4] {
    let mut tints = [usize::MAX; 4];
    for area in Area::all().filter(|area| area.is_indoors()) {
        let name = board.area_name(area);
        let wanted = if name == AREA_NAMES[area.index()] {
            area.index()
        } else {
            name.bytes().fold(0, |sum, byte| (sum * 31 + usize::from(byte)) % 1009)
        };
        let free = (wanted..).map(|tint| tint % TINTS.len()).find(|tint| !tints.contains(tint));
        tints[area.index()] = free.unwrap_or_default();
    }
    tints
}

struct SvgWriter<'a> {
    svg: String,
    board: &'a Board,
    squares: &'a Squares,
    /// Each building with the cells that it spans.
    buildings: Vec<(Area, Bounds)>,
    walls: Walls,
    /// Which of the colours each building has.
    tints: [usize; 4],
    /// Whether numbers fill their squares, to be read on a small screen.
    large_print: bool,
}

/// The board as an SVG picture, to print and play on.
pub fn svg(board: &Board) -> Result<String> {
    let mut writer = SvgWriter::new(board)?;
    let squares = writer.squares;
    let width = (squares.width() * CELL).max(LEGEND_WIDTH) + 2 * MARGIN;
    let height = squares.height() * CELL + TITLE_HEIGHT + LEGEND_HEIGHT + MARGIN;

    writer.open((width, height));
    let title_size = (width / board.name().chars().count()).min(30);
    writer.text((width / 2, TITLE_HEIGHT / 2 + 6), title_size, INK, board.name());
    let unplaced = writer.streets().into_iter().filter(|(_, room)| room.is_none());
    let buildings = writer.buildings.iter().map(|&(area, _)| titled(board, area).to_uppercase());
    let buildings =
        buildings.filter(|name| writer.labels().iter().all(|(.., label)| label != name));
    let caption = buildings.chain(unplaced.map(|(name, _)| name)).collect::<Vec<_>>().join(", ");
    if !caption.is_empty() {
        let size = (width * 10 / (7 * caption.chars().count())).min(14);
        writer.text((width / 2, height - LEGEND_HEIGHT - MARGIN / 2), size, INK, &caption);
    }
    writer.legend((width - LEGEND_WIDTH) / 2, height - LEGEND_HEIGHT);
    let left = (width - squares.width() * CELL) / 2;
    writer.add(format_args!(r#"<g transform="translate({left} {TITLE_HEIGHT})">"#));
    writer.board();
    Ok(in_ascii(&(writer.svg + "</g>\n</svg>\n")))
}

/// The board alone, in large print, without a title, a legend or a margin.
pub(crate) fn bare_svg(board: &Board) -> Result<String> {
    let mut writer = SvgWriter { large_print: true, ..SvgWriter::new(board)? };
    let size = (writer.squares.width() * CELL, writer.squares.height() * CELL);
    writer.open(size);
    writer.board();
    Ok(writer.svg + "</svg>\n")
}

impl<'a> SvgWriter<'a> {
    fn new(board: &'a Board) -> Result<Self> {
        let squares = squares_of(board)?;
        let buildings = Area::all()
            .filter(|area| area.is_indoors())
            .filter_map(|area| Some((area, Bounds::of(squares, area)?)));
        Ok(Self {
            svg: String::new(),
            board,
            squares,
            buildings: buildings.collect(),
            walls: Walls::find(squares),
            tints: tints(board),
            large_print: false,
        })
    }

    fn open(&mut self, (width, height): (usize, usize)) {
        self.add(format_args!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-weight="bold" text-anchor="middle">"#
        ));
        self.add(format_args!("<title>{}</title>", escaped(self.board.name())));
        self.rectangle((0, 0), (width, height), PAPER);
    }

    fn board(&mut self) {
        self.walls();
        self.floors();
        self.outlines();
        for (square, ground) in self.squares.all() {
            self.label(square, ground);
        }
        for (name, room) in self.streets() {
            if let Some(((row, column), length)) = room {
                let size = (length * CELL * 10 / (7 * name.chars().count())).min(18);
                self.text((column * CELL + CELL / 2, row * CELL + CELL / 2), size, INK, &name);
            }
        }
    }

    /// Each street's name, and where it can be written beside the street.
    fn streets(&self) -> Vec<(String, Option<OpenStretch>)> {
        let street = |area| {
            (titled(self.board, area).to_uppercase(), room_beside_street(self.squares, area))
        };
        let exists = |&area: &Area| !area.is_indoors() && Bounds::of(self.squares, area).is_some();
        Area::all().filter(exists).map(street).collect()
    }

    fn add(&mut self, element: std::fmt::Arguments<'_>) {
        let _ = writeln!(self.svg, "{element}");
    }

    fn rectangle(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), fill: &str) {
        self.add(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
        ));
    }

    fn text(&mut self, (x, y): (usize, usize), size: usize, fill: &str, text: &str) {
        self.add(format_args!(
            r#"<text x="{x}" y="{}" font-size="{size}" fill="{fill}">{}</text>"#,
            y + size * 36 / 100,
            escaped(text)
        ));
    }

    /// Cells of one colour make one path, so that no seams show between them.
    fn fill(&mut self, cells: Vec<(usize, usize, &'static str)>) {
        let mut paths = LiteMap::<_, String>::new();
        for (row, column, fill) in cells {
            let path = paths.entry(fill).or_default();
            let _ = write!(path, "M{} {}h{CELL}v{CELL}h-{CELL}z", column * CELL, row * CELL);
        }
        for (fill, path) in paths {
            self.add(format_args!(r#"<path fill="{fill}" d="{path}"/>"#));
        }
    }

    /// The floor's and the walls' colours at a cell.
    fn tint(&self, row: usize, column: usize) -> (&'static str, &'static str) {
        let distance = |(_, bounds): &&(Area, Bounds)| {
            row.abs_diff(row.clamp(bounds.top, bounds.bottom))
                + column.abs_diff(column.clamp(bounds.left, bounds.right))
        };
        let nearest = || self.buildings.iter().min_by_key(distance).map(|&(area, _)| area);
        TINTS[self.tints[self.walls.building(row, column).or_else(nearest).map_or(0, Area::index)]]
    }

    fn walls(&mut self) {
        let width = self.squares.width();
        let cells = (0..self.squares.height()).cartesian_product(0..width);
        let walls = cells.filter(|&(row, column)| self.walls.at(row, column));
        self.fill(walls.map(|(row, column)| (row, column, self.tint(row, column).1)).collect());
        for (centre, size, name) in self.labels() {
            self.text(centre, size, PAPER, &name);
        }
    }

    /// The centre, font size and text of each building's label: its name if that fits, or its digit.
    fn labels(&self) -> Vec<((usize, usize), usize, String)> {
        let walls = &self.walls;
        let label = |&(area, _): &(Area, Bounds)| {
            let place = |(name, chars_per_cell): (String, usize)| {
                let length = name.width().div_ceil(chars_per_cell);
                let (row, column) = walls.room_for_name(self.squares, area, length, |_, _| true)?;
                let centre = (column * CELL + length * CELL / 2, row * CELL + CELL / 2);
                Some((centre, 38 / chars_per_cell, name))
            };
            let name = titled(self.board, area).to_uppercase();
            let sizes = [2, 3, 4].map(|chars_per_cell| (name.clone(), chars_per_cell));
            sizes.into_iter().chain([(area.to_string(), 2)]).find_map(place)
        };
        self.buildings.iter().filter_map(label).collect()
    }

    fn floors(&mut self) {
        let fill = |row, column, ground: Ground| match ground {
            Ground::Numbered(_, Kind::Crime) => CRIME,
            Ground::Numbered(_, Kind::Door) => DOOR,
            Ground::Numbered(_, Kind::Window) => WINDOW,
            Ground::Numbered(_, Kind::Subway) => "#fff2b3",
            Ground::Station => SUBWAY,
            Ground::Agency => AGENCY,
            _ if ground.is_indoors() => self.tint(row, column).0,
            _ => STREET,
        };
        let cells = self.squares.cells();
        let cells = cells.map(|(row, column, _, ground)| (row, column, fill(row, column, ground)));
        self.fill(cells.collect());
    }

    fn outlines(&mut self) {
        let square = |row, column| self.squares.cell(row, column).map(|(square, _)| square);
        let mut path = String::new();
        for row in 0..=self.squares.height() {
            for column in 0..=self.squares.width() {
                let above = square(row.wrapping_sub(1), column);
                let left = square(row, column.wrapping_sub(1));
                for (other, direction) in [(above, 'h'), (left, 'v')] {
                    if other != square(row, column) {
                        let _ = write!(path, "M{} {}{direction}{CELL}", column * CELL, row * CELL);
                    }
                }
            }
        }
        self.add(format_args!(r#"<path fill="none" stroke="{INK}" stroke-opacity="0.55" stroke-linecap="square" d="{path}"/>"#));
    }

    fn label(&mut self, square: Square, ground: Ground) {
        let (width, height) = extent(self.squares, square);
        let centre =
            (square.column() * CELL + width * CELL / 2, square.row() * CELL + height * CELL / 2);
        match ground {
            Ground::Numbered(space, kind) => {
                let (narrow, wide) = if self.large_print { (16, 20) } else { (11, 15) };
                self.sign(centre, kind);
                if kind == Kind::Crime && self.large_print {
                    // Printed without colour, a crime space is as dark as a wall, so it gets a frame.
                    let (x, y) = (square.column() * CELL + 1, square.row() * CELL + 1);
                    let (across, down) = (width * CELL - 2, height * CELL - 2);
                    self.add(format_args!(
                        r##"<path fill="none" stroke="#fff" d="M{x} {y}h{across}v{down}H{x}z"/>"##
                    ));
                }
                let size = if width > 1 { wide } else { narrow };
                let fill = if kind == Kind::Crime { "#fff" } else { INK };
                self.text(centre, size, fill, &space.to_string());
            }
            Ground::Station => self.station(centre, width.min(height)),
            Ground::Agency if width > 1 => self.text(centre, 11, "#fff", "AGENCY"),
            Ground::Agency => self.text(centre, 12, "#fff", "HQ"),
            Ground::Floor | Ground::Street => {}
        }
    }

    /// Tells doors from windows on a printer without colour.
    fn sign(&mut self, (x, y): (usize, usize), kind: Kind) {
        let outline = match kind {
            // The sides of the usual signs would cross large digits.
            Kind::Door if self.large_print => format!("M{} {}q12 -9 24 0", x - 12, y - 8),
            Kind::Window if self.large_print => format!("M{} {}h26m-26 22h26", x - 13, y - 11),
            Kind::Door => format!("M{} {}v-16a13 11 0 0 1 26 0v16", x - 13, y + 14),
            Kind::Window => format!("M{} {}h26v26h-26zM{x} {}v6m0 14v6", x - 13, y - 13, y - 13),
            _ => return,
        };
        self.add(format_args!(
            r#"<path fill="none" stroke="{INK}" stroke-width="1.2" d="{outline}"/>"#
        ));
    }

    fn station(&mut self, (x, y): (usize, usize), cells: usize) {
        self.add(format_args!(r#"<circle cx="{x}" cy="{y}" r="{}" fill="{INK}"/>"#, 11 * cells));
        self.text((x, y), 15 * cells, SUBWAY, "S");
    }

    fn legend(&mut self, left: usize, top: usize) {
        let entries = [
            (CRIME, "Crime", None),
            (DOOR, "Door", Some(Kind::Door)),
            (WINDOW, "Window", Some(Kind::Window)),
            (STREET, "Street", None),
            (SUBWAY, "Subway", None),
            (AGENCY, "Agency", None),
        ];
        for (index, (fill, name, kind)) in entries.into_iter().enumerate() {
            let x = left + index * LEGEND_WIDTH / entries.len();
            let centre = (x + CELL / 2, top + CELL / 2);
            self.rectangle((x, top), (CELL, CELL), fill);
            if let Some(kind) = kind {
                self.sign(centre, kind);
            }
            if fill == SUBWAY {
                self.station(centre, 1);
            }
            self.text((x + CELL + 38, centre.1), 15, INK, name);
        }
    }
}
