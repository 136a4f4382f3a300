//! Reads a board file's lines into a draft, which nothing has checked yet.

use super::fault::Faults;
use super::{Area, Kind, Space, words};
use crate::text::{first_word, listed, nearest, quoted};

const MAX_NAME_CHARS: usize = 100;

/// A space's line.
pub(super) struct SpaceLine {
    pub line: usize,
    pub space: Space,
    /// `None` if it was unreadable, which has been reported.
    pub kind: Option<Kind>,
    pub neighbours: Vec<Space>,
    /// The neighbours after the bar, if there is one.
    pub beyond_bar: Option<Vec<Space>>,
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    pub name: Option<String>,
    /// The name in a line that could also be a header. It is used only if `name` is `None`.
    pub name_or_header: Option<String>,
    pub area_names: [Option<String>; Area::COUNT],
    pub optional_rides: Vec<(usize, Space)>,
    pub entries: Vec<SpaceLine>,
    /// The line and the cells of each `row`.
    pub rows: Vec<(usize, Vec<&'a str>)>,
    /// Whether the links were taken from `rows`, because no space lists its neighbours.
    pub follows_drawing: bool,
    /// A remark on each line that was taken for a title.
    pub skipped: Vec<String>,
}

impl<'a> Draft<'a> {
    pub(super) fn read(lines: impl Iterator<Item = &'a str>, faults: &mut Faults) -> Self {
        let mut draft = Self::default();
        let mut words = Vec::new();
        for (line, text) in (1..).zip(lines) {
            if let Some(name) = labelled_name(text) {
                if let Err(message) = set_name(&mut draft.name, name, "the board") {
                    faults.add(line, message);
                }
                continue;
            }
            words.clear();
            words::split(text, &mut words);
            let Some((&first, rest)) = words.split_first() else { continue };
            if let Some(space) = words::space(first) {
                draft.entries.push(entry(line, space, rest, faults));
            } else if let Err(message) = draft.directive(line, text, first, rest) {
                faults.add(line, message);
            }
        }
        draft
    }

    /// The row and the column at which a space is first drawn.
    pub(super) fn cell_of(&self, space: Space) -> Option<(usize, usize)> {
        let mut rows = self.rows.iter().enumerate().take(super::MAX_SIDE_CELLS);
        rows.find_map(|(row, (_, cells))| {
            let mut cells = cells.iter().take(super::MAX_SIDE_CELLS);
            Some((row, cells.position(|word| words::space(word) == Some(space))?))
        })
    }

    fn directive(
        &mut self,
        line: usize,
        text: &str,
        first: &str,
        rest: &[&'a str],
    ) -> Result<(), String> {
        let at_top = self.entries.is_empty();
        match first.to_lowercase().as_str() {
            "name" if at_top && is_header(first, rest) => {
                let name = words::text_after(text, 1);
                // Titles stand in cells of their own, or are the only words after the first.
                let trimmed = text.trim_end_matches([',', ';', '\t', ' ']);
                let cells = trimmed.split([',', ';', '\t']).count();
                let only_titles = rest.len() == 2 && !text.contains('"') && first != "name";
                let in_titles = cells > 2 && !text[first.len()..].starts_with(' ') || only_titles;
                let is_name = !in_titles && name.chars().count() <= MAX_NAME_CHARS;
                self.name_or_header = is_name.then_some(name);
                Ok(())
            }
            _ if at_top && is_header(first, rest) && rest[0].parse::<u8>().is_err() => Ok(()),
            "name" => set_name(&mut self.name, words::text_after(text, 1), "the board"),
            "area" => {
                let area = rest.first().and_then(|word| Area::new(word.parse().ok()?));
                let area =
                    area.ok_or("area takes a digit from 1 to 8 and a name, as in: area 1 Furs")?;
                let name = words::text_after(text, 2);
                set_name(&mut self.area_names[area.index()], name, "this area")
            }
            "optional-ride" if rest.is_empty() => {
                Err("optional-ride needs a station's number".into())
            }
            "optional-ride" => rest.iter().try_for_each(|word| {
                let space = words::space(word)
                    .ok_or(format!("{} is not a station's number", quoted(word)))?;
                self.optional_rides.push((line, space));
                Ok(())
            }),
            "row" => {
                self.rows.push((line, rest.to_vec()));
                Ok(())
            }
            word => match misspelled_directive(word, rest) {
                Some(meant) => {
                    Err(format!("unknown directive {}: did you mean {meant}?", quoted(first)))
                }
                None if at_top && !looks_like_a_space(first, rest) => {
                    self.skipped.push(skipped_as_title(line, text));
                    Ok(())
                }
                None => Err(format!(
                    "{} is neither a space's number (100 to 899) nor a directive",
                    quoted(first)
                )),
            },
        }
    }
}

/// The name in a line such as `Name: Harbor` or `name = Harbor`.
fn labelled_name(line: &str) -> Option<String> {
    let (word, name) = line.split_once([':', '='])?;
    word.trim().eq_ignore_ascii_case("name").then(|| words::text_after(&format!("name {name}"), 1))
}

/// The number of the first line with any words, unless that is plainly a space or a `row`.
pub(super) fn possible_title<'a>(lines: impl Iterator<Item = &'a str>) -> Option<usize> {
    let (line, words) = (1..).zip(lines.map(words::of)).find(|(_, words)| !words.is_empty())?;
    let numbers = words.iter().filter(|word| words::space(word).is_some()).count();
    (numbers < 2 && words[0] != "row").then_some(line)
}

/// The remark on a line that says nothing about the board.
pub(super) fn skipped_as_title(line: usize, text: &str) -> String {
    let is_ride = first_word(text).0.to_lowercase().contains("ride");
    let hint = if is_ride { ": did you mean optional-ride?" } else { "" };
    let title = quoted(text.trim_end_matches([',', ';', '\t', ' ']));
    format!("line {line}, {title}, is skipped as a title{hint}")
}

fn set_name(slot: &mut Option<String>, name: String, owner: &str) -> Result<(), String> {
    if name.is_empty() {
        Err(format!("the name of {owner} is missing"))
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("a name may have at most {MAX_NAME_CHARS} characters"))
    } else if *slot.get_or_insert_with(|| name.clone()) != name {
        Err(format!("{owner} already has a name"))
    } else {
        Ok(())
    }
}

/// Whether these words are column titles, which may well start with "Name" or "Area".
fn is_header(first: &str, rest: &[&str]) -> bool {
    let has = |titles: &[&str]| {
        rest.iter().any(|word| titles.iter().any(|t| word.to_lowercase().starts_with(t)))
    };
    !first.starts_with(|c: char| c.is_ascii_digit())
        && has(&["kind", "type"])
        && has(&["neighbo", "link", "connect", "adjacen"])
}

fn misspelled_directive(word: &str, rest: &[&str]) -> Option<&'static str> {
    let close = |directive| word.len() < 32 && strsim::osa_distance(word, directive) <= 1;
    let numbered = rest.first().is_some_and(|next| next.parse::<u8>().is_ok());
    if word.starts_with("optional") || nearest(word, ["optional-ride"]).is_some() {
        Some("optional-ride")
    } else if close("area") && numbered {
        Some("area")
    } else if close("name") && word.contains('n') {
        // Without the test for its n, a title such as "Game board" would count.
        Some("name")
    } else if close("row") && rest.contains(&".") {
        Some("row")
    } else {
        None
    }
}

/// Whether this is a space's line with a mistyped number, such as `1133 door 123 124`.
fn looks_like_a_space(first: &str, rest: &[&str]) -> bool {
    let has_kind = rest.iter().take(3).any(|word| Kind::from_word(word).is_some());
    let has_neighbour = rest.iter().any(|word| words::space(word).is_some());
    has_kind && has_neighbour && first.contains(|c: char| c.is_ascii_digit())
}

/// The index of the word for the space's kind. Words that name the area may come before it.
fn kind_position(space: Space, words: &[&str]) -> usize {
    let head =
        &words[..words.iter().position(|word| words::space(word).is_some()).unwrap_or(words.len())];
    let last_kind = head.iter().rposition(|word| Kind::from_word(word).is_some());
    match (head.first().and_then(|word| Kind::from_word(word)), last_kind) {
        // "Street 5" is an area even when the kind after it is misspelled.
        (Some(Kind::Street), Some(0)) if head.len() > 2 && head[1] == space.area().to_string() => 2,
        (Some(Kind::Street) | None, Some(position)) => position,
        // "Glass Works" is an area too, but two kinds in a row are a fault.
        (Some(_), Some(position @ 2..)) => position,
        (Some(_), _) => 0,
        (None, None) => head.len().saturating_sub(1),
    }
}

fn entry(line: usize, space: Space, words: &[&str], faults: &mut Faults) -> SpaceLine {
    let mut words = &words[kind_position(space, words)..];
    let kind = words.first().and_then(|word| Kind::from_word(word));
    let kinds = || listed(Kind::ALL, "or");
    match words.first() {
        Some(word) if words::space(word).is_none() => {
            if kind.is_none() {
                faults.add(line, format!("unknown kind {}: use {}", quoted(word), kinds()));
            }
            words = &words[1..];
        }
        _ => faults.add(line, format!("{space} has no kind: use {}", kinds())),
    }

    let mut neighbours = Vec::with_capacity(words.len());
    let mut bar = None;
    for &word in words {
        match words::space(word) {
            Some(neighbour) => neighbours.push(neighbour),
            None if word == "|" && bar.is_none() => bar = Some(neighbours.len()),
            None if word == "|" => faults.add(line, format!("{space} has more than one bar")),
            None => faults.add(
                line,
                format!("unknown neighbour {}: not a number from 100 to 899", quoted(word)),
            ),
        }
    }
    let beyond_bar = bar.map(|bar| neighbours[bar..].to_vec());
    // The order of a file must never reach a draw.
    neighbours.sort();
    neighbours.dedup();
    SpaceLine { line, space, kind, neighbours, beyond_bar }
}
