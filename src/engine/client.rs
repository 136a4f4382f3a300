//! Whoever sends the engine a request.

use super::{Command, Question, Request, Viewer};

/// Who sends a request, and how they want the answer. It may be a device, a script or a shared screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Client {
    /// The seat that the commands come from. Answers are limited to what this viewer may know.
    pub viewer: Viewer,
    /// Whether the client may have the seed and the save. Either gives away every secret.
    pub owns_game: bool,
    /// Whether the client wants hints and the thief's chances. `None` until it has been asked.
    pub assist: Option<bool>,
    /// The width of a parlor game's picture, in characters.
    pub columns: usize,
    /// Whether a person is typing at a terminal. If so, `walk` and a card never end the turn.
    pub at_prompt: bool,
}

impl Client {
    /// A player or a watcher who does not own the game.
    pub fn guest(viewer: Viewer) -> Self {
        Self { viewer, owns_game: false, assist: None, columns: 80, at_prompt: false }
    }

    /// Whoever keeps the save. Use [`Self::held_by`] to give the owner a seat.
    pub fn owner() -> Self {
        Self { owns_game: true, ..Self::guest(Viewer::Table) }
    }

    /// This client with another viewer, as when a device is passed to the next player.
    #[must_use]
    pub fn held_by(self, viewer: Viewer) -> Self {
        Self { viewer, ..self }
    }

    /// Remembers whether the person wants to see the chances, so that they are not asked again.
    /// An answer that was given for `why` counts only for that one command.
    pub(crate) fn answer_about(&mut self, request: &Request, question: Question, yes: bool) {
        if question == Question::ShowChances && !matches!(request, Request::Run(Command::Why(_))) {
            self.assist = Some(yes);
        }
    }

    pub(crate) fn is_assisted(self) -> bool {
        self.assist == Some(true)
    }
}
