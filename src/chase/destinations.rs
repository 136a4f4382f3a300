//! Where a turn's move can end, on foot or by subway.

use rustc_hash::FxHashSet;

use super::{Move, MovePhase, Paths, Scene};
use crate::board::{Space, Square};

impl Scene {
    /// Every square on which the move can end, with the moves that lead there.
    pub(super) fn destinations(&self, paths: &Paths) -> Vec<(Square, Vec<Move>)> {
        let mut found = vec![(self.active().square, Vec::new())];
        let mut seen = FxHashSet::from_iter([self.active().square]);
        let mut add = |square: Square, moves: Vec<Move>| {
            if seen.insert(square) {
                found.push((square, moves));
            }
        };
        let reach = self.reach(paths);
        for &square in &reach {
            add(square, vec![Move::Walk(square)]);
        }
        let entrance = paths.stations().iter().find(|station| reach.contains(station));
        for &station in paths.stations() {
            let mut rode = self.clone();
            if rode.ride(paths, station).is_ok() {
                add(station, vec![Move::Ride(station)]);
                if rode.turn.phase == MovePhase::Rode {
                    for square in rode.reach(paths) {
                        add(square, vec![Move::Ride(station), Move::Walk(square)]);
                    }
                }
            } else if let Some(&entrance) = entrance {
                add(station, vec![Move::Walk(entrance), Move::Ride(station)]);
            }
        }
        found
    }

    /// Whether this turn's move can end on a square from which an arrest at `space` is allowed.
    pub fn can_get_to(&self, paths: &Paths, space: Space) -> bool {
        self.destinations(paths).iter().any(|&(square, _)| paths.to_arrest(space).from(square) == 0)
    }
}
