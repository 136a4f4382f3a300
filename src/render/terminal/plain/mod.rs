//! The full game in whole sentences, for screen readers and for terminals without the full screen.
//!
//! A sentence that suggests a command always starts "Type COMMAND to", so it is easy to pick out by ear.

pub mod notebook;
pub mod standing;
pub mod thief;
pub mod turn;

use crate::engine::{ChaseView, Event};
use crate::save::Setup;
use standing::{Fact, Topic};

/// Tells each position, and remembers what it has said, so that only news is repeated.
#[derive(Default)]
pub struct Announcer {
    told: Vec<Fact>,
    /// The topics that the narration has covered since the last position.
    narrated: Vec<Topic>,
    /// Whether the latest event was a list of the marks.
    has_listed_marks: bool,
}

impl Announcer {
    pub fn note(&mut self, event: &Event) {
        self.has_listed_marks = matches!(event, Event::Marks { .. });
        match event {
            Event::Poster { .. } => self.narrated.extend([Topic::Trick, Topic::Reward]),
            Event::New { .. } => self.told.clear(),
            _ => {}
        }
    }

    /// The facts that have changed since they were last told, as one paragraph.
    pub fn news(&mut self, view: &ChaseView) -> Option<String> {
        let narrated = std::mem::take(&mut self.narrated);
        let mut news = Vec::new();
        for fact in standing::facts(view) {
            if !self.told.contains(&fact) {
                if !narrated.contains(&fact.topic) {
                    news.push(fact.sentence.clone());
                }
                self.told.retain(|old| old.topic != fact.topic);
                self.told.push(fact);
            }
        }
        (!news.is_empty()).then(|| news.join(" "))
    }

    /// The lines for the detective who is to act.
    pub fn turn(&self, setup: &Setup, view: &ChaseView) -> Vec<String> {
        let lesson = view.lesson();
        let mut lines = Vec::from_iter(lesson.map(|lesson| match &lesson.correction {
            Some(correction) => correction.text.clone(),
            None => lesson.task.clone(),
        }));
        if lesson.is_some_and(|lesson| lesson.names_from_afar) {
            lines.extend(
                notebook::during_turn(&setup.board, view)
                    .into_iter()
                    .filter(|_| !self.has_listed_marks),
            );
            lines.push("Type the number of his space to answer. Type near and a number to list the spaces beside it, or map to see the board.".into());
            return lines;
        }
        lines.extend(turn::position(&setup.board, view));
        if !self.has_listed_marks {
            lines.extend(notebook::during_turn(&setup.board, view));
        }
        lines.extend(turn::likeliest(view));
        lines.extend(turn::suggestions(&setup.board, view));
        lines
    }
}
