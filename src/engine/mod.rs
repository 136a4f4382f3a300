//! Runs a game of any mode: commands go in, and events come out.
//!
//! A [`Session`] is one game. Each [`Command`] and each question names the [`Client`] that sends
//! it. The session refuses what that client may not do, and leaves out of every [`Event`] and
//! [`View`] what that client's [`Viewer`] may not know. [`Playback`] steps through a saved game.
//!
//! The session does no input or output. The program that uses it chooses the seed, stores the
//! [record](Session::record), and calls [`Session::step_bot`] while a bot is to act.
//!
//! [`Engine`] wraps a session for a program with one user, so that no client has to be named:
//!
//! ```
//! use stop_thief::engine::{Command, Engine, Event, Viewer};
//! use stop_thief::save::{Mode, Record, Setup};
//!
//! let mut engine = Engine::new(Setup::new(Mode::Scanner, 7))?;
//! let reply = engine.run(Command::Clue(1))?;
//! let saved = reply.record().text();
//! let Some(Event::Clue(clue)) = reply.events(Viewer::Table).next() else { unreachable!() };
//! assert_eq!((clue.display.to_string().as_str(), clue.space), ("3Cr", None));
//!
//! let mut engine = Engine::restore(Record::from_bytes(saved.as_bytes())?)?;
//! let tip: Vec<_> = engine.run(Command::Tip)?.events(Viewer::All).collect();
//! assert_eq!(serde_json::to_string(&tip)?, r#"[{"event":"tip","space":376}]"#);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod client;
mod command;
mod event;
mod handler;
#[cfg(test)]
pub(crate) mod harness;
pub(crate) mod help;
mod modes;
mod notebook;
mod offer;
mod parts;
mod playback;
mod rights;
mod screen;
mod secrecy;
mod session;
mod single_user;
mod solo_view;
mod thief_view;
mod view;
#[cfg(feature = "cli")]
pub(crate) mod wire;

pub use analysis::review::{MomentKind, Review, ReviewScope};
pub use analysis::why::Why;
pub use client::Client;
pub use command::{Command, MapExtent, Question, Request};
pub use event::{Chances, Event};
pub use notebook::Notes;
pub use offer::{Inventory, Offer, OfferKind, OfferTarget};
pub use parts::{CardView, Hand, HeardClue, Place, Player};
pub use playback::Playback;
pub use secrecy::Viewer;
pub use session::{Controller, Reply, Session, Turn};
pub use single_user::Engine;
pub use thief_view::{ThiefChoice, ThiefView};
pub use view::{CaseView, ChaseView, DetectiveView, PuzzleView, View};

pub use crate::chase::Dollars;
pub use crate::error::{Error, ErrorKind};
pub use crate::table::Seat;

pub(crate) use analysis::review::{Moment, ReviewedArrest, ReviewedClue};
pub(crate) use event::Hint;
pub(crate) use help::topics::{Topic, topics};
pub(crate) use help::vocabulary::{OBSERVATIONS, Usage};
pub(crate) use notebook::{Escape, Mark, MarkedClue};
pub(crate) use offer::{HeldCard, OfferQuery};
pub(crate) use parts::{
    DeductionStep, Neighbour, Partner, PartnersMarks, PastArrest, PastMove, TrickUse,
};
pub(crate) use screen::{SCANNER_HOLDER, Screen};
use secrecy::Sides;
pub(crate) use solo_view::{LessonView, SoloView, WalkthroughStep};
use thief_view::{ThiefTurnDetails, Threat};
pub(crate) use view::{CaptureView, ParlorView, SuggestionBasis, SuggestionView};

pub(crate) use crate::chase::{Lead, Score};
