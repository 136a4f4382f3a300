//! What a detective holds, and can do about what was pointed at.

use itertools::Itertools;

use super::ChaseHandler;
use super::commands::{order_of, read_movement};
use super::events::hand;
use crate::board::Square;
use crate::chase::{
    self, Chase, Interpreter, Move, Movement, Needs, Order, Plan, Target, read_slot,
};
use crate::engine::handler::{Context, ThiefMode, not_here};
use crate::engine::{Command, HeldCard, Inventory, Offer, OfferKind, OfferTarget};
use crate::error::{Error, Result, refuse};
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
        match target {
            OfferTarget::Hint if self.solo.as_ref().is_some_and(|solo| !solo.was_helped) => {
                refuse!(Illegal, "a hint costs stars, so it comes only from the command hint")
            }
            OfferTarget::Place(place) if game.names_from_afar() => {
                let answer = Move::Arrest(self.space_to_name(place, context)?);
                return Ok(vec![offer(game, vec![answer], None)]);
            }
            OfferTarget::Command(&Command::Arrest(space)) if game.names_from_afar() => {
                return Ok(vec![offer(game, vec![Move::Arrest(space)], None)]);
            }
            OfferTarget::Hint => {}
            _ if game.names_from_afar() => return Ok(Vec::new()),
            _ => {}
        }
        let interpreter = self.interpreter(context);
        let shows_hand = matches!(
            target,
            OfferTarget::Card(..) | OfferTarget::Hint | OfferTarget::Command(Command::Card(..))
        );
        if shows_hand && !game.is_open() && !context.access.sees(game.scene().turn.seat) {
            refuse!(Illegal, "that would show your cards to the other players");
        }
        let goal = match target {
            OfferTarget::Place(place) | OfferTarget::Card(_, Some(place)) => {
                Some(interpreter.place(place)?)
            }
            OfferTarget::Command(command) => return self.offers_for_command(command, context),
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
            OfferTarget::Command(_) => Vec::new(),
        };
        Ok(plans.into_iter().map(|moves| offer(game, moves, goal)).collect())
    }

    /// What a typed move would do. If it lacks a movement card: what it would do with each card that
    /// gets there, the shortest card first, or else with every card, the nearest first.
    fn offers_for_command(&self, command: &Command, context: Context<'_>) -> Result<Vec<Offer>> {
        let game = self.game();
        let command = command.clone().checked(context.setup)?;
        let (card, order) = match &command {
            Command::Use(typed) => {
                let (card, order) = read_movement(typed, &context.setup.board)?;
                (Some(card), order)
            }
            _ => (None, Some(order_of(&command).map_or_else(not_here, Ok)?)),
        };
        let goal = match order {
            Some(Order::Go(place) | Order::Walk(place)) => {
                self.interpreter(context).place(place).ok()
            }
            _ => None,
        };
        let offer_with = |card: Option<Movement>| {
            let moves = match (card, &order) {
                (None, Some(order)) => self.interpret(order, context)?,
                (None, None) => return not_here(),
                (Some(card), order) => {
                    self.interpret(&Order::Use(card, order.as_ref()), context)?
                }
            };
            Ok(offer(game, moves, goal))
        };
        let mut offers = Vec::new();
        if card.is_none() {
            let cards = game.scene().after_movements();
            offers.extend(cards.filter_map(|(card, _)| offer_with(Some(card)).ok()));
        }
        if offers.is_empty() {
            return Ok(vec![offer_with(card)?]);
        }
        let shortfall = |offer: &Offer| (offer.short, offer.toward.is_some());
        offers.sort_by_key(shortfall);
        let best = shortfall(&offers[0]);
        if offers[0].short == 0 {
            offers.retain(|offer| shortfall(offer) == best);
        }
        Ok(offers)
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
