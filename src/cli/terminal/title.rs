//! The window's title and the bell, which tell a player at a hosted table that it is their turn.

use std::io::{self, Write};
use std::sync::Mutex;

use super::screen::can_move_cursor;
use crate::cache::locked;
use crate::cli::cleanup::Cleanup;
use crate::text::printable;

const SAVE_TITLE: &str = "\x1b[22;0t";
/// A terminal that cannot save a title is left with an empty one, and then shows its default.
const RESTORE_TITLE: &str = "\x1b]2;\x1b\\\x1b[23;0t";
const BELL: &str = "\x07";

/// The title that this program has set, if any.
static TITLE: Mutex<Option<String>> = Mutex::new(None);

fn write(text: &str) {
    let mut out = io::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

fn setting(title: &str) -> String {
    format!("\x1b]2;{}\x1b\\", printable(title))
}

/// Gives the window its own title back.
pub fn put_aside() {
    if locked(&TITLE).is_some() {
        write(RESTORE_TITLE);
    }
}

/// Undoes [`put_aside`].
#[cfg(unix)]
pub fn show_again() {
    if let Some(title) = &*locked(&TITLE) {
        write(&[SAVE_TITLE, &setting(title)].concat());
    }
}

/// While this lives, the window's title says whose turn it is.
pub struct TurnAlert {
    was_own_turn: bool,
    _restores_title: Cleanup,
}

impl TurnAlert {
    pub fn new() -> Self {
        let restore = || {
            put_aside();
            locked(&TITLE).take();
        };
        Self { was_own_turn: false, _restores_title: Cleanup::new(restore) }
    }

    /// Sets the title. If one's own turn has just come and `rings` is set, it rings the bell.
    pub fn update(&mut self, title: String, is_own_turn: bool, rings: bool) {
        let mut current = locked(&TITLE);
        if current.as_ref() != Some(&title) && can_move_cursor() {
            write(&[if current.is_none() { SAVE_TITLE } else { "" }, &setting(&title)].concat());
            *current = Some(title);
        }
        if is_own_turn && !self.was_own_turn && rings {
            write(BELL);
        }
        self.was_own_turn = is_own_turn;
    }
}
