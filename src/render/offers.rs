//! The labels of the buttons that offer moves.

use super::Audience;
use super::deeds::place_for;
use crate::board::{Board, Square};
use crate::chase::{Move, Movement, Target};
use crate::engine::{Offer, OfferKind};
use crate::save::Setup;
use crate::text::counted;

/// The part of the board that a square is in, such as "top left". A station's number does not say.
fn corner(board: &Board, square: Square) -> Option<String> {
    let squares = board.squares()?;
    let down = ["top", "", "bottom"][3 * square.row() / squares.height()];
    let across = ["left", "", "right"][3 * square.column() / squares.width()];
    Some(match format!("{down} {across}").trim() {
        "" => "centre".into(),
        corner => corner.into(),
    })
}

/// The label and the detail of an offer that starts with a movement card.
fn movement(setup: &Setup, offer: &Offer, card: Movement) -> (String, String) {
    let place = |square| place_for(&setup.board, square, Audience::Keypad);
    let last = offer.moves.iter().rev().find(|step| **step != Move::End);
    let short = format!("{} short", counted(offer.short, "step"));
    let deed = match last {
        Some(Move::Arrest(space)) => format!("arrest at {space}"),
        _ if offer.short > 0 && offer.leap.is_some() => format!("takes the subway, stops {short}"),
        _ if offer.short > 0 => format!("stops {short}"),
        Some(&Move::Ride(to)) => format!("ride to {}", place(to)),
        Some(Move::Walk(_)) if offer.leap.is_some() => "gets there by subway".into(),
        Some(Move::Walk(_)) => "gets there".into(),
        _ => "stay here".into(),
    };
    (format!("{card} {}", card.steps()), deed)
}

/// Whether it only names the thief's space, as in a lesson.
pub fn is_answer(setup: &Setup, offer: &Offer) -> bool {
    setup.is_quiz() && matches!(offer.moves[..], [Move::Arrest(_)])
}

/// An offer's label, and a detail in smaller print about what it takes or costs.
pub fn offer(setup: &Setup, offer: &Offer) -> (String, String) {
    let place = |square| place_for(&setup.board, square, Audience::Keypad);
    if let Some(&Move::Use(card)) = offer.moves.first() {
        return movement(setup, offer, card);
    }
    let title = offer.card.map(|card| card.to_string()).unwrap_or_default();
    let steps = |count: usize| counted(count, "step");
    let label = offer.moves.iter().find_map(|&step| {
        Some(match (step, offer.kind) {
            (Move::Arrest(space), _) if is_answer(setup, offer) => format!("He is on {space}"),
            (Move::Arrest(space), _) => format!("Arrest at {space}"),
            (Move::Walk(_), OfferKind::Walk) if !offer.ends_turn => "Walk, keeping my turn".into(),
            (Move::Walk(to), OfferKind::Walk) => match offer.toward {
                Some(goal) => format!("Walk toward {}", place(goal)),
                None => format!("Walk to {}", place(to)),
            },
            (Move::Ride(to), OfferKind::Ride) => {
                let space = setup.board.squares().and_then(|squares| squares.space_at_station(to));
                format!("Ride to {}", space.map_or_else(|| place(to), |space| space.to_string()))
            }
            (Move::Card(_, target), OfferKind::Card) => match target {
                Target::None => "Play the card".into(),
                Target::Detective(seat) => {
                    format!("Play it on {}", setup.players.name_in_sentence(seat))
                }
                Target::Square(_) if !offer.ends_turn => "Move, keeping my turn".into(),
                Target::Square(to) => format!("Move to {}", place(to)),
            },
            (Move::End, _) => "End the turn".into(),
            _ => return None,
        })
    });
    let detail = match (offer.kind, offer.ends_turn) {
        _ if is_answer(setup, offer) => "Give this answer".into(),
        (OfferKind::Arrest, _) => format!("A wrong arrest {}", setup.penalty()),
        (OfferKind::Walk, true) => format!("{}, ends the turn", steps(offer.path.len())),
        (OfferKind::Ride, _) => {
            let corner = offer.leap.and_then(|to| corner(&setup.board, to)).unwrap_or_default();
            format!(
                "{corner}, {}",
                if offer.ends_turn { "ends the turn" } else { "your turn goes on" }
            )
        }
        (OfferKind::Card, true) => format!("{title}, ends the turn"),
        (OfferKind::Card, false) => title,
        _ if offer.steps == 0 && offer.kind != OfferKind::End => {
            "you can still play a card or arrest".into()
        }
        _ => format!("{} left", steps(offer.steps.into())),
    };
    (label.unwrap_or_default(), detail)
}
