//! What a browser gets for an address that is not the page's: a way to its table, or an explanation.

use hyper::header::{ACCEPT, HeaderMap};

use super::secrets::TableCode;
use crate::render::map::escaped;

/// A mistyped code has about this many letters and digits.
const CODE_LIKE_LENGTHS: std::ops::RangeInclusive<usize> = 10..=14;

/// Whether a person will read the answer in a browser, and not a program.
pub fn is_for_a_person(headers: &HeaderMap) -> bool {
    headers.get(ACCEPT).and_then(|it| it.to_str().ok()).is_some_and(|it| it.contains("text/html"))
}

/// Undoes what a chat does to the signs of a link.
pub fn unmangled(link: &str) -> String {
    let escapes =
        [("%23", "#"), ("%3D", "="), ("%3d", "="), ("%26", "&"), ("&amp;", "&"), ("%20", " ")];
    escapes.iter().fold(link.replace("%25", "%"), |text, (escape, sign)| text.replace(escape, sign))
}

/// What belongs after the page's `#`, if the last part of a path is meant as a table's link:
/// a short link, perhaps mistyped or with punctuation after it, or a whole link whose `#` was escaped.
pub fn fragment_for(last_part: &str) -> Option<String> {
    let text = unmangled(last_part);
    let is_kept = |c: char| c.is_ascii_alphanumeric() || "=&- ".contains(c);
    if let Some((_, fragment)) = text.split_once('#') {
        let fragment = fragment.split(|c| !is_kept(c)).next()?.replace(' ', "");
        return fragment.contains('=').then_some(fragment);
    }
    let (typed, rest) = text.split_at(text.find(|c| !is_kept(c)).unwrap_or(text.len()));
    // A dot with letters after it ends a file's name, and not a sentence.
    if rest.starts_with('.') && rest.contains(char::is_alphanumeric) && !rest.contains('%') {
        return None;
    }
    let letters = String::from_iter(typed.chars().filter(char::is_ascii_alphanumeric));
    match TableCode::read(typed) {
        Some(code) => Some(format!("table={code}")),
        // The page asks for the code again.
        None => (CODE_LIKE_LENGTHS.contains(&letters.len())).then(|| format!("table={letters}")),
    }
}

/// Why there is nothing at a path, with the likeliest cause.
pub fn nothing_at(path: &str) -> String {
    format!(
        "this host has nothing at {path}. If it is behind a proxy, that must remove its own folder \
         from the path: in nginx, end proxy_pass with a slash"
    )
}

/// A refusal as a page. `home` is the address of the host's own page.
pub fn page(message: &str, home: &str) -> String {
    let (first, rest) = message.split_at(message.chars().next().map_or(0, char::len_utf8));
    let message = escaped(&(first.to_uppercase() + rest));
    let home = escaped(home).replace('"', "&quot;");
    format!(
        "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\"><title>Stop Thief</title>\
         <main><h1>That did not open</h1><p>{message}.\
         <p><a href=\"{home}#table=\">Type a table's code</a>, or ask for its link again.</main>"
    )
}
