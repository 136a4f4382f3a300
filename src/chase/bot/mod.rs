//! The bots. Each is a function of a [`View`], so none can see the thief or another hand.

mod critic;
mod hard;
mod outlook;
mod purse;
mod race;
mod thief;
mod view;

pub use critic::{Mistake, Turn as PlayedTurn};
pub use thief::{Lookout, Pursuit};
pub use view::View;

use view::belief;

use super::{Card, Move, Target};
use crate::board::Space;
use crate::dice::Dice;
use crate::table::Level;
use crate::tracker::{Chance, Observation};

/// After this many clues without an arrest, `hard` stops waiting for a better moment and plays as
/// `medium` does. On some boards that moment never comes.
const STALEMATE: usize = 60;

/// What the seat to act may know.
#[derive(Clone, Debug)]
pub enum Sight {
    Detective(View),
    Thief(Lookout, Pursuit),
}

fn is_stalemate(view: &View) -> bool {
    view.heard.iter().rev().take_while(|heard| heard.sound().is_some()).count() >= STALEMATE
}

pub(super) fn choose(view: &View, level: Level, dice: &mut Dice) -> Vec<Move> {
    let Some(Ok(mine)) = (level != Level::Easy).then(|| view.track(&view.known)) else {
        return easy(view, dice);
    };
    let has_him = |best: &Chance| best.p > hard::SURE && hard::can_name(view, best.space);
    if level == Level::Hard
        && (!is_stalemate(view) || mine.chances().first().is_some_and(has_him))
        && let Ok(public) = view.public_tracker()
    {
        let whims = [(); 8].map(|()| 1.0 + dice.below(25) as f64 / 100.0);
        let (own, others) = (belief(view, &mine, &whims), belief(view, &public, &whims));
        return hard::price(view, &mine, own, others, None).best().1;
    }
    medium(view, &mine.chances(), dice)
}

/// Remembers only two clues or a fresh tip, pounces on any space that fits, and wastes its cards.
fn easy(view: &View, dice: &mut Dice) -> Vec<Move> {
    let (paths, scene) = (&view.rules.paths, &view.scene);
    let mut suspects = match view.known.last() {
        Some(&Observation::At(space)) => vec![space],
        _ => scene.suspects(paths),
    };
    let mut clues = view.heard.iter().rev().filter(|observation| observation.is_move());
    if let Some(&Observation::Clue(before)) = clues.nth(1) {
        let sketch = paths.sketch(scene.poster.trick);
        // It loses the classic thief in the subway.
        let is_step = |from, to| {
            scene.poster.trick.is_some() || paths.board().at(to).neighbours().contains(&from)
        };
        let follows = |&to: &Space| {
            sketch.steps_to(to).any(|(from, _)| is_step(from, to) && sketch.fits(from, before))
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
        .approach(paths, goal)
        .filter(|_| suspects.len() == 1 || dice.percent(60))
        .unwrap_or_else(|| view.walk_toward(goal))
}

/// Tracks exactly, heads for the likeliest space, and arrests at even odds or better.
fn medium(view: &View, chances: &[Chance], dice: &mut Dice) -> Vec<Move> {
    let (paths, scene) = (&view.rules.paths, &view.scene);
    let likeliest = chances.iter().take_while(|chance| chance.p == chances[0].p);
    let Some(goal) =
        likeliest.min_by_key(|chance| paths.to_arrest(chance.space).from(scene.active().square))
    else {
        return vec![Move::End];
    };
    let within_reach = scene.approach(paths, goal.space);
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
