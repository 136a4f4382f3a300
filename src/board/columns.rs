//! Reads a board file by its header row, whose titles say which column is which.

use std::borrow::Cow;
use std::collections::HashSet;

use itertools::Itertools;

use super::draft::skipped_as_title;
use super::{Kind, Space, words};
use crate::text::{first_word, quoted};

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

/// Splits a line into cells at `separator`, or at blanks if there is none.
fn cells(line: &str, separator: Option<char>) -> Vec<String> {
    let is_separator = |c: char| separator.map_or(c.is_whitespace(), |separator| c == separator);
    let mut cells = Vec::new();
    let mut rest = line;
    loop {
        let text = rest.trim_start_matches(' ');
        let (quoted, after) = words::quoted_cell(text).unwrap_or((String::new(), text));
        let split = after.split_once(is_separator);
        cells.push((quoted + split.map_or(after, |(bare, _)| bare)).trim().to_owned());
        let Some((_, more)) = split else { return cells };
        rest = more;
    }
}

/// How many spaces a cell lists, if it holds nothing else.
fn spaces_in(cell: &str) -> Option<usize> {
    let mut found = words::of(cell);
    found.retain(|&word| word != "|");
    let is_list = !cell.starts_with('#') && found.iter().all(|word| words::space(word).is_some());
    is_list.then_some(found.len())
}

#[derive(Clone)]
pub(super) struct Header {
    /// Its line, counted from 0.
    pub at: usize,
    /// Whether it starts like a comment, and so counts only if the file cannot be read without it.
    pub is_comment: bool,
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
            // A column of row numbers is often called #.
            let is_comment = line.trim_start().starts_with('#') && titles[0] != "#";
            let is_prose = separator.is_none()
                && (titles[0].starts_with('#') || !roles.contains(&Role::Number));
            (named && !is_prose).then_some(Self { at, is_comment, separator, titles, roles })
        };
        let above =
            lines.iter().enumerate().take_while(|(_, line)| !words::has_space_and_kind(line));
        above.filter_map(header).min_by_key(|header| header.is_comment)
    }

    /// Ignores a column such as "Linked rooms" or "No. of links", whose cells are not spaces.
    fn drop_false_links(&mut self, lines: &[Cow<'_, str>]) {
        let rows = lines.iter().filter(|line| words::has_space_and_kind(line));
        let rows = rows.map(|line| cells(line, self.separator)).collect_vec();
        let lists_spaces = |&at: &usize| {
            let cells = rows.iter().filter_map(|row| row.get(at));
            cells.clone().all(String::is_empty)
                || cells.filter_map(|cell| spaces_in(cell)).any(|count| count > 0)
        };
        let (real, other): (Vec<_>, Vec<_>) =
            self.roles.iter().positions(|&role| role == Role::Links).partition(lists_spaces);
        if !real.is_empty() {
            for at in other {
                self.roles[at] = Role::Other;
            }
        }
    }

    /// The index of the column with a role. If the titles leave a doubt, it is the column in which
    /// most cells `fit`. An error calls the column `what`.
    fn column(
        &self,
        role: Role,
        what: &str,
        rows: &[Vec<String>],
        fit: impl Fn(&str) -> bool,
    ) -> Result<usize, String> {
        let unknown = |&at: &usize| self.roles[at] == Role::Other && !self.titles[at].is_empty();
        let fitting = |&at: &usize| rows.iter().filter(|row| fit(&row[at])).count();
        let mut found = self.roles.iter().positions(|&other| other == role).collect_vec();
        if found.iter().all(|at| fitting(at) == 0) {
            let is_needed = |at: &usize| found.is_empty() || fitting(at) > 0;
            let others = (0..self.roles.len()).filter(unknown).filter(is_needed).collect_vec();
            found.extend(others);
        }
        let same = |one: usize, other: usize| rows.iter().all(|row| row[one] == row[other]);
        match found.into_iter().max_set_by_key(fitting)[..] {
            [] => Err(format!("the header has no column for {what}")),
            [one, other, ..] if !same(one, other) => Err(format!(
                "the header is ambiguous: {} and {} could both be {what}, so rename one",
                quoted(&self.titles[one]),
                quoted(&self.titles[other])
            )),
            [one, ..] => Ok(one),
        }
    }

    fn links<'a>(&self, row: &'a [String]) -> impl Iterator<Item = &'a String> {
        row.iter().zip(&self.roles).filter(|(_, role)| **role == Role::Links).map(|(cell, _)| cell)
    }

    /// The columns of the space's number and of its kind.
    fn main_columns(
        &self,
        lines: &[Cow<'_, str>],
        hash_starts_row: bool,
    ) -> Result<(usize, usize), String> {
        let rows = lines.iter().filter(|line| is_row(line, hash_starts_row));
        let rows = rows.map(|line| self.aligned(line)).collect_vec();
        let linked = rows.iter().flat_map(|row| self.links(row)).flat_map(|cell| words::of(cell));
        let linked: HashSet<Space> = linked.filter_map(words::space).collect();
        let is_space = |cell: &str| {
            words::space(cell).is_some_and(|space| linked.is_empty() || linked.contains(&space))
        };
        Ok((
            self.column(Role::Number, "the space's number", &rows, is_space)?,
            self.column(Role::Kind, "its kind", &rows, |cell| Kind::from_word(cell).is_some())?,
        ))
    }

    /// The directive in a row, such as `name` or `area`, in the plain form. Cells in columns of
    /// remarks are left out. `main` has the columns of the space's number and kind.
    fn directive(&self, line: &str, main: [usize; 2]) -> Option<String> {
        let cells = cells(line, self.separator);
        let is_aside = |at: usize| {
            let is_titled = self.titles.get(at).is_some_and(|title| !title.is_empty());
            is_titled && self.roles[at] != Role::Links && !main.contains(&at)
        };
        let starts = cells.iter().positions(|cell| words::is_directive(cell));
        let start = starts.min_by_key(|&at| is_aside(at));
        let filled = cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty());
        let has_aside = self.separator.is_some() && filled.clone().any(|(at, _)| is_aside(at));
        let start = match start {
            Some(start) if has_aside => start,
            _ => return words::is_directive(line).then(|| line.into()),
        };
        if filled.clone().any(|(at, _)| at < start && !is_aside(at)) {
            return None;
        }
        let (keyword, first) = first_word(&cells[start]);
        let keyword = keyword.to_lowercase();
        let later = filled.filter(|&(at, _)| at > start);
        let is_spread =
            first.is_empty() && later.clone().all(|(at, cell)| is_aside(at) || !cell.contains(' '));
        let is_square = |cell: &str| cell.len() == 1 || words::space(cell).is_some();
        let is_whole = |text: &str| match (keyword.as_str(), first_word(text)) {
            ("area", (digit, name)) => digit.parse::<u8>().is_ok() && !name.is_empty(),
            _ => !text.is_empty(),
        };
        // A directive that is typed from the left runs through the other columns too.
        let kept = later.clone().filter(|&(at, cell)| {
            !is_aside(at) || keyword == "row" && is_spread && is_square(cell)
        });
        let mut text =
            format!("{first} {}", kept.map(|(_, cell)| cell).format(" ")).trim().to_owned();
        if !is_whole(&text) {
            text = later.fold(first.to_owned(), |text, (_, cell)| {
                if is_whole(&text) { text } else { format!("{text} {cell}").trim().into() }
            });
        }
        Some(match (keyword.as_str(), first_word(&text)) {
            ("name", _) => format!("name {}", words::quote(&text)),
            ("area", (digit, name)) => format!("area {digit} {}", words::quote(name)),
            _ => format!("{keyword} {text}"),
        })
    }

    /// A row's cells, one for each column. Neighbours that spill over into more cells are gathered.
    fn aligned(&self, line: &str) -> Vec<String> {
        let mut cells = cells(line, self.separator);
        let last = self.roles.iter().rposition(|&role| role == Role::Links).unwrap_or(0);
        let later_roles = &self.roles[last + 1..];
        let needed_after =
            later_roles.iter().rposition(|&role| role != Role::Other).map_or(0, |at| at + 1);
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

    /// The lines with the header blanked. A quoted cell that spans lines is joined on its first.
    fn joined<'a>(&self, lines: &[Cow<'a, str>]) -> Vec<Cow<'a, str>> {
        let mut joined = lines.to_vec();
        joined[self.at] = "".into();
        for at in self.at + 1..lines.len() {
            let is_open =
                cells(&joined[at], self.separator).iter().any(|cell| cell.starts_with('"'));
            let mut later = (at + 1..lines.len()).take(50);
            if is_open && let Some(end) = later.find(|&end| lines[end].contains('"')) {
                joined[at] = joined[at..=end].iter_mut().map(std::mem::take).join(" ").into();
            }
        }
        joined
    }

    /// Rewrites each row in the plain form, `113 door 123 124`. Also returns a remark on each
    /// skipped line. With `hash_starts_row`, `#1` is a row's number and not a comment.
    pub fn rewrite<'a>(
        mut self,
        lines: &[Cow<'a, str>],
        hash_starts_row: bool,
    ) -> Result<(Vec<Cow<'a, str>>, Vec<String>), String> {
        let mut plain = self.joined(lines);
        self.drop_false_links(&plain);
        let mut skipped = Vec::new();
        let (number, kind) = self.main_columns(&plain[self.at..], hash_starts_row)?;
        for (at, line) in plain.iter_mut().enumerate().skip(self.at + 1) {
            let row = self.aligned(line);
            let is_space =
                words::space(&row[number]).is_some() && Kind::from_word(&row[kind]).is_some();
            if line.trim_start().starts_with('#') && !(hash_starts_row && is_space) {
                continue;
            }
            let directive = if is_space { None } else { self.directive(line, [number, kind]) };
            let space =
                || format!("{} {} {}", row[number], row[kind], self.links(&row).format(" "));
            let text = directive.unwrap_or_else(space);
            if text.trim().is_empty() && !row[0].is_empty() && row[0].parse::<u32>().is_err() {
                skipped.push(skipped_as_title(at + 1, line));
            }
            *line = text.into();
        }
        Ok((plain, skipped))
    }
}

/// Whether a line is a space's row, even if a remark in its first cell starts like a comment.
fn is_row(line: &str, hash_starts_row: bool) -> bool {
    words::has_space_and_kind(if hash_starts_row { line.trim_start_matches('#') } else { line })
}
