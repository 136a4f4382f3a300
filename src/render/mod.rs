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
//! let (mut narrator, mut beats) = (Narrator::new(engine.setup()), Vec::new());
//! let reply = engine.run(Command::Clue(2))?;
//! narrator.tell(reply.events(Viewer::Table), (80, 24), |beat| beats.push(beat));
//! assert_eq!(beats[1].shown, Shown::Lines("3dr  A door creaks in Antiques.".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod beat;
mod chances;
mod clues;
pub(crate) mod coach;
mod deeds;
pub(crate) mod digits;
pub(crate) mod hideout;
mod kit;
mod map;
mod narrator;
mod notes;
mod offers;
mod portrait;
pub(crate) mod reports;
mod review;
pub(crate) mod screen;
mod synth;
mod turn;
mod voice;
pub(crate) mod words;

pub use beat::{Audience, Beat, Cue, Shown, Subject};
pub use clues::{describe, meaning, meaning_for};
pub use digits::segments;
pub use hideout::{situation, way};
pub use kit::{Paper, kit};
pub use map::{Layout, LayoutSquare, svg};
pub use narrator::Narrator;
pub use offers::offer;
pub use portrait::portrait;
pub use review::review_title;
pub use screen::map;
pub use synth::Effect;
pub use turn::lead;
pub use words::{
    deduction, ending, how_far, near_by_trick, progress, question, score, unusual_rules,
};

pub use crate::picture::{Ink, Picture};
pub use crate::text::{percent, whole_percent};
