//! Where the thief may be, in words.

use itertools::Itertools;

use crate::board::Board;
use crate::engine::Chances;
use crate::text::{counted, percent};
use crate::tracker::Chance;

/// The likeliest spaces, in at most `width` columns.
pub fn summary(chances: &[Chance], width: usize) -> String {
    let mut best = String::new();
    let mut groups = String::new();
    let mut count = 0;
    for tie in chances.chunk_by(|a, b| a.p == b.p) {
        let chance = percent(tie[0].p);
        let mut spaces = String::new();
        let before = if groups.is_empty() { String::new() } else { format!("{groups}; ") };
        for (index, Chance { space, .. }) in tie.iter().enumerate() {
            let (comma, each) = if index == 0 { ("", "") } else { (", ", " each") };
            spaces += &format!("{comma}{space}");
            groups = format!("{before}{spaces}: {chance}{each}");
            if groups.len() > width {
                return best;
            }
            count += 1;
            let text = match chances.len() - count {
                0 => groups.clone(),
                more => format!("{groups}; {more} more"),
            };
            if text.len() <= width {
                best = text;
            }
        }
    }
    best
}

/// The reply to `where`, or the one-line reply to an observation.
pub fn tell(board: &Board, chances: &Chances, width: usize) -> String {
    let &Chances { ref spaces, approximate, presses, after, .. } = chances;
    if let Some((observation, first)) = after {
        let late = "That is not an opening crime, so you joined in mid-chase: the chances are approximate.\n";
        let label = format!("{:3}  ", observation.to_string());
        let summary = summary(spaces, width.clamp(30, 80) - label.len());
        return [if first && approximate { late } else { "" }, &label, &summary].concat();
    }
    let when = match presses {
        0 => "Now".into(),
        _ => format!("After {}", counted(presses, "more clue")),
    };
    let about = if approximate && spaces.len() > 1 { " (the chances are approximate)" } else { "" };
    let short = |chance: &Chance| format!("  {} {:>6}", chance.space, percent(chance.p));
    let long = |chance: &Chance| {
        let kind = board.at(chance.space).kind();
        format!("{}  {kind:6}  {}", short(chance), board.area_name(chance.space.area()))
    };
    let rows = match spaces.len() {
        ..=16 => spaces.iter().map(long).join("\n"),
        _ => spaces
            .chunks((width / 13).clamp(1, 6))
            .map(|row| row.iter().map(short).join(" "))
            .join("\n"),
    };
    format!("{when} the thief can be on {}{about}:\n{rows}", counted(spaces.len(), "space"))
}
