//! What the terminal can do, and how large it is.

use std::io;

use crossterm::cursor::MoveUp;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};
use unicode_width::UnicodeWidthChar;

/// Whether the terminal can move its cursor and erase.
pub fn can_move_cursor() -> bool {
    // On Windows, asking is also what switches escapes on, so it is done whatever TERM says.
    #[cfg(windows)]
    let unnamed = crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    let unnamed = false;
    let dumb = |term: String| {
        matches!(term.to_lowercase().as_str(), "" | "dumb" | "unknown" | "emacs" | "cons25")
    };
    std::env::var("TERM").map_or(unnamed, |term| !dumb(term))
}

/// Whether a program can draw on a second screen, and leave the first as it was.
pub fn has_second_screen() -> bool {
    let is_old =
        |term: String| term.starts_with("vt") && !term.starts_with("vte") || term == "ansi";
    can_move_cursor() && !std::env::var("TERM").is_ok_and(is_old)
}

/// Whether the environment wants colour, given whether the output is a screen.
pub fn wants_colour(on_screen: bool) -> bool {
    let forced =
        std::env::var_os("CLICOLOR_FORCE").is_some_and(|value| !value.is_empty() && value != "0");
    !anstyle_query::no_color()
        && (forced || on_screen && can_move_cursor() && anstyle_query::clicolor() != Some(false))
}

/// Whether the terminal says that it has more than 16 colours. Windows' terminals all have.
pub fn has_256_colours() -> bool {
    const NAMES: [&str; 7] = ["256", "direct", "kitty", "alacritty", "wezterm", "ghostty", "foot"];
    let is_named = |term: String| NAMES.iter().any(|name| term.contains(name));
    std::env::var("TERM").map_or(cfg!(windows), is_named) || anstyle_query::truecolor()
}

/// Whether the terminal can be trusted with more than ASCII.
pub fn shows_unicode() -> bool {
    let named = |name| std::env::var(name).ok().filter(|locale| !locale.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(named);
    let is_utf8 = |locale: String| locale.to_lowercase().replace('-', "").contains("utf8");
    std::env::var("TERM").as_deref() != Ok("dumb") && locale.map_or(cfg!(windows), is_utf8)
}

/// Columns and rows.
pub fn size() -> (usize, usize) {
    match crossterm::terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// How many rows a text fills, as the terminal wraps it.
pub fn rows_of(text: &str) -> usize {
    let columns = size().0;
    let rows = |line: &str| {
        let place = |(rows, used): (usize, usize), c: char| {
            let width = if c == '\t' { 8 - used % 8 } else { c.width().unwrap_or(0) };
            if used + width > columns { (rows + 1, width) } else { (rows, used + width) }
        };
        line.chars().fold((1, 0), place).0
    };
    text.split('\n').map(rows).sum()
}

pub fn erase_lines_above(count: usize) {
    if !can_move_cursor() {
        return;
    }
    for _ in 0..count {
        let _ = execute!(io::stdout(), MoveUp(1), Clear(ClearType::CurrentLine));
    }
}
