//! The parts of a turn's screen: the pawns on the map, the money, the hand and what can be done.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::deeds::place;
use super::map::Overlay;
use crate::board::Board;
use crate::chase::TEAM_GOAL;
use crate::engine::{ChaseView, Detective, Hand, Suggestion};
use crate::picture::{Ink, Picture};
use crate::table::Seat;
use crate::text::{counted, listed};

/// A label with its ink, and the text after it.
type Item = ((String, Ink), String);

fn token(seat: Seat) -> (String, Ink) {
    (format!("@{seat}"), Ink::Filled(seat.0 as u8))
}

fn labelled(label: impl Into<String>, text: impl Into<String>) -> Item {
    ((label.into(), Ink::Strong), text.into())
}

/// Lays items out in lines of at most `width`, never parting one.
fn flow(items: impl IntoIterator<Item = Item>, width: usize) -> Picture {
    let (mut picture, mut used) = (Picture::default(), width);
    for ((label, ink), text) in items {
        let length = label.width() + 1 + text.width();
        if used + length > width {
            picture.line();
            used = 0;
        }
        picture.ink(label, ink).plain(format_args!(" {text}   "));
        used += length + 3;
    }
    picture.wrapped(width)
}

/// The detectives, the squares in reach, and with assistance the chances.
pub fn overlay(view: &ChaseView) -> Overlay {
    let mut overlay = Overlay::of_chances(&view.chances);
    if view.chances.is_empty() {
        overlay = overlay.focused_on(view.fitting.iter().copied());
    }
    overlay.anchor = Some(view.detectives[view.active.0].place.square);
    overlay.marked.extend(&view.reach);
    for seat in (0..view.detectives.len()).map(Seat).sorted_by_key(|&seat| seat == view.active) {
        let (text, ink) = token(seat);
        overlay.tokens.push((view.detectives[seat.0].place.square, text, ink));
    }
    overlay
}

/// The money, the reward and the recent clues.
pub fn summary(view: &ChaseView, width: usize) -> Picture {
    let purse = |(seat, detective): (usize, &Detective)| {
        let waits = if detective.fined || detective.lost_turns > 0 { " (sits out)" } else { "" };
        (token(Seat(seat)), format!("{} {}{waits}", detective.player, detective.money))
    };
    let goal = match view.crime_limit {
        Some(limit) => labelled(
            "Caught",
            format!("{} of {TEAM_GOAL}, crimes {} of {limit}", view.caught, view.crimes),
        ),
        None => labelled("Reward", view.reward.to_string()),
    };
    let clues = labelled("Clues", view.clues.iter().join(" "));
    flow(view.detectives.iter().enumerate().map(purse).chain([goal, clues]), width)
}

/// Who is wanted, and where everybody stands.
pub fn whereabouts(board: &Board, view: &ChaseView) -> String {
    let at = |each: &Detective| format!("{} on {}", each.player, place(board, each.place.square));
    format!("Wanted: {}. {}.", view.thief, view.detectives.iter().map(at).format(", "))
}

/// A detective's cards by number with the latest tip, or a pirate's by how many there are of each.
pub fn hand(hand: &Hand, width: usize) -> Picture {
    if hand.cards.iter().all(|card| card.sleuth.is_none()) {
        let groups = hand.cards.iter().dedup_with_count();
        let cards = groups.map(|(count, card)| format!("{count} {}", card.title)).join(", ");
        return flow(
            [labelled("Hand:", if cards.is_empty() { "no cards" } else { &cards })],
            width,
        );
    }
    let cards = (1..)
        .zip(&hand.cards)
        .map(|(number, card)| labelled(format!("card {number}"), &card.title));
    let tip = hand.tip.map(|(space, moves)| match moves {
        0 => labelled("Tip", format!("{space}, now")),
        _ => labelled("Tip", format!("{space}, {} ago", counted(moves, "move"))),
    });
    flow(cards.chain(tip), width)
}

/// The suspects in reach, and where `go a` and its like lead, in how many steps.
pub fn offers(board: &Board, view: &ChaseView, width: usize) -> Picture {
    let walk = |&Suggestion { letter, place: to, steps }: &Suggestion| {
        let kind = to.space.map(|space| format!("{} ", board.at(space).kind())).unwrap_or_default();
        labelled(format!("go {letter}"), format!("{kind}{} ({steps})", place(board, to.square)))
    };
    let others = [
        labelled("arrest", listed(view.arrests.iter().take(5), "or")),
        labelled("ride", listed(&view.rides, "or")),
        labelled("end", if view.has_moved { "the turn" } else { "" }),
    ];
    let walks = view.suggestions.iter().filter(|_| view.steps > 0).map(walk);
    flow(others.into_iter().filter(|(_, text)| !text.is_empty()).chain(walks), width)
}
