//! Cuts a line of a board file into words, however a person or a spreadsheet wrote it.

use std::borrow::Cow;
use std::collections::HashSet;

use super::space::digits;
use super::{Kind, Space};
use crate::text::printable;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}')
}

/// Quotes and brackets only decorate numbers and kinds.
fn is_filler(c: char) -> bool {
    is_separator(c)
        || matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// The content of the quoted cell that starts `text`, and what follows it.
pub(super) fn quoted_cell(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut cell = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        cell.push_str(part);
        match after.strip_prefix('"') {
            Some(more) => rest = more,
            None => return Some((cell, after)),
        }
        cell.push('"');
    }
}

/// A name as a quoted cell, which [`quoted_cell`] reads back.
pub(super) fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Undoes what a spreadsheet does to the start of a line: empty cells, and quotes around the first.
pub(super) fn unwrapped(line: &str) -> Cow<'_, str> {
    let line = line.trim_start_matches(is_separator);
    match quoted_cell(line) {
        Some((cell, rest)) => (cell + rest).into(),
        None => line.into(),
    }
}

/// Puts the words before any comment in `words`. A bar is always a word of its own.
pub(super) fn split<'a>(line: &'a str, words: &mut Vec<&'a str>) {
    let mut start = None;
    for (at, c) in line.char_indices().chain([(line.len(), '#')]) {
        if c.is_ascii_alphanumeric() || !(c == ' ' || is_filler(c) || c == '|' || c == '#') {
            start.get_or_insert(at);
            continue;
        }
        words.extend(start.take().map(|start| &line[start..at]));
        match c {
            '|' => words.push("|"),
            '#' => return,
            _ => {}
        }
    }
}

/// A space's number. Spreadsheets may write `113.0`.
pub(super) fn space(word: &str) -> Option<Space> {
    // Nearly every word of a board file is three plain digits.
    if word.len() == 3 && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Space::new(word.parse().ok()?);
    }
    Space::new(digits(word.strip_suffix(".0").unwrap_or(word), 3)?)
}

pub(super) fn of(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    split(line, &mut words);
    words
}

pub(super) fn is_directive(line: &str) -> bool {
    let first = of(line).first().map(|word| word.trim_end_matches([':', '=']).to_lowercase());
    matches!(first.as_deref(), Some("name" | "area" | "optional-ride" | "row"))
}

/// Whether a line is a directive that could not be mistaken for a sentence of prose.
fn is_setting(line: &str) -> bool {
    match of(line)[..] {
        ["area", digit, _, ..] => digit.parse::<u8>().is_ok(),
        [word, ..] => matches!(word, "name" | "optional-ride"),
        [] => false,
    }
}

/// Whether a line describes a space, in whatever order.
pub(super) fn has_space_and_kind(line: &str) -> bool {
    let words = of(line);
    words.iter().any(|word| space(word).is_some())
        && words.iter().any(|word| Kind::from_word(word).is_some())
}

/// The file's lines. If a Markdown fence surrounds the board, the lines outside it are blanked.
pub(super) fn unfenced(text: &str) -> Vec<Cow<'_, str>> {
    const FENCES: [&str; 2] = ["```", "~~~"];
    // Every start reads the built-in board, and a single character is found much faster.
    if !FENCES.iter().any(|fence| text.contains(&fence[..1]) && text.contains(fence)) {
        return text.lines().map(Cow::from).collect();
    }
    // Each line with the number of fences before it, which is odd inside a block.
    let mut lines = Vec::new();
    let mut fences = 0;
    for line in text.lines() {
        let opens = FENCES.iter().any(|fence| line.trim_start().starts_with(fence));
        let bare = line.trim().trim_start_matches(['`', '~']);
        let block = fences + usize::from(opens);
        let ends_in_fence = !bare.contains('#') && FENCES.iter().any(|fence| bare.ends_with(fence));
        let closes = block % 2 == 1 && ends_in_fence;
        fences = block + usize::from(closes);
        // A lone word after the fence names a language.
        if opens && !bare.trim().contains([' ', '\t', ',', ';']) {
            lines.push((block, ""));
        } else if opens || closes {
            lines.push((block, bare.trim_end_matches(['`', '~'])));
        } else {
            lines.push((block, line));
        }
    }
    let blocks = |fits: fn(&str) -> bool| -> HashSet<usize> {
        let fitting = lines.iter().filter(|(block, line)| block % 2 == 1 && fits(line));
        fitting.map(|&(block, _)| block).collect()
    };
    let kept = blocks(|line| has_space_and_kind(line) || is_directive(line));
    let is_fenced = !blocks(has_space_and_kind).is_empty();
    let is_kept = |block, line| !is_fenced || kept.contains(&block) || is_setting(line);
    lines.iter().map(|&(block, line)| if is_kept(block, line) { line } else { "" }.into()).collect()
}

/// The free text after the first `skip` words of a line, such as a name.
pub(super) fn text_after(line: &str, skip: usize) -> String {
    let mut rest = line;
    for _ in 0..skip {
        rest = rest.trim_start_matches(is_filler).trim_start_matches(|c| !is_filler(c));
        rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
    }
    let in_cells = !rest.starts_with(' ');
    let mut text = String::new();
    rest = rest.trim_start_matches(is_separator);
    while let Some((cell, after)) = quoted_cell(rest) {
        text = text + &cell + " ";
        rest = after.trim_start_matches(is_separator);
    }
    // "Board #2" is a name, but "Board # mine" ends in a comment.
    let bare = rest.split("# ").next().unwrap_or_default().trim_end_matches(is_separator);
    text += &if in_cells { bare.replace([',', ';'], " ") } else { bare.to_owned() };
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
