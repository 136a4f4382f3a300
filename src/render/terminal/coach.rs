//! Hints for a newcomer. Each is one line, and is given the first time that it applies.

use super::turn::card_toward;
use crate::board::Ground;
use crate::chase::Movement;
use crate::engine::{Event, View};
use crate::save::Setup;
use crate::thief::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Lesson {
    Escape,
    Why,
    Suspect,
    Station,
    Status,
    Card,
    Notebook,
    Movement,
    Regroup,
    Ask,
}

/// The first move that the screen suggests under the modern rules, such as `run a`.
fn first_move(view: Option<&View>) -> Option<String> {
    let View::Chase(chase) = view? else { return None };
    let suggestion = chase.useful_suggestions().next()?;
    let card = card_toward(chase, suggestion.place.square)?;
    Some(format!("{card} {}", suggestion.letter))
}

impl Lesson {
    fn text(self, setup: &Setup, view: Option<&View>) -> String {
        let advice = match self {
            Self::Escape => {
                "each of those clues is one move of the escape. history lists them again."
            }
            Self::Why => {
                "type why and that space's number to learn if the thief could have been there."
            }
            Self::Suspect => {
                &format!("the thief may be in reach. A wrong arrest {}.", setup.penalty())
            }
            Self::Movement => {
                let example = first_move(view).map(|command| format!(", as in {command}"));
                let example = example.unwrap_or_default();
                &format!("start each turn with a card and a place{example}. See help turn.")
            }
            Self::Regroup => "a card stays played until you regroup, which takes them all back.",
            Self::Ask => "the card ask gets you a tip, but the thief moves before you can use it.",
            Self::Station => "a subway station is in reach. help subway tells how to ride.",
            Self::Status => "status tells where everybody is, and map draws the board.",
            Self::Card => {
                "you may play one card a turn, before you walk. help cards explains them."
            }
            Self::Notebook => {
                "type mark and some numbers to note the spaces where the thief may be."
            }
        };
        format!("Hint: {advice}")
    }
}

/// Remembers which hints the players have been given.
#[derive(Clone, Debug, Default)]
pub struct Coach {
    taught: Vec<Lesson>,
    escaped: bool,
    /// Whether an arrest with the scanner was just wrong.
    missed: bool,
}

impl Coach {
    pub fn note(&mut self, event: &Event) {
        self.missed = matches!(event, Event::Arrest { by: None, outcome: Outcome::Wrong, .. });
        if let Event::Arrest { outcome: outcome @ (Outcome::Escaped | Outcome::Caught), .. } = event
        {
            self.escaped = *outcome == Outcome::Escaped;
        }
    }

    /// The most pressing advice that has not been given, for a person who is about to act.
    pub fn advise(&mut self, setup: &Setup, view: Option<&View>) -> Option<String> {
        // A lesson has its own instructions.
        if setup.is_lesson() {
            return None;
        }
        let board = &setup.board;
        let mut due =
            vec![(Lesson::Escape, std::mem::take(&mut self.escaped)), (Lesson::Why, self.missed)];
        if let (Some(View::Chase(chase)), Some(squares)) = (view, board.squares()) {
            let has_station = chase.reach.iter().any(|&at| squares.ground(at) == Ground::Station);
            let cards = chase.detectives[chase.active.0].movements;
            let can_ride = has_station && board.stations().len() > 1 || !chase.rides.is_empty();
            let is_due = chase.awaits_movement;
            due.extend([
                (Lesson::Movement, is_due),
                (Lesson::Suspect, is_due && chase.is_close),
                (Lesson::Regroup, is_due && cards != cards.full_hand()),
                (Lesson::Ask, is_due && cards.has(Movement::Ask)),
                (Lesson::Status, true),
                (Lesson::Suspect, !is_due && chase.is_close),
                (Lesson::Station, can_ride),
                (Lesson::Card, !chase.has_moved && cards.is_empty()),
                (Lesson::Notebook, true),
            ]);
        }
        let (lesson, _) =
            due.into_iter().find(|(lesson, due)| *due && !self.taught.contains(lesson))?;
        self.taught.push(lesson);
        Some(lesson.text(setup, view))
    }
}
