//! The scanner with a large display, and one key to a command.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::cursor::{MoveTo, RestorePosition, SavePosition};
use crossterm::terminal::{Clear, ClearType};

use super::console::Console;
use super::terminal::{Key, Keys, is_capable};
use crate::render::{Ink, Picture, digits};

const KEYS: [(&str, &str); 7] = [
    ("Space/c", "clue"),
    ("t", "tip"),
    ("a", "arrest"),
    ("0-9", "replay"),
    ("r", "roll"),
    ("u", "undo"),
    ("Esc", "prompt"),
];
/// A held key starts to repeat no sooner than this,
const SOONEST_REPEAT: Duration = Duration::from_millis(200);
/// and within this,
const FIRST_REPEAT: Duration = Duration::from_millis(1100);
/// and then comes again within this, which no finger does.
const REPEAT: Duration = Duration::from_millis(110);

pub fn check(console: &Console) -> Result<()> {
    ensure!(console.live && is_capable(), "the keypad needs a terminal that can move its cursor");
    Ok(())
}

fn control(console: &mut Console, command: impl std::fmt::Display) {
    console.write(command.to_string().as_bytes());
}

fn panel(console: &Console, display: &str) -> Picture {
    let mut picture = digits::large(display);
    picture.line().line();
    for (key, meaning) in KEYS {
        picture.ink(key, Ink::Strong).plain(format_args!(" {meaning}  "));
    }
    picture.line().wrapped(console.size().0)
}

/// Changes the display, and leaves the words under it.
pub fn show(console: &mut Console, display: &str) {
    control(console, SavePosition);
    let panel = panel(console, display);
    for row in 0..panel.lines().len() {
        control(
            console,
            format_args!("{}{}", MoveTo(0, row as u16), Clear(ClearType::CurrentLine)),
        );
    }
    control(console, MoveTo(0, 0));
    console.draw(&panel);
    control(console, RestorePosition);
}

/// Shows a display with nothing under it.
pub fn reset(console: &mut Console, display: &str) {
    let below = panel(console, display).lines().len() as u16;
    control(console, format_args!("{}{}", MoveTo(0, below), Clear(ClearType::FromCursorDown)));
    show(console, display);
}

/// Turns keys into commands.
pub struct Keypad {
    last: Option<(Key, Instant)>,
    /// A key that came while another was being watched for repeats.
    waiting: Option<Key>,
}

impl Keypad {
    /// Moves what is on the screen into the scrollback, to make room.
    pub fn open(console: &mut Console) -> Self {
        console.write("\n".repeat(console.size().1).as_bytes());
        Self { last: None, waiting: None }
    }

    /// The next key that is not a held one repeating. A key within `trusted` of its like is no repeat.
    fn press(&mut self, trusted: Duration) -> io::Result<Key> {
        let keys = Keys::listen()?;
        loop {
            let key = self.waiting.take().map_or_else(|| keys.wait(), Ok)?;
            let mut held = false;
            if self.last.is_some_and(|(last, at)| {
                last == key && (trusted..FIRST_REPEAT).contains(&at.elapsed())
            }) {
                self.waiting = keys.poll(REPEAT)?;
                while self.waiting == Some(key) {
                    (held, self.waiting) = (true, keys.poll(REPEAT)?);
                }
            }
            self.last = Some((key, Instant::now()));
            if !held {
                return Ok(key);
            }
        }
    }

    /// Takes note that a command has ended. The Space that hid a tip may still be held.
    pub fn resume(&mut self) {
        let key = self.last.map(|(key, _)| if key == Key::Char('t') { Key::Space } else { key });
        self.last = key.map(|key| (key, Instant::now()));
    }

    /// The command for the next keys, or `None` to leave. `display` is what stands there meanwhile.
    pub fn read(&mut self, console: &mut Console, display: &str) -> io::Result<Option<String>> {
        loop {
            console.flush();
            return Ok(Some(match self.press(Duration::ZERO)? {
                Key::Cancel => return Ok(None),
                Key::Space | Key::Char('c') => "clue".into(),
                Key::Char('t') => "tip".into(),
                Key::Char('r') => "roll".into(),
                Key::Char('u') => "undo".into(),
                Key::Char(digit @ '0'..='9') => format!("replay {digit}"),
                Key::Char('a') => match self.read_space(console)? {
                    Some(space) => format!("arrest {space}"),
                    None => {
                        reset(console, display);
                        console.say("No arrest.");
                        continue;
                    }
                },
                _ => continue,
            }));
        }
    }

    fn read_space(&mut self, console: &mut Console) -> io::Result<Option<String>> {
        let mut space = String::new();
        while space.len() < 3 {
            reset(console, &format!("{space:_<3}"));
            console.say(
                "Arrest: press his space's three digits. Backspace corrects, and Escape cancels.",
            );
            console.flush();
            match self.press(SOONEST_REPEAT)? {
                Key::Char(digit @ '0'..='9') => space.push(digit),
                Key::Backspace => drop(space.pop()),
                Key::Cancel => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(space))
    }
}
