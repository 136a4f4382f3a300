//! How a full game stands, in the terms that the page draws.

use serde::Serialize;

use crate::board::{Space, Square};
use crate::chase::Movements;
use crate::engine::{
    CaptureView, CardView, ChaseView, DetectiveView, HeldCard, Lead, Notes, Seat, Session, View,
    Viewer,
};
use crate::render;
use crate::save::Setup;
use crate::thief::Crook;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Pawn {
    name: String,
    money: String,
    square: Square,
    is_bot: bool,
    sits_out: bool,
    /// All six under the modern rules, and otherwise none.
    cards: Vec<MovementCard>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct MovementCard {
    name: String,
    steps: u16,
    effect: String,
    is_held: bool,
}

/// One detective's cards, last tip and marks.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Holding {
    seat: Seat,
    cards: Vec<HeldCard>,
    /// The space, and how often he has moved since.
    tip: Option<(Space, usize)>,
    notes: Notes,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct ChaseState {
    pawns: Vec<Pawn>,
    /// Who acts, or acted last.
    active: Seat,
    /// Who chooses the thief's moves, and where he is if he is the viewer.
    chooser: Option<String>,
    hideout: Option<Space>,
    /// Whether only bots play.
    is_watched: bool,
    dice: [u8; 2],
    steps: u16,
    /// The picture on the poster, and whether he uses his trick.
    face: Crook,
    has_trick: bool,
    /// Whether any thief has been caught, and whether the last capture is to a person's credit.
    has_capture: bool,
    is_last_ours: bool,
    reward: String,
    progress: String,
    /// Whether the chances leave out a tip of the team's.
    omits_tips: bool,
    reach: Vec<Square>,
    /// While a movement card is due: each of those, with the steps of the shortest card that gets there.
    ranges: Option<Vec<(Square, u16)>>,
    /// The cards of a thief who chooses, under the modern rules.
    thief_cards: Option<Vec<CardView>>,
    /// Places worth walking to: their names, why, and their distances.
    suggestions: Vec<(Square, String, Lead, u16)>,
    /// The suspected spaces that can be named in this turn.
    arrests: Vec<Space>,
    /// Whether any space that fits the last clue can be.
    is_close: bool,
    /// Whether a ride can start from where the detective to act stands.
    can_ride: bool,
    /// Those that the viewer may see.
    holdings: Vec<Holding>,
    /// Once it is over: the summary, and last who won.
    ending: Option<Vec<String>>,
}

/// Whether a capture is to the credit of a person, or of a team that has one.
pub(super) fn is_ours(setup: &Setup, capture: &CaptureView) -> bool {
    !setup.players.is_bot(capture.seat) || setup.team().is_some() && setup.players.people() > 0
}

impl ChaseState {
    /// `chase` is what is inside `view`.
    pub(super) fn new(session: &Session, viewer: Viewer, view: &View, chase: &ChaseView) -> Self {
        let (setup, players) = (session.setup(), &session.setup().players);
        let pawn = |(seat, detective): (Seat, &DetectiveView)| Pawn {
            name: detective.player.clone(),
            money: detective.balance(),
            cards: Movements::ALL
                .iter()
                .filter(|_| !detective.movements.is_empty())
                .map(|card| MovementCard {
                    name: card.to_string(),
                    steps: card.steps(),
                    effect: card.effect(),
                    is_held: detective.movements.has(card),
                })
                .collect(),
            square: detective.place.square,
            is_bot: players.is_bot(seat),
            sits_out: detective.fined || detective.lost_turns > 0,
        };
        let holding = |seat| {
            let held = session.inventory(viewer, seat)?;
            Some(Holding { seat, cards: held.cards, tip: held.hand.tip, notes: held.notes })
        };
        Self {
            pawns: players.seats().zip(&chase.detectives).map(pawn).collect(),
            active: chase.active,
            chooser: setup.thief_seat().map(|seat| setup.seats().name(seat)),
            hideout: chase.thief_space,
            is_watched: setup.seats().people() == 0,
            dice: chase.dice,
            steps: chase.steps,
            face: chase.face,
            has_trick: chase.wanted.is_some(),
            has_capture: !chase.captures.is_empty(),
            is_last_ours: chase.captures.last().is_some_and(|capture| is_ours(setup, capture)),
            reward: chase.reward.to_string(),
            progress: render::progress(chase),
            omits_tips: chase.omits_tips,
            reach: chase.reach.clone(),
            ranges: chase.awaits_movement.then(|| {
                chase.ranges.iter().map(|&(square, card)| (square, card.steps())).collect()
            }),
            thief_cards: chase.thief_cards.clone(),
            suggestions: chase
                .shortcuts
                .iter()
                .map(|to| (to.place.square, render::lead(&setup.board, to), to.lead, to.steps))
                .collect(),
            is_close: chase.is_close,
            arrests: chase.arrests.clone(),
            can_ride: !chase.rides.is_empty(),
            holdings: players.seats().filter_map(holding).collect(),
            ending: render::ending(setup, view)
                .map(|text| text.lines().map(String::from).collect()),
        }
    }
}
