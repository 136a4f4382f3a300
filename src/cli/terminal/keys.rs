//! Single key presses.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// Ctrl-C, Ctrl-D, Escape or q.
    Cancel,
    Other,
}

/// While this lives, keys arrive one by one and are not echoed.
pub struct Keys(());

impl Keys {
    pub fn listen() -> io::Result<Self> {
        enable_raw_mode().map(Self)
    }

    /// The key pressed within `patience`, if any.
    pub fn poll(&self, patience: Duration) -> io::Result<Option<Key>> {
        if !event::poll(patience)? {
            return Ok(None);
        }
        let Event::Key(key) = event::read()? else { return Ok(None) };
        Ok(key.is_press().then_some(match (key.code, key.modifiers) {
            (KeyCode::Char('c' | 'd'), KeyModifiers::CONTROL)
            | (KeyCode::Esc | KeyCode::Char('q'), _) => Key::Cancel,
            _ => Key::Other,
        }))
    }

    pub fn wait(&self) -> io::Result<Key> {
        loop {
            if let Some(key) = self.poll(Duration::from_secs(60))? {
                return Ok(key);
            }
        }
    }

    /// Forgets keys that were typed ahead.
    pub fn drain(&self) -> io::Result<()> {
        while self.poll(Duration::ZERO)?.is_some() {}
        Ok(())
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        let _ = disable_raw_mode();
    }
}
