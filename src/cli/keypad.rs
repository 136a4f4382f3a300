//! The scanner with a large display, and one key to a command.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use crossterm::cursor::{MoveTo, RestorePosition, SavePosition};
use crossterm::terminal::{Clear, ClearType};
use itertools::Itertools;

use super::console::Console;
use super::terminal::{KeyPress, Keyboard, can_move_cursor};
use crate::render::terminal::digits;
use crate::render::{Ink, Picture};
use crate::thief::Clue;

const KEYS: [(&str, &str); 7] = [
    ("Space/c", "clue"),
    ("t", "tip"),
    ("a", "arrest"),
    ("0-9", "replay"),
    ("r", "roll"),
    ("u", "undo"),
    ("Esc", "prompt"),
];
const MAX_CAPTION_CLUES: usize = 8;
/// The range of the delays after which keyboards start to repeat a held key.
const MIN_REPEAT_DELAY: Duration = Duration::from_millis(200);
const MAX_REPEAT_DELAY: Duration = Duration::from_millis(1100);
/// A held key then repeats at least this often, which is faster than a finger can press it.
const MAX_REPEAT_INTERVAL: Duration = Duration::from_millis(110);

pub fn check(console: &Console) -> Result<()> {
    ensure!(
        console.interactive && can_move_cursor(),
        "the keypad needs a terminal that can move its cursor"
    );
    Ok(())
}

fn control(console: &mut Console, command: impl std::fmt::Display) {
    console.write(command.to_string().as_bytes());
}

fn key_list() -> Picture {
    let mut picture = Picture::default();
    for (key, meaning) in KEYS {
        picture.ink(key, Ink::Strong).plain(format_args!(" {meaning}  "));
    }
    picture
}

/// Whether the large digits leave room for the longest reply.
fn fits_large_digits(console: &Console) -> bool {
    let (columns, rows) = console.size();
    columns >= 40 && rows >= 16
}

/// The keypad's display, at the top of the screen.
#[derive(Clone, Default)]
pub struct Panel {
    pub digits: String,
    /// This thief's clues. Their count tells two equal ones apart.
    pub clues: Vec<Clue>,
    /// The trick of a thief of the gang. An empty string reserves the line while no thief is loose.
    pub trick: Option<String>,
}

impl Panel {
    fn caption(&self, width: usize) -> String {
        let count = format!("Clue {}:", self.clues.len());
        let shown = (width.saturating_sub(count.len()) / 4).min(MAX_CAPTION_CLUES);
        match &self.clues[self.clues.len().saturating_sub(shown)..] {
            [] => String::new(),
            latest => format!("{count} {}", latest.iter().format(" ")),
        }
    }

    fn picture(&self, console: &Console) -> Picture {
        let columns = console.size().0;
        let mut picture = Picture::default();
        if fits_large_digits(console) {
            picture = digits::large(&self.digits);
            picture.line().plain(format_args!("  {}", self.caption(columns - 2)));
            picture.append(key_list()).line();
        } else {
            let caption = self.caption(columns.saturating_sub(7));
            picture.ink(format_args!("[{:>3}]", self.digits), Ink::Strong);
            picture.plain(format_args!("  {caption}"));
        }
        if let Some(trick) = &self.trick {
            picture.line().ink(trick.chars().take(columns).collect::<String>(), Ink::Faint);
        }
        picture.wrapped(columns)
    }

    /// Draws the panel, and leaves the text under it.
    pub fn show(&self, console: &mut Console) {
        control(console, SavePosition);
        let picture = self.picture(console);
        for row in 0..picture.lines().len() as u16 {
            control(console, format_args!("{}{}", MoveTo(0, row), Clear(ClearType::CurrentLine)));
        }
        control(console, MoveTo(0, 0));
        console.draw(&picture);
        control(console, RestorePosition);
    }

    /// Draws the panel, and clears the screen under it.
    pub fn reset(&self, console: &mut Console) {
        let below = self.picture(console).lines().len() as u16;
        control(console, format_args!("{}{}", MoveTo(0, below), Clear(ClearType::FromCursorDown)));
        self.show(console);
    }
}

/// Turns keys into commands.
pub struct Keypad {
    last: Option<(KeyPress, Instant)>,
    /// A key that came while another was being watched for repeats.
    waiting: Option<KeyPress>,
}

impl Keypad {
    /// Moves what is on the screen into the scrollback, to make room.
    pub fn open(console: &mut Console, panel: &Panel) -> Self {
        console.write("\n".repeat(console.size().1).as_bytes());
        panel.reset(console);
        if !fits_large_digits(console) {
            console.draw(&key_list());
        }
        Self { last: None, waiting: None }
    }

    /// Waits for a key, and skips the repeats of a held key. The same key again sooner than
    /// `min_repeat_delay` counts as a real press.
    fn press(&mut self, min_repeat_delay: Duration) -> io::Result<KeyPress> {
        let keys = Keyboard::listen()?;
        loop {
            let key = self.waiting.take().map_or_else(|| keys.wait(), Ok)?;
            let mut held = false;
            if self.last.is_some_and(|(last, at)| {
                last == key && (min_repeat_delay..MAX_REPEAT_DELAY).contains(&at.elapsed())
            }) {
                self.waiting = keys.poll(MAX_REPEAT_INTERVAL)?;
                while self.waiting == Some(key) {
                    held = true;
                    self.waiting = keys.poll(MAX_REPEAT_INTERVAL)?;
                }
            }
            self.last = Some((key, Instant::now()));
            if !held {
                return Ok(key);
            }
        }
    }

    /// Call this after each command, since its key may still be held. After a tip, that key is
    /// the Space that showed the tip.
    pub fn resume(&mut self) {
        self.last = self.last.map(|(key, _)| match key {
            KeyPress::Char('t' | '+') => (KeyPress::Space, Instant::now()),
            _ => (key, Instant::now()),
        });
    }

    /// Reads keys until they make a command, and returns its line. `None` leaves the keypad.
    pub fn read(&mut self, console: &mut Console, panel: &Panel) -> io::Result<Option<String>> {
        let mut explained = false;
        loop {
            console.flush();
            return Ok(Some(match self.press(Duration::ZERO)? {
                KeyPress::Cancel => return Ok(None),
                KeyPress::Space | KeyPress::Char('c') => "clue".into(),
                KeyPress::Char('t' | '+') => "tip".into(),
                KeyPress::Char('r' | '/') => "roll".into(),
                KeyPress::Char('u' | '-') => "undo".into(),
                KeyPress::Char(digit @ '0'..='9') => format!("replay {digit}"),
                KeyPress::Char('a' | '*') => match self.read_space(console, panel)? {
                    Some(space) => format!("arrest {space}"),
                    None => {
                        panel.reset(console);
                        console.say("No arrest.");
                        continue;
                    }
                },
                _ if explained => continue,
                _ => {
                    explained = true;
                    console.say(
                        "That key does nothing. These work in any keyboard layout: Space clue, \
                         + tip, * arrest, 0-9 replay, / roll, - undo, Esc prompt.",
                    );
                    panel.show(console);
                    continue;
                }
            }));
        }
    }

    fn read_space(&mut self, console: &mut Console, panel: &Panel) -> io::Result<Option<String>> {
        let mut space = String::new();
        while space.len() < 3 {
            Panel { digits: format!("{space:_<3}"), ..panel.clone() }.reset(console);
            console.say(
                "Arrest: press the space's three digits. Backspace corrects, and Escape cancels.",
            );
            console.flush();
            match self.press(MIN_REPEAT_DELAY)? {
                KeyPress::Char(digit @ '0'..='9') => space.push(digit),
                KeyPress::Backspace => drop(space.pop()),
                KeyPress::Cancel => return Ok(None),
                _ => {}
            }
        }
        Ok(Some(space))
    }
}
