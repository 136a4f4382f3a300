//! The engine's offers and a thief's choices, as things to confirm: a label, a sentence and a path.

use super::position::Position;
use crate::board::{Space, Square};
use crate::chase::{Move, Movement, Target};
use crate::engine::{Command, Offer, OfferKind, ThiefChoice};
use crate::render::{self, Audience, thief_choice};
use crate::save::Setup;
use crate::text::{counted, listed};
use crate::thief::Ruse;

#[derive(Clone, Debug)]
pub struct Choice {
    pub label: String,
    /// What confirming it does. It starts with a verb in lower case.
    pub effect: String,
    pub command: Command,
    /// The squares that a detective would pass.
    pub path: Vec<Square>,
    /// The spaces that the thief would pass, with those that he would then be forced to.
    pub route: Vec<Space>,
    pub card: Option<Movement>,
}

fn card_of(offer: &Offer) -> Option<Movement> {
    match offer.moves.first() {
        Some(&Move::Use(card)) => Some(card),
        _ => None,
    }
}

fn effect_of(setup: &Setup, offer: &Offer) -> String {
    if let (true, [Move::Arrest(space)]) = (render::is_answer(setup, offer), &offer.moves[..]) {
        return format!("answer that the thief is on {space}.");
    }
    let place = |square| render::place_for(&setup.board, square, Audience::Keypad);
    let steps = counted(offer.path.len(), "step");
    let title = offer.card.map(|card| card.to_string()).unwrap_or_default();
    let deed = |&step: &Move| {
        Some(match step {
            Move::Use(card) => format!("play {card}"),
            Move::Walk(_) if offer.kind == OfferKind::Arrest => format!("walk {steps}"),
            Move::Walk(to) => match offer.toward {
                Some(goal) if offer.short == 0 => format!("walk {steps}, next to {}", place(goal)),
                Some(goal) => format!("walk {steps} toward {}", place(goal)),
                None => format!("walk {steps} to {}", place(to)),
            },
            Move::Ride(to) => format!("ride to {}", place(to)),
            Move::Card(_, Target::None) => format!("play \"{title}\""),
            Move::Card(_, Target::Square(to)) => format!("play \"{title}\" to go to {}", place(to)),
            Move::Card(_, Target::Detective(seat)) => {
                format!("play \"{title}\" on {}", setup.players.name_in_sentence(seat))
            }
            Move::Arrest(space) => format!("try an arrest at {space}"),
            Move::End => "end your turn".into(),
            Move::Thief(_) | Move::Ruse(_) => return None,
        })
    };
    let mut text = listed(offer.moves.iter().filter_map(deed), "and") + ".";
    if offer.toward.is_some() && offer.short > 0 {
        text += &format!(" You stop {} short.", counted(offer.short, "step"));
    }
    text += &match (offer.kind, setup.penalty()) {
        (OfferKind::Arrest, penalty) => format!(" That ends your turn. A wrong arrest {penalty}."),
        _ if offer.ends_turn => String::new(),
        _ => " Your turn goes on.".into(),
    };
    if let Some(card) = offer.card
        && offer.kind == OfferKind::Card
        && !offer.ends_turn
    {
        let effect = card.effect(setup.players.count());
        text += &format!(" {effect} You can play only one card in a turn.");
    }
    match card_of(offer) {
        Some(Movement::Regroup) => text += " You get all your cards back.",
        Some(Movement::Ask) => text += " You get a tip after your turn.",
        _ => {}
    }
    text
}

/// Whether a click on this space more likely means an arrest than a walk. Alone, a guess costs
/// stars, so it must be the one space that is marked, or that a lesson shows the thief on.
fn is_wanted_arrest(position: &Position, space: Space) -> bool {
    let view = &position.view;
    let shown = view.lesson().map(|lesson| &lesson.shown_route);
    match shown.filter(|route| route.len() == view.numbered_clues.len()) {
        Some(route) => route.last() == Some(&space),
        None if view.solo.is_some() => view.notes.at(0) == [space],
        None => view.arrests.contains(&space),
    }
}

impl Choice {
    pub fn of_offer(setup: &Setup, offer: &Offer) -> Self {
        let card = card_of(offer);
        let stays = offer.path.is_empty() && offer.leap.is_none();
        let label = match card {
            None => render::offer(setup, offer).0,
            Some(card) if offer.kind == OfferKind::Arrest => format!("Arrest, by {card}"),
            Some(card) if stays && offer.ends_turn => format!("Stay, by {card}"),
            Some(card) if stays => format!("Play {card}"),
            Some(card) if offer.short > 0 => format!("Toward it by {card}"),
            Some(card) if offer.toward.is_some() => format!("Next to it by {card}"),
            Some(card) => format!("Go by {card}"),
        };
        Self {
            label,
            effect: effect_of(setup, offer),
            command: offer.command.clone(),
            path: offer.path.iter().copied().chain(offer.leap).collect(),
            route: Vec::new(),
            card,
        }
    }

    /// The offers for a square, with the likeliest wish first: an arrest only if the space is a
    /// suspect, and the `card` that the person has chosen before any other.
    pub fn for_square(position: &Position, offers: &[Offer], card: Option<Movement>) -> Vec<Self> {
        let mut offers = Vec::from_iter(offers);
        let stops_short =
            |offer: &Offer| card_of(offer).is_some() && (offer.short > 0 || offer.toward.is_some());
        offers.sort_by_key(|offer| (card.is_some() && card_of(offer) != card, stops_short(offer)));
        let (arrests, mut others): (Vec<_>, Vec<_>) =
            offers.into_iter().partition(|offer| offer.kind == OfferKind::Arrest);
        // Few turns need to go on after the move, so only the first card offers that.
        let first_card = others.first().and_then(|offer| card_of(offer));
        others.retain(|offer| offer.ends_turn || card_of(offer) == first_card);
        // Of the cards that fall short, only the best and regroup are worth a button.
        let is_useful = |card| card == first_card || card == Some(Movement::Regroup);
        let gets_there = others.first().is_some_and(|offer| !stops_short(offer));
        others.retain(|offer| !stops_short(offer) || !gets_there && is_useful(card_of(offer)));
        if let Some(&arrest) = arrests.first() {
            let is_suspect = matches!(arrest.moves.last(), Some(&Move::Arrest(space)) if is_wanted_arrest(position, space));
            let has_card = card.is_none() || card_of(arrest) == card;
            others.insert(if is_suspect && has_card { 0 } else { others.len().min(1) }, arrest);
        }
        let choice = |offer: &Offer| match (card_of(offer), Self::of_offer(&position.setup, offer))
        {
            (Some(_), choice) if !offer.ends_turn => {
                Self { label: format!("{}, keeping my turn", choice.label), ..choice }
            }
            (_, choice) => choice,
        };
        others.into_iter().map(choice).collect()
    }

    pub fn of_thief(position: &Position, choice: &ThiefChoice) -> Self {
        let board = &position.setup.board;
        let via = choice.via.map(|via| format!(" by way of {via}")).unwrap_or_default();
        let verb = if choice.robs { "rob" } else { "move to" };
        let trick = if choice.is_trick { ", with your trick" } else { "" };
        let deed =
            format!("{verb} {}{via}{trick}. {}", choice.space, thief_choice::evidence(choice));
        let sentences = [Some(deed), render::forced_line(choice), thief_choice::danger(choice)];
        let effect = Vec::from_iter(sentences.into_iter().flatten()).join(" ");
        let forced = choice.forced.iter().map(|&(space, _)| space);
        Self {
            label: thief_choice::label(board, choice),
            effect,
            command: Command::Move(choice.command.clone()),
            path: Vec::new(),
            route: choice.via.into_iter().chain([choice.space]).chain(forced).collect(),
            card: None,
        }
    }

    pub fn of_ruse(ruse: Ruse) -> Self {
        Self {
            label: format!("Play {ruse}"),
            effect: format!("play {ruse}, and then choose your move. {}", ruse.effect()),
            command: Command::Use(ruse.to_string()),
            path: Vec::new(),
            route: Vec::new(),
            card: None,
        }
    }

    /// The thief's choices that a typed line could mean: by their letter, space or exact command.
    pub fn typed_by_thief(position: &Position, line: &str) -> Vec<Self> {
        let line = line.trim().to_lowercase();
        let typed = line.trim_start_matches("move").trim_start_matches("use").trim();
        let ruses = position.thief_view.iter().flat_map(|view| &view.ruses);
        if let Some(&ruse) = ruses.into_iter().find(|ruse| ruse.to_string() == typed) {
            return vec![Self::of_ruse(ruse)];
        }
        let choices = position.thief_choices();
        let is_exact = |choice: &&ThiefChoice| {
            choice.letter.is_some_and(|letter| letter.to_string() == typed)
                || choice.command.trim_start_matches("move ") == typed
        };
        let mut meant = Vec::from_iter(choices.iter().filter(is_exact));
        if meant.is_empty() {
            meant.extend(choices.iter().filter(|choice| choice.space.to_string() == typed));
        }
        meant.into_iter().map(|choice| Self::of_thief(position, choice)).collect()
    }
}
