//! Events and views as words, text maps and sound samples, with no input or output.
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
mod forced;
mod house_rules;
pub(crate) mod kit;
pub(crate) mod map;
mod narrator;
mod next_challenge;
mod offers;
mod portrait;
mod question;
pub(crate) mod reports;
mod routes;
pub(crate) mod solo;
mod sound;
mod standing;
pub(crate) mod terminal;
pub(crate) mod thief_choice;

pub use crate::picture::{Ink, Picture};
pub use beat::{Audience, Beat, Cue, Shown, Subject};
pub use narrator::Narrator;
pub use sound::synth::Effect;
pub use terminal::screen::map;

pub(crate) use clues::meaning;
pub(crate) use deeds::{deed, place_for};
pub(crate) use forced::forced_line;
pub(crate) use house_rules::unusual_rules;
pub(crate) use map::svg;
pub(crate) use next_challenge::next_challenge;
pub(crate) use offers::{is_answer, offer};
pub(crate) use portrait::portrait;
pub(crate) use question::question;
pub(crate) use routes::near_by_trick;
pub(crate) use standing::{ending, how_far, progress, score};
pub(crate) use terminal::digits::segments;
pub(crate) use terminal::hideout::situation;
pub(crate) use terminal::review::review_title;
pub(crate) use terminal::turn::lead;
