//! What a detective holds, and can do about what was pointed at.

use itertools::Itertools;

use super::ChaseHandler;
use super::events::hand;
use crate::board::Square;
use crate::chase::{self, Chase, Interpreter, Move, Needs, Plan, Target, read_slot};
use crate::engine::handler::{Context, ThiefMode};
use crate::engine::{Command, HeldCard, Inventory, Offer, OfferKind, OfferTarget};
use crate::error::{Error, Result};
use crate::table::Seat;

fn offer(game: &Chase, moves: Plan, goal: Option<Square>) -> Offer {
    let paths = game.paths();
    let scene = game.scene();
    let mut offer = Offer {
        command: Command::Move(moves.iter().join(", ")),
        kind: OfferKind::End,
        path: Vec::new(),
        leap: None,
        ends_turn: matches!(moves.last(), Some(Move::End | Move::Arrest(_))),
        moves: moves.clone(),
        card: None,
        toward: None,
        short: 0,
        steps: scene.turn.steps,
    };
    // The moves are known to be legal. They are played on a copy only to count the steps left.
    let mut after = scene.clone();
    for step in moves {
        let kind = match step {
            Move::Walk(to) => {
                offer.path =
                    paths.path(after.walk_mode(), offer.leap.unwrap_or(scene.active().square), to);
                let _ = after.walk(paths, to);
                offer.toward = goal.filter(|&goal| goal != to);
                OfferKind::Walk
            }
            Move::Ride(to) => {
                offer.leap = Some(to);
                let _ = after.ride(paths, to);
                OfferKind::Ride
            }
            Move::Card(slot, target) => {
                offer.card = game.card(slot).ok();
                if let Target::Square(to) = target {
                    offer.leap = Some(to);
                }
                OfferKind::Card
            }
            Move::Arrest(_) => OfferKind::Arrest,
            Move::Use(card) => {
                let _ = after.use_movement(card);
                OfferKind::Walk
            }
            Move::End | Move::Thief(_) | Move::Ruse(_) => OfferKind::End,
        };
        offer.kind = offer.kind.max(kind);
    }
    let here = after.active().square;
    let short = goal.map(|goal| match paths.ground(goal).space() {
        Some(space) => paths.to_arrest(space).from(here),
        None => paths.to(goal).from(here),
    });
    Offer { steps: after.turn.steps, short: short.unwrap_or(0), ..offer }
}

impl ChaseHandler {
    pub(super) fn offers_about(
        &self,
        target: OfferTarget<'_>,
        context: Context<'_>,
    ) -> Result<Vec<Offer>> {
        let game = self.game();
        let interpreter = self.interpreter(context);
        let goal = match target {
            OfferTarget::Place(place) | OfferTarget::Card(_, Some(place)) => {
                Some(interpreter.place(place)?)
            }
            _ => None,
        };
        let plans = match target {
            OfferTarget::Place(_) => {
                goal.map(|goal| interpreter.plans_for(goal)).unwrap_or_default()
            }
            OfferTarget::Card(number, _) => {
                let slot = read_slot(&number.to_string())?;
                interpreter.plans_with(slot, goal).map_err(Error::about_a_hand)?
            }
            OfferTarget::End if game.scene().awaits_movement() => {
                let cards = game.scene().after_movements();
                cards.map(|(card, _)| vec![Move::Use(card), Move::End]).collect()
            }
            OfferTarget::End => vec![vec![Move::End]],
            OfferTarget::Hint => vec![self.advice(context)?],
        };
        Ok(plans.into_iter().map(|moves| offer(game, moves, goal)).collect())
    }

    pub(super) fn inventory_of(&self, seat: Seat) -> Option<Inventory> {
        let game = self.game();
        let count = game.scene().detectives.len();
        if seat.0 >= count {
            return None;
        }
        let refusal = |card| match self.table().seat_to_act() {
            Ok(actor) if actor == seat => {
                Interpreter::new(game, &[], &[], false).check(card).err().map(|why| why.to_string())
            }
            Ok(_) => Some("it is somebody else's turn".into()),
            Err(over) => Some(over.to_string()),
        };
        let held = |card: chase::Card| HeldCard {
            title: card.to_string(),
            effect: card.effect(count),
            needs_place: card.needs(count) == Needs::Square,
            refusal: refusal(card),
        };
        let cards = game.hand(seat).iter().copied().map(held).collect();
        Some(Inventory { hand: hand(game, seat), cards, notes: self.notes(seat) })
    }
}
