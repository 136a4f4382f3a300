//! `where` and `map`, which the scanner, `track` and `play` share.

use anyhow::Result;
use serde_json::json;
use stop_thief::board::Board;
use stop_thief::picture::Picture;
use stop_thief::text::{counted, joined};
use stop_thief::tracker::{Chance, Tracker};

use super::Console;
use super::map::{self, Frame, Overlay};
use super::prompt::{self, Command};

pub const WHERE: Command = Command::new(
    "where [N]",
    "w",
    "where he may be now, or after N more clues\n\
     The chances are exact. They use only the clues and arrests that the whole table heard.",
);
pub const MAP: Command = Command::new(
    "map [AREA|all]",
    "m",
    "the board, with those chances on it\n\
     On a short terminal it shows the part that matters. AREA is a digit or a name.",
);

pub fn percent(p: f64) -> String {
    match p {
        1.0 => "100%".into(),
        ..0.001 => "<0.1%".into(),
        0.999.. => ">99.9%".into(),
        _ => format!("{:.1}%", p * 100.0).replace(".0%", "%"),
    }
}

/// The likeliest spaces, in at most `width` columns.
pub fn summary(chances: &[Chance], width: usize) -> String {
    let first = |count: usize| {
        let group = |tie: &[Chance]| {
            let each = if tie.len() > 1 { " each" } else { "" };
            format!(
                "{}: {}{each}",
                joined(tie.iter().map(|chance| chance.space), ", "),
                percent(tie[0].p)
            )
        };
        let mut groups: Vec<_> = chances[..count].chunk_by(|a, b| a.p == b.p).map(group).collect();
        groups.extend((count < chances.len()).then(|| format!("{} more", chances.len() - count)));
        groups.join("; ")
    };
    (1..=chances.len().min(width / 5))
        .rev()
        .map(first)
        .find(|text| text.len() <= width)
        .unwrap_or_default()
}

pub fn emit(console: &mut Console, chances: &[Chance], approximate: bool) {
    if console.json {
        console.emit(&json!({"event": "where", "spaces": chances, "approximate": approximate}));
    }
}

/// How many presses ahead `where` is asked to look.
pub fn presses(args: &str) -> Result<usize> {
    prompt::number("where", args, 0..=1000, 0)
}

/// The `where` command.
pub fn tell(console: &mut Console, tracker: &Tracker, presses: usize) {
    let chances = tracker.forecast(presses);
    emit(console, &chances, tracker.joined_late());
    let when = if presses == 0 {
        "Now".into()
    } else {
        format!("After {}", counted(presses, "more clue"))
    };
    let about = if tracker.joined_late() { " (the chances are approximate)" } else { "" };
    console.say(format!("{when} he can be on {}{about}:", counted(chances.len(), "space")));
    let board = tracker.chain().board();
    if chances.len() <= 16 {
        for Chance { space, p, .. } in chances {
            let kind = board.get(space).map_or("", |location| location.kind().name());
            console.say(format!(
                "  {space} {:>6}  {kind:6}  {}",
                percent(p),
                board.area_name(space.area())
            ));
        }
    } else {
        for row in chances.chunks(6) {
            console.say(joined(
                row.iter().map(|chance| format!("  {} {:>6}", chance.space, percent(chance.p))),
                " ",
            ));
        }
    }
}

/// The board with the chances on it, or without if there are none.
pub fn picture(
    console: &Console,
    board: &Board,
    frame: Frame,
    chances: &[Chance],
) -> Result<Picture> {
    let mut below = Picture::default();
    if !chances.is_empty() {
        below.line().plain(summary(chances, console.size().0.min(80)));
    }
    let mut picture = map::draw(
        board,
        &Overlay::of_chances(chances),
        frame,
        console.size(),
        below.lines().len(),
    )?;
    picture.append(below);
    Ok(picture)
}
