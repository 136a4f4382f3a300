//! Whoever sends the engine a request.

use super::{Command, Question, Request, Viewer};

/// A person's device, a script or a shared screen: who is asking, and how they want the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Client {
    /// Who sends the commands, and whose knowledge the answers count.
    pub viewer: Viewer,
    /// Whether the seed and the save are theirs to have. Either gives away every secret.
    pub owns_game: bool,
    /// Whether they want to see the chances. `None` until they have said.
    pub assist: Option<bool>,
    /// The width for which a parlor game is drawn.
    pub columns: usize,
    /// Whether a person types at a terminal, for whom `walk` and a card never end the turn.
    pub at_prompt: bool,
}

impl Client {
    /// Somebody in a seat, or a watcher, at a game that is not theirs.
    pub fn guest(viewer: Viewer) -> Self {
        Self { viewer, owns_game: false, assist: None, columns: 80, at_prompt: false }
    }

    /// Whoever keeps the game, while they sit in no seat.
    pub fn owner() -> Self {
        Self { owns_game: true, ..Self::guest(Viewer::Table) }
    }

    /// The same screen in other hands.
    #[must_use]
    pub fn held_by(self, viewer: Viewer) -> Self {
        Self { viewer, ..self }
    }

    /// Remembers an answer, so that the question is not asked more often than it need be.
    pub(crate) fn answer(&mut self, question: Question, yes: bool) {
        if question == Question::ShowChances {
            self.assist = Some(yes);
        }
    }

    /// The same for the question that a request raised. A yes to `why` is for that one answer.
    pub(crate) fn answer_about(&mut self, request: &Request, question: Question, yes: bool) {
        if !matches!(request, Request::Run(Command::Why(_))) {
            self.answer(question, yes);
        }
    }

    pub(crate) fn is_assisted(self) -> bool {
        self.assist == Some(true)
    }
}
