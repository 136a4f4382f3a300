//! What detectives do, as phrases that follow their names.

use itertools::Itertools;

use super::Audience;
use crate::board::{Board, Ground, Square};
use crate::chase::{Card, Move, Penalty, Target};
use crate::engine::{Event, HeardClue, Hint, Player};
use crate::save::Setup;

/// A square as people would name it at the prompt.
pub fn place(board: &Board, square: Square) -> String {
    place_for(board, square, Audience::Typist)
}

/// A square's name. Its row and column are left out for a keypad, which has no use for them.
pub fn place_for(board: &Board, square: Square, audience: Audience) -> String {
    let Some(squares) = board.squares() else { return square.to_string() };
    match (squares.ground(square), squares.spaces_beside(square).next()) {
        (Ground::Numbered(space, _), _) => space.to_string(),
        (Ground::Agency, _) => "the agency".into(),
        (Ground::Station, _) => match squares.space_at_station(square) {
            Some(space) => format!("the station by {space}"),
            None => format!("the station at {square}"),
        },
        (_, Some(space)) => {
            audience.pick(format!("{square} (by {space})"), format!("a square by {space}"))
        }
        (_, None) => audience.pick(square.to_string(), "an open square".into()),
    }
}

/// Clues in short, for a line that tells a whole turn.
pub fn heard(clues: &[HeardClue]) -> String {
    let short = |clue: &HeardClue| match clue.space {
        Some(space) => format!("{} [{space}]", clue.display),
        None => clue.display.to_string(),
    };
    format!("heard {}", clues.iter().map(short).format(" "))
}

/// Why it helps a team to play a card that is meant for a rival.
fn against_a_partner(setup: &Setup, card: Card) -> &'static str {
    match card {
        _ if setup.team().is_none() => "",
        Card::LoseTurn => " (to draw a new card; a lost turn gives the thief no move)",
        Card::Collect(_) => " (to draw a new card; the money stays in the team)",
        _ => " (to draw a new card)",
    }
}

/// Who acted and what they did, if the event is a detective's action.
pub fn deed<'a>(
    setup: &Setup,
    event: &'a Event,
    audience: Audience,
) -> Option<(&'a Player, String)> {
    let place = |square| place_for(&setup.board, square, audience);
    Some(match event {
        Event::Start { by, roll } => (by, format!("had the highest roll, {roll}, and went first")),
        Event::Roll { by: Some(by), dice: [one, other] } => (by, format!("rolled {}", one + other)),
        Event::Use { by, card, .. } => (by, format!("played {}", card.title)),
        Event::Go { by, to, .. } => (by, format!("walked to {}", place(to.square))),
        Event::Ride { by, to } => (by, format!("rode to {}", place(to.square))),
        Event::Card { by, card, paid, to, target } => {
            let detail =
                match (card.sleuth, target.map(|seat| setup.players.name_in_sentence(seat)), to) {
                    (Some(Card::Collect(_)), Some(other), _) => {
                        format!(" and got {paid} from {other}")
                    }
                    (_, Some(other), _) => format!(" on {other}"),
                    (_, _, Some(to)) => format!(" to {}", place(to.square)),
                    _ => String::new(),
                };
            let on_partner =
                target.is_some_and(|seat| seat != by.seat) && setup.players.is_bot(by.seat);
            let reason = match card.sleuth {
                Some(sleuth) if on_partner => against_a_partner(setup, sleuth),
                _ => "",
            };
            (by, format!("played \"{}\"{detail}{reason}", card.title))
        }
        Event::Arrest { by: Some(by), space, .. } if setup.is_quiz() => {
            (by, format!("named {space}"))
        }
        Event::Arrest { by: Some(by), space, .. } => (by, format!("tried an arrest at {space}")),
        Event::Fine { by, paid, debt } => (
            by,
            match setup.penalty() {
                Penalty::TurnAndFine(_) => format!("lost a turn and paid the fine, {paid}"),
                _ if debt.is_nothing() => format!("paid {paid} in fines"),
                _ if paid.is_nothing() => {
                    format!("could not pay the fine, which makes a debt of {debt}")
                }
                _ => format!("paid {paid} in fines, which leaves a debt of {debt}"),
            },
        ),
        Event::LostTurn { by } => (by, "lost a turn".into()),
        // Many commands end a turn by themselves, which must not go unnoticed.
        Event::End { by } if audience == Audience::Typist && !setup.players.is_bot(by.seat) => {
            (by, "ended the turn".into())
        }
        _ => return None,
    })
}

pub fn hint(setup: &Setup, hint: &Hint) -> String {
    let describe = |&(step, card): &(Move, Option<Card>)| match (step, card) {
        (Move::Walk(square) | Move::Ride(square), _) => {
            format!("{step} to get to {}", place(&setup.board, square))
        }
        (Move::Card(slot, Target::Detective(other)), Some(card)) => {
            let reason = against_a_partner(setup, card);
            format!("card {} {} ({card}){reason}", slot + 1, setup.players.name(other))
        }
        (_, Some(card)) => format!("{step} ({card})"),
        (_, None) => step.to_string(),
    };
    match (&hint.moves[..], hint.commands.first()) {
        (_, None) => "No placement can be completed from here.".into(),
        ([], Some(command)) => format!("Try: {command}"),
        (moves, _) => {
            let who =
                if setup.assignment().is_some() { "A careful detective" } else { "The hard bot" };
            format!("{who} would type: {}.", moves.iter().map(describe).format(", then "))
        }
    }
}
