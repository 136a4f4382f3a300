//! The bots. Each is a function of a [`View`], so none can see the thief or another hand.

mod hard;
mod outlook;
mod race;

use super::{Card, HAND, Move, Rules, Scene, Target};
use crate::board::Space;
use crate::dice::Dice;
use crate::table::{Level, Refusal};
use crate::tracker::{Chance, Observation, Tracker};

/// After this many clues without an arrest, `hard` stops waiting for a better moment and plays as
/// `medium` does. On some boards that moment never comes.
const STALEMATE: usize = 60;

/// What the detective to act may know.
#[derive(Clone, Debug)]
pub struct View {
    pub(super) rules: Rules,
    pub(super) scene: Scene,
    pub(super) hand: [Card; HAND],
    /// What the whole table knows of this thief.
    pub(super) heard: Vec<Observation>,
    /// The same with this detective's tips.
    pub(super) known: Vec<Observation>,
}

impl View {
    fn track(&self, observations: &[Observation]) -> Result<Tracker, Refusal> {
        let mut tracker = Tracker::new(self.rules.chain()?.clone());
        observations
            .iter()
            .try_for_each(|&observation| tracker.observe(observation))
            .map_err(|error| Refusal(error.to_string()))?;
        Ok(tracker)
    }

    /// A tracker of what the whole table knows.
    pub fn public_tracker(&self) -> Result<Tracker, Refusal> {
        self.track(&self.heard)
    }

    /// The ways to play each card. A move to anywhere goes to `goal`.
    fn card_uses(&self, goal: Space) -> Vec<(Card, Vec<Move>)> {
        let (town, scene) = (&*self.rules.town, &self.scene);
        let uses = |(slot, card): (usize, Card)| {
            if card != Card::Anywhere {
                return (card, scene.uses(town, slot, card));
            }
            let target = Target::Square(scene.free_near(town, town.square_of(goal)));
            (
                card,
                scene
                    .check_card(town, card, target)
                    .map(|()| Move::Card(slot, target))
                    .into_iter()
                    .collect(),
            )
        };
        self.hand.into_iter().enumerate().map(uses).filter(|(_, uses)| !uses.is_empty()).collect()
    }

    fn walk_toward(&self, goal: Space) -> Vec<Move> {
        let town = &self.rules.town;
        self.scene
            .walk_to(self.scene.toward(town, town.square_of(goal)))
            .into_iter()
            .chain([Move::End])
            .collect()
    }
}

pub(super) fn choose(view: &View, level: Level, dice: &mut Dice) -> Vec<Move> {
    let Some(Ok(mine)) = (level != Level::Easy).then(|| view.track(&view.known)) else {
        return easy(view, dice);
    };
    let quiet = view.heard.iter().rev().take_while(|heard| heard.sound().is_some()).count();
    if level == Level::Hard
        && quiet < STALEMATE
        && let Ok(public) = view.public_tracker()
    {
        return hard::choose(view, &mine, &public);
    }
    medium(view, &mine.chances(), dice)
}

/// Remembers only two clues or a fresh tip, pounces on any space that fits, and wastes its cards.
fn easy(view: &View, dice: &mut Dice) -> Vec<Move> {
    let (town, scene) = (&view.rules.town, &view.scene);
    let mut suspects = match view.known.last() {
        Some(&Observation::At(space)) => vec![space],
        _ => town.suspects(scene.last_clue, scene.active().square),
    };
    let mut clues = view.heard.iter().rev().filter(|observation| observation.is_move());
    if let Some(&Observation::Clue(before)) = clues.nth(1) {
        let follows = |&space: &Space| {
            town.board().at(space).neighbours().iter().any(|&from| town.fits(from, before))
        };
        if suspects.iter().any(follows) {
            suspects.retain(follows);
        }
    }
    suspects.truncate(3);
    let Some(&goal) = dice.pick(&suspects) else { return vec![Move::End] };
    let cards = view.card_uses(goal);
    if let Some(&step) =
        dice.pick(&cards).and_then(|(_, uses)| dice.pick(uses)).filter(|_| dice.percent(40))
    {
        return vec![step];
    }
    scene
        .approach(town, goal)
        .filter(|_| suspects.len() == 1 || dice.percent(60))
        .unwrap_or_else(|| view.walk_toward(goal))
}

/// Tracks exactly, heads for the likeliest space, and arrests at even odds or better.
fn medium(view: &View, chances: &[Chance], dice: &mut Dice) -> Vec<Move> {
    let (town, scene) = (&view.rules.town, &view.scene);
    let likeliest = chances.iter().take_while(|chance| chance.p == chances[0].p);
    let Some(goal) =
        likeliest.min_by_key(|chance| town.to_arrest(chance.space).from(scene.active().square))
    else {
        return vec![Move::End];
    };
    let within_reach = scene.approach(town, goal.space);
    let arrest = within_reach.clone().filter(|_| goal.p >= 0.5);

    let team = view.rules.crime_limit.is_some();
    let harmless = |card: Card, step: &Move| match (card, step) {
        (Card::Tip(price), _) => price.0 == 0 || within_reach.is_some() && goal.p < 1.0,
        (Card::ExtraClues(_), _) => !team && arrest.is_none(),
        (Card::Collect(_), _) => true,
        (_, &Move::Card(_, Target::Detective(seat))) => !team && seat != scene.turn.seat,
        _ => true,
    };
    let mut cards = view.card_uses(goal.space);
    cards.iter_mut().for_each(|(card, uses)| uses.retain(|step| harmless(*card, step)));
    cards.retain(|(_, uses)| !uses.is_empty());
    match dice.pick(&cards).and_then(|(_, uses)| dice.pick(uses)) {
        Some(&step) => vec![step],
        None => arrest.unwrap_or_else(|| view.walk_toward(goal.space)),
    }
}
