//! What only a real terminal can do: line editing, single keys, secrets and colour.

mod editor;
mod keys;
mod paint;
mod screen;
mod secret;

pub use editor::Editor;
pub use keys::{Key, Keys};
pub use paint::paint;
pub use screen::{size, wants_colour};
pub use secret::show_secret;
