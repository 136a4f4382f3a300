//! Every mode behind one interface, with no input or output: commands go in, and events come out.
//!
//! The host supplies the seed, stores the text, asks the questions and steps the bots.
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
mod help;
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
mod thief_view;
mod view;
#[cfg(feature = "cli")]
pub(crate) mod wire;

pub use analysis::review::{Moment, MomentKind, Review, ReviewScope, ReviewedArrest, ReviewedClue};
pub use analysis::why::Why;
pub use client::Client;
pub use command::{Command, MapExtent, Question, Request};
pub use event::{Chances, Event, Hint};
pub use help::gang::example;
pub use help::topics::{Topic, topics};
pub(crate) use help::vocabulary::{OBSERVATIONS, Usage};
pub use notebook::{Escape, Mark, MarkedClue, Notes};
pub use offer::{HeldCard, Inventory, Offer, OfferKind, OfferTarget};
pub use parts::{
    CardView, DeductionStep, Hand, HeardClue, Neighbour, Partner, PartnersMarks, PastArrest,
    PastMove, Place, Player, TrickUse,
};
pub use playback::Playback;
pub(crate) use screen::{SCANNER_HOLDER, Screen};
use secrecy::Sides;
pub use secrecy::Viewer;
pub use session::{Controller, Reply, Session, Turn};
pub use single_user::Engine;
pub use thief_view::{ThiefChoice, ThiefTurnDetails, ThiefView, Threat};
pub use view::{
    CaptureView, CaseView, ChaseView, DetectiveView, ParlorView, PuzzleView, SuggestionBasis,
    SuggestionView, View,
};

pub use crate::chase::{Dollars, Lead, Score};
pub use crate::error::{Error, ErrorKind};
pub use crate::table::Seat;
