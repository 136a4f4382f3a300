//! The size of the public interface, and the programs that `docs/library.md` shows.

use std::cell::RefCell;
use std::path::Path;

const MAX_PUBLIC_ITEMS: usize = 90;

fn read(path: &str) -> String {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    text.expect(path).replace("\r\n", "\n")
}

/// Counts the items that the API docs list for a module and its public submodules.
/// rustfmt starts each of a file's own items at the start of a line.
fn count_exports(directory: &str, file: &str) -> usize {
    let source = read(&format!("{directory}/{file}"));
    let mut count = 0;
    for (start, keyword) in source.match_indices("\npub ") {
        let attributes = source[..start].lines().rev().take_while(|line| line.starts_with("#["));
        if attributes.collect::<String>().contains("doc(hidden)") {
            continue;
        }
        let statement = source[start + keyword.len()..].split(';').next().unwrap();
        if let Some(module) = statement.strip_prefix("mod ") {
            count += count_exports(&format!("{directory}/{module}"), "mod.rs");
        } else if let Some(names) = statement.strip_prefix("use ") {
            assert!(!names.contains('*'), "name each export, so that it can be counted: {names}");
            count += names.split(',').filter(|name| name.contains(char::is_alphabetic)).count();
        } else {
            count += 1;
        }
    }
    count
}

#[test]
fn the_public_interface_stays_small() {
    let count = count_exports("src", "lib.rs");
    assert!(count <= MAX_PUBLIC_ITEMS, "the library exports {count} items");
    assert!(count > MAX_PUBLIC_ITEMS / 2, "only {count} exports were found, so the count is wrong");
}

thread_local! {
    static PRINTED: RefCell<String> = RefCell::default();
}

/// Replaces the standard macro in the examples, to collect what they print.
macro_rules! println {
    ($($args:tt)*) => {
        super::PRINTED.with_borrow_mut(|printed| *printed += &(format!($($args)*) + "\n"))
    };
}

/// Checks that the guide shows an example's code, followed by what it has just printed.
fn assert_guide_shows(example: &str) {
    let code = read(&format!("examples/{example}.rs"));
    let printed = PRINTED.take();
    let expected = format!("```rust\n{code}```\n\nIt prints:\n\n```text\n{printed}```\n");
    assert!(read("docs/library.md").contains(&expected), "docs/library.md must have:\n{expected}");
}

mod scanner {
    include!("../../examples/scanner.rs");

    #[test]
    fn the_guide_shows_its_code_and_output() {
        main().unwrap();
        super::assert_guide_shows("scanner");
    }
}

mod two_seats {
    include!("../../examples/two_seats.rs");

    #[test]
    fn the_guide_shows_its_code_and_output() {
        main().unwrap();
        super::assert_guide_shows("two_seats");
    }
}
