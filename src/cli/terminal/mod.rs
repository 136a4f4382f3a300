//! What only a real terminal can do: line editing, single keys, secrets and colour.

mod editor;
mod keys;
mod paint;
mod secret;

pub use editor::Editor;
pub use keys::{Key, Keys};
pub use paint::paint;
pub use secret::show_secret;

/// Whether the terminal can move its cursor and erase.
fn is_capable() -> bool {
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
