//! What changes seldom in a game, such as money and the thief's trick, and the answer to `status`.

use itertools::Itertools;

use super::turn::{self, YOU};
use crate::board::Board;
use crate::chase::TEAM_GOAL;
use crate::engine::{ChaseView, DetectiveView, Hand};
use crate::render::solo;
use crate::table::{Seat, Status};
use crate::text::{counted, listed};

/// The detectives are told when a thief who chooses has no more than this many moves left to rob.
const WARNING_MOVES: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Money(Seat),
    Reward,
    TeamScore,
    Trick,
    ThiefsCards,
    Deadline,
    Hand(Seat),
}

#[derive(PartialEq, Eq)]
pub struct Fact {
    pub topic: Topic,
    pub sentence: String,
}

/// A name with the form of a verb that goes with it.
fn with_verb(name: &str, for_you: &str, for_others: &str) -> String {
    format!("{name} {}", if name == YOU { for_you } else { for_others })
}

fn money(detective: &DetectiveView) -> String {
    let DetectiveView { money, debt, .. } = detective;
    let player = &detective.name_on_screen();
    if debt.is_nothing() {
        format!("{} {money}.", with_verb(player, "have", "has"))
    } else {
        format!("{} {debt} in fines.", with_verb(player, "owe", "owes"))
    }
}

/// A detective's sleuth cards, each with the command that plays it.
pub fn sleuth_cards(name: &str, hand: &Hand) -> String {
    let cards =
        (1..).zip(&hand.cards).map(|(number, card)| format!("card {number}, {}", card.title));
    let cards =
        if hand.cards.is_empty() { "no cards".into() } else { cards.format("; ").to_string() };
    format!("{} {cards}.", with_verb(name, "hold", "holds"))
}

pub fn facts(view: &ChaseView) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |topic, sentence| facts.push(Fact { topic, sentence });
    match view.crime_limit {
        _ if let Some(solo) = &view.solo => {
            add(Topic::TeamScore, solo::standing(solo) + ".");
            solo::stars_left(solo).into_iter().for_each(|left| add(Topic::Reward, left + "."));
        }
        Some(limit) => add(
            Topic::TeamScore,
            format!(
                "The detectives have caught {} of {TEAM_GOAL} thieves. The count of crimes is {}, \
                 and the detectives lose at {}.",
                view.caught,
                view.crimes,
                limit + 1
            ),
        ),
        None => {
            for (seat, detective) in view.detectives.iter().enumerate() {
                add(Topic::Money(Seat(seat)), money(detective));
            }
            add(Topic::Reward, format!("The reward is {}.", view.reward));
        }
    }
    if let Some(crook) = view.wanted {
        add(Topic::Trick, format!("{} has a trick. {}", crook.name(), crook.trick()));
    }
    if let Some(cards) = &view.thief_cards {
        let titles = listed(cards.iter().map(|card| &card.title), "and");
        let titles = if titles.is_empty() { "no cards" } else { &titles };
        add(Topic::ThiefsCards, format!("The thief holds {titles}."));
    }
    if let Some(left @ ..=WARNING_MOVES) = view.moves_left {
        add(Topic::Deadline, format!("The thief must rob within {}.", counted(left, "move")));
    }
    if let Some(hand) = &view.hand
        && hand.cards.iter().any(|card| card.sleuth.is_some())
        && let Some(holder) = view.detectives.get(hand.seat.0)
    {
        add(Topic::Hand(hand.seat), sleuth_cards(&holder.name_on_screen(), hand));
    }
    facts
}

/// Where a detective stands, with their movement cards and any turn that they must miss.
fn detective(board: &Board, detective: &DetectiveView) -> String {
    let name = &detective.name_on_screen();
    let place = turn::location(board, detective.place.square);
    let mut text = format!("{} {place}.", with_verb(name, "are", "is"));
    if !detective.movements.is_empty() {
        let cards = listed(detective.movements.iter(), "and");
        text += &format!(" {} {cards}.", with_verb(name, "hold", "holds"));
    }
    if detective.fined || detective.lost_turns > 0 {
        text += &format!(" {name} must miss a turn.");
    }
    text
}

/// The answer to `status`.
pub fn status(board: &Board, view: &ChaseView) -> String {
    let mut lines = vec![facts(view).iter().map(|fact| &fact.sentence).join(" ")];
    lines.extend(view.detectives.iter().map(|each| detective(board, each)));
    if !view.clues.is_empty() {
        lines.push(format!("The latest clues, oldest first, are {}.", listed(&view.clues, "and")));
    }
    if matches!(view.status, Status::Turn(seat) if seat == view.active) {
        lines.push(turn::whose(view));
    }
    lines.join("\n")
}
