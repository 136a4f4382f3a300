//! `board check` and `board show`.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::board::{Board, Ground, Kind, Location, Space, Square, Squares};
use crate::chase::Paths;
use crate::engine::MapExtent;
use crate::error::Result;
use crate::picture::Picture;
use crate::render::map::{self, Overlay};
use crate::save::{Mode, Setup};
use crate::text::{counted, grouped, listed};
use crate::thief::HouseRules;
use crate::tracker::Chain;

pub fn whole_board(board: &Board, size: (usize, usize)) -> Result<Picture> {
    map::draw(board, &Overlay::default(), MapExtent::All, size, 0)
}

/// A summary of a valid board, with what will not work well on it.
#[derive(Serialize)]
#[serde(tag = "event", rename = "board")]
pub struct BoardReport<'a> {
    name: &'a str,
    spaces: usize,
    links: usize,
    kinds: BTreeMap<Kind, usize>,
    optional_rides: Vec<Space>,
    squares: usize,
    states: Option<usize>,
    warnings: Vec<String>,
    locations: Vec<LocationReport<'a>>,
    grid: Vec<SquareReport>,
}

#[derive(Serialize)]
struct SquareReport {
    square: Square,
    space: Option<Space>,
    ground: &'static str,
    /// The squares that a detective can step to from this one.
    steps: Vec<Square>,
}

fn grid(squares: &Squares) -> Vec<SquareReport> {
    let walkable = |(square, ground): (Square, Ground)| SquareReport {
        square,
        space: ground.space(),
        ground: match ground {
            Ground::Floor => "floor",
            Ground::Street => "street",
            Ground::Station => "station",
            Ground::Agency => "agency",
            Ground::Numbered(_, kind) => kind.name(),
        },
        steps: if ground.is_window() { Vec::new() } else { squares.steps_from(square).collect() },
    };
    squares.all().map(walkable).collect()
}

#[derive(Serialize)]
struct LocationReport<'a> {
    space: Space,
    kind: Kind,
    neighbours: &'a [Space],
    sides: Option<[Vec<Space>; 2]>,
}

impl<'a> BoardReport<'a> {
    pub fn new(board: &'a Board) -> Self {
        let count = |kind| board.locations().filter(|location| location.kind() == kind).count();
        let optional = board.locations().filter(|location| location.is_ride_optional());
        let chain = Chain::new(board, HouseRules::default());
        let mut warnings = board.skipped_lines().to_vec();
        match &chain {
            Err(error) => warnings.push(error.to_string()),
            Ok(chain) => {
                let unreachable = chain.unreachable();
                if !unreachable.is_empty() {
                    warnings.push(format!("no thief can reach {}", listed(unreachable, "or")));
                }
                if let Err(error) = Chain::new(board, Setup::new(Mode::Track, 0).rules) {
                    warnings.push(format!("track needs a flag: {error}"));
                }
            }
        }
        warnings.extend(drawing_warnings(board));
        let location = |at: &'a Location| LocationReport {
            space: at.space(),
            kind: at.kind(),
            neighbours: at.neighbours(),
            sides: at.sides(),
        };
        Self {
            name: board.name(),
            spaces: board.locations().count(),
            links: board.links().count(),
            kinds: Kind::ALL.iter().map(|&kind| (kind, count(kind))).collect(),
            optional_rides: optional.map(|location| location.space()).collect(),
            squares: board.squares().map_or(0, |squares| squares.all().count()),
            states: chain.ok().map(|chain| chain.states()),
            warnings,
            grid: board.squares().map(grid).unwrap_or_default(),
            locations: board.locations().map(location).collect(),
        }
    }
}

/// Where a detective could step from a room to the street without a doorway.
fn holes(squares: &Squares) -> impl Iterator<Item = String> {
    let is_open = |&(square, ground): &(Square, Ground)| {
        let is_outdoors = |&other: &Square| !squares.ground(other).is_indoors();
        ground.is_indoors()
            && !ground.is_doorway()
            && squares.touching(square).iter().any(is_outdoors)
    };
    squares.all().filter(is_open).map(|(square, _)| {
        let (row, column) = (square.row(), square.column());
        format!("row {row}, column {column} is indoors, and touches the street without a doorway")
    })
}

fn drawing_warnings(board: &Board) -> Vec<String> {
    let Some(squares) = board.squares() else { return Vec::new() };
    let disagreement = |(one, other)| {
        if board.at(one).neighbours().contains(&other) {
            format!("{one} and {other} are linked, but drawn apart")
        } else {
            format!("{one} and {other} are drawn as neighbours, but not linked")
        }
    };
    let mut warnings =
        squares.disagreements(board.links()).into_iter().sorted().map(disagreement).collect_vec();
    warnings.extend(holes(squares));
    let touches_station = |square| {
        squares.touching(square).iter().any(|&other| squares.ground(other) == Ground::Station)
    };
    for (square, ground) in squares.all() {
        if let Ground::Numbered(space, Kind::Subway) = ground
            && !touches_station(square)
        {
            warnings.push(format!("no S touches {space}, so no detective can ride there"));
        }
    }
    warnings.extend(Paths::new(board.clone()).err().map(|why| format!("play is refused: {why}")));
    let crowded = listed(map::crowded_numbers(board, squares), "and");
    if !crowded.is_empty() {
        warnings
            .push(format!("the terminal map has no room for {crowded}: put a cell between them"));
    }
    warnings
}

impl fmt::Display for BoardReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = self.kinds.iter().map(|(kind, count)| format!("{count} {kind}")).format(", ");
        writeln!(f, "{}: no faults.\n{}: {kinds}.", self.name, counted(self.spaces, "space"))?;
        writeln!(f, "{}.", counted(self.links, "two-way link"))?;
        match &self.optional_rides[..] {
            [] => writeln!(f, "No station has an optional ride.")?,
            stations => writeln!(f, "The ride is optional at {}.", listed(stations, "and"))?,
        }
        match self.squares {
            0 => write!(f, "No squares: it works for everything but play and the pictures.")?,
            count => write!(f, "{}.", counted(count, "square"))?,
        }
        if let Some(states) = self.states.map(|states| grouped(states as u64)) {
            write!(f, "\nThe thief has {states} reachable states under the default rules.")?;
        }
        for warning in &self.warnings {
            write!(f, "\nNote: {warning}{}", if warning.ends_with('?') { "" } else { "." })?;
        }
        Ok(())
    }
}
