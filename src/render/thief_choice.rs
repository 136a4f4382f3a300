//! One choice of a thief, in words.

use itertools::Itertools;

use crate::board::{Board, Kind};
use crate::engine::ThiefChoice;
use crate::text::{counted, listed};
use crate::thief::Sound;

/// The label of its button, such as "Rob 123" or "Move to 217 via 707".
pub fn label(board: &Board, choice: &ThiefChoice) -> String {
    let is_empty = board.at(choice.space).kind() == Kind::Crime && !choice.robs;
    let verb = if choice.robs { "Rob" } else { "Move to" };
    let manner = choice.command.trim_start_matches("move ");
    format!("{verb} {manner}{}", if is_empty { " (robbed)" } else { "" })
}

/// What the detectives will learn from it.
pub fn evidence(choice: &ThiefChoice) -> String {
    let heard = match choice.clue.sound() {
        Sound::Crime => "an alarm",
        Sound::Floor => "a floorboard",
        Sound::Door => "a door",
        Sound::Window => "breaking glass",
        Sound::Street => "footsteps",
        Sound::Subway => "a train",
        _ => "nothing",
    };
    let result = match choice.suspects {
        Some(1) => ", and know where you are".into(),
        Some(count) => format!(", and have {count} spaces to choose from"),
        None => String::new(),
    };
    format!("They will hear {heard}{result}.")
}

/// Who could then get to the thief, if the game has pawns.
pub fn danger(choice: &ThiefChoice) -> Option<String> {
    let mut cards = choice.threats.iter().map(|threat| &threat.card.title).unique();
    let holders = |card: &String| {
        let threats = choice.threats.iter().filter(|threat| threat.card.title == *card);
        listed(threats.map(|threat| threat.player.name_on_screen()), "and")
    };
    let Some(first) = cards.next() else {
        return Some(format!("The nearest detective needs {}.", counted(choice.steps?, "step")));
    };
    let others = cards.map(|card| format!(", and {} with {card}", holders(card))).join("");
    Some(format!("{} can reach you with {first}{others}.", holders(first)))
}

/// What comes of it, in whole sentences.
pub fn outcome(choice: &ThiefChoice) -> String {
    let trick = choice.is_trick.then(|| "This uses your trick.".into());
    [trick, Some(evidence(choice)), danger(choice)].into_iter().flatten().join(" ")
}
