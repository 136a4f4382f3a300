//! What a lesson or a case adds to the full game: stars, help that costs them, and giving up.

use crate::chase::Chase;
use crate::engine::analysis::correction::why_not;
use crate::engine::help::vocabulary::{self, usage};
use crate::engine::solo_view::{Correction, LessonView, SoloResult, SoloView};
use crate::engine::{Command, Event, Question, Request, Usage};
use crate::solo::{Assignment, Ending, Verdict};
use crate::text::listed;
use crate::thief::{Entry, Outcome};

#[rustfmt::skip]
const USAGES: &[Usage] = &[
    usage("run [TARGET]", "", "play a card and walk: cab, run, stroll, climb or regroup\n\
        Each turn starts with one. run 148 walks to or toward 148. run arrest 148 also arrests there."),
    usage("status", "s", "show the turn, your cards and the latest clues"),
    usage("hint", "", "get a hint, which limits you to one star"),
    usage("where [N]", "w", "list the chances, which limits you to one star"),
    usage("why SPACE", "", "ask about a space, which limits you to one star"),
    usage("undo", "", "take back your last move, which limits you to one star"),
    usage("solve", "", "give up, and see a way to three stars"),
    usage("example", "", "see an example of this thief's trick"),
    usage("retry", "", "try this case again, with a new route"),
    usage("next", "", "go on to the next lesson or case"),
    usage("cases [NAME]", "", "list the cases and your stars, or open one"),
    vocabulary::SAVE,
    usage("rules", "", "show this case's settings"),
];

/// The full game's commands that a detective alone has no use for.
const LEFT_OUT: [&str; 2] = ["ask", "hand"];

#[derive(Clone)]
pub(super) struct Solo {
    pub assignment: Assignment,
    pub was_helped: bool,
    /// Once the chances have been asked for, they stay on the board.
    pub shows_chances: bool,
    pub has_given_up: bool,
    /// If the last change was a [`SoloChange`], its events.
    pub latest: Option<Vec<Event>>,
}

impl Solo {
    pub fn new(assignment: Assignment) -> Self {
        Self {
            assignment,
            was_helped: false,
            shows_chances: false,
            has_given_up: false,
            latest: None,
        }
    }

    pub fn usages(mut usual: Vec<Usage>) -> Vec<Usage> {
        usual.retain(|usage| !LEFT_OUT.contains(&usage.name()));
        for &own in USAGES {
            match usual.iter_mut().find(|usage| usage.name() == own.name()) {
                Some(replaced) => *replaced = own,
                None => usual.push(own),
            }
        }
        usual
    }

    pub fn question(&self, request: &Request, is_over: bool) -> Option<Question> {
        use Command::*;
        match request {
            _ if is_over => None,
            Request::Run(Solve) => Some(Question::GiveUpCase),
            Request::Retry if self.assignment.lesson.is_none() => Some(Question::GiveUpCase),
            Request::Run(Hint | Where(_) | Why(_) | Undo) if !self.was_helped => {
                Some(Question::TakeHelp)
            }
            _ => None,
        }
    }

    fn verdict(&self, game: &Chase) -> Option<Verdict> {
        let space = game.recent_clues().next()?.space;
        let mut other_spaces = game.possible_by_clues().ok()?.spaces();
        other_spaces.retain(|&other| other != space);
        let ending = match game.case().space() {
            None => Ending::Caught,
            Some(_) if self.has_given_up => Ending::GivenUp,
            Some(_) => Ending::OutOfTurns,
        };
        Some(Verdict {
            ending,
            space,
            other_spaces,
            wrong_arrests: game.attempt().wrong_arrests,
            turns: game.attempt().turns,
            par: self.assignment.lesson.is_none().then_some(self.assignment.grade.par),
            was_helped: self.was_helped,
        })
    }

    pub fn view(&self, game: &Chase, is_over: bool) -> SoloView {
        let Assignment { grade, turn_limit, ref lesson, .. } = self.assignment;
        let attempt = game.attempt();
        let result = |verdict: Verdict| SoloResult {
            stars: verdict.stars(),
            is_proved: verdict.is_proved(),
            verdict,
        };
        let exercises = lesson.as_ref().map_or(0, |lesson| lesson.exercises.len());
        SoloView {
            turns: attempt.turns,
            par: grade.par,
            limit: turn_limit,
            stars_left: match attempt.wrong_arrests {
                0 if !self.was_helped && (lesson.is_some() || attempt.turns <= grade.par) => 3,
                0 if !self.was_helped => 2,
                _ => 1,
            },
            was_helped: self.was_helped,
            lesson: game.exercise().map(|exercise| {
                let route = game.history_from(0).filter_map(Entry::report).map(|it| it.space);
                LessonView {
                    exercise: exercises.min(game.scene().caught as usize + 1),
                    exercises,
                    task: exercise.task.clone(),
                    names_from_afar: game.names_from_afar(),
                    shown_route: route
                        .take(if is_over { usize::MAX } else { exercise.shown })
                        .collect(),
                    correction: if is_over { None } else { correction(game) },
                }
            }),
            result: if is_over { self.verdict(game).map(result) } else { None },
        }
    }
}

/// In a lesson, why the arrest that ended the last turn was wrong.
fn correction(game: &Chase) -> Option<Correction> {
    let history = Vec::from_iter(game.history_from(0));
    // A thief who walks may have given one more clue since.
    let at = history.iter().rposition(|entry| matches!(entry, Entry::Arrest(..)))?;
    let (Entry::Arrest(space, Outcome::Wrong), ..=2) = (history[at], history.len() - at) else {
        return None;
    };
    let clues = Vec::from_iter(history[..at].iter().filter_map(|entry| entry.report()));
    let possible = game.possible_after(clues.len()).ok()?;
    let before = game.possible_after(clues.len() - 1).ok()?;
    let text = if possible.allows(space) {
        let left = listed(possible.spaces(), "or");
        format!("That was a guess: the clues left {left}. Wait until they leave one space.")
    } else {
        why_not(game.chain().ok()?, &before, clues.last()?.clue, space)
    };
    Some(Correction {
        space,
        text: format!("Not {space}. {text}"),
        earlier_spaces: before.spaces(),
    })
}
