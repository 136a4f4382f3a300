//! How a hosted table stands for one device, in the words that the page shows.

use itertools::Itertools;
use serde::Serialize;

use super::{Seating, Sitter};
use crate::engine::{Client, Command, Request, Seat, Session};
use crate::render;
use crate::text::listed;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct TableSummary {
    /// For each seat, such as `away`.
    seat_states: Vec<&'static str>,
    is_your_turn: bool,
    /// Whose turn it is.
    turn: String,
    /// Who is away or has not joined, apart from the player whose turn it is.
    absent: String,
    wins: String,
    terms: String,
    /// What this device is told of a request to undo.
    undo_offer: Option<String>,
    /// What to ask before sending `new`.
    new_question: Option<&'static str>,
    /// The names of the commands that change the game. The page retries these until they are answered.
    moves: Vec<&'static str>,
}

impl TableSummary {
    pub(super) fn new(session: &Session, client: Client, seating: &Seating) -> Self {
        let mut new_question = None;
        if !seating.is_over {
            new_question = session.question(client, &Request::Run(Command::New));
        }
        Self {
            seat_states: seating.seats.iter().map(Sitter::state).collect(),
            is_your_turn: is_your_turn(seating),
            turn: turn(seating),
            absent: absent(seating),
            wins: format!("Wins: {}", seating.wins()),
            terms: seating.terms(),
            undo_offer: undo_offer(seating),
            new_question: new_question.map(render::question),
            moves: move_names(session, client, seating.is_over),
        }
    }
}

/// The scanner is always in the detectives' hands, so they have no turn of their own.
fn holds_scanner(seating: &Seating, sitter: &Sitter) -> bool {
    seating.mode == "scanner" && !sitter.is_thief
}

fn is_your_turn(seating: &Seating) -> bool {
    let Some(you) = seating.you else { return false };
    let sitter = &seating.seats[you.0];
    seating.to_act == Some(you) && !sitter.has_stand_in && !holds_scanner(seating, sitter)
}

fn turn(seating: &Seating) -> String {
    let sitter = match seating.to_act {
        Some(seat) if !seating.is_over => &seating.seats[seat.0],
        _ => return "The game is over".into(),
    };
    if is_awaited(sitter) {
        return format!("Waiting for {} to join", sitter.player);
    }
    let whose = if holds_scanner(seating, sitter) {
        "Detectives' turn".into()
    } else {
        format!("{}'s turn", sitter.name_on_screen())
    };
    if sitter.is_bot || sitter.state() == "here" {
        return whose;
    }
    format!("{whose} ({})", sitter.state())
}

/// `Ann and Bob`, or `Ann, Bob, and Cy`.
fn list_names(names: &[&str]) -> String {
    match names {
        [first @ .., last] if first.len() > 1 => format!("{}, and {last}", first.join(", ")),
        _ => listed(names, "and"),
    }
}

/// Whether the game cannot go on in this seat until somebody takes it.
fn is_awaited(sitter: &Sitter) -> bool {
    sitter.is_free && !sitter.has_stand_in
}

/// Such as `Ann is away`. A longer list than two names would not fit a phone's top bar.
fn sentence_about(names: &[&str], singular: &str, plural: &str) -> Option<String> {
    match names {
        [] => None,
        [name] => Some(format!("{name} {singular}")),
        [_, _] => Some(format!("{} {plural}", list_names(names))),
        _ => Some(format!("{} players {plural}", names.len())),
    }
}

fn absent(seating: &Seating) -> String {
    let names = |fits: fn(&Sitter) -> bool| {
        let seats = seating.seats.iter().enumerate();
        let others = seats.filter(|&(seat, it)| seating.to_act != Some(Seat(seat)) && fits(it));
        others.map(|(_, sitter)| sitter.player.as_str()).collect_vec()
    };
    let sentences = [
        sentence_about(&names(is_awaited), "has not joined yet", "have not joined yet"),
        sentence_about(&names(|sitter| sitter.state() == "away"), "is away", "are away"),
    ];
    sentences.into_iter().flatten().join(". ")
}

fn undo_offer(seating: &Seating) -> Option<String> {
    let Some(offer) = &seating.offer else { return seating.lapsed_offer.clone() };
    let name = |seat: &Seat| seating.seats.get(seat.0).map_or("", |sitter| &sitter.player);
    let is_yours = seating.you == Some(offer.seat);
    if let Some(refuser) = offer.refused_by {
        if !is_yours || refuser == offer.seat {
            return None;
        }
        return Some(format!("{} refuses the undo.", name(&refuser)));
    }
    let who_asks = if is_yours { "You ask".into() } else { format!("{} asks", offer.player) };
    let mut text = offer.in_words(&who_asks);
    if !seating.you.is_some_and(|you| offer.waiting.contains(&you)) {
        let names = offer.waiting.iter().map(name).collect_vec();
        text += &format!(" Waiting for {} to agree.", list_names(&names));
    }
    Some(text)
}

fn move_names(session: &Session, client: Client, is_over: bool) -> Vec<&'static str> {
    let setup = session.setup();
    let is_move = |line: &str| match session.parse(client, line).first() {
        Some(Ok(Request::Run(command))) => command.is_move(&setup.mode, is_over),
        _ => false,
    };
    // A command that needs an argument, such as `arrest`, is tried with a space.
    let spaces = setup.board.locations().map(|location| location.space());
    let any_space = spaces.take(1).join("");
    let names = session.usages().iter().map(|usage| usage.name());
    names.filter(|name| is_move(name) || is_move(&format!("{name} {any_space}"))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::{Mode, Setup};

    /// Those of the page's commands that count as moves.
    fn moves(mode: &str, is_over: bool) -> String {
        let session = Session::new(Setup::new(Mode::named(mode).unwrap(), 7)).unwrap();
        let names = move_names(&session, Client::owner(), is_over);
        let sent = "clue tip arrest roll trail new undo why where history mark unmark step replay";
        sent.split(' ').filter(|name| names.contains(name)).join(" ")
    }

    #[test]
    fn questions_and_marks_are_not_moves() {
        assert_eq!(moves("scanner", false), "clue tip arrest roll trail new undo");
        assert_eq!(moves("scanner", true), "clue tip arrest roll new undo");
        assert_eq!(moves("play", false), "arrest new undo");
    }

    #[test]
    fn one_or_two_absent_players_are_named_and_more_are_counted() {
        let away = |names: &[&str]| sentence_about(names, "is away", "are away");
        assert_eq!(away(&[]), None);
        assert_eq!(away(&["Ann"]).unwrap(), "Ann is away");
        assert_eq!(away(&["Ann", "Bob"]).unwrap(), "Ann and Bob are away");
        assert_eq!(away(&["Ann", "Bob", "Cy"]).unwrap(), "3 players are away");
    }

    #[test]
    fn a_list_of_three_names_has_a_comma_before_its_and() {
        assert_eq!(list_names(&["Ann"]), "Ann");
        assert_eq!(list_names(&["Ann", "Bob"]), "Ann and Bob");
        assert_eq!(list_names(&["Ann", "Bob", "Cy"]), "Ann, Bob, and Cy");
    }
}
