//! The easy and the medium bot, which look no further than this turn.

use super::BotView;
use crate::board::Space;
use crate::chase::{Card, Move, Movement, Scene, Target};
use crate::dice::Dice;
use crate::tracker::{Chance, Observation};

/// The chance at which `medium` tries an arrest.
const EVEN_ODDS: f64 = 0.5;

/// Remembers only two clues or a fresh tip, guesses at any space that fits, and wastes its cards.
pub(super) fn easy(view: &BotView, dice: &mut Dice) -> Vec<Move> {
    let paths = &view.rules.paths;
    let scene = &view.scene;
    if scene.awaits_movement()
        && let Some(movement) = dice.pick(&Vec::from_iter(scene.after_movements()))
    {
        return with_movement(view, movement.clone(), |view| easy(view, dice));
    }
    let mut suspects = match view.known.last() {
        Some(&Observation::At(space)) => vec![space],
        _ => scene.suspects(paths),
    };
    let mut clues = view.heard.iter().rev().filter(|observation| observation.is_move());
    if let Some(&Observation::Clue(before)) = clues.nth(1) {
        let move_index = paths.move_index(scene.poster.trick);
        // This bot overlooks the subway rides of a thief without a trick.
        let is_step = |from, to| {
            scene.poster.trick.is_some() || paths.board().at(to).neighbours().contains(&from)
        };
        let follows = |&to: &Space| {
            move_index
                .steps_to(to)
                .any(|(from, _)| is_step(from, to) && move_index.fits(from, before))
        };
        if suspects.iter().any(follows) {
            suspects.retain(follows);
        }
    }
    suspects.truncate(3);
    let Some(&goal) = dice.pick(&suspects) else { return vec![Move::End] };
    let cards = view.card_uses(goal);
    if let Some((_, uses)) = dice.pick(&cards)
        && let Some(&step) = dice.pick(uses)
        && dice.percent(40)
    {
        return vec![step];
    }
    match scene.approach(paths, goal) {
        Some(arrest) if suspects.len() == 1 || dice.percent(60) => arrest,
        _ => view.walk_toward(goal),
    }
}

/// Tracks exactly, heads for the likeliest space, and arrests at even odds or better.
pub(super) fn medium(view: &BotView, chances: &[Chance], dice: &mut Dice) -> Vec<Move> {
    let paths = &view.rules.paths;
    let scene = &view.scene;
    let likeliest = chances.iter().take_while(|chance| chance.p == chances[0].p);
    let Some(goal) =
        likeliest.min_by_key(|chance| paths.to_arrest(chance.space).from(scene.active().square))
    else {
        return vec![Move::End];
    };
    if let Some(movement) = sensible_movement(view, goal) {
        return with_movement(view, movement, |view| medium(view, chances, dice));
    }
    let within_reach = scene.approach(paths, goal.space);
    let arrest = if goal.p >= EVEN_ODDS { within_reach.clone() } else { None };

    let team = view.rules.crime_limit.is_some();
    let harmless = |card: Card, step: &Move| match (card, step) {
        (Card::Tip(price), _) => price.0 == 0 || within_reach.is_some() && goal.p < 1.0,
        (Card::ExtraClues(_), _) => !team && arrest.is_none(),
        (Card::Collect(_), _) => true,
        (_, &Move::Card(_, Target::Detective(seat))) => !team && seat != scene.turn.seat,
        _ => true,
    };
    let mut cards = view.card_uses(goal.space);
    for (card, uses) in &mut cards {
        uses.retain(|step| harmless(*card, step));
    }
    cards.retain(|(_, uses)| !uses.is_empty());
    match dice.pick(&cards).and_then(|(_, uses)| dice.pick(uses)) {
        Some(&step) => vec![step],
        None => arrest.unwrap_or_else(|| view.walk_toward(goal.space)),
    }
}

/// The shortest card that comes nearest to `goal`. Unless that gives an arrest at even odds, it is
/// `regroup` once the long cards are gone, or else `ask` if the goal is in reach.
fn sensible_movement(view: &BotView, goal: &Chance) -> Option<(Movement, Scene)> {
    let paths = &view.rules.paths;
    let scene = &view.scene;
    let left = |after: &Scene| {
        paths.to_arrest(goal.space).from(after.toward(paths, paths.square_of(goal.space)))
    };
    let nearest = scene.after_movements().min_by_key(|(_, after)| left(after))?;
    let card = |wanted| scene.after_movements().find(|&(card, _)| card == wanted);
    let has_long_card =
        scene.active().cards.iter().any(|card| card.steps() >= Movement::Stroll.steps());
    let special = match left(&nearest.1) {
        0 if goal.p >= EVEN_ODDS => None,
        _ if !has_long_card => card(Movement::Regroup),
        0 => card(Movement::Ask),
        _ => None,
    };
    Some(special.unwrap_or(nearest))
}

/// A movement card, and then what `play` does with it.
fn with_movement(
    view: &BotView,
    (card, scene): (Movement, Scene),
    play: impl FnOnce(&BotView) -> Vec<Move>,
) -> Vec<Move> {
    [vec![Move::Use(card)], play(&BotView { scene, ..view.clone() })].concat()
}
