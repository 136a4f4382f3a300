//! Shows something to one player and leaves no trace of it.

use std::io::{self, Write};

use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::screen::is_capable;
use super::{Key, Keys};

/// Waits until `owner` is ready, and shows the lines of `secret` until a key is pressed.
pub fn show_secret(owner: &str, secret: &str) -> io::Result<()> {
    let mut out = io::stdout();
    let keys = Keys::listen()?;
    // A second Enter, hit by accident, must not uncover it.
    keys.drain()?;
    if !is_capable() {
        write!(
            out,
            "Warning: this terminal cannot erase, so the secret will stay on the screen.\r\n"
        )?;
    }
    write!(out, "For {owner} only: press a key when nobody else is looking.\r\n")?;
    out.flush()?;
    if keys.wait()? == Key::Cancel {
        return write!(out, "Not shown.\r\n");
    }
    let lines = secret.replace('\n', "\r\n");
    if !is_capable() {
        return write!(out, "{lines}");
    }

    keys.drain()?;
    execute!(
        out,
        EnterAlternateScreen,
        DisableLineWrap,
        Print(lines),
        Print("Press a key to hide it.")
    )?;
    let waited = keys.wait();
    // Erased line by line: some terminals have no second screen, and others
    // copy a screen to the scrollback when it is cleared whole.
    for _ in secret.lines() {
        queue!(out, Clear(ClearType::CurrentLine), MoveUp(1))?;
    }
    execute!(
        out,
        Clear(ClearType::CurrentLine),
        MoveToColumn(0),
        EnableLineWrap,
        LeaveAlternateScreen
    )?;
    waited.map(drop)
}
