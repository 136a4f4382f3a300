//! Puts a host's answers on the console, which makes their text harmless.

use std::collections::HashSet;
use std::sync::mpsc::Sender;

use serde::Serialize;

use super::company;
use super::remote::Answer;
use crate::cli::console::Console;
use crate::cli::notice::TableNotice;
use crate::host::telling::{Piece, Told};
use crate::render::Picture;
use crate::room::Seating;
use crate::text::printable;

/// No more sounds are waited for in one answer, so that no host can hold the prompt up for long.
const MOST_WAITS: usize = 12;

#[derive(Default)]
pub struct Screen {
    /// Prints above a line that is being typed.
    pub above: Option<Sender<String>>,
    /// Whether this terminal has the host's key.
    pub is_owner: bool,
    taught: HashSet<String>,
    /// The start of a line whose end is still to come.
    begun: String,
}

/// JSON escapes only some of what can steer a terminal.
pub fn emit(console: &mut Console, object: &impl Serialize) {
    if console.json {
        let text = serde_json::to_string(object).expect("every key is a string");
        console.write(format!("{}\n", printable(&text)).as_bytes());
    }
}

impl Screen {
    pub fn flush(&self, console: &mut Console) {
        let held = console.held.as_mut().map(std::mem::take).filter(|held| !held.is_empty());
        if let Some((held, above)) = held.zip(self.above.as_ref()) {
            let _ = above.send(String::from_utf8_lossy(&held).into());
        }
        console.flush();
    }

    /// `has_moved` says that the game has changed or a command was answered, and not only the seats.
    pub fn show(
        &mut self,
        console: &mut Console,
        before: Option<&Seating>,
        answer: &mut Answer,
        has_moved: bool,
    ) {
        let table = &answer.table;
        if console.json {
            if before != Some(table) {
                emit(console, &TableNotice::Table(table));
            }
            // A turn that was told again would be taken again.
            for event in answer.events.iter().filter(|_| has_moved) {
                emit(console, event);
            }
            if let Some(offer) = table.offer.as_ref().filter(|&it| {
                !has_moved && before.is_some_and(|old| old.offer.as_ref() != Some(it))
            }) {
                emit(console, &TableNotice::Offer(offer));
            }
            return;
        }
        // Whoever comes late reads the game, and does not sit through its sounds.
        let mut waits = if before.is_some() { MOST_WAITS } else { 0 };
        let telling = &mut answer.text;
        telling.beats.drain(..).for_each(|told| self.perform(console, told, &mut waits));
        self.end_line(console);
        if let Some(lesson) =
            telling.lessons.iter().find(|&it| console.live && !self.taught.contains(it))
        {
            console.say(lesson);
            self.taught.insert(lesson.clone());
        }
        let is_drawn =
            telling.position.take().map(|it| console.draw(&Picture::of_lines(it))).is_some();
        company::changes(before, table, self.is_owner)
            .into_iter()
            .for_each(|line| console.say(line));
        if is_drawn || before.is_none_or(|before| before.to_act != table.to_act) {
            company::turn(table, telling.steps).into_iter().for_each(|line| console.say(line));
        }
    }

    fn end_line(&mut self, console: &mut Console) {
        if !self.begun.is_empty() {
            console.say(std::mem::take(&mut self.begun).trim_end());
        }
    }

    fn perform(&mut self, console: &mut Console, told: Told, waits: &mut usize) {
        let (cues, is_heard) = (told.cues(), *waits > 0 && console.live && console.speaker.works());
        match told.piece {
            Piece::Part(text) if text.ends_with('\n') => {
                console.say(std::mem::take(&mut self.begun) + text.trim_end())
            }
            Piece::Part(text) => self.begun += &text,
            Piece::Suspense(text) if is_heard && !text.trim().is_empty() => {
                console.say(text.trim())
            }
            Piece::Suspense(_) => {}
            Piece::Lines(text) => console.say(std::mem::take(&mut self.begun) + &text),
            Piece::Long(lines) if console.held.is_none() => console.page(&Picture::of_lines(lines)),
            Piece::Picture(lines) | Piece::Long(lines) => console.draw(&Picture::of_lines(lines)),
        }
        if is_heard && told.waits {
            self.flush(console);
            // Keys belong to a line that is being typed, and otherwise one skips ahead.
            let is_heard_out = console.speaker.play_through(&cues, console.held.is_none());
            *waits = if is_heard_out { *waits - 1 } else { 0 };
        } else if is_heard {
            console.play(&cues);
        }
    }
}
