//! Finds the worst mistake of a turn, by what its detective could know.

use super::hard::{self, Prices};
use super::reasons::{CardReason, MovementReason, PricedCard, WalkReason};
use super::view::{View, belief};
use crate::board::{Space, Square};
use crate::chase::{Card, Move, Movement};

/// How much better, as a share of the reward, a walk or a card must be to deserve a remark.
const BETTER_WALK: f64 = 0.2;
const BETTER_CARD: f64 = 0.45;
const BETTER_MOVEMENT: f64 = 0.12;

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// He could only be on this space, and it was in reach.
    MissedArrest(Space),
    /// The turn ended on this square, where these moves were much better.
    Walk(Square, Vec<Move>, WalkReason),
    /// The card that was played and the one that was much better, if either was one.
    Card(Option<Card>, Option<Card>, CardReason),
    /// This movement card was played, where these moves were much better.
    Movement(Movement, Vec<Move>, MovementReason),
}

/// A detective's turn, as it was played.
pub struct Turn {
    pub start: View,
    /// A card's move, and whether it came first.
    pub card: Option<(Move, bool)>,
    pub after_card: Option<View>,
    /// `None` if the turn ended in an arrest.
    pub ended_on: Option<Square>,
}

fn price(view: &View, ending: Option<Square>) -> Option<Prices> {
    // The hard bot no longer goes by its prices then, and nor does a hint.
    if super::is_stalemate(view) {
        return None;
    }
    let (mine, public) = (view.track(&view.known).ok()?, view.public_tracker().ok()?);
    Some(hard::price(
        view,
        &mine,
        belief(view, &mine, &[1.0]),
        belief(view, &public, &[1.0]),
        ending,
    ))
}

fn sure_arrest(view: &View) -> Option<Space> {
    let [only] = view.track(&view.known).ok()?.chances()[..] else { return None };
    hard::can_name(view, only.space).then_some(only.space)
}

impl Turn {
    /// The mistake with what it cost, and the position in which it was made.
    pub fn mistake(&self) -> Option<(Mistake, f64, &View)> {
        let last = self.after_card.as_ref().unwrap_or(&self.start);
        let missed =
            [last, &self.start].into_iter().find_map(|view| Some((sure_arrest(view)?, view)));
        if let Some((space, view)) = missed.filter(|_| self.ended_on.is_some()) {
            return Some((Mistake::MissedArrest(space), 1.0, view));
        }
        let first = price(&self.start, self.ended_on.filter(|_| self.after_card.is_none()))?;
        let later = self.after_card.as_ref().filter(|_| self.ended_on.is_some());
        let later = later.and_then(|view| price(view, self.ended_on));
        let Prices { plain: (best, moves), ending, .. } = later.as_ref().unwrap_or(&first);
        let walk = self.ended_on.zip(*ending).map(|(end, ending)| {
            let cost = best - ending.worth;
            let reason = WalkReason::of(moves, cost, ending.lost_on_this_thief);
            (Mistake::Walk(end, moves.clone(), reason), cost, last)
        });
        let walk = walk.filter(|(_, cost, _)| *cost >= BETTER_WALK);
        let card = self.card_mistake(&first).filter(|(_, cost)| *cost >= BETTER_CARD);
        let card = card.or_else(|| self.movement_mistake(&first));
        let card = card.map(|(mistake, cost)| (mistake, cost, &self.start));
        // A card that was not played is there again at every turn, and would hide each bad walk.
        walk.or(card)
    }

    fn movement_mistake(&self, prices: &Prices) -> Option<(Mistake, f64)> {
        let (step @ Move::Use(card), _) = self.card? else { return None };
        let (worth, _) = prices.cards.iter().find(|(_, moves)| moves.first() == Some(&step))?;
        let (best, moves) = prices.best();
        if best - worth < BETTER_MOVEMENT {
            return None;
        }
        let reason = MovementReason::of(&self.start, card, &moves);
        Some((Mistake::Movement(card, moves, reason), best - worth))
    }

    fn card_mistake(&self, prices: &Prices) -> Option<(Mistake, f64)> {
        let priced = |step: Move, worth: f64| match step {
            Move::Card(slot, target) => Some(PricedCard {
                card: self.start.hand[slot],
                target,
                gain: worth - prices.plain.0,
            }),
            _ => None,
        };
        let (best, moves) = prices.best();
        let (played, worth) = match self.card {
            None => (None, prices.plain.0),
            Some((step, true)) => {
                let worth = prices.cards.iter().find(|(_, moves)| *moves == [step])?.0;
                (priced(step, worth), worth)
            }
            Some((_, false)) => return None,
        };
        let better = priced(*moves.first()?, best);
        let played_card = played.map(|played| played.card);
        let better_card = better.map(|better| better.card);
        if played_card == better_card {
            return None;
        }
        let reason = CardReason::of(&self.start, played, better)?;
        Some((Mistake::Card(played_card, better_card, reason), best - worth))
    }
}
