//! A detective's turn: where the pawn stands, and the moves that are suggested.

use itertools::Itertools;

use crate::board::{Board, Ground, Space, Square};
use crate::chase::Movement;
use crate::engine::{ChaseView, Hand, Lead, SuggestionView};
use crate::render::Audience;
use crate::render::deeds::place_for;
use crate::render::terminal::turn::card_toward;
use crate::text::{counted, listed, whole_percent};

/// The default name of the only person in a game, which needs "you have" and not "You has".
pub(super) const YOU: &str = "You";

const MAX_LISTED_CHANCES: usize = 4;

pub fn whose(view: &ChaseView) -> String {
    let still = if view.has_moved { "still " } else { "" };
    match view.detectives[view.active.0].name_on_screen().as_str() {
        YOU => format!("It is {still}your turn."),
        name => format!("It is {still}{name}'s turn."),
    }
}

/// Where a square is, as in "next to 148, in Furs".
pub fn location(board: &Board, square: Square) -> String {
    let Some(squares) = board.squares() else { return format!("on {square}") };
    let with_area = |relation: &str, space: Space| {
        let joint = if space.is_indoors() { "in" } else { "on" };
        format!("{relation} {space}, {joint} {}", board.area_name(space.area()))
    };
    let ground = squares.ground(square);
    if let Some(space) = ground.space() {
        return with_area("on", space);
    }
    if matches!(ground, Ground::Agency | Ground::Station) {
        return format!("at {}", place_for(board, square, Audience::Keypad));
    }
    let is_on_this_side = |space: &Space| space.is_indoors() == ground.is_indoors();
    if let Some(space) = squares.spaces_beside(square).find(is_on_this_side) {
        return with_area("next to", space);
    }
    let numbered = squares.all().filter_map(|(other, ground)| Some((other, ground.space()?)));
    let nearest = numbered.filter(|(_, space)| is_on_this_side(space)).min_by_key(|(other, _)| {
        other.row().abs_diff(square.row()) + other.column().abs_diff(square.column())
    });
    nearest.map_or(format!("on {square}"), |(_, space)| with_area("near", space))
}

pub fn tip(hand: &Hand) -> Option<String> {
    hand.tip.map(|(space, moves)| match moves {
        0 => format!("Your tip says that the thief is on {space} now."),
        _ => format!("Your last tip was {space}, {} ago.", counted(moves, "move")),
    })
}

/// Whose turn it is, where they stand, and how far they can go.
pub fn position(board: &Board, view: &ChaseView) -> Vec<String> {
    let detective = &view.detectives[view.active.0];
    let mut text = format!("{} You are {}.", whose(view), location(board, detective.place.square));
    if view.awaits_movement {
        let card = |card: Movement| format!("{card} for {}", card.steps());
        let cards = listed(detective.movements.iter().map(card), "or");
        text += &format!(" You can play {cards} steps.");
    } else if view.steps == 0 {
        text += " You have no steps left.";
    } else {
        text += &format!(" You can walk {}.", counted(view.steps, "step"));
    }
    [text].into_iter().chain(view.hand.as_ref().and_then(tip)).collect()
}

/// With assistance, the likeliest spaces.
pub fn likeliest(view: &ChaseView) -> Option<String> {
    let chances = view.chances.iter().take(MAX_LISTED_CHANCES);
    let best = listed(chances.map(|it| format!("{} at {}", it.space, whole_percent(it.p))), "and");
    let text = match view.chances[..] {
        [] => return None,
        [only] => format!("The thief can only be on {}.", only.space),
        _ => format!("Of {} possible spaces, the likeliest are {best}.", view.chances.len()),
    };
    let caveat = " These chances do not use the team's tip. The command where does.";
    Some(text + if view.omits_tips { caveat } else { "" })
}

fn destination(board: &Board, suggestion: &SuggestionView) -> String {
    match (suggestion.lead, suggestion.place.space) {
        (Lead::Mark, Some(space)) => format!("your mark at {space}"),
        (Lead::Tip, Some(space)) => format!("your tip at {space}"),
        (Lead::Door, Some(space)) => format!("the door at {space}"),
        (Lead::Area, Some(space)) => format!("the middle of {}", board.area_name(space.area())),
        _ => place_for(board, suggestion.place.square, Audience::Keypad),
    }
}

fn walk(board: &Board, view: &ChaseView, suggestion: &SuggestionView) -> String {
    let square = suggestion.place.square;
    let (verb, arrives) = match card_toward(view, square).filter(|_| view.awaits_movement) {
        Some(card) => (card.to_string(), view.cards_to.iter().any(|&(goal, _)| goal == square)),
        None => ("go".into(), suggestion.steps <= view.steps),
    };
    format!(
        "Type {verb} {} to {} {}, {} away.",
        suggestion.letter,
        if arrives { "reach" } else { "head for" },
        destination(board, suggestion),
        counted(suggestion.steps, "step")
    )
}

/// The spaces that fit the last clue, and touch a square that the detective can get to in this turn.
pub fn fitting_in_reach(board: &Board, view: &ChaseView) -> Vec<Space> {
    let Some(squares) = board.squares().filter(|_| view.is_close) else { return Vec::new() };
    let here = view.detectives[view.active.0].place.square;
    let beside = view.reach.iter().chain([&here]).flat_map(|&at| squares.spaces_beside(at));
    beside.filter(|space| view.fitting.contains(space)).sorted().dedup().collect()
}

fn arrests(board: &Board, view: &ChaseView) -> Option<String> {
    let fresh_marks = view.notes.at(0);
    let arrest = |&space: &Space| {
        let square = board.squares().and_then(|squares| squares.of_space(space));
        let card = square.and_then(|it| card_toward(view, it)).filter(|_| view.awaits_movement);
        let card = card.map(|card| format!("{card} ")).unwrap_or_default();
        let target = if fresh_marks.contains(&space) { "at your mark" } else { "there" };
        format!("Type {card}arrest {space} to try an arrest {target}.")
    };
    if let Some((first, others)) = view.arrests.split_first() {
        let mut line = arrest(first);
        if !others.is_empty() {
            line += &format!(" You can also reach {}.", listed(others, "and"));
        }
        return Some(line);
    }
    let spaces = fitting_in_reach(board, view);
    if spaces.is_empty() {
        return None;
    }
    let card = if view.awaits_movement { "a card, " } else { "" };
    Some(format!(
        "The last clue fits {}, within your reach. For an arrest, type {card}arrest and the space.",
        listed(spaces, "and")
    ))
}

/// A line for each suggested command.
pub fn suggestions(board: &Board, view: &ChaseView) -> Vec<String> {
    let mut lines = Vec::from_iter(arrests(board, view));
    let has_walks = view.useful_suggestions().next().is_some();
    lines.extend(view.useful_suggestions().map(|suggestion| walk(board, view, suggestion)));
    let here = view.detectives[view.active.0].place.square;
    if let Some(first) = view.rides.first() {
        let mut line = format!("Type ride {first} to take the subway there.");
        if view.rides.len() > 1 {
            line += &format!(" It also goes to {}.", listed(&view.rides[1..], "and"));
        }
        lines.push(line);
    } else if view.awaits_movement
        && board.squares().is_some_and(|squares| squares.space_at_station(here).is_some())
    {
        lines.push("For the subway, type a card, ride and a station's number.".into());
    }
    if view.awaits_movement {
        let shortest = view.detectives[view.active.0].movements.iter().last();
        let idle = shortest.filter(|_| !has_walks);
        lines.extend(idle.map(|card| format!("Type {card} end to stay where you are.")));
    } else if view.has_moved || !has_walks {
        lines.push("Type end to finish your turn.".into());
    }
    lines
}
