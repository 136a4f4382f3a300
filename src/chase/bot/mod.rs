//! The bots. Each is a function of a [`BotView`], so none can see the thief or another hand.

mod critic;
mod forecast;
mod hard;
mod money;
mod race;
mod reach_odds;
mod reasons;
mod simple;
mod thief;
mod tuning;
mod view;

pub use critic::{Mistake, PlayedTurn};
#[cfg(test)]
pub use hard::can_name;
#[cfg(test)]
pub use reasons::PricedCard;
pub use reasons::{CardReason, MovementReason, WalkReason};
pub use thief::{Pursuit, ThiefDecision, ThiefKnowledge};
pub use tuning::Tuning;
pub use view::BotView;

use simple::{easy, medium};
use view::belief;

use super::Move;
use crate::dice::Dice;
use crate::table::Level;
use crate::tracker::Chance;

/// After this many clues without an arrest, `hard` stops waiting for a better moment and plays as
/// `medium` does. On some boards that moment never comes.
const STALEMATE_CLUES: usize = 60;

/// What the seat to act may know.
#[derive(Clone, Debug)]
pub enum SeatView {
    Detective(BotView),
    Thief(ThiefKnowledge, Pursuit),
}

fn is_stalemate(view: &BotView) -> bool {
    view.heard.iter().rev().take_while(|heard| heard.sound().is_some()).count() >= STALEMATE_CLUES
}

pub(super) fn choose(view: &BotView, level: Level, dice: &mut Dice) -> Vec<Move> {
    if level == Level::Easy {
        return easy(view, dice);
    }
    let Ok(mine) = view.track(&view.known) else { return easy(view, dice) };
    let is_sure_arrest =
        |best: &Chance| best.p > hard::SURE_CHANCE && hard::can_name(view, best.space);
    if level == Level::Hard
        && (!is_stalemate(view) || mine.chances().first().is_some_and(is_sure_arrest))
        && let Ok(public) = view.public_tracker()
    {
        let noise = [(); 8].map(|()| 1.0 + dice.below(25) as f64 / 100.0);
        let own = belief(view, &mine, &noise);
        let others = belief(view, &public, &noise);
        return hard::price(view, &mine, own, others, None).best().1;
    }
    medium(view, &mine.chances(), dice)
}
