//! Single key presses.

use std::io;
use std::time::{Duration, Instant};

use crossterm::cursor::MoveToColumn;
use crossterm::event::{Event, KeyCode, KeyModifiers};
use crossterm::execute;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType, disable_raw_mode, enable_raw_mode};

use super::tty::next_event;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPress {
    /// Ctrl-C, Ctrl-D or Escape, and q unless words are being typed.
    Cancel,
    Space,
    Backspace,
    Enter,
    /// A letter, in lower case, or a digit.
    Char(char),
    Other,
}

impl KeyPress {
    /// `None` for anything but a press. Windows reports a key's release too.
    pub fn of(event: &Event) -> Option<Self> {
        let key = event.as_key_press_event()?;
        Some(match (key.code, key.modifiers) {
            (KeyCode::Char('c' | 'd'), KeyModifiers::CONTROL) | (KeyCode::Esc, _) => Self::Cancel,
            (KeyCode::Char(' '), _) => Self::Space,
            (KeyCode::Enter, _) => Self::Enter,
            (KeyCode::Backspace, _) => Self::Backspace,
            (KeyCode::Char(c), KeyModifiers::NONE | KeyModifiers::SHIFT) => {
                Self::Char(c.to_ascii_lowercase())
            }
            _ => Self::Other,
        })
    }
}

/// Returns the first key press within `timeout`. `next` waits for one event, for the time it is given.
fn first_press(
    timeout: Duration,
    mut next: impl FnMut(Duration) -> io::Result<Option<Event>>,
) -> io::Result<Option<KeyPress>> {
    let started = Instant::now();
    loop {
        match next(timeout.saturating_sub(started.elapsed()))? {
            None if started.elapsed() >= timeout => return Ok(None),
            Some(event) if let Some(key) = KeyPress::of(&event) => return Ok(Some(key)),
            _ => {}
        }
    }
}

/// While this lives, keys arrive one by one and are not echoed.
pub struct Keyboard {
    takes_words: bool,
}

impl Keyboard {
    pub fn listen() -> io::Result<Self> {
        enable_raw_mode().map(|()| Self { takes_words: false })
    }

    /// Like [`Self::listen`], but q is a letter and does not cancel.
    pub fn listen_to_words() -> io::Result<Self> {
        enable_raw_mode().map(|()| Self { takes_words: true })
    }

    /// The key pressed within `patience`, if any.
    pub fn poll(&self, timeout: Duration) -> io::Result<Option<KeyPress>> {
        match first_press(timeout, next_event)? {
            Some(KeyPress::Char('q')) if !self.takes_words => Ok(Some(KeyPress::Cancel)),
            key => Ok(key),
        }
    }

    pub fn wait(&self) -> io::Result<KeyPress> {
        loop {
            if let Some(key) = self.poll(Duration::from_secs(60))? {
                return Ok(key);
            }
        }
    }

    /// Ignores the keys that were typed ahead or come within `time`. Only a cancel counts.
    pub fn ignore_for(&self, time: Duration) -> io::Result<Option<KeyPress>> {
        let started = Instant::now();
        loop {
            let key = self.poll(time.saturating_sub(started.elapsed()))?;
            if key.is_none_or(|key| key == KeyPress::Cancel) {
                return Ok(key);
            }
        }
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = disable_raw_mode();
    }
}

/// Waits for a key at the foot of a full screen. Returns whether to wait at the next one too.
pub fn wait_for_more() -> io::Result<bool> {
    let keys = Keyboard::listen()?;
    execute!(io::stdout(), Print("Press a key for more."))?;
    let key = keys.wait()?;
    execute!(io::stdout(), MoveToColumn(0), Clear(ClearType::CurrentLine))?;
    Ok(key != KeyPress::Cancel)
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyEventKind};

    use super::*;

    #[test]
    fn a_release_ends_neither_a_drain_nor_a_pause() {
        let space = |kind| {
            Event::Key(KeyEvent::new_with_kind(KeyCode::Char(' '), KeyModifiers::NONE, kind))
        };
        let mut events =
            [space(KeyEventKind::Release), Event::Resize(9, 9), space(KeyEventKind::Press)]
                .into_iter();
        let key = first_press(Duration::ZERO, |_| Ok(events.next())).unwrap();
        assert_eq!(key, Some(KeyPress::Space));

        let pause = Duration::from_millis(5);
        let started = Instant::now();
        let mut release = Some(space(KeyEventKind::Release));
        assert_eq!(first_press(pause, |_| Ok(release.take())).unwrap(), None);
        assert!(started.elapsed() >= pause);
    }
}
