//! The parts of a turn as a script prints it: the pawns on the map, the money, the hand and what can be done.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::notes;
use crate::board::{Board, Space, Square};
use crate::chase::{Movement, Movements, TEAM_GOAL};
use crate::engine::{ChaseView, DetectiveView, Hand, Lead, Place, SuggestionBasis, SuggestionView};
use crate::picture::{Ink, Picture};
use crate::render::deeds::place;
use crate::render::map::{self, Overlay};
use crate::table::Seat;
use crate::text::{counted, listed};

/// The fewest columns that the status needs beside a map.
const MIN_STATUS_COLUMNS: usize = 32;

/// For this many moves after an escape, the screen offers to follow it. Later, a newer clue is a
/// better place to start.
pub const MAX_ESCAPE_AGE_MOVES: u64 = 20;

/// A label with its ink, and the text after it.
type LabelledText = ((String, Ink), String);

fn token(seat: Seat) -> (String, Ink) {
    (format!("@{seat}"), Ink::Filled(seat.0 as u8))
}

pub(crate) fn labelled(label: impl Into<String>, text: impl Into<String>) -> LabelledText {
    ((label.into(), Ink::Strong), text.into())
}

/// Lays items out in lines of at most `width` columns. An item that does not fit starts a new line.
pub(crate) fn flow(items: impl IntoIterator<Item = LabelledText>, width: usize) -> Picture {
    let mut picture = Picture::default();
    let mut used = width;
    for ((label, ink), text) in items {
        let length = label.width() + 1 + text.width();
        if used + length > width {
            picture.line();
            used = 0;
        }
        let gap = if used == 0 { "" } else { "   " };
        picture.plain(gap).ink(label, ink).plain(format_args!(" {text}"));
        used += length + 3;
    }
    picture.wrapped(width)
}

/// The thief's piece, if his space is known.
pub fn thief(board: &Board, space: Option<Space>) -> Option<(Square, String, Ink)> {
    Some((board.squares()?.of_space(space?)?, "@T".into(), Ink::Heat(3)))
}

/// The detectives' pieces, with the one to act last.
pub fn pawns(view: &ChaseView) -> Vec<(Square, String, Ink)> {
    let pawn = |seat: Seat| {
        let (text, ink) = token(seat);
        (view.detectives[seat.0].place.square, text, ink)
    };
    let seats = (0..view.detectives.len()).map(Seat);
    seats.sorted_by_key(|&seat| seat == view.active).map(pawn).collect()
}

/// The pieces, the squares in reach, the marks, and with assistance the chances.
pub fn overlay(board: &Board, view: &ChaseView) -> Overlay {
    let mut overlay = Overlay::of_chances(&view.chances).with_notes(&view.notes, 0);
    if view.chances.is_empty() {
        overlay = overlay.focused_on(view.fitting.iter().copied());
    }
    overlay.anchor = Some(view.detectives[view.active.0].place.square);
    overlay.marked.extend(&view.reach);
    overlay.ranges.extend(view.shortest_cards().map(|(square, card)| (square, card.letter())));
    overlay.tokens = pawns(view).into_iter().chain(thief(board, view.thief_space)).collect();
    overlay
}

/// The money, the reward and the recent clues.
pub fn summary(view: &ChaseView, width: usize) -> Picture {
    let purse = |(seat, detective): (usize, &DetectiveView)| {
        let waits = if detective.fined || detective.lost_turns > 0 { " (sits out)" } else { "" };
        let money = detective.balance();
        let held = detective.movements;
        let played = held.full_hand().iter().filter(|&card| !held.has(card)).join(", ");
        let played = if played.is_empty() { played } else { format!(" (played {played})") };
        let rest = match (held.is_empty(), view.crime_limit) {
            (true, _) => format!(" {money}{waits}"),
            (false, None) => format!(" {money}{played}"),
            (false, Some(_)) => played,
        };
        (token(Seat(seat)), format!("{}{rest}", detective.name_on_screen()))
    };
    let goal = match view.crime_limit {
        Some(limit) => {
            // Against a thief who chooses, the count goes up to the crime that wins for him.
            let goal = limit + u64::from(view.moves_left.is_some());
            let of = if view.crimes > goal { "with a limit of" } else { "of" };
            labelled(
                "Caught",
                format!("{} of {TEAM_GOAL}, crimes {} {of} {goal}", view.caught, view.crimes),
            )
        }
        None => labelled("Reward", view.reward.to_string()),
    };
    let mut items = Vec::from_iter(view.detectives.iter().enumerate().map(purse));
    items.extend([goal, labelled("Clues", view.clues.iter().join(" "))]);
    if let Some(left @ ..=10) = view.moves_left {
        items.push(labelled("Must rob within", counted(left, "move")));
    }
    if let Some(cards) = &view.thief_cards {
        let titles = cards.iter().map(|card| &card.title).join(" ");
        items.push(labelled("Thief's cards", if titles.is_empty() { "none" } else { &titles }));
    }
    if !view.notes.marks.is_empty() {
        items.push(labelled("Marks", notes::list(&view.notes, 12)));
    }
    flow(items, width)
}

/// Who is wanted, and where everybody stands.
pub fn whereabouts(board: &Board, view: &ChaseView) -> String {
    let at = |each: &DetectiveView| {
        format!("{} on {}", each.name_on_screen(), place(board, each.place.square))
    };
    format!("Wanted: {}. {}.", view.thief_on_screen(), view.detectives.iter().map(at).format(", "))
}

/// A detective's numbered cards and latest tip. In Cartagena, the count of each kind of card.
pub fn hand(hand: &Hand, width: usize) -> Picture {
    if hand.cards.iter().all(|card| card.sleuth.is_none()) {
        let groups = hand.cards.iter().dedup_with_count();
        let cards = groups.map(|(count, card)| format!("{count} {}", card.title)).join(", ");
        let cards = if cards.is_empty() { "no cards" } else { &cards };
        return flow([labelled("Hand:", cards)], width);
    }
    let cards = (1..)
        .zip(&hand.cards)
        .map(|(number, card)| labelled(format!("card {number}"), &card.title));
    flow(cards.chain(tip(hand)), width)
}

fn tip(hand: &Hand) -> Option<LabelledText> {
    hand.tip.map(|(space, moves)| match moves {
        0 => labelled("Tip", format!("{space}, now")),
        _ => labelled("Tip", format!("{space}, {} ago", counted(moves, "move"))),
    })
}

/// The movement cards that can be played now, each with its letter on the map, and the latest tip.
fn movements(view: &ChaseView, width: usize) -> Picture {
    let held = view.detectives[view.active.0].movements;
    let cards = if view.awaits_movement { held } else { Movements::default() };
    let card = |card: Movement| {
        ((card.letter().to_string(), Ink::Marked), format!("{card} {}", card.steps()))
    };
    flow(cards.iter().map(card).chain(view.hand.as_ref().and_then(tip)), width)
}

/// What a suggestion leads to, in a word or two.
pub fn lead(board: &Board, suggestion: &SuggestionView) -> String {
    let Place { square, space } = suggestion.place;
    match (suggestion.lead, space) {
        (Lead::Mark, Some(space)) => format!("mark {space}"),
        (Lead::Tip, Some(space)) => format!("tip {space}"),
        (Lead::Door, Some(space)) => format!("door {space}"),
        (Lead::Area, Some(space)) => match board.area_name(space.area()) {
            name if name.width() <= 16 => name.into(),
            _ => format!("area {}", space.area()),
        },
        _ => place(board, square).trim_start_matches("the ").into(),
    }
}

/// The movement card to suggest for a square: the shortest that gets there, or else the longest.
pub fn card_toward(view: &ChaseView, square: Square) -> Option<Movement> {
    match view.cards_to.iter().find(|(goal, _)| *goal == square) {
        Some(&(_, card)) => Some(card),
        None => view.detectives[view.active.0].movements.iter().next(),
    }
}

/// The commands that the screen suggests: arrests, rides, and walks such as `go a` with their steps.
pub fn offers(board: &Board, view: &ChaseView, width: usize) -> Picture {
    let card_to = |square| card_toward(view, square).iter().join("");
    let walk = |to: &SuggestionView| {
        let verb = if view.awaits_movement { card_to(to.place.square) } else { "go".into() };
        let text = if view.cards_to.iter().any(|&(goal, _)| goal == to.place.square) {
            lead(board, to)
        } else {
            let toward = if view.awaits_movement { "toward " } else { "" };
            format!("{toward}{} ({})", lead(board, to), counted(to.steps, "step"))
        };
        labelled(format!("{verb} {}", to.letter), text)
    };
    let fresh = view.notes.at(0);
    let pencilled =
        |space| if fresh.contains(space) { format!("{space}?") } else { space.to_string() };
    let arrests = match view.arrests[..] {
        [] if view.is_close => "SPACE".into(),
        _ => listed(view.arrests.iter().take(5).map(pencilled), "or"),
    };
    let step = view.notes.next.map(|clue| format!("and the spaces marked > that fit {clue}"));
    let escape = view.notes.escape.filter(|escape| escape.clue.behind <= MAX_ESCAPE_AGE_MOVES);
    let (follow, what) = escape.map(|it| (it.command(), "follows the escape")).unwrap_or_default();
    let (verb, arrests) =
        match view.arrests.first().and_then(|&space| board.squares()?.of_space(space)) {
            _ if !view.awaits_movement => ("arrest".into(), arrests),
            Some(square) => (format!("{} arrest", card_to(square)), pencilled(&view.arrests[0])),
            None => ("CARD arrest".into(), arrests),
        };
    let can_walk = view.steps > 0 || view.awaits_movement;
    let here = view.detectives[view.active.0].place.square;
    let is_on_station = board.squares().is_some_and(|it| it.space_at_station(here).is_some());
    let others = [
        labelled(verb, arrests),
        labelled("ride", listed(&view.rides, "or")),
        labelled("CARD ride", if view.awaits_movement && is_on_station { "STATION" } else { "" }),
        labelled("end", if view.has_moved { "the turn" } else { "" }),
        labelled(follow, what),
        labelled("step", if escape.is_none() { step.unwrap_or_default() } else { String::new() }),
    ];
    let walks = view.useful_suggestions().map(walk);
    let basis = match (view.basis, fresh.is_empty()) {
        _ if !can_walk && !view.is_close => "No space beside you fits the clue.",
        _ if view.omits_tips => "Likeliest first, not using the tip:",
        (SuggestionBasis::Tip, _) => "By the tip:",
        (SuggestionBasis::Chances, true) => "Likeliest first:",
        (SuggestionBasis::Chances, false) => "Your marks, then the likeliest:",
        (SuggestionBasis::LastClue, true) => "Work out the space, and head there:",
        (SuggestionBasis::LastClue, false) => "Your marks first:",
    };
    let mut picture = Picture::default().ink(basis, Ink::Faint).wrapped(width);
    picture
        .append(flow(others.into_iter().filter(|(_, text)| !text.is_empty()).chain(walks), width));
    picture
}

/// The hand if it may be seen, and the suggested commands if `with_offers`.
pub fn choices(board: &Board, view: &ChaseView, with_offers: bool, width: usize) -> Picture {
    let mut picture = if view.detectives[view.active.0].movements.is_empty() {
        view.hand.as_ref().map(|cards| hand(cards, width)).unwrap_or_default()
    } else {
        movements(view, width)
    };
    if let Some(crook) = view.wanted {
        picture.append(flow([labelled(format!("{}:", crook.name()), crook.brief())], width));
    }
    if with_offers {
        picture.append(offers(board, view, width));
    }
    picture
}

/// The whole board with the status beside it, if there is room.
pub fn on_whole_board(
    board: &Board,
    view: &ChaseView,
    with_offers: bool,
    (columns, rows): (usize, usize),
) -> Option<Picture> {
    let overlay = overlay(board, view);
    let map = map::whole(board, &overlay, rows)?;
    let width =
        columns.checked_sub(map.width() + 2).filter(|&width| width >= MIN_STATUS_COLUMNS)?;
    let mut status = map::legend(&overlay).wrapped(width);
    status.line().append(summary(view, width));
    status.line().append(choices(board, view, with_offers, width));
    Some(map.beside(status, 1))
}

/// A close-up of the last clue's area, and beside it an overview and the status, if there is room.
pub fn on_close_up(
    board: &Board,
    view: &ChaseView,
    with_offers: bool,
    (columns, rows): (usize, usize),
) -> Option<Picture> {
    let overlay = overlay(board, view);
    let area = view.clues.last()?.area();
    let close_up = map::close_up(board, &overlay, area)?;
    let width = columns
        .checked_sub(close_up(0).width() + 1)
        .filter(|&width| width >= MIN_STATUS_COLUMNS)?;
    let overview = map::overview(board.squares()?, &overlay, area);
    let room = width - overview.width() - 1;
    let mut status = summary(view, room);
    if !area.is_indoors() {
        status.append(flow([(("*".into(), Ink::Heat(3)), board.area_name(area).into())], room));
    }
    let mut side = overview.beside(status, 1);
    side.append(choices(board, view, with_offers, width));
    Some(close_up(side.lines().len().max(rows.saturating_sub(1))).beside(side, 1))
}
