//! The screen of a thief who is to choose.

use itertools::Itertools;

use super::turn::{self, flow, labelled};
use super::{plain, wide_maps};
use crate::board::Board;
use crate::engine::{ThiefChoice, ThiefView, View};
use crate::picture::{Ink, Picture};
use crate::render::map::{self, Overlay};
use crate::render::{forced_line, thief_choice};
use crate::text::counted;
use crate::thief::Ruse;

/// With more choices than this, each is shown in a short form.
const MAX_CHOICES_IN_FULL: usize = 6;
/// The thief is warned when he has no more than this many moves left in which to rob.
const WARNING_MOVES: u64 = 15;

/// Where the thief is, and what the detectives can know about that.
pub fn situation(hideout: &ThiefView) -> String {
    const MAX_LISTED_SUSPECTS: usize = 8;
    let Some(space) = hideout.space else { return "Choose your first crime.".into() };
    let known = match &hideout.suspects[..] {
        [] => ".".into(),
        [_] => ", and the detectives know it.".into(),
        few if few.len() <= MAX_LISTED_SUSPECTS => {
            format!(". The detectives suspect {}.", few.iter().format(", "))
        }
        many => format!(". The detectives suspect {} spaces.", many.len()),
    };
    let mut text = match hideout.ruse {
        Some(Ruse::Dash) => "Dash: nobody hears this move. ".into(),
        Some(_) => "Muffle: this move gives away only its area. ".into(),
        None if hideout.flight > 0 => {
            format!("You are escaping, with {} to go. ", counted(hideout.flight, "move"))
        }
        None => String::new(),
    };
    text += &format!("You are on {space}{known}");
    match hideout.tipped {
        None => {}
        Some(0) => text += " A tip has just shown them your space.",
        Some(moves) => text += &format!(" They had a tip {} ago.", counted(moves, "move")),
    }
    if hideout.moves_left <= WARNING_MOVES {
        text += &format!(" Rob within {}, or lose.", counted(hideout.moves_left, "move"));
    }
    text
}

/// With `tells_forced`, each choice is followed by the moves that it forces.
fn choices(board: &Board, hideout: &ThiefView, tells_forced: bool, width: usize) -> Picture {
    let forced = |way: &ThiefChoice| forced_line(way).filter(|_| tells_forced);
    let label = |way: &ThiefChoice| way.letter.unwrap_or('-').to_string();
    if hideout.choices.len() <= MAX_CHOICES_IN_FULL {
        let mut picture = Picture::default();
        for each in &hideout.choices {
            let (deed, outcome) = (thief_choice::label(board, each), thief_choice::outcome(each));
            picture.line().ink(label(each), Ink::Strong);
            picture.plain(format_args!("  {deed}. {outcome}"));
            if let Some(forced) = forced(each) {
                picture.line().plain(format_args!("   {forced}"));
            }
        }
        return picture.wrapped(width);
    }
    let short = |way: &ThiefChoice| {
        let via = way.via.map(|via| format!(" via {via}")).unwrap_or_default();
        let clue = if hideout.space.is_some() { format!(" {}", way.clue) } else { String::new() };
        let trick = if way.is_trick && way.via.is_none() { "*" } else { "" };
        let counts = way.suspects.into_iter().chain(way.steps.map(usize::from)).join(", ");
        labelled(label(way), format!("{}{via}{clue}{trick} ({counts})", way.space))
    };
    let has = |test: fn(&ThiefChoice) -> bool, text| {
        if hideout.choices.iter().any(test) { text } else { "" }
    };
    let steps = has(|way| way.steps.is_some(), ", and steps from a detective");
    let trick = has(|way| way.is_trick && way.via.is_none(), " * uses the trick.");
    let mut picture = flow(hideout.choices.iter().map(short), width);
    picture.line().ink(
        format_args!("In brackets: spaces that they would suspect{steps}.{trick}"),
        Ink::Faint,
    );
    for way in &hideout.choices {
        if let Some(forced) = forced(way) {
            picture.line().ink(label(way), Ink::Strong).plain(format_args!("  {forced}"));
        }
    }
    picture
}

/// The thief's trick, his situation and his choices.
fn words(board: &Board, hideout: &ThiefView, tells_forced: bool, columns: usize) -> Picture {
    let mut below = Picture::default();
    if let Some(crook) = hideout.wanted {
        below.append(flow([labelled(format!("{}:", crook.name()), crook.brief())], columns));
    }
    below.line().ink(situation(hideout), Ink::Strong);
    below.append(choices(board, hideout, tells_forced, columns));
    let ruse = |&ruse: &Ruse| {
        let effect =
            if ruse == Ruse::Dash { "two moves, one clue" } else { "a move without a sound" };
        labelled(format!("use {ruse}"), effect)
    };
    below.append(flow(hideout.ruses.iter().map(ruse), columns));
    below.wrapped(columns)
}

/// The compact map with the thief's choices on it, over its key and some `words`.
fn under_compact_map(
    board: &Board,
    view: &View,
    hideout: &ThiefView,
    words: Picture,
    (columns, rows): (usize, usize),
) -> Picture {
    let mut below = Picture::default();
    let mut overlay = Overlay::default();
    if let View::Chase(chase) = view {
        overlay.tokens = turn::pawns(chase);
        below = turn::summary(chase, columns);
    }
    let mut key = Picture::default();
    key.ink("@T you  ? suspected  $ loot  + door  = window  a b your choices", Ink::Faint);
    let below = key.append(below).append(words).wrapped(columns);

    let thief = turn::thief(board, hideout.space);
    let square = thief.as_ref().map(|&(square, ..)| square);
    overlay.tokens.extend(thief);
    let lettered = hideout.choices.iter().rev().filter_map(|way| Some((way.space, way.letter?)));
    let overlay = overlay.for_thief(square, lettered, &hideout.suspects, board, &hideout.stocked);
    let room = (columns, rows.saturating_sub(below.lines().len()));
    let mut picture = map::with_all_focus(board, &overlay, room).unwrap_or_default();
    picture.append(below);
    picture
}

/// A map with the thief's choices on it, over some `words`. It has whole numbers if there is room.
pub fn under_map(
    board: &Board,
    view: &View,
    hideout: &ThiefView,
    words: Picture,
    (columns, rows): (usize, usize),
) -> Picture {
    let chase = if let View::Chase(chase) = view { Some(&**chase) } else { None };
    // The prompt takes one row.
    let room = (columns, rows.saturating_sub(words.lines().len() + 1));
    let Some(mut map) = wide_maps::of_choices(board, hideout, chase).with_all_focus(board, room)
    else {
        return under_compact_map(board, view, hideout, words, (columns, rows));
    };
    map.append(words);
    map
}

/// The thief's turn in a script: the compact map, and under it his choices.
pub fn for_script(
    board: &Board,
    view: &View,
    hideout: &ThiefView,
    size: (usize, usize),
) -> Picture {
    under_compact_map(board, view, hideout, words(board, hideout, false, size.0), size)
}

/// The lines of the thief's turn in the full game.
pub fn sentences(board: &Board, hideout: &ThiefView) -> Vec<String> {
    [situation(hideout)].into_iter().chain(plain::thief::choices(board, hideout)).collect()
}

/// The thief's turn at a prompt. The full game has sentences, and the scanner also has a map.
pub fn picture(board: &Board, view: &View, hideout: &ThiefView, size: (usize, usize)) -> Picture {
    if let View::Chase(_) = view {
        return Picture::from(sentences(board, hideout).join("\n").as_str()).wrapped(size.0);
    }
    under_map(board, view, hideout, words(board, hideout, true, size.0), size)
}
