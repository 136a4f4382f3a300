//! The engine for the page. Values cross as JSON, whose types `generate` writes for TypeScript.

mod about;
mod beat;
mod chase;
mod choice;
mod failure;
mod game;
mod hideout;
mod log;
mod playback;
mod puzzle;
mod review;
mod settings;
mod step;

pub use about::{About, Started};
pub use choice::Picked;
pub use failure::Failure;
pub use game::Game;
pub use hideout::Secrets;
pub use log::Line;
pub use playback::Frame;
pub use review::Chapter;
pub use settings::Settings;
pub use step::Step;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
