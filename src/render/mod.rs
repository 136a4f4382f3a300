//! Events and views as words, text maps, SVG and sound samples, with no input or output.
//!
//! Nothing here decides what is secret: it is handed only what its viewer may know.
//!
//! ```
//! use stop_thief::engine::{Command, Engine, Viewer};
//! use stop_thief::render::{Narrator, Shown};
//! use stop_thief::save::{Mode, Setup};
//!
//! let mut engine = Engine::new(Setup::new(Mode::Scanner, 7))?;
//! let mut narrator = Narrator::new(engine.setup());
//! let mut beats = Vec::new();
//! let reply = engine.run(Command::Clue(2))?;
//! narrator.tell(reply.events(Viewer::Table), (80, 24), |beat| beats.push(beat));
//! assert_eq!(beats[1].shown, Shown::Lines("3dr  A door creaks in Antiques.".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beat;
mod chances;
mod clues;
mod deeds;
mod house_rules;
mod kit;
mod map;
mod narrator;
mod offers;
mod portrait;
mod question;
pub(crate) mod reports;
mod routes;
mod sound;
mod standing;
pub(crate) mod terminal;

pub use beat::{Audience, Beat, Cue, Shown, Subject};
pub use clues::{describe, meaning, meaning_for};
pub use house_rules::unusual_rules;
pub use kit::{Paper, kit};
pub use map::{Layout, LayoutSquare, svg};
pub use narrator::Narrator;
pub use offers::offer;
pub use portrait::portrait;
pub use question::question;
pub use routes::{deduction, near_by_trick};
pub use sound::synth::Effect;
pub use standing::{ending, how_far, progress, score};
pub use terminal::digits::segments;
pub use terminal::hideout::{situation, way};
pub use terminal::review::review_title;
pub use terminal::screen::map;
pub use terminal::turn::lead;

pub use crate::picture::{Ink, Picture};
pub use crate::text::{percent, whole_percent};
