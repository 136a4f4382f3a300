//! A backtracking search that always fills the first free square. The tiles have 63 orientations
//! in all, so those that fit on a square are the bits of one word, which a few look-ups give.

use std::ops::ControlFlow;

use super::shape::Shape;
use super::tile::Tile;
use crate::error::Result;
use crate::interrupt::{Interrupt, stopped};

/// The squares under each tile, or 0 if it is not placed.
pub(super) type TileCovers = [u64; Tile::COUNT];

const FULL: u64 = (1 << 60) - 1;

/// How many ways there are to fill a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub solutions: u64,
    /// Without turned and mirrored copies.
    pub unique: u64,
}

/// The placements that start on one square.
struct Placements {
    covers: [u64; 64],
    /// The orientations that lie on the board.
    possible: u64,
    /// For each group of eight squares from here on, and each set of those that is taken, the
    /// orientations that avoid the taken squares.
    avoiding: Vec<[u64; 256]>,
}

struct TileSolver {
    starts: Vec<Placements>,
    /// Each orientation's tile, and all the orientations of that tile.
    tiles: Vec<(Tile, u64)>,
}

struct FillSearch<'a, F> {
    solver: &'a TileSolver,
    layout: TileCovers,
    nodes: u64,
    interrupt: &'a Interrupt,
    found: F,
}

impl TileSolver {
    fn new(shape: &Shape) -> Self {
        let empty = |_| Placements { covers: [0; 64], possible: 0, avoiding: Vec::new() };
        let mut starts: Vec<Placements> = shape.cells().iter().map(empty).collect();
        let mut tiles = Vec::new();
        for tile in Tile::all() {
            let siblings = ((1 << tile.poses().count()) - 1) << tiles.len();
            for cells in tile.poses().map(|pose| tile.cells(pose)) {
                for cover in shape.cells().iter().filter_map(|&at| shape.cover(cells, at)) {
                    let start = &mut starts[cover.trailing_zeros() as usize];
                    start.covers[tiles.len()] = cover;
                    start.possible |= 1 << tiles.len();
                }
                tiles.push((tile, siblings));
            }
        }
        for (square, start) in starts.iter_mut().enumerate() {
            let span =
                64 - start.covers.iter().fold(0, |all, cover| all | cover).leading_zeros() as usize;
            for first in (square..span).step_by(8) {
                let hitting = |bit: usize| {
                    let ways = (0..64).filter(|&way| start.covers[way] >> first >> bit & 1 == 1);
                    ways.fold(0, |ways, way| ways | 1_u64 << way)
                };
                let hitting: [u64; 8] = std::array::from_fn(hitting);
                let mut avoiding = [u64::MAX; 256];
                for taken in 1..256_usize {
                    avoiding[taken] =
                        avoiding[taken & (taken - 1)] & !hitting[taken.trailing_zeros() as usize];
                }
                start.avoiding.push(avoiding);
            }
        }
        Self { starts, tiles }
    }

    /// Hands every completion of `layout` to `found`, until that breaks.
    fn each<F: FnMut(&TileCovers) -> ControlFlow<()>>(
        &self,
        layout: TileCovers,
        nodes: &mut u64,
        interrupt: &Interrupt,
        found: F,
    ) -> Result<()> {
        let unplaced = self.tiles.iter().filter(|(tile, _)| layout[tile.0] == 0);
        let unplaced = unplaced.fold(0, |ways, (_, siblings)| ways | siblings);
        let mut search = FillSearch { solver: self, layout, nodes: *nodes, interrupt, found };
        let flow = search.fill(layout.iter().sum(), unplaced);
        *nodes = search.nodes;
        flow.break_value().unwrap_or(Ok(()))
    }

    /// Every place for the X tile.
    fn crosses(&self) -> impl Iterator<Item = u64> {
        let way = self.tiles.iter().take_while(|(tile, _)| *tile != Tile::X).count();
        self.starts.iter().map(move |start| start.covers[way]).filter(|&cover| cover != 0)
    }
}

impl<F: FnMut(&TileCovers) -> ControlFlow<()>> FillSearch<'_, F> {
    fn fill(&mut self, taken: u64, unplaced: u64) -> ControlFlow<Result<()>> {
        if taken == FULL {
            return (self.found)(&self.layout).map_break(Ok);
        }
        self.nodes += 1;
        if !self.interrupt.allows(self.nodes) {
            return ControlFlow::Break(Err(stopped()));
        }
        let square = taken.trailing_ones();
        let start = &self.solver.starts[square as usize];
        let bytes = (taken >> square).to_le_bytes();
        let mut ways = start.possible & unplaced;
        for (avoiding, byte) in start.avoiding.iter().zip(bytes) {
            ways &= avoiding[usize::from(byte)];
        }
        while ways != 0 {
            let way = ways.trailing_zeros() as usize;
            let (tile, siblings) = self.solver.tiles[way];
            self.layout[tile.0] = start.covers[way];
            self.fill(taken | start.covers[way], unplaced & !siblings)?;
            ways &= ways - 1;
        }
        ControlFlow::Continue(())
    }
}

/// A way to finish `layout`, if there is one.
pub(super) fn complete(
    shape: &Shape,
    layout: TileCovers,
    interrupt: &Interrupt,
) -> Result<Option<TileCovers>> {
    let mut solution = None;
    TileSolver::new(shape).each(layout, &mut 0, interrupt, |layout| {
        solution = Some(*layout);
        ControlFlow::Break(())
    })?;
    Ok(solution)
}

pub fn count(shape: &Shape, interrupt: &Interrupt) -> Result<Count> {
    let solver = TileSolver::new(shape);
    let symmetries = shape.symmetries();
    let mut solutions = 0;
    let mut nodes = 0;
    for cross in solver.crosses() {
        // Places for the X that are copies of each other have equally many solutions.
        let copy = |moved: &Vec<u64>| {
            (0..moved.len())
                .filter(|square| cross >> square & 1 == 1)
                .map(|square| moved[square])
                .sum()
        };
        let copies: std::collections::BTreeSet<u64> = symmetries.iter().map(copy).collect();
        if copies.first() == Some(&cross) {
            let mut layout = TileCovers::default();
            layout[Tile::X.0] = cross;
            solver.each(layout, &mut nodes, interrupt, |_| {
                solutions += copies.len() as u64;
                ControlFlow::Continue(())
            })?;
        }
    }
    // No solution is its own copy, because the F tile has no symmetry.
    Ok(Count { solutions, unique: solutions / symmetries.len() as u64 })
}
