//! The moves to offer a person who taps a square or a card, instead of typing a command.

use itertools::Itertools;

use super::{Card, Interpreter, Move, Movement, Needs, Scene, Target};
use crate::board::{Ground, Square};
use crate::error::Result;

/// The exact moves of one command.
pub type Plan = Vec<Move>;

impl Interpreter<'_> {
    /// The plans for a tap on `goal`: an arrest there, a walk to or toward it, and useful rides.
    pub fn plans_for(&self, goal: Square) -> Vec<Plan> {
        let Self { paths, scene, .. } = *self;
        if scene.awaits_movement() {
            return self.cards_for(goal);
        }
        let space = paths.ground(goal).space();
        let mut plans: Vec<Plan> =
            space.and_then(|space| scene.approach(paths, space)).into_iter().collect();
        let stop = scene.toward(paths, goal);
        let mut after = scene.clone();
        if after.walk(paths, stop).is_ok() {
            plans.extend(self.ended_or_not(Move::Walk(stop), &after));
        }

        if scene.turn.movement.is_some() && stop == scene.active().square {
            plans.push(vec![Move::End]);
        }
        let stations = || paths.stations().iter().copied();
        let meant = stations().find(|&station| self.is_station_at(station, goal));
        let from_there = stations().filter_map(|to| self.ride(meant?, to)).collect::<Vec<_>>();
        if from_there.is_empty() {
            let left = |square| paths.to(goal).from(square);
            let exit = stations().min_by_key(|&exit| left(exit));
            let exit = exit.filter(|&exit| left(exit) < left(stop));
            let ride = exit.and_then(|exit| self.ride(self.entrance(exit)?, exit));
            // Nobody who can ride straight to a station wants to walk toward it.
            if ride.is_some() && exit == Some(goal) {
                plans.clear();
            }
            plans.extend(ride);
        }
        plans.extend(from_there);
        plans
    }

    /// One plan for each movement card, which goes as near to `goal` as it can, on foot or by subway.
    /// They are sorted by the steps that remain, and then by the card's length.
    fn cards_for(&self, goal: Square) -> Vec<Plan> {
        let paths = self.paths;
        let steps_left = |square| match paths.ground(goal).space() {
            Some(space) => paths.to_arrest(space).from(square),
            None => paths.to(goal).from(square),
        };
        let plan = |(card, scene): (Movement, Scene)| {
            let stop = scene.toward(paths, goal);
            let ride = self.after(&scene).ride_toward(goal, steps_left(stop), &steps_left);
            let (mut moves, after) = ride.unwrap_or_else(|| {
                let mut after = scene.clone();
                let walks = after.walk(paths, stop).is_ok();
                (if walks { vec![Move::Walk(stop)] } else { Vec::new() }, after)
            });
            moves.insert(0, Move::Use(card));
            let remaining = steps_left(after.active().square);
            let can_arrest = remaining == 0 && paths.ground(goal).space().is_some();
            // A person who has no suspects may still want to arrest at the space that they tapped.
            if self.ends_on_arrival(&after) && !(can_arrest && self.suspects.is_empty()) {
                moves.push(Move::End);
            }
            (remaining, moves)
        };
        let plans = self.scene.after_movements().map(plan);
        plans.sorted_by_key(|&(remaining, _)| remaining).map(|(_, moves)| moves).collect()
    }

    /// A ride and any walk after it, if that leaves fewer steps to `goal` than `on_foot`.
    fn ride_toward(
        &self,
        goal: Square,
        on_foot: u16,
        steps_left: &dyn Fn(Square) -> u16,
    ) -> Option<(Plan, Scene)> {
        let paths = self.paths;
        let exit = paths.stations().iter().copied().min_by_key(|&exit| steps_left(exit))?;
        let (mut moves, mut after) = self.walk_and_ride(self.entrance(exit)?, exit)?;
        let stop = after.toward(paths, goal);
        if after.walk(paths, stop).is_ok() {
            moves.push(Move::Walk(stop));
        }
        (steps_left(stop) < on_foot).then_some((moves, after))
    }

    /// Each way to play the card in `slot`. "Move anywhere" has none until there is a `goal`.
    pub fn plans_with(&self, slot: usize, goal: Option<Square>) -> Result<Vec<Plan>> {
        let Self { paths, scene, .. } = *self;
        let card = self.game.card(slot)?;
        self.check(card)?;
        Ok(match (card.needs(scene.detectives.len()), goal) {
            (Needs::Square, None) => Vec::new(),
            (Needs::Square, Some(goal)) => {
                let to = Target::Square(scene.free_near(paths, goal));
                let mut after = scene.clone();
                after.play_card(paths, card, to)?;
                let space = paths.ground(goal).space();
                let arrest = space.and_then(|space| after.approach(paths, space));
                let arrest = arrest.map(|moves| [vec![Move::Card(slot, to)], moves].concat());
                arrest.into_iter().chain(self.ended_or_not(Move::Card(slot, to), &after)).collect()
            }
            _ => scene.uses(paths, slot, card).into_iter().map(|step| vec![step]).collect(),
        })
    }

    /// Fails if the detective to act cannot play this card now, on any target.
    pub fn check(&self, card: Card) -> Result<()> {
        let Self { paths, scene, .. } = *self;
        let target = match card.needs(scene.detectives.len()) {
            Needs::Nothing => Target::None,
            Needs::Square => Target::Square(paths.agency()),
            Needs::Rival | Needs::AnyDetective => {
                Target::Detective(scene.rivals().next().unwrap_or(scene.turn.seat))
            }
        };
        scene.check_card(paths, card, target)
    }

    /// `step` with the end of the turn, and also `step` alone if anything can be done `after` it.
    fn ended_or_not(&self, step: Move, after: &Scene) -> Vec<Plan> {
        let mut plans = vec![vec![step, Move::End]];
        if !after.is_turn_spent(self.paths) {
            plans.push(vec![step]);
        }
        plans
    }

    /// A ride, with the walk to its start. It ends the turn if neither steps nor a suspect are left.
    fn ride(&self, from: Square, to: Square) -> Option<Plan> {
        let (mut moves, after) = self.walk_and_ride(from, to)?;
        if after.turn.steps == 0 && self.ends_on_arrival(&after) {
            moves.push(Move::End);
        }
        Some(moves)
    }

    /// Any walk to the station `from`, the ride to `to`, and the position after them.
    fn walk_and_ride(&self, from: Square, to: Square) -> Option<(Plan, Scene)> {
        let mut after = self.scene.clone();
        let mut moves = Vec::from_iter(after.walk_to(from));
        if !moves.is_empty() {
            after.walk(self.paths, from).ok()?;
        }
        after.ride(self.paths, to).ok()?;
        moves.push(Move::Ride(to));
        Some((moves, after))
    }

    /// Where a ride to `exit` would start: the station underfoot, or else the nearest other one.
    pub(super) fn entrance(&self, exit: Square) -> Option<Square> {
        let here = self.scene.active().square;
        if self.paths.ground(here) == Ground::Station {
            return Some(here);
        }
        let others = self.paths.stations().iter().copied().filter(|&station| station != exit);
        others.min_by_key(|&station| self.paths.to(here).from(station))
    }

    /// Whether `square` is this station, or the numbered space in front of it.
    pub(super) fn is_station_at(&self, station: Square, square: Square) -> bool {
        let space = self.paths.squares().space_at_station(station);
        station == square || space.is_some_and(|space| self.paths.square_of(space) == square)
    }
}
