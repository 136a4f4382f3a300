//! Who is at a table, and what has changed there, in words.

use itertools::Itertools;

use crate::cli::fullscreen::{TableAnswer, TableStatus};
use crate::engine::{Seat, View};
use crate::page::{Seating, Sitter, UndoOffer};
use crate::text::{counted, listed};

fn name(table: &Seating, seat: Seat) -> String {
    table.seats.get(seat.0).map_or("somebody".into(), Sitter::name_on_screen)
}

/// A free seat is called free here, since the terminal's command for it is `free`.
fn state(sitter: &Sitter) -> &'static str {
    match sitter {
        Sitter { is_free: true, has_stand_in: true, .. } => "the seat is free, and a bot stands in",
        Sitter { is_free: true, .. } => "the seat is free",
        _ => sitter.state(),
    }
}

/// The answer to `who`.
pub fn everybody(table: &Seating) -> String {
    let describe = |(seat, sitter): (usize, &Sitter)| {
        let is_you = table.you == Some(Seat(seat)) && !sitter.has_stand_in;
        let role = if sitter.is_thief { "the thief, " } else { "" };
        let mut notes = format!("{role}{}", if is_you { "you" } else { state(sitter) });
        if table.game > 1 || table.is_over {
            notes += &format!(", {}", counted(sitter.wins, "win"));
        }
        format!("{} ({notes})", sitter.name_on_screen())
    };
    let seats = table.seats.iter().enumerate().map(describe).join(", ");
    let mut text = format!("Game {}: {seats}. {}", table.game, table.terms());
    for change in &table.seat_changes {
        text.extend(["\n", &change.text]);
    }
    text
}

fn offer(table: &Seating, offer: &UndoOffer) -> String {
    let UndoOffer { player, waiting, .. } = offer;
    let request = offer.in_words(&format!("{player} asks"));
    let others = listed(waiting.iter().map(|&seat| name(table, seat)), "and");
    match offer.refused_by {
        Some(seat) if seat == offer.seat => format!("{player} no longer asks for an undo."),
        Some(seat) => format!("{} refuses the undo.", name(table, seat)),
        None if table.you.is_some_and(|you| waiting.contains(&you)) => {
            format!("{request} Type agree or refuse.")
        }
        None => {
            format!("{request} Waiting for {others} to agree.")
        }
    }
}

/// One line for each change in the seats, the requests for a seat, and the request for an undo.
pub fn changes(before: Option<&Seating>, now: &Seating, is_owner: bool) -> Vec<String> {
    let change = |(old, new): (&Sitter, &Sitter)| {
        let player = &new.player;
        Some(match new {
            _ if state(old) == state(new) => return None,
            // `seat_changes` already has a line for a seat that was freed or handed over.
            _ if old.is_free != new.is_free && (new.is_free || old.is_guarded) => return None,
            Sitter { has_stand_in: true, .. } => {
                format!("A bot plays for {player}, until they return.")
            }
            Sitter { is_free: true, .. } => format!("The seat of {player} is free."),
            Sitter { is_away: true, .. } => format!("{player} is away."),
            _ if old.is_free => format!("{player} has sat down."),
            _ => format!("{player} is back."),
        })
    };
    let mut lines = Vec::new();
    if let Some(before) = before.filter(|before| before.game == now.game) {
        let known = before.seat_changes.last().map_or(0, |change| change.n);
        let handovers = now.seat_changes.iter().filter(|change| change.n > known);
        lines.extend(handovers.map(|change| change.text.clone()));
        lines.extend(before.seats.iter().zip(&now.seats).filter_map(change));
    } else {
        lines.push(everybody(now));
    }
    for request in &now.requests {
        let mut known = before.iter().flat_map(|before| &before.requests);
        if !known.any(|earlier| earlier.number == request.number) {
            lines.push(request.text.clone());
            if is_owner || request.can_answer {
                lines.push(format!("Type admit {0} to let it in, or deny {0}.", request.number));
            }
        }
    }
    // A request for an undo is not told again each time that somebody agrees to it.
    let gist = |undo: &UndoOffer| (undo.seat, undo.what.clone(), undo.refused_by);
    if let Some(undo) = &now.offer
        && before.and_then(|before| before.offer.as_ref()).map(gist) != Some(gist(undo))
    {
        lines.push(offer(now, undo));
    }
    if before.is_some_and(|before| before.lapsed_offer != now.lapsed_offer) {
        lines.extend(now.lapsed_offer.clone());
    }
    lines
}

/// Says whom the game is waiting for, unless that is a bot.
pub fn turn(table: &Seating, view: &View) -> Option<String> {
    if table.is_over {
        let wins = table.wins();
        let next =
            table.next_thief.iter().map(|name| format!(" {name} is the next thief.")).join("");
        return Some(format!(
            "Wins so far: {wins}.{next} Type review, playback, save FILE, or new."
        ));
    }
    let sitter = table.seats.get(table.to_act?.0).filter(|it| !it.is_bot && !it.has_stand_in)?;
    Some(match view {
        _ if table.to_act != table.you && state(sitter) == "here" => {
            format!("Waiting for {}.", sitter.name_on_screen())
        }
        _ if table.to_act != table.you => {
            format!("Waiting for {} ({}).", sitter.player, state(sitter))
        }
        View::Chase(chase) if !sitter.is_thief && !chase.awaits_movement => {
            format!("Your turn: {}.", counted(chase.steps, "step"))
        }
        View::Case(case) if !sitter.is_thief && case.last_clue.is_none() => {
            "This is the scanner: type clue at the start of each turn.".into()
        }
        View::Case(_) if !sitter.is_thief => return None,
        _ => "Your turn.".into(),
    })
}

/// The title of the terminal's window.
pub fn title(table: &Seating) -> String {
    match table.to_act {
        None => "Game over - Stop Thief".into(),
        Some(seat) if Some(seat) == table.you => "Your turn - Stop Thief".into(),
        Some(seat) => format!("Waiting for {} - Stop Thief", name(table, seat)),
    }
}

/// What the full screen shows of a table: who is missing, and what the table wants an answer to.
pub fn status(table: &Seating, is_owner: bool) -> TableStatus {
    let absence = |sitter: &Sitter| match sitter {
        Sitter { is_bot: true, .. } => None,
        Sitter { has_stand_in: true, .. } => Some("a bot stands in"),
        Sitter { is_free: true, .. } => Some("has not joined"),
        Sitter { is_away: true, .. } => Some("is away"),
        _ => None,
    };
    let mut answers = Vec::new();
    let mut add =
        |label: String, help: String, line: String| answers.push(TableAnswer { label, help, line });
    if let Some(undo) = table.offer.as_ref().filter(|undo| undo.refused_by.is_none())
        && table.you.is_some_and(|you| undo.waiting.contains(&you))
    {
        add("Agree".into(), format!("let {} have that undo.", undo.player), "agree".into());
        add(
            "Refuse".into(),
            format!("refuse the undo that {} asks for.", undo.player),
            "refuse".into(),
        );
    }
    for request in table.requests.iter().filter(|request| is_owner || request.can_answer) {
        let number = request.number;
        let device =
            format!("the new device that asks for the seat of {}", name(table, request.seat));
        add(format!("Let {number} in"), format!("let in {device}."), format!("admit {number}"));
        add(
            format!("Turn {number} away"),
            format!("turn away {device}."),
            format!("deny {number}"),
        );
    }
    TableStatus {
        absences: table.seats.iter().map(absence).collect(),
        answers,
        is_assisted: table.assist,
    }
}
