//! How a full game stands, in the terms that the page draws.

use serde::Serialize;
use stop_thief::board::{Space, Square};
use stop_thief::engine::{ChaseView, Detective, Engine, HeldCard, Seat, View, Viewer};
use stop_thief::render;
use stop_thief::save::{Mode, Setup};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Pawn {
    name: String,
    money: String,
    square: Square,
    is_bot: bool,
    sits_out: bool,
}

/// One detective's cards, last tip and marks.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Holding {
    seat: Seat,
    cards: Vec<HeldCard>,
    /// The space, and how often he has moved since.
    tip: Option<(Space, usize)>,
    marks: Vec<Space>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ChaseState {
    pawns: Vec<Pawn>,
    /// Who acts, or acted last.
    active: Seat,
    dice: [u8; 2],
    steps: u16,
    thief: &'static str,
    reward: String,
    progress: String,
    reach: Vec<Square>,
    /// Places worth walking to, with their distances.
    suggestions: Vec<(Square, u16)>,
    /// The suspected spaces that can be named in this turn.
    arrests: Vec<Space>,
    /// Whether a ride can start from where the detective to act stands.
    can_ride: bool,
    /// Whether rivals share the screen, so that a holding is shown only when its owner asks.
    private: bool,
    /// A lone person's, a whole team's, or else only that of the person to act.
    holdings: Vec<Holding>,
    /// Once it is over: the summary, and last who won.
    ending: Option<Vec<String>>,
}

/// Whose knowledge may stay on the screen: a lone person's, or else only the table's.
pub(crate) fn screen_viewer(setup: &Setup) -> Viewer {
    let mut people = setup.players.seats().filter(|&seat| !setup.players.is_bot(seat));
    match (people.next(), people.next()) {
        _ if !setup.mode.has_seats() => Viewer::Seat(Seat(0)),
        (Some(seat), None) => Viewer::Seat(seat),
        _ => Viewer::Table,
    }
}

impl ChaseState {
    /// `chase` is what is inside `view`.
    pub(crate) fn new(engine: &Engine, view: &View, chase: &ChaseView) -> Self {
        let (setup, players) = (engine.setup(), &engine.setup().players);
        let is_team = matches!(setup.mode, Mode::Play(Some(_)));
        let pawn = |(seat, detective): (Seat, &Detective)| Pawn {
            name: detective.player.clone(),
            money: detective.money.to_string(),
            square: detective.place.square,
            is_bot: players.is_bot(seat),
            sits_out: detective.fined || detective.lost_turns > 0,
        };
        let is_shown = |&seat: &Seat| {
            is_team || [screen_viewer(setup), engine.actor()].contains(&Viewer::Seat(seat))
        };
        let holding = |seat| {
            let held = engine.belongings(seat)?;
            Some(Holding { seat, cards: held.cards, tip: held.hand.tip, marks: held.marks })
        };
        Self {
            pawns: players.seats().zip(&chase.detectives).map(pawn).collect(),
            active: chase.active,
            dice: chase.dice,
            steps: chase.steps,
            thief: chase.thief,
            reward: chase.reward.to_string(),
            progress: render::progress(chase),
            reach: chase.reach.clone(),
            suggestions: chase.suggestions.iter().map(|to| (to.place.square, to.steps)).collect(),
            arrests: chase.arrests.clone(),
            can_ride: !chase.rides.is_empty(),
            private: !is_team && players.people() > 1,
            holdings: players.seats().filter(is_shown).filter_map(holding).collect(),
            ending: render::ending(setup, view)
                .map(|text| text.lines().map(String::from).collect()),
        }
    }
}
