//! Shows something to one player and leaves no trace of it.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::{MoveToColumn, MoveUp};
use crossterm::style::Print;
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};

use super::screen::{can_move_cursor, size};
use super::{KeyPress, Keyboard, Palette, paint};
use crate::cli::cleanup::Cleanup;
use crate::render::Picture;

/// A key that comes sooner after a question was meant for something else, as a doubled Enter is.
pub const REACTION_TIME: Duration = Duration::from_millis(500);

/// No move is longer, and the line must not wrap.
const MAX_MOVE_CHARS: usize = 24;

fn raw_lines(picture: &Picture, palette: Palette) -> String {
    paint(&picture.wrapped(size().0), palette).replace('\n', "\r\n")
}

fn say(text: &str) -> io::Result<()> {
    io::stdout().write_all(raw_lines(&text.into(), Palette::NoColour).as_bytes())
}

/// Decides from the keys that are pressed whether a secret's owner wants to see it.
#[derive(Default)]
pub struct Consent {
    last_letter_at: Option<Instant>,
}

impl Consent {
    /// Returns the decision, if this key makes one. A blank among letters is somebody typing a command.
    pub fn hear(&mut self, key: KeyPress, now: Instant) -> Option<bool> {
        let is_typing = self.last_letter_at.is_some_and(|then| now - then <= 2 * REACTION_TIME);
        match key {
            KeyPress::Cancel => return Some(false),
            KeyPress::Space if !is_typing => return Some(true),
            KeyPress::Char(_) => self.last_letter_at = Some(now),
            _ => {}
        }
        None
    }
}

fn wait_for_consent(keys: &Keyboard) -> io::Result<bool> {
    if keys.ignore_for(REACTION_TIME)? == Some(KeyPress::Cancel) {
        return Ok(false);
    }
    let mut consent = Consent::default();
    loop {
        if let Some(decision) = consent.hear(keys.wait()?, Instant::now()) {
            return Ok(decision);
        }
    }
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

/// Asks for `owner`, and says whether they have come.
fn invite(keys: &Keyboard, owner: &str) -> io::Result<bool> {
    if !can_move_cursor() {
        say("Warning: this terminal cannot erase, so the secret will stay on the screen.")?;
    }
    say(&format!("For {owner} only: press Space when nobody else is looking, or Escape."))?;
    if wait_for_consent(keys)? { Ok(true) } else { say("Not shown.").map(|()| false) }
}

/// Shows a text until the next key, and returns that key.
fn flash(keys: &Keyboard, text: &str) -> io::Result<KeyPress> {
    if !can_move_cursor() {
        return io::stdout().write_all(text.as_bytes()).and_then(|()| keys.wait());
    }
    let lines = text.lines().count().saturating_sub(1);
    let text = text.trim_end();
    let show = || execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Print(text));
    let (shown, _erased_on_any_way_out) = Cleanup::after(show, move || drop(erase(lines)));
    shown.and_then(|()| keys.wait())
}

/// Waits until `owner` is ready, and shows `secret` until a key is pressed.
pub fn show_secret(owner: &str, secret: &Picture, palette: Palette) -> io::Result<()> {
    let keys = Keyboard::listen()?;
    if !invite(&keys, owner)? {
        return Ok(());
    }
    let mut text = raw_lines(secret, palette);
    if !can_move_cursor() {
        return io::stdout().write_all(text.as_bytes());
    }
    // On a screen that is too short for both, the secret matters more than the advice.
    let advice = raw_lines(&"Press a key to hide it.".into(), Palette::NoColour);
    if text.lines().count() + advice.lines().count() <= size().1 {
        text += &advice;
    }
    keys.ignore_for(Duration::ZERO)?;
    flash(&keys, &text).map(drop)
}

/// One person's time alone at the keyboard. No key of it is left for the prompt to show.
pub struct PrivateTurn(Keyboard);

impl PrivateTurn {
    /// Waits until `owner` is ready. `None` is Escape.
    pub fn begin(owner: &str) -> io::Result<Option<Self>> {
        let turn = Self(Keyboard::listen_to_words()?);
        Ok(invite(&turn.0, owner)?.then_some(turn))
    }

    /// Shows `secret`, and reads a line that leaves no trace either. `None` is Escape.
    pub fn ask(&self, secret: &Picture, palette: Palette) -> io::Result<Option<String>> {
        // What was typed ahead must not answer what has not been seen.
        if self.0.ignore_for(Duration::ZERO)?.is_some() {
            return Ok(None);
        }
        let secret = raw_lines(secret, palette);
        let mut line = String::new();
        loop {
            let prompt = format!("Type a letter or a space, and Enter. Esc leaves. > {line}");
            let key = match can_move_cursor() || line.is_empty() {
                true => flash(
                    &self.0,
                    &(secret.clone() + &raw_lines(&prompt.as_str().into(), Palette::NoColour)),
                ),
                false => self.0.wait(),
            };
            match key? {
                KeyPress::Cancel => return Ok(None),
                KeyPress::Char(c) if line.len() < MAX_MOVE_CHARS => line.push(c),
                KeyPress::Space if !line.is_empty() && line.len() < MAX_MOVE_CHARS => {
                    line.push(' ')
                }
                KeyPress::Backspace => drop(line.pop()),
                KeyPress::Enter => return Ok(Some(line)),
                _ => {}
            }
        }
    }
}

impl Drop for PrivateTurn {
    /// Discards keys until there is a pause, since those may still be a part of the secret.
    fn drop(&mut self) {
        while let Ok(Some(_)) = self.0.poll(REACTION_TIME) {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_space_that_is_no_part_of_a_command_uncovers_a_secret() {
        let start = Instant::now();
        let mut consent = Consent::default();
        for key in [KeyPress::Enter, KeyPress::Backspace, KeyPress::Other, KeyPress::Char('x')] {
            assert_eq!(consent.hear(key, start), None);
        }
        assert_eq!(consent.hear(KeyPress::Space, start + REACTION_TIME), None);
        assert_eq!(consent.hear(KeyPress::Space, start + 3 * REACTION_TIME), Some(true));
        assert_eq!(consent.hear(KeyPress::Cancel, start), Some(false));
    }
}
