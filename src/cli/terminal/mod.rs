//! What only a real terminal can do: line editing, single keys, secrets and colour.

mod completion;
mod editor;
mod history;
mod job_control;
mod keys;
mod paint;
mod palette;
mod screen;
mod secret;
mod title;
mod tty;

pub use completion::Vocabulary;
pub use editor::Editor;
pub use history::{add_to_history, load_history};
pub use job_control::{
    can_be_stopped, discard_input, on_hangup, on_stop_signal, stop_until_resumed,
};
pub use keys::{KeyPress, Keyboard, wait_for_more};
pub use paint::paint;
pub use palette::Palette;
pub use screen::{
    can_move_cursor, has_256_colours, has_second_screen, shows_unicode, size, wants_colour,
};
pub use secret::{Consent, PrivateTurn, REACTION_TIME, show_secret};
pub use title::TurnAlert;
pub use tty::restore_on_exit;
