//! The engine for the page. Values cross as JSON, whose types `generate` writes for TypeScript.

mod about;
mod game;
mod settings;
mod step;

pub use about::{About, Started};
pub use game::Game;
pub use settings::Settings;
pub use step::{Failure, Step};

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
