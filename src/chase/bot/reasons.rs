//! Why the hard bot prefers its own move: the largest part of the difference between two prices.

use super::BotView;
use super::hard::{exchange_worth, last_square};
use crate::chase::{Card, GOAL, Move, Movement, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WalkReason {
    /// The better walk ends in an arrest.
    Arrest,
    /// It gives a better chance of reaching this thief.
    ThisThief,
    /// It is a better start for the next thief, if somebody else catches this one.
    NextThief,
}

impl WalkReason {
    /// `cost` is all that the played walk lost against the `better` moves.
    pub(super) fn of(better: &[Move], cost: f64, lost_on_this_thief: f64) -> Self {
        if matches!(better.last(), Some(Move::Arrest(_))) {
            Self::Arrest
        } else if lost_on_this_thief >= cost / 2.0 {
            Self::ThisThief
        } else {
            Self::NextThief
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MovementReason {
    /// The played card could not get to where the better one goes.
    OutOfReach,
    /// The better card is `ask`, which gets a tip.
    Tip,
    /// The better card is `regroup`, which takes the played cards back.
    TakeBack,
    /// The better card does the same job, and leaves the played one for a later turn.
    Keep,
}

impl MovementReason {
    pub(super) fn of(view: &BotView, played: Movement, better: &[Move]) -> Self {
        let paths = &view.rules.paths;
        let scene = &view.scene;
        let goal = last_square(scene, better);
        let mut after = scene.clone();
        let gets_there = after.use_movement(played).is_ok()
            && after.destinations(paths).iter().any(|(square, _)| *square == goal);
        let arrests = matches!(better.last(), Some(Move::Arrest(_)));
        let is_unsure = view.track(&view.known).is_ok_and(|tracker| tracker.chances().len() > 1);
        match better.first() {
            _ if arrests && !gets_there => Self::OutOfReach,
            Some(Move::Use(Movement::Ask)) if is_unsure => Self::Tip,
            Some(Move::Use(Movement::Regroup))
                if scene.active().cards != scene.active().cards.full_hand() =>
            {
                Self::TakeBack
            }
            _ if !gets_there => Self::OutOfReach,
            _ => Self::Keep,
        }
    }
}

/// A way to play a sleuth card, with how much better that is than playing none.
#[derive(Clone, Copy)]
pub struct PricedCard {
    pub card: Card,
    pub target: Target,
    pub gain: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CardReason {
    /// The better card collects enough money to win the game.
    Wins,
    /// What the better card does when it is played on this target.
    Helps(Card, Target),
    /// What the played card did when it was played on this target.
    Harms(Card, Target),
    /// The better card does little, but playing it draws a new one.
    NewCard,
    /// Playing the better card would have kept the played one, which is worth more later.
    Keep(Card),
}

impl CardReason {
    /// There is no reason if neither side played a card.
    pub(in crate::chase) fn of(
        view: &BotView,
        played: Option<PricedCard>,
        better: Option<PricedCard>,
    ) -> Option<Self> {
        let team = view.rules.crime_limit.is_some();
        let exchange = |priced: PricedCard| exchange_worth(priced.card, team);
        let mut parts = Vec::new();
        if let Some(played) = played {
            parts.push((exchange(played) - played.gain, Self::Harms(played.card, played.target)));
        }
        if let Some(better) = better {
            let mut after = view.scene.clone();
            after.play_card(&view.rules.paths, better.card, better.target).ok()?;
            if !team && after.active().money >= GOAL {
                return Some(Self::Wins);
            }
            parts.push((better.gain - exchange(better), Self::Helps(better.card, better.target)));
            parts.push(match played {
                Some(played) => (exchange(better) - exchange(played), Self::Keep(played.card)),
                None => (exchange(better), Self::NewCard),
            });
        }
        let (_, reason) = parts.into_iter().max_by(|one, other| one.0.total_cmp(&other.0))?;
        Some(reason)
    }
}
