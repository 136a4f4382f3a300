//! Text as people type and save it.

use std::borrow::Cow;
use std::fmt::Display;

use itertools::Itertools;

/// Implements `Serialize` for each type, as its `Display` text.
macro_rules! serialize_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )+};
}
pub(crate) use serialize_as_text;

/// A file's text with `\n` line ends and no padding of zeros, or `None` if the file is binary.
pub fn cleaned(text: &str) -> Option<Cow<'_, str>> {
    // A power cut leaves zeros at the end. UTF-16 without a byte order mark has one beside each letter.
    let written = text.trim_end_matches(['\0', char::REPLACEMENT_CHARACTER]);
    if written.contains("\0\0") || text.contains('\0') && !text.contains(['\n', '\r']) {
        None
    } else if written.contains('\r') || written.contains('\0') {
        Some(written.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n").into())
    } else {
        Some(written.into())
    }
}

/// Replaces control characters, and others that could corrupt a terminal or an XML file.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if text.contains(steers) {
        text.replace('\t', " ").replace(steers, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// Converts full-width digits, letters and signs, which East Asian keyboards type, to ASCII.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    };
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// Joins the lines of a paragraph that was wrapped for a screen wider than `width`.
pub fn unwrapped(text: &str, width: usize) -> String {
    let is_prose = |line: &str| !line.contains("  ");
    let mut joined = String::new();
    let mut lines = text.split('\n').peekable();
    while let Some(line) = lines.next() {
        joined += line;
        let Some(next) = lines.peek() else { break };
        let goes_on = line.len() > width && is_prose(line) && !line.ends_with(['.', ':']);
        joined.push(if goes_on && is_prose(next) { ' ' } else { '\n' });
    }
    joined
}

/// Quotes a user's text for a message, shortened and made printable.
pub fn quoted(text: &str) -> String {
    const MAX_QUOTED_CHARS: usize = 40;
    let mut chars = text.chars();
    let start: String = chars.by_ref().take(MAX_QUOTED_CHARS).collect();
    let more = if chars.next().is_some() { "..." } else { "" };
    format!("'{}{more}'", printable(&start))
}

/// The word of which `typed` is most probably a typo or the start, if any is close.
pub fn nearest<'a>(typed: &str, words: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > 32 {
        return None;
    }
    let typed = typed.to_lowercase();
    let distance = |word: &str| {
        let is_prefix = typed.len() >= 2 && word.starts_with(&typed);
        if is_prefix { 1 } else { strsim::osa_distance(&typed, word) }
    };
    words
        .into_iter()
        .map(|word| (distance(word), word))
        .filter(|&(distance, word)| distance <= 2 && distance * 2 <= word.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, word)| word)
}

/// Writes a list such as `a, b or c`. `last` is the word before the last item.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    match items.into_iter().collect_vec().split_last() {
        Some((end, [])) => end.to_string(),
        Some((end, start)) => format!("{} {last} {end}", start.iter().format(", ")),
        None => String::new(),
    }
}

/// Writes a number with commas, such as `1,000,000`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Writes a count with its noun, such as `1 clue` or `2 clues`.
pub fn counted<N: ToString>(count: N, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" { "" } else { "s" };
    [&count, " ", noun, plural].concat()
}

/// The first word of a line, and the rest.
pub fn first_word(line: &str) -> (&str, &str) {
    // Most lines of a long script are one plain word.
    if line.bytes().all(|byte| byte.is_ascii_graphic()) {
        return (line, "");
    }
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// A chance as a percentage, which is never rounded to 0% or 100%.
pub fn percent(p: f64) -> String {
    match p {
        1.0 => "100%".into(),
        ..0.001 => "<0.1%".into(),
        0.999.. => ">99.9%".into(),
        _ => format!("{:.1}%", p * 100.0).replace(".0%", "%"),
    }
}

/// Like [`percent`], but without decimals between 2% and 98%, for a label on a board.
pub fn whole_percent(p: f64) -> String {
    percent(if (0.02..0.98).contains(&p) { (p * 100.0).round() / 100.0 } else { p })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_sequences_become_harmless() {
        assert_eq!(printable("a\x1b[2J\u{202e}é"), "a\u{fffd}[2J\u{fffd}é");
        assert_eq!(quoted(&"x".repeat(99)).len(), 45);
    }

    #[test]
    fn only_close_words_are_offered() {
        let words = ["clue", "tip", "arrest"];
        assert_eq!(nearest("CLEU", words), Some("clue"));
        assert_eq!(nearest("arr", words), Some("arrest"));
        assert_eq!(nearest("banana", words), None);
    }
}
