//! What the terminal can do, and how large it is.

use std::io;

use crossterm::cursor::MoveUp;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};

/// Whether the terminal can move its cursor and erase.
pub fn is_capable() -> bool {
    match std::env::var("TERM") {
        Ok(term) => !matches!(term.as_str(), "" | "dumb" | "unknown" | "emacs" | "cons25"),
        #[cfg(windows)]
        Err(_) => crossterm::ansi_support::supports_ansi(),
        #[cfg(not(windows))]
        Err(_) => false,
    }
}

pub fn wants_colour() -> bool {
    is_capable() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Columns and rows.
pub fn size() -> (usize, usize) {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

pub fn erase_lines_above(count: usize) {
    for _ in (0..count).filter(|_| is_capable()) {
        let _ = execute!(io::stdout(), MoveUp(1), Clear(ClearType::CurrentLine));
    }
}
