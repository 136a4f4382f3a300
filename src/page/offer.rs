//! What a tap on a square or a card leads to.

use serde::Serialize;

use super::PageError;
use crate::board::{Space, Square};
use crate::chase::Move;
use crate::engine::{Client, Command, Event, Offer, OfferKind, OfferTarget, Session};
use crate::render;
use crate::save::Setup;

/// What a person has pointed at.
#[derive(Clone, Debug)]
pub enum PickTarget {
    /// A square or a space, a card by its number from 1, or both.
    At {
        place: Option<String>,
        card: Option<usize>,
    },
    End,
    /// Whatever the hard bot would do.
    Hint,
}

/// A button for one thing that a detective can do.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct OfferButton {
    /// The argument of `take` that carries this out.
    moves: String,
    deed: OfferKind,
    label: String,
    detail: String,
    path: Vec<Square>,
    leap: Option<Square>,
    ends_turn: bool,
    /// Whether it is a move that leaves the turn open, which few turns need.
    goes_on: bool,
    /// The name of the movement card that it plays, if any.
    movement: Option<String>,
    /// Whether that card falls short of the place.
    is_short: bool,
}

impl OfferButton {
    fn new(setup: &Setup, offer: Offer) -> Option<Self> {
        let (label, detail) = render::offer(setup, &offer);
        let moves_pawn =
            offer.kind == OfferKind::Walk || offer.kind == OfferKind::Card && offer.leap.is_some();
        let movement = match offer.moves.first() {
            Some(Move::Use(card)) => Some(card.to_string()),
            _ => None,
        };
        let is_movement = movement.is_some();
        let goes_on = moves_pawn && !offer.ends_turn && !is_movement;
        let Command::Move(moves) = offer.command else { return None };
        Some(Self {
            moves,
            deed: offer.kind,
            label,
            detail,
            path: offer.path,
            leap: offer.leap,
            ends_turn: offer.ends_turn,
            goes_on,
            movement,
            is_short: is_movement && offer.short > 0,
        })
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Picked {
    choices: Vec<OfferButton>,
    /// For a numbered space: where the thief can go from it, and the same in words.
    neighbours: Vec<Space>,
    text: String,
}

impl Picked {
    fn near(setup: &Setup, event: Option<Event>) -> Self {
        let Some(Event::Near { space, spaces, sides, rides, by_trick, wanted, .. }) = event else {
            return Self::default();
        };
        let list =
            |spaces: &[Space]| spaces.iter().map(Space::to_string).collect::<Vec<_>>().join(", ");
        let neighbours: Vec<Space> = spaces.iter().map(|next| next.space).collect();
        let ways = match sides {
            Some([one, other]) => format!("between {} and {}", list(&one), list(&other)),
            None => format!("one move from {}", list(&neighbours)),
        };
        let subway = if rides.is_empty() { "" } else { ", and on the subway" };
        let kind = setup.board.get(space).map(|location| location.kind().to_string());
        let mut text = format!("{space}, {}: {ways}{subway}.", kind.unwrap_or_default());
        if let Some(crook) = wanted
            && !by_trick.is_empty()
        {
            text += &format!(" {}", render::near_by_trick(crook, &by_trick));
        }
        Self { choices: Vec::new(), neighbours: [neighbours, by_trick].concat(), text }
    }

    /// Describes what was pointed at, and lists what this client can do about it now.
    pub fn new(
        session: &mut Session,
        client: Client,
        target: &PickTarget,
    ) -> Result<Self, PageError> {
        let is_walking = client.viewer.seat().is_some()
            && client.viewer == session.actor()
            && session.setup().mode.has_seats()
            && !session.is_thiefs_turn();
        let (place, aim) = match target {
            PickTarget::At { place, card: Some(card) } => {
                (place.as_deref(), Some(OfferTarget::Card(*card, place.as_deref())))
            }
            PickTarget::At { place: Some(place), card: None } if is_walking => {
                (Some(place.as_str()), Some(OfferTarget::Place(place)))
            }
            PickTarget::At { place, card: None } => (place.as_deref(), None),
            PickTarget::End => (None, Some(OfferTarget::End)),
            PickTarget::Hint => (None, Some(OfferTarget::Hint)),
        };
        let mut picked = Self::default();
        if let Some(Ok(space)) = place.map(|place| session.setup().board.find(place))
            && let Ok(reply) = session.run(client, Command::Near(space))
        {
            picked = Self::near(reply.session().setup(), reply.events(client.viewer).next());
        }
        if let Some(aim) = aim {
            let offers = session.offers(client, aim);
            for offer in offers.map_err(|error| PageError::of_command(session, client, error))? {
                picked.choices.extend(OfferButton::new(session.setup(), offer));
            }
        }
        Ok(picked)
    }
}
