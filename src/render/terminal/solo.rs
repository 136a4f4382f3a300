//! A player's progress, as a table.

use itertools::Itertools;

use crate::solo::{Overview, OverviewCase, OverviewThief};
use crate::text::counted;

fn standing(case: &OverviewCase) -> String {
    match case.stars.count() {
        0 if case.is_open => "open".into(),
        0 => "locked".into(),
        count => counted(count, "star"),
    }
}

fn row(thief: &OverviewThief) -> String {
    let short_name = thief.wanted.map_or("classic", |crook| crook.key());
    let cases = thief.cases.iter().map(|case| format!("{:10}", standing(case))).join("");
    let stamp = if thief.is_caught { "stamped" } else { "" };
    format!("{:20}{short_name:10}{cases}{stamp}", thief.name).trim_end().into()
}

/// `command` says what opens a case when a name follows it, as in "type cases".
pub fn overview(overview: &Overview, command: &str) -> String {
    let Overview { lessons, daily, stars, max_stars, next, .. } = overview;
    let lessons_done = lessons.iter().filter(|lesson| lesson.stars.count() > 0).count();
    let lesson_stars = lessons.iter().map(|lesson| lesson.stars.count()).join(" ");
    let today = match daily.stars.count() {
        0 => "not solved yet".into(),
        _ => daily.stars.to_string(),
    };
    let mut lines = vec![
        format!("Lessons: {lessons_done} of {} done. Their stars: {lesson_stars}.", lessons.len()),
        format!("Today's daily case: {today}. Your streak: {}.", counted(overview.streak, "day")),
        format!("Campaign: {stars} of {max_stars} stars."),
        format!("{:20}{:10}Case 1    Case 2    Case 3    Poster", "Thief", "Name"),
    ];
    lines.extend(overview.thieves.iter().map(row));
    lines.extend(overview.ending.clone());
    if overview.puzzles_solved > 0 {
        lines.push(format!("You have also solved {}.", counted(overview.puzzles_solved, "puzzle")));
    }
    lines.push(format!("Next: {}.", next.title));
    lines.push(format!("For another, {command} and a name, such as lou-2, lesson-3 or daily."));
    lines.join("\n")
}
