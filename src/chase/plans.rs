//! What a person can do about a square or with a card, for those who point instead of typing.

use itertools::Itertools;

use super::{Card, Interpreter, Move, Movement, Needs, Scene, Target};
use crate::board::{Ground, Square};
use crate::error::Result;

/// The exact moves of one command.
pub type Plan = Vec<Move>;

impl Interpreter<'_> {
    /// An arrest there, the walk to or toward it, and the rides from it or toward it.
    pub fn plans_for(&self, goal: Square) -> Vec<Plan> {
        let (paths, scene) = (self.paths, self.scene);
        if scene.awaits_movement() {
            return self.cards_for(goal);
        }
        let space = paths.ground(goal).space();
        let mut plans: Vec<Plan> =
            space.and_then(|space| scene.approach(paths, space)).into_iter().collect();
        let (mut after, stop) = (scene.clone(), scene.toward(paths, goal));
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

    /// One plan for each movement card: as near to `goal` as it gets, on foot or by subway. Those that
    /// get there come first, the shortest leading, and keep the turn open beside a suspect.
    fn cards_for(&self, goal: Square) -> Vec<Plan> {
        let paths = self.paths;
        let left = |square| match paths.ground(goal).space() {
            Some(space) => paths.to_arrest(space).from(square),
            None => paths.to(goal).from(square),
        };
        let plan = |(card, scene): (Movement, Scene)| {
            let (mut walked, stop) = (scene.clone(), scene.toward(paths, goal));
            let walk = scene.walk_to(stop).filter(|_| walked.walk(paths, stop).is_ok());
            let ride = self.after(&scene).ride_toward(goal, left(stop), &left);
            let (moves, after) = ride.unwrap_or((Vec::from_iter(walk), walked));
            let rest = left(after.active().square);
            let is_named = rest == 0 && paths.ground(goal).space().is_some();
            let ends = self.ends_on_arrival(&after) && !(is_named && self.suspects.is_empty());
            let moves = [Move::Use(card)].into_iter().chain(moves).chain(ends.then_some(Move::End));
            (rest, moves.collect())
        };
        self.scene
            .after_movements()
            .map(plan)
            .sorted_by_key(|&(rest, _)| rest)
            .map(|it| it.1)
            .collect()
    }

    /// A ride and any walk after it, if that leaves fewer steps to `goal` than a walk does.
    fn ride_toward(
        &self,
        goal: Square,
        on_foot: u16,
        left: &dyn Fn(Square) -> u16,
    ) -> Option<(Plan, Scene)> {
        let (paths, mut after) = (self.paths, self.scene.clone());
        let exit = paths.stations().iter().copied().min_by_key(|&exit| left(exit))?;
        let entrance = self.entrance(exit)?;
        let mut moves = Vec::from_iter(after.walk_to(entrance));
        if !moves.is_empty() {
            after.walk(paths, entrance).ok()?;
        }
        after.ride(paths, exit).ok()?;
        moves.push(Move::Ride(exit));
        let stop = after.toward(paths, goal);
        moves.extend(after.walk(paths, stop).ok().map(|_| Move::Walk(stop)));
        (left(stop) < on_foot).then_some((moves, after))
    }

    /// Each way to play a card. One that moves a detective has none until there is a `goal`.
    pub fn plans_with(&self, slot: usize, goal: Option<Square>) -> Result<Vec<Plan>> {
        let (paths, scene) = (self.paths, self.scene);
        let card = self.game.card(slot)?;
        self.check(card)?;
        Ok(match (card.needs(scene.detectives.len()), goal) {
            (Needs::Square, None) => Vec::new(),
            (Needs::Square, Some(goal)) => {
                let (mut after, to) = (scene.clone(), Target::Square(scene.free_near(paths, goal)));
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
        let (paths, scene) = (self.paths, self.scene);
        let target = match card.needs(scene.detectives.len()) {
            Needs::Nothing => Target::None,
            Needs::Square => Target::Square(paths.agency()),
            Needs::Rival | Needs::AnyDetective => {
                Target::Detective(scene.rivals().next().unwrap_or(scene.turn.seat))
            }
        };
        scene.check_card(paths, card, target)
    }

    /// A move that ends the turn, and the same without that if anything could be done `after` it.
    fn ended_or_not(&self, step: Move, after: &Scene) -> impl Iterator<Item = Plan> + use<> {
        let more = !after.is_spent(self.paths);
        [vec![step, Move::End]].into_iter().chain(more.then(|| vec![step]))
    }

    /// A ride, with the walk to its start. It ends the turn if neither steps nor a suspect are left.
    fn ride(&self, from: Square, to: Square) -> Option<Plan> {
        let (paths, mut after) = (self.paths, self.scene.clone());
        let walk = after.walk_to(from);
        if walk.is_some() {
            after.walk(paths, from).ok()?;
        }
        after.ride(paths, to).ok()?;
        let end = (after.turn.steps == 0 && self.ends_on_arrival(&after)).then_some(Move::End);
        Some(walk.into_iter().chain([Move::Ride(to)]).chain(end).collect())
    }

    /// The station from which a ride to `exit` would start: this one, or else the nearest other.
    pub(super) fn entrance(&self, exit: Square) -> Option<Square> {
        let (paths, here) = (self.paths, self.scene.active().square);
        let others = paths.stations().iter().copied().filter(|&station| station != exit);
        let nearest = || others.min_by_key(|&station| paths.to(here).from(station));
        (paths.ground(here) == Ground::Station).then_some(here).or_else(nearest)
    }

    /// Whether `square` is this station, or the numbered space in front of it.
    pub(super) fn is_station_at(&self, station: Square, square: Square) -> bool {
        let space = self.paths.squares().space_at_station(station);
        station == square || space.is_some_and(|space| self.paths.square_of(space) == square)
    }
}
