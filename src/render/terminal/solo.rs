//! A player's progress, as a table.

use itertools::Itertools;

use crate::solo::{Overview, OverviewCase, OverviewThief};
use crate::text::counted;

fn standing(case: &OverviewCase) -> String {
    match case.stars.count() {
        0 if case.is_open => "open".into(),
        0 => "-".into(),
        count => counted(count, "star"),
    }
}

fn row(thief: &OverviewThief) -> String {
    let case = |case: &OverviewCase| format!("{:>9} {:7}", case.id.name, standing(case));
    let stamp = if thief.is_caught { "CAUGHT" } else { "" };
    let row = format!("{:17} {} {stamp}", thief.name, thief.cases.iter().map(case).format(" "));
    row.trim_end().into()
}

/// `command` is what opens a case when a name follows it.
pub fn overview(overview: &Overview, command: &str) -> String {
    let Overview { lessons, daily, stars, max_stars, next, .. } = overview;
    let lessons_done = lessons.iter().filter(|lesson| lesson.stars.count() > 0).count();
    let today = match daily.stars.count() {
        0 => "not solved yet".into(),
        _ => daily.stars.to_string(),
    };
    format!(
        "Lessons: {lessons_done} of {} done. Campaign: {stars} of {max_stars} stars. Puzzles solved: {}.\n\
         Today's daily case: {today}. Your streak: {}.\n\n{}\n\n{}\
         Next is {}. To play another, name it: {command} daily",
        lessons.len(),
        overview.puzzles_solved,
        counted(overview.streak, "day"),
        overview.thieves.iter().map(row).format("\n"),
        overview.ending.iter().map(|ending| format!("{ending}\n")).join(""),
        next.id.name,
    )
}
