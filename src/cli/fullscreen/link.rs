//! What the game's thread and the screen's thread send each other.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

use super::position::Position;
use crate::board::Square;
use crate::engine::{Command, MapExtent, MarkedClue, Offer, OfferQuery, Seat};
use crate::render::Cue;
use crate::render::map::Markings;

/// Something that the screen asks the game's thread to do.
pub enum Job {
    /// Carry out a line, as if it had been typed at a prompt.
    Line {
        text: String,
        /// Whether a person typed it, so that it belongs in the history.
        is_typed: bool,
    },
    /// Run a command that was pointed at, unless the game has left this version.
    Run {
        command: Command,
        version: u64,
    },
    Ask(Query),
    /// Show or hide the secrets of the person to act, at a shared keyboard.
    Uncover(bool),
    /// Something has happened at the host.
    TakeNews,
    Quit,
}

/// What the screen wants offers about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Query {
    /// A line that is being typed.
    Typed(String),
    Pointed(OfferQuery),
}

/// The answer to a [`Query`]. A line that is no move has no offers.
pub struct Offers {
    pub query: Query,
    pub version: u64,
    pub result: Result<Vec<Offer>, String>,
}

/// Something for the screen to show. Reports are shown in order, at a pace that can be followed.
pub enum Report {
    Scene(Scene),
    Position(Arc<Position>),
    /// A reply. A short one goes into the log, and a long one gets a window.
    Text(String),
    /// A text that gets a window however short it is.
    Window {
        title: String,
        text: String,
    },
    /// Another lesson or case has taken this one's place.
    NewCase,
    /// Why something was not done. It is shown until the next key.
    Refusal(String),
    Slides(Slideshow),
    /// Something that only the person with this name may see.
    Private {
        owner: String,
        report: Box<Report>,
    },
    /// A question that the game's thread waits for a yes or a no to.
    Question(String),
    Offers(Offers),
    /// The person is to choose among these offers, as when a typed move lacks a movement card.
    Choose(OfferQuery),
    Map(MapExtent),
    /// This typed line is no secret, and may go into the history.
    Remember(String),
    /// A line or a command has been dealt with.
    Done,
}

/// One moment of the game's story: some words, and what is seen and heard with them.
#[derive(Default)]
pub struct Scene {
    pub words: Option<Words>,
    /// News in a few words, which stays in sight until the person has moved again.
    pub headline: Option<String>,
    /// A detective, and the squares that the pawn passes.
    pub walk: Option<(Seat, Vec<Square>)>,
    pub cues: &'static [Cue],
    /// Whether the next scene waits for the sounds to end.
    pub waits_for_sound: bool,
    /// The least time until the next scene.
    pub pause: Duration,
}

impl Scene {
    /// Only the words, for something that happened long ago.
    pub fn without_delay(self) -> Self {
        Self { words: self.words, ..Self::default() }
    }
}

/// Words for the log.
#[derive(Clone)]
pub enum Words {
    /// The start of a new paragraph.
    Opening(String),
    /// A sentence that carries the paragraph on.
    Sentence(String),
    /// What a player did. Several deeds of one player make one sentence.
    Deed { player: String, phrase: String },
}

/// Drawings on the board to step through: a review, a route or a whole game.
pub struct Slideshow {
    pub title: String,
    /// There is at least one.
    pub slides: Vec<Slide>,
}

#[derive(Clone, Default)]
pub struct Slide {
    pub text: String,
    /// In a playback, how the game stood. Without one, the board has only the `markings`.
    pub position: Option<Arc<Position>>,
    pub markings: Markings,
    /// The square that must be in sight.
    pub focus: Option<Square>,
    /// The clues of the case, and the number of the one that this slide is about.
    pub clues: Arc<[MarkedClue]>,
    pub clue: Option<u64>,
    /// In a review, the number of the case.
    pub case: Option<usize>,
    pub is_key_moment: bool,
    pub cues: Vec<Cue>,
}

/// All that wakes the screen's thread.
pub enum Input {
    Terminal(crossterm::event::Event),
    Report(Report),
    /// The program is to stop until the shell resumes it.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
    Suspend,
    /// The terminal has gone.
    Hangup,
    Close,
}

/// The game's end of the link.
pub struct ScreenLink {
    pub(super) inputs: Sender<Input>,
    pub(super) answers: Receiver<bool>,
}

impl ScreenLink {
    pub fn send(&self, report: Report) {
        // A screen that has ended has also told the game to quit.
        let _ = self.inputs.send(Input::Report(report));
    }

    /// Asks a yes-or-no question, and waits for the answer.
    pub fn confirm(&self, question: &str) -> bool {
        self.send(Report::Question(question.into()));
        self.answers.recv().unwrap_or(false)
    }
}

/// The screen's end of the link.
pub struct GameLink {
    pub(super) jobs: Sender<Job>,
    pub(super) answers: Sender<bool>,
}

impl GameLink {
    pub fn send(&self, job: Job) {
        let _ = self.jobs.send(job);
    }

    pub fn answer(&self, yes: bool) {
        let _ = self.answers.send(yes);
    }
}

/// However the screen's thread ends, the game's thread must not wait for it.
impl Drop for GameLink {
    fn drop(&mut self) {
        self.send(Job::Quit);
    }
}
