//! Tiles: fill a board with the twelve pentominoes.

mod draw;
mod shape;
mod solver;
#[cfg(test)]
mod tests;
mod tile;

use std::fmt;

pub use shape::Shape;
pub use solver::{Count, count};
pub use tile::{Pose, Tile};

use super::{Parlor, PlayedMove, number, words};
use crate::dice::Dice;
use crate::error::{Result, refuse};
use crate::interrupt::Interrupt;
use crate::picture::Picture;
use crate::table::{GameTable, Level, Players, Seat, SeatedGame, Status};
use crate::text::quoted;
use solver::TileCovers;
use tile::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TileMove {
    Turn(Tile),
    Flip(Tile),
    /// A tile with its first square on a row and column, counted from 0.
    Place(Tile, Cell, Pose),
    Remove(Tile),
}

impl fmt::Display for TileMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(tile) => write!(f, "turn {tile}"),
            Self::Flip(tile) => write!(f, "flip {tile}"),
            Self::Place(tile, (row, column), pose) => {
                write!(f, "place {tile} {} {} {}", row + 1, column + 1, pose.0 + 1)
            }
            Self::Remove(tile) => write!(f, "remove {tile}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Tiles {
    shape: Shape,
    layout: TileCovers,
    poses: [Pose; Tile::COUNT],
}

/// A picture of one way to fill a board, if there is any.
pub fn solve(shape: &Shape, width: usize, interrupt: &Interrupt) -> Result<Option<Picture>> {
    let solution = solver::complete(shape, TileCovers::default(), interrupt)?;
    Ok(solution.map(|layout| draw::board(shape, &layout, false, width)))
}

impl Tiles {
    fn taken(&self) -> u64 {
        self.layout.iter().sum()
    }

    fn unplaced(&self) -> impl Iterator<Item = Tile> {
        Tile::all().filter(|tile| self.layout[tile.0] == 0)
    }

    /// Every way to lay a tile on the board, with the squares that it covers.
    fn placements(&self, tile: Tile) -> impl Iterator<Item = (TileMove, u64)> {
        tile.poses().flat_map(move |pose| {
            let cells = tile.cells(pose);
            self.shape.cells().iter().filter_map(move |&at| {
                Some((TileMove::Place(tile, at, pose), self.shape.cover(cells, at)?))
            })
        })
    }

    /// The squares that a tile would cover, or why it does not fit.
    fn fit(&self, tile: Tile, at: Cell, pose: Pose) -> Result<u64> {
        let mut cover = 0;
        for (row, column) in tile.cells(pose).map(|(row, column)| (at.0 + row, at.1 + column)) {
            let place = format!("row {}, column {}", row + 1, column + 1);
            let Some(bit) = self.shape.bit((row, column)) else {
                refuse!(
                    Illegal,
                    "{tile} does not fit: one of its squares would be at {place}, off the board"
                )
            };
            if let Some(other) = Tile::all().find(|other| self.layout[other.0] & bit != 0) {
                refuse!(Illegal, "{tile} does not fit: it would overlap {other} at {place}");
            }
            cover |= bit;
        }
        Ok(cover)
    }

    /// A placement after which the board can still be filled.
    fn good_placement(&self, interrupt: &Interrupt) -> Result<Option<TileMove>> {
        let Some(solution) = solver::complete(&self.shape, self.layout, interrupt)? else {
            return Ok(None);
        };
        let Some(tile) = self.unplaced().min_by_key(|tile| solution[tile.0].trailing_zeros())
        else {
            return Ok(None);
        };
        Ok(self
            .placements(tile)
            .find(|&(_, cover)| cover == solution[tile.0])
            .map(|(step, _)| step))
    }
}

impl SeatedGame for Tiles {
    type Rules = Shape;
    type Move = TileMove;
    type Event = PlayedMove;
    type View = Self;

    fn start(shape: &Shape, _seed: u64, _events: &mut Vec<PlayedMove>) -> Self {
        Self { shape: shape.clone(), layout: TileCovers::default(), poses: Default::default() }
    }

    fn status(&self) -> Status {
        if self.unplaced().next().is_some() {
            Status::Turn(Seat(0))
        } else {
            Status::Over(vec![Seat(0)])
        }
    }

    fn legal(&self) -> Vec<TileMove> {
        let mut moves: Vec<TileMove> =
            Tile::all().filter(|tile| self.layout[tile.0] != 0).map(TileMove::Remove).collect();
        for tile in self.unplaced() {
            moves.extend([TileMove::Turn(tile), TileMove::Flip(tile)]);
            let free = self.placements(tile).filter(|(_, cover)| cover & self.taken() == 0);
            moves.extend(free.map(|(step, _)| step));
        }
        moves
    }

    fn read(&self, text: &str) -> Result<TileMove> {
        let words = words(text);
        Ok(match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["turn", tile] => TileMove::Turn(Tile::read(tile)?),
            ["flip", tile] => TileMove::Flip(Tile::read(tile)?),
            ["remove", tile] => TileMove::Remove(Tile::read(tile)?),
            ["place", tile, row, column, ref pose @ ..] if pose.len() < 2 => {
                let tile = Tile::read(tile)?;
                let row = number("row", row, 1..=self.shape.rows as usize)? as i32;
                let column = number("column", column, 1..=self.shape.columns as usize)? as i32;
                let pose = match pose.first() {
                    Some(typed) => Pose(number("pose", typed, 1..=8)? - 1),
                    None => self.poses[tile.0],
                };
                TileMove::Place(tile, (row - 1, column - 1), tile.simplest(pose))
            }
            _ => refuse!(
                Syntax,
                "{} is not a move: type one such as turn F, or place F 1 2",
                quoted(text)
            ),
        })
    }

    fn play(&mut self, step: TileMove, events: &mut Vec<PlayedMove>) -> Result<()> {
        let (TileMove::Turn(tile)
        | TileMove::Flip(tile)
        | TileMove::Place(tile, ..)
        | TileMove::Remove(tile)) = step;
        let did = match (step, self.layout[tile.0]) {
            (TileMove::Remove(_), 0) => refuse!(Illegal, "{tile} is not on the board"),
            (TileMove::Remove(_), _) => {
                self.layout[tile.0] = 0;
                "removed"
            }
            (_, 1..) => refuse!(Illegal, "{tile} is on the board: remove it first"),
            (TileMove::Turn(_), 0) => {
                self.poses[tile.0] = self.poses[tile.0].turned();
                "turned"
            }
            (TileMove::Flip(_), 0) => {
                self.poses[tile.0] = self.poses[tile.0].flipped();
                "flipped"
            }
            (TileMove::Place(_, at, pose), 0) => {
                self.layout[tile.0] = self.fit(tile, at, pose)?;
                self.poses[tile.0] = pose;
                "placed"
            }
        };
        events.push(PlayedMove::new(Seat(0), step, format!("{did} {tile}")));
        Ok(())
    }

    fn view(&self) -> Self {
        self.clone()
    }

    /// At every level, places a tile if the board can still be filled, and otherwise removes one.
    fn choose(view: &Self, _level: Level, _dice: &mut Dice) -> Vec<TileMove> {
        match view.good_placement(&Interrupt::new()) {
            Ok(Some(placement)) => vec![placement],
            _ => view.legal().into_iter().take(1).collect(),
        }
    }
}

impl Parlor for Tiles {
    const MOVES: &[(&str, &str, &str)] = &[
        ("turn TILE", "t", "turn a tile clockwise"),
        ("flip TILE", "f", "mirror a tile left to right"),
        (
            "place TILE ROW COLUMN [POSE]",
            "p",
            "put its @ square there\n\
             POSE lays it in one step: 1 as it started, 2 to 4 turned clockwise, and 5 to 8 the \
             same after a flip.",
        ),
        ("remove TILE", "r", "take a tile off the board"),
    ];
    const GUIDE: &str =
        "Fill the board with all twelve tiles. turn F and flip F change how a tile lies,
and place F 1 2 puts its @ square on row 1, column 2.";

    fn draw(&self, _players: &Players, width: usize) -> Picture {
        let mut picture = draw::board(&self.shape, &self.layout, true, width);
        picture.append(draw::tray(self.unplaced().map(|tile| (tile, self.poses[tile.0])), width));
        picture
    }

    fn hint(table: &GameTable<Self>, interrupt: &Interrupt) -> Result<Option<String>> {
        table.seat_to_act()?;
        Ok(table.game().good_placement(interrupt)?.map(|step| step.to_string()))
    }
}
