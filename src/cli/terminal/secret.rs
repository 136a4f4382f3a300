//! Shows something to one player and leaves no trace of it.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::screen::{is_capable, size};
use super::{Key, Keys, paint};
use crate::cli::cleanup::Cleanup;
use crate::render::Picture;

/// A key that comes sooner was meant for something else, as a doubled Enter is.
const REFLEX: Duration = Duration::from_millis(500);

fn raw_lines(picture: &Picture, colour: bool) -> String {
    paint(&picture.wrapped(size().0), colour).replace('\n', "\r\n")
}

fn say(text: &str) -> io::Result<()> {
    io::stdout().write_all(raw_lines(&text.into(), false).as_bytes())
}

/// Whether the owner wants to see it.
fn is_ready(keys: &Keys) -> io::Result<bool> {
    let mut key = keys.ignore_for(REFLEX)?;
    while !matches!(key, Some(Key::Space | Key::Cancel)) {
        key = Some(keys.wait()?);
    }
    Ok(key == Some(Key::Space))
}

/// Erases line by line: some terminals have no second screen, and others copy a screen to the
/// scrollback when it is cleared whole.
fn erase(lines: usize) -> io::Result<()> {
    let mut out = io::stdout();
    for _ in 0..lines {
        queue!(out, Clear(ClearType::CurrentLine), MoveUp(1))?;
    }
    execute!(
        out,
        Clear(ClearType::CurrentLine),
        MoveToColumn(0),
        EnableLineWrap,
        LeaveAlternateScreen
    )
}

/// Waits until `owner` is ready, and shows `secret` until a key is pressed.
pub fn show_secret(owner: &str, secret: &Picture, colour: bool) -> io::Result<()> {
    let keys = Keys::listen()?;
    if !is_capable() {
        say("Warning: this terminal cannot erase, so the secret will stay on the screen.")?;
    }
    say(&format!("For {owner} only: press Space when nobody else is looking, or Escape."))?;
    if !is_ready(&keys)? {
        return say("Not shown.");
    } else if !is_capable() {
        return io::stdout().write_all(raw_lines(secret, colour).as_bytes());
    }

    let mut text = raw_lines(secret, colour);
    // On a screen that is too short for both, the secret matters more than the advice.
    let advice = raw_lines(&"Press a key to hide it.".into(), false);
    if text.lines().count() + advice.lines().count() <= size().1 {
        text += &advice;
    }
    let (text, lines) = (text.trim_end(), text.lines().count().saturating_sub(1));
    keys.ignore_for(Duration::ZERO)?;
    let show = || execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Print(text));
    let (shown, _erased_on_any_way_out) = Cleanup::after(show, move || drop(erase(lines)));
    shown.and_then(|()| keys.wait()).map(drop)
}
