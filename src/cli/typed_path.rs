//! File names as they are typed at a prompt, where no shell reads them first.

use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};

use itertools::Itertools;

use crate::text::printable;

/// On Windows a backslash separates directories, and so escapes nothing.
const ESCAPES: bool = cfg!(not(windows));
const QUOTES: [char; 2] = ['"', '\''];

/// What follows `save`, if that is the line's command.
pub fn file_name_in(line: &str) -> Option<&str> {
    let (command, name) = line.trim_start().split_once(char::is_whitespace)?;
    command.eq_ignore_ascii_case("save").then(|| name.trim_start())
}

/// Returns the name without quotes or escapes, and a `#remark` after it that may belong to the name.
fn read(typed: &str, escapes: bool) -> (String, Option<&str>) {
    if let Some(quote) = typed.chars().next().filter(|c| QUOTES.contains(c)) {
        let inside = &typed[1..];
        let ends = |&(at, _): &(usize, _)| {
            matches!(inside[at + 1..].trim_start().chars().next(), None | Some('#'))
        };
        // Completion leaves the quote open.
        let end = inside.match_indices(quote).find(ends).map_or(inside.len(), |(at, _)| at);
        return (inside[..end].into(), None);
    }
    let starts_remark = |&(at, _): &(usize, _)| {
        let word = &typed[at + 1..];
        let like_a_name = word.starts_with(|c: char| c.is_ascii_digit())
            || word.trim_end_matches('.').contains('.');
        let escaped = escapes && typed[..at].ends_with("\\ ");
        typed[..at].ends_with(char::is_whitespace)
            && !escaped
            && (!like_a_name || word.contains(char::is_whitespace))
    };
    let end = typed.match_indices('#').find(starts_remark).map_or(typed.len(), |(at, _)| at);
    let (name, remark) = typed.split_at(end);
    let mut plain = String::new();
    let mut chars = name.trim_end().chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars
            .next_if(|next| escapes && c == '\\' && (next.is_ascii_punctuation() || *next == ' '));
        plain.push(escaped.unwrap_or(c));
    }
    let is_doubtful = remark.chars().nth(1).is_some_and(|c| !c.is_whitespace());
    (plain, is_doubtful.then_some(remark))
}

fn expanded(name: &str) -> PathBuf {
    let in_home =
        name.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    match (in_home, etcetera::home_dir()) {
        (Some(rest), Ok(home)) => home.join(rest.trim_start_matches(is_separator)),
        _ => name.into(),
    }
}

/// Returns the path that was typed, and a `#remark` after it that may belong to the name.
pub fn typed_path(typed: &str) -> (PathBuf, Option<&str>) {
    let (name, doubtful) = read(typed, ESCAPES);
    (expanded(&name), doubtful)
}

/// Each file that a name may be the start of: as it is listed, and as it must be typed.
pub fn completions(typed: &str) -> Vec<(String, String)> {
    let name = read(typed, ESCAPES).0;
    if name == "~" {
        return vec![(name, format!("~{MAIN_SEPARATOR}"))];
    }
    let (directory, start) = name.split_at(name.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = expanded(if directory.is_empty() { "." } else { directory }).read_dir();
    let listed = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let mut file = entry.file_name().into_string().ok()?;
        if entry.path().is_dir() {
            file.push(MAIN_SEPARATOR);
        }
        (file.starts_with(start) && printable(&file) == file).then_some(file)
    });
    let spelled = |file: String| {
        let whole = format!("{directory}{file}");
        let bare = !typed.starts_with(QUOTES)
            && !whole.starts_with(['#', ' '])
            && read(&whole, ESCAPES).0 == whole;
        let end = if file.ends_with(is_separator) { "" } else { "\"" };
        (file, if bare { whole } else { format!("\"{whole}{end}") })
    };
    listed.sorted().map(spelled).collect()
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn windows_keeps_its_backslashes() {
        let typed = r"C:\games\(old)\ a\#1.save";
        assert_eq!(
            [false, true].map(|escapes| read(typed, escapes).0),
            [typed, r"C:\games(old) a#1.save"]
        );
    }
}
