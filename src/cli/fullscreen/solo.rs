//! What a lesson or a case adds to the screen: its buttons, and a lesson's signs on the board.

use super::position::Position;
use super::state::{Action, Button};
use crate::engine::LessonView;
use crate::picture::Paint;
use crate::render::map::{Highlight, Markings};
use crate::solo::MAX_STARS;

fn all_cases() -> Button {
    Button::typing("Progress", "list the cases and your stars.", "cases")
}

fn daily_case() -> Button {
    Button::typing("Daily case", "play today's case, the same for everybody.", "cases daily")
}

pub fn skip_lessons() -> Button {
    Button::typing("Skip lessons", "go straight to the first case.", "cases classic-1")
}

/// The buttons once a try has ended. Enter presses the first.
pub fn ending_buttons(position: &Position) -> Vec<Button> {
    let result = position.view.solo.as_ref().and_then(|solo| solo.result.as_ref());
    let is_lesson = position.setup.is_lesson();
    let mut buttons = Vec::new();
    if let Some(next) = &position.next_case {
        buttons.push(Button::typing("Next", format!("go on to {next}."), "next"));
    }
    let help =
        if is_lesson { "play this lesson again." } else { "play this case with a new route." };
    buttons.push(Button::typing("Try again", help, "retry"));
    if result.is_some_and(|result| result.stars.count() < MAX_STARS) {
        buttons.push(Button::typing("Solution", "see a way to three stars.", "solve"));
    }
    if !is_lesson {
        buttons.push(Button::typing(
            "Review",
            "go over the thief's route, clue by clue.",
            "review",
        ));
        buttons.push(daily_case());
    }
    buttons.extend([all_cases(), Button::new("Quit", "leave the game.", Action::Quit)]);
    buttons
}

/// The part of the menu that differs from the full game's.
pub fn menu_buttons(position: &Position) -> Vec<Button> {
    let mut buttons = vec![Button::typing("Rules", "read how the thief moves.", "help thief")];
    if position.view.wanted.is_some() {
        buttons.push(Button::typing("Example", "see this thief's trick at work.", "example"));
    }
    if position.turn.is_some() {
        let costly = [
            ("Hint", "see what a careful detective would do", "hint"),
            ("Chances", "show the chance of each space", "where"),
            ("Undo", "take back your last move", "undo"),
        ];
        for (label, help, line) in costly {
            buttons.push(Button::typing(
                label,
                format!("{help}, and earn at most one star."),
                line,
            ));
        }
        buttons.push(Button::typing("Give up", "end this try, and see the solution.", "solve"));
    }
    buttons.extend([all_cases(), daily_case()]);
    buttons
}

/// Draws the route that a lesson shows, and a wrong answer with the spaces to look from instead.
pub fn add_lesson(markings: &mut Markings, position: &Position, lesson: &LessonView) {
    markings.add_route(position.squares(), &lesson.shown_route);
    if let Some(correction) = &lesson.correction {
        let earlier = correction.earlier_spaces.iter();
        markings.highlights.extend(earlier.map(|&space| (space, Highlight::Route)));
        markings.tags.push((correction.space, "no".into(), Paint::Crime));
    }
    for (index, &space) in lesson.shown_route.iter().enumerate() {
        // A space that he passed twice gets the number of the later clue.
        if !lesson.shown_route[index + 1..].contains(&space) {
            markings.tags.push((space, (index + 1).to_string(), Paint::LitStreet(0)));
        }
    }
}
