//! The list of commands that `help` gives: those that the asker can use now.

use itertools::Itertools;

use super::vocabulary::Usage;
use crate::chase::Movement;
use crate::save::Mode;

/// What fits a screen of 24 rows, beside the line of topics and two prompts.
const MAX_ROWS: usize = 21;
/// These commands are named without a description, since a first game needs none of them.
const ADVANCED: [&str; 2] = ["why", "review"];
/// The scanner also only names these, since people at a real board have a pencil.
const NOTEBOOK: [&str; 3] = ["mark", "unmark", "step"];
/// These are also only named, if the list would otherwise not fit the screen.
const MINOR: [&str; 8] = ["use", "replay", "sound", "new", "continue", "save", "rules", "unmark"];

/// When somebody can use a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Availability {
    Now,
    Later,
    Never,
}

/// One line for each command that can be used now, and the names of those for later.
/// `guide_rows` is the height of the text that will follow.
pub(crate) fn listing(
    mode: &Mode,
    usages: &[Usage],
    availability: &dyn Fn(&Usage) -> Availability,
    guide_rows: usize,
) -> String {
    // One row stands for all the movement cards.
    let is_twin =
        |usage: &Usage| usage.name().parse::<Movement>().is_ok_and(|card| card != Movement::Run);
    let with = |wanted: Availability| {
        Vec::from_iter(usages.iter().filter(|it| !is_twin(it) && availability(it) == wanted))
    };
    let (now, later) = (with(Availability::Now), with(Availability::Later));
    let is_advanced = |usage: &Usage| match mode {
        Mode::Scanner => ADVANCED.iter().chain(&NOTEBOOK).contains(&usage.name()),
        Mode::Play(_) | Mode::Solo(_) => ADVANCED.contains(&usage.name()),
        _ => false,
    };
    let rows = now.iter().filter(|usage| !is_advanced(usage)).count();
    let is_crowded = rows + usize::from(!later.is_empty()) + guide_rows > MAX_ROWS;
    let (named, described): (Vec<&Usage>, Vec<&Usage>) = now
        .iter()
        .partition(|usage| is_advanced(usage) || is_crowded && MINOR.contains(&usage.name()));

    let width = described.iter().map(|usage| usage.title().len()).max().unwrap_or(0);
    let mut text = String::new();
    for usage in described {
        let summary = usage.help.lines().next().unwrap_or_default();
        text += &format!("  {:width$}  {summary}\n", usage.title());
    }
    for (heading, usages) in [("Also", named), ("Later in the game", later)] {
        if !usages.is_empty() {
            text += &format!("  {heading}: {}.\n", usages.iter().map(|it| it.name()).format(", "));
        }
    }
    text
}
