//! Reads a board file by its header row, whose titles say which column is which.

use std::borrow::Cow;

use itertools::Itertools;

use super::{Kind, words};
use crate::text::quoted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Number,
    Kind,
    Links,
    /// An area's name or a remark.
    Other,
}

fn role(title: &str) -> Role {
    let title = title.to_lowercase();
    let has = |starts: &[&str]| {
        title
            .split(|c: char| !c.is_alphabetic())
            .any(|word| starts.iter().any(|start| word.starts_with(start)))
    };
    match title.trim_end_matches('.') {
        _ if has(&["note", "remark", "comment", "descri", "count"]) || title.contains(" of n") => {
            Role::Other
        }
        _ if has(&["neighbo", "link", "connect", "adjacen"]) => Role::Links,
        _ if has(&["kind", "type"]) => Role::Kind,
        _ if has(&["area", "building", "street"]) => Role::Other,
        "id" | "no" | "nr" => Role::Number,
        _ if has(&["space", "num", "location", "node", "square"]) => Role::Number,
        _ => Role::Other,
    }
}

/// A line's cells. With no separator, blanks part them.
fn cells(line: &str, separator: Option<char>) -> Vec<String> {
    let parts = |c: char| separator.map_or(c.is_whitespace(), |separator| c == separator);
    let (mut cells, mut rest) = (Vec::new(), Some(line));
    while let Some(text) = rest.map(|text| text.trim_start_matches(' ')) {
        let (quoted, after) = words::quoted_cell(text).unwrap_or((String::new(), text));
        let (bare, more) =
            after.split_once(parts).map_or((after, None), |(bare, more)| (bare, Some(more)));
        cells.push((quoted + bare).trim().to_owned());
        rest = more;
    }
    cells
}

/// How many spaces a cell lists, if it holds nothing else.
fn spaces_in(cell: &str) -> Option<usize> {
    let mut found = Vec::new();
    words::split(cell, &mut found);
    found.retain(|&word| word != "|");
    (found.iter().all(|word| words::space(word).is_some()) && !cell.starts_with('#'))
        .then_some(found.len())
}

pub(super) struct Header {
    /// Its line, counted from 0.
    pub at: usize,
    separator: Option<char>,
    titles: Vec<String>,
    roles: Vec<Role>,
}

impl Header {
    /// The first line with one title for the kind and another for the neighbours.
    pub fn find(lines: &[Cow<'_, str>]) -> Option<Self> {
        let header = |(at, line): (usize, &Cow<'_, str>)| {
            let separator = ['\t', ';', ','].into_iter().find(|&c| line.contains(c));
            let titles = cells(line, separator);
            let mut roles = titles.iter().map(|title| role(title)).collect_vec();
            // Neighbours may fill several columns under one title.
            for at in 1..roles.len() {
                if titles[at].is_empty() && roles[at - 1] == Role::Links {
                    roles[at] = Role::Links;
                }
            }
            let named = roles.contains(&Role::Kind) && roles.contains(&Role::Links);
            let is_prose = line.trim_start().starts_with('#')
                || separator.is_none() && !roles.contains(&Role::Number);
            (named && !is_prose).then_some(Self { at, separator, titles, roles })
        };
        lines
            .iter()
            .enumerate()
            .take_while(|(_, line)| !words::has_space_and_kind(line))
            .find_map(header)
    }

    fn column(&self, role: Role, what: &str) -> Result<usize, String> {
        let unknown = |&at: &usize| self.roles[at] == Role::Other && !self.titles[at].is_empty();
        let mut found = self.roles.iter().positions(|&other| other == role).collect_vec();
        if found.is_empty() {
            found = (0..self.roles.len()).filter(unknown).collect();
        }
        match found[..] {
            [only] => Ok(only),
            [] => Err(format!("the header has no column for {what}")),
            [one, other, ..] => Err(format!(
                "the header is ambiguous: {} and {} could both be {what}, so rename one",
                quoted(&self.titles[one]),
                quoted(&self.titles[other])
            )),
        }
    }

    /// A row's cells, one for each column. Neighbours that spill over into more cells are gathered.
    fn aligned(&self, line: &str) -> Vec<String> {
        let mut cells = cells(line, self.separator);
        let last = self.roles.iter().rposition(|&role| role == Role::Links).unwrap_or(0);
        let needed_after = self.roles[last + 1..]
            .iter()
            .rposition(|&role| role != Role::Other)
            .map_or(0, |at| at + 1);
        let spills =
            cells.get(last).and_then(|cell| spaces_in(cell)).is_some_and(|count| count < 2);
        let one_column = self.roles.iter().filter(|&&role| role == Role::Links).count() == 1;
        while cells.len() > last + 1 + needed_after
            && (last + 1 == self.roles.len()
                || spills && one_column && spaces_in(&cells[last + 1]).is_some())
        {
            let more = cells.remove(last + 1);
            cells[last].extend([" ", &more]);
        }
        cells.resize(self.roles.len(), String::new());
        cells
    }

    /// The lines with each space's in the plain form, or why the header does not say enough.
    pub fn rewrite<'a>(&self, lines: &[Cow<'a, str>]) -> Result<Vec<Cow<'a, str>>, String> {
        let (number, kind) = (
            self.column(Role::Number, "the space's number")?,
            self.column(Role::Kind, "its kind")?,
        );
        let mut plain = lines.to_vec();
        plain[self.at] = "".into();
        for at in self.at + 1..lines.len() {
            let mut line = std::mem::take(&mut plain[at]).into_owned();
            // A quoted remark may run over several lines.
            let is_open =
                |line: &str| cells(line, self.separator).iter().any(|cell| cell.starts_with('"'));
            if is_open(&line)
                && let Some(end) =
                    (at + 1..lines.len()).take(50).find(|&end| lines[end].contains('"'))
            {
                plain[at + 1..=end]
                    .iter_mut()
                    .for_each(|more| line.extend([" ", &std::mem::take(more)]));
            }
            let row = self.aligned(&line);
            let is_space =
                words::space(&row[number]).is_some() && Kind::from_word(&row[kind]).is_some();
            let links = row.iter().zip(&self.roles).filter(|(_, role)| **role == Role::Links);
            plain[at] = if line.trim_start().starts_with('#')
                || !is_space && words::is_directive(&line)
            {
                line.into()
            } else {
                format!("{} {} {}", row[number], row[kind], links.map(|(cell, _)| cell).format(" "))
                    .into()
            };
        }
        Ok(plain)
    }
}
