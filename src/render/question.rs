//! The questions that come before a command.

use crate::engine::Question;

/// A question in words, to which the answer is yes or no.
pub fn question(question: Question) -> &'static str {
    match question {
        Question::GiveUpThief => "Give up on this thief?",
        Question::GiveUpGame => "Give up this game?",
        Question::GiveUpCase => "That gives up this try, which then earns no star. Go on?",
        Question::TakeHelp => "That help limits this try to one star. Go on?",
        Question::UndoThief => "That takes back the thief's choice, to be made again. Go on?",
        Question::ShowChances => "The chances nearly give the thief away. Show them?",
    }
}
