//! A lesson or a case in words.

use super::meaning;
use crate::board::Board;
use crate::engine::{ChaseView, SoloView, WalkthroughStep};
use crate::solo::{Assignment, Ending};
use crate::text::counted;
use crate::thief::Crook;

/// What the stars of a case are for, to be said before its first turn.
pub fn terms(assignment: &Assignment) -> String {
    format!(
        "One star: catch the thief within {} turns. Two: arrest only once the clues leave one \
         space. Three: do that within par, which is {} turns. Any help, such as a hint or an undo, \
         limits you to one star.",
        assignment.turn_limit, assignment.grade.par
    )
}

/// How far a try has come, in a few words.
pub fn standing(solo: &SoloView) -> String {
    match (&solo.result, &solo.lesson) {
        (Some(result), _) => result.stars.to_string(),
        (None, Some(lesson)) => format!("Question {} of {}", lesson.exercise, lesson.exercises),
        (None, None) => format!("Turn {} of {}, par {}", solo.turns, solo.limit, solo.par),
    }
}

/// The most that a try can still earn, if that is less than everything.
pub fn stars_left(solo: &SoloView) -> Option<String> {
    let is_reduced = solo.result.is_none() && solo.stars_left < crate::solo::MAX_STARS;
    is_reduced.then(|| format!("At most {} now", counted(solo.stars_left, "star")))
}

/// Why a try has earned its stars, and on the last line how many they are.
pub fn ending(assignment: &Assignment, chase: &ChaseView) -> Option<String> {
    let result = chase.solo.as_ref()?.result.as_ref()?;
    let he = if chase.wanted.is_some_and(Crook::is_woman) { "she" } else { "he" };
    let mut sentences = result.verdict.sentences(he);
    let lesson = assignment.lesson.as_ref().filter(|_| result.verdict.ending == Ending::Caught);
    sentences.splice(..0, lesson.map(|lesson| lesson.idea.clone()));
    Some(format!("{}\nYou earned {}.", sentences.join(" "), result.stars))
}

/// A step of a solution or an example, with its clue.
pub fn walkthrough_step(board: &Board, wanted: Option<Crook>, step: &WalkthroughStep) -> String {
    let heard = step
        .clues
        .last()
        .map(|clue| format!("Clue {}: {} ", clue.n, meaning(board, clue.display, wanted)));
    heard.unwrap_or_default() + &step.text
}
