//! How a full game stands, in the terms that the page draws.

use serde::Serialize;

use super::Settings;
use super::solo::SoloState;
use crate::board::{Space, Square};
use crate::chase::Movement;
use crate::engine::{
    CaptureView, CardView, ChaseView, DetectiveView, HeldCard, Lead, Notes, Seat, Session, View,
    Viewer,
};
use crate::render;
use crate::save::Setup;
use crate::text::counted;
use crate::thief::Crook;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Pawn {
    name: String,
    money: String,
    square: Square,
    is_bot: bool,
    sits_out: bool,
    /// All six movement cards under the modern rules, and otherwise none.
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

fn movement_cards(detective: &DetectiveView) -> Vec<MovementCard> {
    if detective.movements.is_empty() {
        return Vec::new();
    }
    let cards = detective.movements.full_hand().iter().map(|card| MovementCard {
        name: card.to_string(),
        steps: card.steps(),
        effect: card.effect(),
        is_held: detective.movements.has(card),
    });
    cards.collect()
}

/// The squares that one movement card can take the detective to.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct CardReach {
    name: String,
    steps: u16,
    squares: Vec<Square>,
}

impl CardReach {
    fn new((card, squares): &(Movement, Vec<Square>)) -> Self {
        Self { name: card.to_string(), steps: card.steps(), squares: squares.clone() }
    }
}

/// One detective's cards, last tip and marks.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Holding {
    seat: Seat,
    cards: Vec<HeldCard>,
    tip: Option<HeldTip>,
    notes: Notes,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct HeldTip {
    space: Space,
    /// How often the thief has moved since.
    moves_since: usize,
    text: String,
}

impl HeldTip {
    fn new((space, moves_since): (Space, usize)) -> Self {
        let text = if moves_since == 0 {
            format!("The tip: the thief is on {space} now.")
        } else {
            format!("The tip: the thief was on {space}, {} ago.", counted(moves_since, "move"))
        };
        Self { space, moves_since, text }
    }
}

/// A button for a place that is worth walking to.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlaceButton {
    square: Square,
    label: String,
    detail: String,
}

/// Leaves out the places that the detective can do nothing about in the rest of this turn.
fn place_buttons(setup: &Setup, chase: &ChaseView) -> Vec<PlaceButton> {
    let can_move = chase.steps > 0 || chase.awaits_movement;
    let mut buttons = Vec::new();
    for goal in &chase.shortcuts {
        let can_arrest = goal.place.space.is_some_and(|space| chase.arrests.contains(&space));
        let is_station = goal.lead == Lead::Station;
        // A detective who can ride from here has a button for that.
        let is_needless = is_station && !chase.rides.is_empty() || goal.is_detour;
        if (can_move || can_arrest) && !is_needless {
            let (name, steps) = (render::lead(&setup.board, goal), counted(goal.steps, "step"));
            let (label, detail) = match goal.lead {
                Lead::Station => ("Go to the subway".into(), steps),
                Lead::Area => (format!("Go to {name}"), format!("{steps} to its middle")),
                _ => (format!("Go to {}", name.replace("mark ", "marked ")), steps),
            };
            buttons.push(PlaceButton { square: goal.place.square, label, detail });
        }
    }
    buttons
}

/// The game to suggest after a win.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct NextChallenge {
    /// It follows "Next, try".
    name: &'static str,
    settings: Settings,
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
    /// The number of the clue of the thief's last move.
    latest_clue: u64,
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
    /// While a movement card is due: the reach of each card held, the shortest card first.
    card_reach: Option<Vec<CardReach>>,
    /// The cards of a thief who chooses, under the modern rules.
    thief_cards: Option<Vec<CardView>>,
    suggestions: Vec<PlaceButton>,
    /// Whether a space that fits the last clue can be named in an arrest in this turn.
    is_close: bool,
    /// Whether a ride can start from where the detective to act stands.
    can_ride: bool,
    /// The holdings that the viewer may see.
    holdings: Vec<Holding>,
    /// Once the game is over: its summary, whose last line says who won.
    ending: Option<Vec<String>>,
    challenge: Option<NextChallenge>,
    /// Present in a lesson or a case.
    solo: Option<SoloState>,
}

/// Whether a capture is to the credit of a person, or of a team that has one.
pub(super) fn is_ours(setup: &Setup, capture: &CaptureView) -> bool {
    !setup.players.is_bot(capture.seat) || setup.team().is_some() && setup.players.people() > 0
}

impl ChaseState {
    /// `chase` is what is inside `view`.
    pub(super) fn new(session: &Session, viewer: Viewer, view: &View, chase: &ChaseView) -> Self {
        let setup = session.setup();
        let players = &setup.players;
        let pawn = |(seat, detective): (Seat, &DetectiveView)| Pawn {
            name: detective.name_on_screen(),
            money: detective.balance(),
            cards: movement_cards(detective),
            square: detective.place.square,
            is_bot: players.is_bot(seat),
            sits_out: detective.fined || detective.lost_turns > 0,
        };
        let holding = |seat| {
            let held = session.inventory(viewer, seat)?;
            Some(Holding {
                seat,
                cards: held.cards,
                tip: held.hand.tip.map(HeldTip::new),
                notes: held.notes,
            })
        };
        Self {
            pawns: players.seats().zip(&chase.detectives).map(pawn).collect(),
            active: chase.active,
            chooser: setup.thief_seat().map(|seat| setup.seats().name_on_screen(seat)),
            hideout: chase.thief_space,
            is_watched: setup.seats().people() == 0,
            dice: chase.dice,
            steps: chase.steps,
            latest_clue: chase.latest,
            face: chase.face,
            has_trick: chase.wanted.is_some(),
            has_capture: !chase.captures.is_empty(),
            is_last_ours: chase.captures.last().is_some_and(|capture| is_ours(setup, capture)),
            reward: chase.reward.to_string(),
            progress: render::progress(chase),
            omits_tips: chase.omits_tips,
            reach: chase.reach.clone(),
            card_reach: chase
                .awaits_movement
                .then(|| chase.card_reach.iter().map(CardReach::new).collect()),
            thief_cards: chase.thief_cards.clone(),
            suggestions: place_buttons(setup, chase),
            is_close: chase.is_close,

            can_ride: !chase.rides.is_empty(),
            holdings: players.seats().filter_map(holding).collect(),
            ending: render::ending(setup, view)
                .map(|text| text.lines().map(String::from).collect()),
            challenge: render::next_challenge(setup, view)
                .map(|it| NextChallenge { name: it.name, settings: Settings(it.settings) }),
            solo: SoloState::of(setup, chase),
        }
    }
}
