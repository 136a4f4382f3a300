//! The board as detectives walk it: squares and the distances between them.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::board::{Area, Board, Ground, Kind, Location, Space, Square, Squares};
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::text::quoted;
use crate::thief::{Clue, Crook, MoveIndex, Sound};

const UNREACHABLE: u16 = u16::MAX;

/// Whether a detective may pass through windows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkMode {
    Walking,
    Climbing,
}

/// How many steps each square is from some goal.
#[derive(Clone, Copy)]
pub struct Distances<'a> {
    squares: &'a Squares,
    steps: &'a [u16],
}

impl Distances<'_> {
    pub fn from(self, square: Square) -> u16 {
        self.steps[self.squares.slot(square)]
    }
}

/// A board that detectives can walk on. Distances are computed on first use, and cached.
#[derive(Debug)]
pub struct Paths {
    board: Board,
    squares: Squares,
    agency: Square,
    stations: Vec<Square>,
    /// Every square but the windows.
    walkable: Vec<Square>,
    /// The square of each space.
    printed_on: Vec<Option<Square>>,
    /// The distances to each square, without and with climbing through windows.
    to_square: Vec<[OnceLock<Vec<u16>>; 2]>,
    to_arrest: Vec<OnceLock<Vec<u16>>>,
    middles: [OnceLock<Option<Square>>; Area::COUNT],
    /// One index for each trick. The last is for a thief without a trick.
    move_indexes: [OnceLock<MoveIndex>; Crook::COUNT + 1],
}

impl Paths {
    /// How many bytes the cached distances to every square and space of a board would take.
    #[cfg(feature = "cli")]
    pub fn largest_size(board: &Board) -> usize {
        let Some(squares) = board.squares() else { return 0 };
        let goals = squares.all().count() + board.locations().count();
        goals * squares.slots() * size_of::<u16>()
    }

    pub fn new(board: Board) -> Result<Self> {
        let Some(squares) = board.squares().cloned() else {
            let cause =
                "this board has no squares for detectives to walk on: its file needs row lines";
            return Err(Error::new(ErrorKind::Board, cause).advising("see docs/board-format.md"));
        };
        let Some(agency) = squares.with_ground(Ground::Agency).next() else {
            refuse!(
                Board,
                "this board has no agency for detectives to start on: mark a square with A"
            );
        };
        let mut printed_on = vec![None; Space::SLOTS];
        let mut walkable = Vec::new();
        for (square, ground) in squares.all() {
            if !ground.is_window() {
                walkable.push(square);
            }
            if let Some(space) = ground.space() {
                printed_on[space.slot()] = Some(square);
            }
        }
        let paths = Self {
            agency,
            stations: squares.with_ground(Ground::Station).collect(),
            walkable,
            printed_on,
            to_square: vec![Default::default(); squares.slots()],
            to_arrest: vec![OnceLock::new(); Space::SLOTS],
            middles: Default::default(),
            move_indexes: Default::default(),
            squares,
            board,
        };
        // A thief in a place that nobody can get to might never be caught.
        for space in paths.board.locations().map(|location| location.space()) {
            let from_agency = paths.to(agency);
            if paths.arrest_squares(space).all(|square| from_agency.from(square) == UNREACHABLE) {
                refuse!(
                    Board,
                    "no detective can walk from the agency to space {space} on this board"
                );
            }
        }
        Ok(paths)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn agency(&self) -> Square {
        self.agency
    }

    pub fn stations(&self) -> &[Square] {
        &self.stations
    }

    pub(super) fn walkable(&self) -> &[Square] {
        &self.walkable
    }

    pub fn ground(&self, square: Square) -> Ground {
        self.squares.ground(square)
    }

    pub fn is_window(&self, square: Square) -> bool {
        self.ground(square).is_window()
    }

    /// The squares one step away.
    pub(super) fn steps_from(&self, square: Square) -> impl Iterator<Item = Square> {
        self.squares.steps_from(square)
    }

    pub fn square_of(&self, space: Space) -> Square {
        self.printed_on[space.slot()].expect("a board draws all its spaces or none")
    }

    /// The spaces that a detective on `square` may name in an arrest.
    pub fn spaces_beside(&self, square: Square) -> impl Iterator<Item = Space> {
        self.squares.spaces_beside(square)
    }

    /// The squares from which an arrest at `space` is allowed, starting with its own.
    pub(super) fn arrest_squares(&self, space: Space) -> impl Iterator<Item = Square> {
        let square = self.square_of(space);
        let own = if self.is_window(square) { None } else { Some(square) };
        own.into_iter().chain(self.steps_from(square))
    }

    /// The walking distances to `goal`, which may be a window although nobody can stand on one.
    pub fn to(&self, goal: Square) -> Distances<'_> {
        self.by(WalkMode::Walking, goal)
    }

    pub(super) fn by(&self, walk_mode: WalkMode, goal: Square) -> Distances<'_> {
        let steps = &self.to_square[self.squares.slot(goal)][walk_mode as usize];
        Distances {
            squares: &self.squares,
            steps: steps.get_or_init(|| self.flood(walk_mode, [goal])),
        }
    }

    fn steps_by(&self, walk_mode: WalkMode, square: Square) -> impl Iterator<Item = Square> {
        let touching = self.squares.touching(square).iter().copied();
        touching.filter(move |&next| walk_mode == WalkMode::Climbing || !self.is_window(next))
    }

    /// The squares of the straightest shortest walk, without its start.
    pub fn path(&self, walk_mode: WalkMode, from: Square, to: Square) -> Vec<Square> {
        let left = self.by(walk_mode, to);
        let next = |&at: &Square| {
            let nearer =
                self.steps_by(walk_mode, at).filter(|&step| left.from(step) < left.from(at));
            nearer.min_by_key(|step| {
                step.row().abs_diff(to.row()) + step.column().abs_diff(to.column())
            })
        };
        std::iter::successors(next(&from), next).collect()
    }

    /// The walking distances to the nearest square from which an arrest at `space` is allowed.
    pub fn to_arrest(&self, space: Space) -> Distances<'_> {
        let steps = self.to_arrest[space.slot()]
            .get_or_init(|| self.flood(WalkMode::Walking, self.arrest_squares(space)));
        Distances { squares: &self.squares, steps }
    }

    /// The square of the space with the least total distance to the other spaces of its area.
    pub(super) fn middle(&self, area: Area) -> Option<Square> {
        *self.middles[area.index()].get_or_init(|| {
            let spaces =
                || self.board.locations().filter(|at| at.area() == area).map(Location::space);
            let squares = spaces().map(|space| self.square_of(space));
            let goals = Vec::from_iter(spaces().map(|space| self.to_arrest(space)));
            let walks = |&square: &Square| -> u32 {
                goals.iter().map(|goal| u32::from(goal.from(square))).sum()
            };
            squares.filter(|&square| !self.is_window(square)).min_by_key(walks)
        })
    }

    /// A breadth-first search for each square's distance to the nearest goal.
    fn flood(&self, walk_mode: WalkMode, goals: impl IntoIterator<Item = Square>) -> Vec<u16> {
        let mut steps = vec![UNREACHABLE; self.squares.slots()];
        let mut queue: VecDeque<Square> = goals.into_iter().collect();
        for &goal in &queue {
            steps[self.squares.slot(goal)] = 0;
        }
        while let Some(square) = queue.pop_front() {
            for next in self.steps_by(walk_mode, square) {
                if steps[self.squares.slot(next)] == UNREACHABLE {
                    steps[self.squares.slot(next)] = steps[self.squares.slot(square)] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    /// The moves that the board allows a thief with this trick, whatever his history.
    pub fn move_index(&self, trick: Option<Crook>) -> &MoveIndex {
        let move_index = &self.move_indexes[trick.map_or(Crook::COUNT, Crook::index)];
        move_index.get_or_init(|| MoveIndex::new(&self.board, trick))
    }

    /// The spaces that fit a clue, nearest to `square` first.
    pub fn suspects(&self, trick: Option<Crook>, clue: Clue, square: Square) -> Vec<Space> {
        let mut spaces = Vec::from_iter(self.board.locations().map(Location::space));
        spaces.retain(|&space| self.move_index(trick).fits(space, clue));
        // A crime space makes any other sound only after it has been robbed, so it comes last.
        let unlikely =
            |space| self.board.at(space).kind() == Kind::Crime && clue.sound() != Sound::Crime;
        spaces.sort_by_key(|&space| (unlikely(space), self.to_arrest(space).from(square)));
        spaces
    }

    /// Parses `row.column`.
    pub(super) fn read_square(&self, typed: &str) -> Result<Square> {
        let cell = typed.split_once('.').and_then(|(row, column)| {
            Some((row.trim().parse().ok()?, column.trim().parse().ok()?))
        });
        let typed = quoted(typed);
        let Some((row, column)) = cell else {
            refuse!(Syntax, "{typed} is not a square: name one by row and column, such as 4.22");
        };
        let Some((square, _)) = self.squares.cell(row, column) else {
            refuse!(Syntax, "there is no square at {typed}: it is a wall, or off the board");
        };
        Ok(square)
    }

    pub fn squares(&self) -> &Squares {
        &self.squares
    }

    /// What commands call a square: its space, a station's space, or `row.column`.
    pub fn name(&self, square: Square) -> String {
        let space = match self.ground(square) {
            Ground::Station => self.squares.space_at_station(square),
            ground => ground.space(),
        };
        space.map_or(square.to_string(), |space| space.to_string())
    }
}
