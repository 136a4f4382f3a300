//! The questions that come before a command.

use crate::engine::Question;

/// A question in words, to which the answer is yes or no.
pub fn question(question: Question) -> &'static str {
    match question {
        Question::GiveUpThief => "Give up on this thief?",
        Question::GiveUpGame => "Give up this game?",
        Question::UndoThief => "That takes back the thief's choice, to be made again. Go on?",
        Question::ShowChances => "This nearly gives the thief away. Show it?",
    }
}
