//! Finds the worst mistake of a turn, by what its detective could know.

use super::hard::{self, Prices};
use super::reasons::{CardReason, MovementReason, PricedCard, WalkReason};
use super::view::{BotView, belief};
use crate::board::{Space, Square};
use crate::chase::{Card, Move, Movement};

/// How much better, as a share of the reward, a walk or a card must be to deserve a remark.
const MIN_WALK_COST: f64 = 0.2;
const MIN_CARD_COST: f64 = 0.45;
const MIN_MOVEMENT_COST: f64 = 0.12;

#[derive(Clone, Debug, PartialEq)]
pub enum Mistake {
    /// The thief could only be on this space, and it was in reach.
    MissedArrest(Space),
    /// The turn ended on this square, where these moves were much better.
    Walk(Square, Vec<Move>, WalkReason),
    /// The card that was played, and the much better card. `None` stands for playing no card.
    Card(Option<Card>, Option<Card>, CardReason),
    /// This movement card was played, where these moves were much better.
    Movement(Movement, Vec<Move>, MovementReason),
}

/// A detective's turn, as it was played.
pub struct PlayedTurn {
    pub start: BotView,
    /// The move that played a card, and whether it was the turn's first move.
    pub card: Option<(Move, bool)>,
    pub after_card: Option<BotView>,
    /// `None` if the turn ended in an arrest.
    pub ended_on: Option<Square>,
}

fn price(view: &BotView, ending: Option<Square>) -> Option<Prices> {
    // In a stalemate neither the hard bot nor a hint goes by these prices.
    if super::is_stalemate(view) {
        return None;
    }
    let mine = view.track(&view.known).ok()?;
    let public = view.public_tracker().ok()?;
    let no_noise = [1.0];
    let own = belief(view, &mine, &no_noise);
    Some(hard::price(view, &mine, own, belief(view, &public, &no_noise), ending))
}

fn sure_arrest(view: &BotView) -> Option<Space> {
    let [only] = view.track(&view.known).ok()?.chances()[..] else { return None };
    hard::can_name(view, only.space).then_some(only.space)
}

impl PlayedTurn {
    /// The mistake with what it cost, and the position in which it was made.
    pub fn mistake(&self) -> Option<(Mistake, f64, &BotView)> {
        let last = self.after_card.as_ref().unwrap_or(&self.start);
        if self.ended_on.is_some() {
            for view in [last, &self.start] {
                if let Some(space) = sure_arrest(view) {
                    return Some((Mistake::MissedArrest(space), 1.0, view));
                }
            }
        }
        let at_start =
            price(&self.start, if self.after_card.is_none() { self.ended_on } else { None })?;
        // A bad walk comes first. An unplayed card comes up again in every turn, and would hide it.
        if let Some(end) = self.ended_on {
            let after_card = self.after_card.as_ref().and_then(|view| price(view, Some(end)));
            let Prices { plain: (best, moves), ending, .. } =
                after_card.as_ref().unwrap_or(&at_start);
            if let Some(ending) = ending
                && best - ending.worth >= MIN_WALK_COST
            {
                let cost = best - ending.worth;
                let reason = WalkReason::of(moves, cost, ending.lost_on_this_thief);
                return Some((Mistake::Walk(end, moves.clone(), reason), cost, last));
            }
        }
        let card = self.card_mistake(&at_start).filter(|(_, cost)| *cost >= MIN_CARD_COST);
        let (mistake, cost) = card.or_else(|| self.movement_mistake(&at_start))?;
        Some((mistake, cost, &self.start))
    }

    fn movement_mistake(&self, prices: &Prices) -> Option<(Mistake, f64)> {
        let (step @ Move::Use(card), _) = self.card? else { return None };
        let (worth, _) = prices.cards.iter().find(|(_, moves)| moves.first() == Some(&step))?;
        let (best, moves) = prices.best();
        if best - worth < MIN_MOVEMENT_COST {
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
