//! The messages of a game, in paragraphs.

use std::collections::VecDeque;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::link::Words;
use crate::picture::Picture;
use crate::text::{printable, unwrapped};

/// Far more than a long game has.
const MAX_PARAGRAPHS: usize = 5000;

/// Breaks a text into lines of at most `width` columns, without control characters.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let width = width.max(1);
    let text = text.split('\n').map(printable).join("\n");
    Picture::from(unwrapped(&text, width).as_str()).wrapped(width).text()
}

struct Paragraph {
    text: String,
    /// The text as it was last wrapped. It is empty if that has to be done again.
    lines: Vec<String>,
    /// Whether it came after the person's last move.
    is_new: bool,
}

pub struct Line<'a> {
    pub text: &'a str,
    pub is_new: bool,
    pub continues_paragraph: bool,
}

#[derive(Default)]
pub struct Log {
    paragraphs: VecDeque<Paragraph>,
    /// The player whose sentence the last paragraph ends with.
    last_player: Option<String>,
    /// Whether a sentence may be added to the last paragraph.
    is_open: bool,
    width: usize,
    /// The arrests and the cards played on people since the person's last move, which may have scrolled out of sight.
    pub headlines: Vec<String>,
}

impl Log {
    /// Adds a paragraph that stands alone.
    pub fn say(&mut self, text: String) {
        self.start(text);
        self.is_open = false;
    }

    fn start(&mut self, text: String) {
        if self.paragraphs.len() == MAX_PARAGRAPHS {
            self.paragraphs.pop_front();
        }
        self.paragraphs.push_back(Paragraph { text, lines: Vec::new(), is_new: true });
        self.last_player = None;
        self.is_open = true;
    }

    fn go_on(&mut self, edit: impl FnOnce(&mut String)) {
        if !self.is_open {
            self.start(String::new());
        }
        if let Some(last) = self.paragraphs.back_mut() {
            edit(&mut last.text);
            last.text = last.text.trim_start().into();
            last.lines.clear();
            last.is_new = true;
        }
    }

    pub fn add(&mut self, words: Words) {
        match words {
            Words::Opening(text) => self.start(text),
            Words::Sentence(sentence) => {
                self.go_on(|text| text.extend([" ", &sentence]));
                self.last_player = None;
            }
            Words::Deed { player, phrase } if self.last_player.as_ref() == Some(&player) => {
                self.go_on(|text| {
                    text.pop();
                    text.extend([", ", &phrase, "."]);
                });
            }
            Words::Deed { player, phrase } => {
                self.go_on(|text| text.extend([" ", &player, " ", &phrase, "."]));
                self.last_player = Some(player);
            }
        }
    }

    pub fn mark_as_read(&mut self) {
        self.paragraphs.iter_mut().for_each(|paragraph| paragraph.is_new = false);
        self.headlines.clear();
    }

    /// As many of the latest headlines as fit on one line.
    pub fn headline(&self, width: usize) -> Option<String> {
        let latest = |count: usize| self.headlines[self.headlines.len() - count..].join(" ");
        let fitting =
            (1..=self.headlines.len()).map(latest).take_while(|text| text.width() <= width);
        fitting.last().or(self.headlines.last().cloned())
    }

    pub fn text(&self) -> String {
        self.paragraphs.iter().map(|paragraph| &paragraph.text).join("\n")
    }

    /// Every line at this width.
    pub fn lines(&mut self, width: usize) -> impl DoubleEndedIterator<Item = Line<'_>> {
        let is_resized = std::mem::replace(&mut self.width, width) != width;
        for paragraph in &mut self.paragraphs {
            if is_resized || paragraph.lines.is_empty() {
                paragraph.lines = wrap(&paragraph.text, width);
            }
        }
        self.paragraphs.iter().flat_map(|Paragraph { lines, is_new, .. }| {
            lines.iter().enumerate().map(|(index, text)| Line {
                text,
                is_new: *is_new,
                continues_paragraph: index > 0,
            })
        })
    }
}

impl Extend<Words> for Log {
    fn extend<I: IntoIterator<Item = Words>>(&mut self, all: I) {
        all.into_iter().for_each(|words| self.add(words));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_makes_one_paragraph_and_a_reply_another() {
        let deed = |phrase: &str| Words::Deed { player: "Ann".into(), phrase: phrase.into() };
        let mut log = Log::default();
        log.extend([Words::Opening("Clue 1.".into()), deed("rolled 4"), deed("walked to 148")]);
        log.say("Sound is off.".into());
        log.extend([deed("tried an arrest"), Words::Sentence("Wrong!".into()), deed("paid")]);
        let expected = "Clue 1. Ann rolled 4, walked to 148.\nSound is off.\nAnn tried an arrest. Wrong! Ann paid.";
        assert_eq!(log.text(), expected);
    }
}
