//! What a tap on a square or a card leads to.

use serde::Serialize;
use stop_thief::board::{Space, Square};
use stop_thief::engine::{Command, Deed, Event, Offer};
use stop_thief::render;
use stop_thief::save::Setup;

/// One button.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Choice {
    /// What [`Game::take`](crate::Game::take) is given for it.
    moves: String,
    deed: Deed,
    label: String,
    detail: String,
    path: Vec<Square>,
    leap: Option<Square>,
    ends_turn: bool,
    /// Whether it is a move that leaves the turn open, which few turns need.
    goes_on: bool,
}

impl Choice {
    pub(crate) fn new(setup: &Setup, offer: Offer) -> Option<Self> {
        let (label, detail) = render::offer(setup, &offer);
        let moves = offer.deed == Deed::Walk || offer.deed == Deed::Card && offer.leap.is_some();
        let goes_on = moves && !offer.ends_turn;
        let Command::Move(moves) = offer.command else { return None };
        Some(Self {
            moves,
            deed: offer.deed,
            label,
            detail,
            path: offer.path,
            leap: offer.leap,
            ends_turn: offer.ends_turn,
            goes_on,
        })
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Picked {
    pub(crate) choices: Vec<Choice>,
    /// For a numbered space: where the thief can go from it, and the same in words.
    neighbours: Vec<Space>,
    text: String,
}

impl Picked {
    pub(crate) fn near(setup: &Setup, event: Option<Event>) -> Self {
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
        if let Some(crook) = wanted.filter(|_| !by_trick.is_empty()) {
            text += &format!(" {}", render::near_by_trick(crook, &by_trick));
        }
        Self { choices: Vec::new(), neighbours: [neighbours, by_trick].concat(), text }
    }
}
