//! A review as text.

use itertools::Itertools;

use crate::engine::{Moment, MomentKind, Review, ReviewedClue};
use crate::picture::{Ink, Picture};
use crate::text::{counted, whole_percent};
use crate::thief::Outcome;

pub const NOTHING_STOOD_OUT: &str =
    "Nothing stood out: the review found no big mistake in this game.";

/// A review's heading, such as "Case 2: Latchkey Lou, caught after 9 clues".
pub fn review_title(review: &Review) -> String {
    let name = review.wanted.map(|crook| format!(" {},", crook.name())).unwrap_or_default();
    let is_caught = review.arrests.last().is_some_and(|arrest| arrest.outcome == Outcome::Caught);
    let end = if is_caught { "caught" } else { "still free" };
    format!("Case {}:{name} {end} after {}", review.case, counted(review.clues.len(), "clue"))
}

/// As many of the possible spaces as fit in `room` columns.
fn suspects(clue: &ReviewedClue, room: usize) -> String {
    let shown =
        if clue.suspects * 4 <= room + 1 { clue.suspects } else { room.saturating_sub(12) / 4 };
    let more = (shown < clue.suspects).then(|| format!("and {} more", clue.suspects - shown));
    clue.spaces[..shown].iter().map(ToString::to_string).chain(more).join(" ")
}

/// Adds a paragraph that is indented past the table's numbers.
fn indented(picture: &mut Picture, text: &str, width: usize) {
    const INDENT: usize = 5;
    for line in Picture::from(text).wrapped(width.saturating_sub(INDENT).max(10)).text() {
        picture.line().plain(format_args!("{:INDENT$}{line}", ""));
    }
}

/// The table of one case's clues, with its arrests.
fn add_case(picture: &mut Picture, review: &Review, width: usize) {
    const HEADINGS: &str = "  n  clue  space  chance  ";
    picture.line().ink(review_title(review), Ink::Strong);
    picture.line().ink(format_args!("{HEADINGS}possible then, likeliest first"), Ink::Faint);
    let mut arrests = review.arrests.iter().peekable();
    for clue in &review.clues {
        let ReviewedClue { n, display, space, .. } = clue;
        let p = whole_percent(clue.p);
        let others = suspects(clue, width.saturating_sub(HEADINGS.len()));
        picture.line().plain(format_args!("{n:3}  {display}   ")).ink(space, Ink::Strong);
        picture.plain(format_args!("    {p:>6}  {others}"));
        if let Some(deed) = &clue.trick {
            indented(picture, &format!("The trick: {deed}."), width);
        }
        while let Some(arrest) = arrests.next_if(|arrest| arrest.after == *n) {
            indented(picture, &arrest.text, width);
        }
    }
    if let Some(summary) = &review.thief {
        picture.line().plain(summary);
    }
}

pub fn picture(review: &Review, columns: usize) -> Picture {
    let mut picture = Picture::default();
    for case in review.earlier_cases.iter().flatten().chain([review]) {
        add_case(&mut picture, case, columns.min(80) - 1);
    }
    if review.approximate {
        let caveat = "The chances are those of a thief who moves at random. This one chose.";
        picture.line().plain(caveat);
    }
    if let Some(ReviewedClue { n, space, .. }) = review.clues.last() {
        let example = format!("why {space} case {} at {n}", review.case);
        picture.line();
        picture.ink(format_args!("Ask about any space and clue, as in: {example}"), Ink::Faint);
    }
    let is_whole_game = review.earlier_cases.is_some();
    if is_whole_game && review.moments.is_empty() {
        picture.line().plain(NOTHING_STOOD_OUT);
    }
    // The table of a single case has just told its impossible arrests.
    let is_new = |moment: &&Moment| {
        is_whole_game || moment.case != review.case || moment.kind != MomentKind::ImpossibleArrest
    };
    for (index, moment) in review.moments.iter().filter(is_new).enumerate() {
        if index == 0 {
            picture.line().ink("The moments that mattered", Ink::Strong);
        }
        let Moment { case, after, text, .. } = moment;
        picture.line().plain(format_args!("Case {case}, clue {after}: {text}"));
    }
    picture.wrapped(columns)
}
