//! What only a real terminal can do: line editing, single keys, secrets and colour.

mod completion;
mod editor;
mod keys;
mod paint;
mod palette;
mod screen;
mod secret;
mod tty;

pub use editor::Editor;
pub use keys::{KeyPress, Keyboard, wait_for_more};
pub use paint::paint;
pub use palette::Palette;
pub use screen::{can_move_cursor, has_256_colours, shows_unicode, size, wants_colour};
pub use secret::{PrivateTurn, show_secret};
pub use tty::restore_on_exit;
