//! What a detective sees on their turn: the map around them, and a short status.

use anyhow::Result;
use stop_thief::board::Ground;
use stop_thief::chase::{Aide, Chase, Stage, Suggestion, TEAM_GOAL};
use stop_thief::picture::{Ink, Picture};
use stop_thief::table::{Game, Seat, Table};
use stop_thief::text::{counted, joined, listed};

use super::tell::place;
use crate::cli::map::{self, Frame, Overlay};
use crate::cli::{Console, chances};

/// The most lines of news that the map shrinks to keep on the screen.
const MOST_NEWS: usize = 12;

fn token(seat: Seat) -> (String, Ink) {
    (format!("@{seat}"), Ink::Filled(seat.0 as u8))
}

/// Lays items out in lines of at most `width`, never parting one.
fn flow(
    picture: &mut Picture,
    items: impl IntoIterator<Item = ((String, Ink), String)>,
    width: usize,
) {
    let mut used = width;
    for ((label, ink), text) in items {
        let length = textwrap::core::display_width(&format!("{label} {text}"));
        if used + length > width {
            picture.line();
            used = 0;
        }
        picture.ink(label, ink).plain(format_args!(" {text}   "));
        used += length + 3;
    }
}

/// The money, the reward and the recent clues.
pub fn status(table: &Table<Chase>, width: usize) -> Picture {
    let (game, scene) = (table.game(), table.game().scene());
    let mut picture = Picture::default();
    let purse = |seat: Seat| {
        let detective = scene.detectives[seat.0];
        let waits = if detective.fined || detective.lost_turns > 0 { " (sits out)" } else { "" };
        (token(seat), format!("{} {}{waits}", table.players().name(seat), detective.money))
    };
    let strong = |label: &str, text: String| ((label.to_owned(), Ink::Strong), text);
    let goal = match game.settings().crime_limit {
        Some(limit) => strong(
            "Caught",
            format!("{} of {TEAM_GOAL}, crimes {} of {limit}", scene.caught, scene.all_crimes()),
        ),
        None => strong("Reward", scene.reward().to_string()),
    };
    let mut clues: Vec<_> = game.recent_clues().take(8).map(|report| report.clue).collect();
    clues.reverse();
    flow(
        &mut picture,
        scene.seats().map(purse).chain([goal, strong("Clues", joined(clues, " "))]),
        width,
    );
    picture
}

/// A detective's cards, and their latest tip.
pub fn hand(game: &Chase, seat: Seat, width: usize) -> Picture {
    let cards = (1..)
        .zip(game.hand(seat))
        .map(|(number, card)| ((format!("card {number}"), Ink::Strong), card.to_string()));
    let tip = game.latest_tip(seat).map(|(space, moves)| {
        let age = if moves == 0 { "now".into() } else { counted(moves, "move") + " ago" };
        (("Tip".into(), Ink::Strong), format!("{space}, {age}"))
    });
    let mut picture = Picture::default();
    flow(&mut picture, cards.chain(tip), width);
    picture
}

/// The suspects in reach, and where `go a` and its like lead, in how many steps.
fn suggestions(game: &Chase, assist: bool, width: usize) -> Picture {
    let (town, aide) = (game.town(), Aide::new(game, assist));
    let describe = |Suggestion { letter, square, steps }| {
        let kind = match town.ground(square) {
            Ground::Numbered(_, kind) => format!("{kind} "),
            _ => String::new(),
        };
        ((format!("go {letter}"), Ink::Strong), format!("{kind}{} ({steps})", place(town, square)))
    };
    let mut picture = Picture::default();
    let scene = game.scene();
    let command = |name: &str, rest: String| ((name.to_owned(), Ink::Strong), rest);
    let suspects = aide.suspects.iter().copied();
    let near: Vec<_> =
        suspects.filter(|&space| scene.approach(town, space).is_some()).take(5).collect();
    let arrest = (!near.is_empty()).then(|| command("arrest", listed(near, "or")));
    let own = town.space_at_station(scene.active().square).map(|space| space.to_string());
    let stations = aide.station_names().into_iter().filter(|name| Some(name) != own.as_ref());
    let ride = scene.can_ride(town).then(|| command("ride", listed(stations, "or")));
    let walks = aide.suggestions().into_iter().filter(|_| scene.turn.steps > 0).map(describe);
    let end = (scene.turn.stage != Stage::Standing).then(|| command("end", "the turn".into()));
    flow(&mut picture, arrest.into_iter().chain(ride).chain(end).chain(walks), width);
    picture
}

/// The map with the detectives on it, and with `assist` the chances.
pub fn board(
    console: &Console,
    table: &Table<Chase>,
    frame: Frame,
    assist: bool,
    reserved: usize,
) -> Result<Picture> {
    let (game, town, scene) = (table.game(), table.game().town(), table.game().scene());
    let on = table.seat_to_act().is_ok();
    let chances = if assist && on { game.view().public_tracker()?.chances() } else { Vec::new() };
    let mut overlay = Overlay::of_chances(&chances);
    if chances.is_empty() {
        overlay =
            overlay.focused_on(town.suspects(scene.last_clue, scene.active().square).into_iter());
    }
    overlay.anchor = Some(scene.active().square);
    overlay.marked.extend(scene.reach(town).into_iter().filter(|_| on));
    for seat in scene.rivals().chain([scene.turn.seat]) {
        let (text, ink) = token(seat);
        overlay.tokens.push((scene.detectives[seat.0].square, text, ink));
    }
    let mut picture = map::draw(
        town.board(),
        &overlay,
        frame,
        console.size(),
        reserved + usize::from(!chances.is_empty()),
    )?;
    if !chances.is_empty() {
        picture.line().plain(chances::summary(&chances, 80));
    }
    Ok(picture)
}

/// The whole screen of a turn, sized to leave the news above it in sight.
pub fn turn(
    console: &Console,
    table: &Table<Chase>,
    assist: bool,
    spectator: bool,
    show_hand: bool,
) -> Result<Picture> {
    let (game, (width, rows)) = (table.game(), console.size());
    let mut below = status(table, width);
    if !spectator {
        if show_hand {
            below.append(hand(game, game.scene().turn.seat, width));
        }
        below.append(suggestions(game, assist, width));
    }
    // A script has no screen to fill, so it gets the part that would fit a small one.
    let reserved = below.lines().len()
        + if console.live { console.news().min(MOST_NEWS) } else { rows.saturating_sub(24) };
    let mut picture = board(console, table, Frame::Fitted, assist, reserved)?;
    picture.append(below);
    Ok(picture)
}
