//! The turn of a thief who chooses: each choice with its letter and its result.

use itertools::Itertools;

use crate::board::{Board, Kind};
use crate::engine::{ThiefChoice, ThiefView};
use crate::render::forced_line;
use crate::text::{counted, listed};
use crate::thief::Ruse;

/// With more choices than this, those that give the same clue share a line.
const MAX_CHOICES_IN_FULL: usize = 6;

/// What to type for a choice: its letter, or its whole command if the letters have run out.
fn typed(choice: &ThiefChoice) -> String {
    choice.letter.map_or_else(|| choice.command.clone(), String::from)
}

/// What a choice does, as in "go to the door at 113".
fn action(board: &Board, choice: &ThiefChoice) -> String {
    let space = choice.space;
    let action = match board.at(space).kind() {
        _ if choice.robs => format!("rob {space}"),
        Kind::Crime => format!("go to the crime space {space} without robbing it"),
        kind => format!("go to the {kind} at {space}"),
    };
    match choice.via {
        Some(via) => format!("{action}, by way of {via}"),
        None if choice.is_trick => format!("{action}, using your trick"),
        None => action,
    }
}

/// What the detectives learn from a choice.
fn evidence(choice: &ThiefChoice) -> String {
    match choice.suspects {
        Some(count) => format!("they hear {} and suspect {}", choice.clue, counted(count, "space")),
        None => format!("the clue is {}", choice.clue),
    }
}

/// Introduces some choices that have the same clue.
fn evidence_of_all(alike: &[ThiefChoice]) -> String {
    let which = listed(alike.iter().map(typed), "or");
    format!("After {which}, {}.", evidence(&alike[0]))
}

/// Who can get to the thief's new space, grouped by the card that they would need.
fn threats(choice: &ThiefChoice) -> String {
    let with_card = |card: &String| {
        let holders = choice.threats.iter().filter(|threat| threat.card.title == *card);
        format!(
            "{} with {card}",
            listed(holders.map(|threat| threat.player.name_on_screen()), "and")
        )
    };
    choice.threats.iter().map(|threat| &threat.card.title).unique().map(with_card).join(", and of ")
}

/// How near the detectives will be, as a phrase that can follow a space's number.
fn danger(choice: &ThiefChoice) -> String {
    match (&choice.threats[..], choice.steps) {
        ([], None) => String::new(),
        ([], Some(steps)) => format!(", {} from a detective", counted(steps, "step")),
        _ => format!(", in reach of {}", threats(choice)),
    }
}

fn offer(board: &Board, choice: &ThiefChoice) -> String {
    format!("Type {} to {}{}.", typed(choice), action(board, choice), danger(choice))
}

/// The lines that tell what the thief can do.
pub fn choices(board: &Board, view: &ThiefView) -> Vec<String> {
    let mut lines = Vec::new();
    if view.choices.len() <= MAX_CHOICES_IN_FULL {
        for choice in &view.choices {
            let sentences = [offer(board, choice), format!("After that, {}.", evidence(choice))];
            lines.push(sentences.into_iter().chain(forced_line(choice)).join(" "));
        }
    } else {
        // Many choices, such as the opening crimes, share a few clues, so each clue is told once.
        for alike in view.choices.chunk_by(|one, next| evidence(one) == evidence(next)) {
            let offers = alike
                .iter()
                .flat_map(|choice| [offer(board, choice)].into_iter().chain(forced_line(choice)));
            lines.push(format!("{} {}", evidence_of_all(alike), offers.format(" ")));
        }
    }
    for ruse in &view.ruses {
        let effect = match ruse {
            Ruse::Dash => "make two moves that give one clue",
            _ => "make a move that tells them only its area",
        };
        lines.push(format!("Type use {ruse} to {effect}."));
    }
    if view.commands().len() == 1 {
        lines.push("That is your only move, so Enter alone makes it.".into());
    }
    lines
}
