//! What the tests of the library and of the program share.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub const ORIGINAL: &str = include_str!("../../boards/1979.txt");
pub const HARBOR: &str = include_str!("../../boards/harbor.txt");

/// The same cases on every run. For fuzzing, `FUZZ=N` gives N times as many, from the seed N.
pub fn seeded(cases: u32) -> ProptestConfig {
    let fuzz: Option<u32> = std::env::var("FUZZ").ok().map(|times| times.parse().unwrap());
    ProptestConfig {
        cases: cases * fuzz.unwrap_or(1),
        rng_seed: RngSeed::Fixed(fuzz.unwrap_or(1979).into()),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Words that parsers tend to trip over.
const JUNK: &[&str] = &[
    "",
    " ",
    "\n",
    "\r",
    "\0",
    "#",
    "|",
    "\"",
    ",",
    ".",
    "<",
    "^",
    "-",
    "-1",
    "0",
    "1",
    "9",
    "99",
    "148",
    "500",
    "899",
    "65536",
    "18446744073709551615",
    "18446744073709551616",
    "é",
    "İ",
    "字",
    "\u{feff}",
    "\x1b[2J",
    "door",
    "subway",
    "crime",
    "row",
    "undo",
    "new",
    "none",
    "0.0",
    "255.255",
];

/// `text` with a few bytes or words lost, replaced or added, or a few lines lost or repeated.
pub fn damaged(text: impl Into<Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    let text = text.into();
    let edit = (0..7_u8, any::<Index>(), select(JUNK), any::<u8>());
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut text = text.clone();
        for (how, place, junk, byte) in edits {
            let at = place.index(text.len() + 1);
            let around = |ends: &[u8]| {
                let start = text[..at].iter().rposition(|c| ends.contains(c)).map_or(0, |i| i + 1);
                start
                    ..text[at..]
                        .iter()
                        .position(|c| ends.contains(c))
                        .map_or(text.len(), |i| at + i)
            };
            let (word, line) = (around(b" \n"), around(b"\n"));
            let (range, new) = match how {
                0 => (at..at, vec![byte]),
                1 => (at..at, junk.into()),
                2 => (line, Vec::new()),
                3 => (line.start..line.start, [&text[line], b"\n"].concat()),
                4 => (at..text.len().min(at + usize::from(byte % 8)), Vec::new()),
                _ => (word, junk.into()),
            };
            text.splice(range, new);
        }
        text
    })
}

/// A valid board of `spaces` street spaces, on which each crime doubles the thief's states.
pub fn tangled_board(spaces: usize, crimes: usize) -> String {
    let line = |at: usize| {
        let kind = if at.is_multiple_of(3) && at / 3 < crimes { "crime" } else { "street" };
        let near =
            [1, 7, spaces - 7, spaces - 1].map(|step| (500 + (at + step) % spaces).to_string());
        format!("{} {kind} {}\n", 500 + at, near.join(" "))
    };
    (0..spaces).map(line).collect()
}

pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

/// A save's lines without their checksums: those up to `begin`, and the rest.
pub fn unsealed(save: &str) -> (String, String) {
    let (head, body) = save.split_at(save.find("\nbegin #").unwrap() + 1);
    (
        head.into(),
        body.lines().map(|line| line.rsplit_once(" #").unwrap().0.to_owned() + "\n").collect(),
    )
}

/// A save with right checksums, worked out as docs/formats.md describes.
pub fn sealed(head: &str, body: &str) -> String {
    let (mut text, mut sum) = (head.to_owned(), 0x811c_9dc5_u32);
    let mut absorb = |line: &str| {
        for byte in line.trim().bytes().chain([b'\n']) {
            sum = (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
        sum
    };
    head.lines().filter(|line| !line.trim().is_empty()).for_each(|line| _ = absorb(line));
    body.lines().for_each(|line| text += &format!("{line} #{:08x}\n", absorb(line)));
    text
}

/// A board whose spaces list no neighbours, with single blanks between its words.
pub fn without_lists(board: &str) -> String {
    let shorten = |line: &str| {
        let most = if line.starts_with(|c: char| c.is_ascii_digit()) { 2 } else { usize::MAX };
        line.split_whitespace().take(most).collect::<Vec<_>>().join(" ") + "\n"
    };
    board.lines().map(shorten).collect()
}
