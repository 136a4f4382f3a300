//! Runs every `console` block of the README, the docs and `tests/transcripts`.

use std::path::{Path, PathBuf};

use crate::sandbox::{PROGRAM, Sandbox};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages(directory: &str) -> impl Iterator<Item = PathBuf> {
    let paths = root().join(directory).read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// Checks each `$ command` of a page against the lines under it, and returns how many there were.
fn check(page: &Path) -> usize {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(root().join("boards"), sandbox.path("boards")).unwrap();
    let programs = Path::new(PROGRAM).parent().unwrap().display();
    let path = format!("{programs}:{}", std::env::var("PATH").unwrap());

    let text = std::fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).filter_map(|block| block.split("\n```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = sandbox.command("sh", "-c");
        let output = shell.arg(format!("exec 2>&1; {line}")).env("PATH", &path).output().unwrap();
        let output = String::from_utf8(output.stdout).unwrap();
        assert!(
            output.trim_end() == expected.trim_end(),
            "{}: {line} gave:\n{output}",
            page.display()
        );
    }
    examples.len()
}

#[test]
fn seeds_give_the_stored_games() {
    assert!(pages("tests/transcripts").map(|page| check(&page)).sum::<usize>() > 0);
}

#[test]
fn the_examples_in_the_readme_and_the_docs_are_true() {
    assert!(check(&root().join("README.md")) > 0);
    assert!(pages("docs").map(|page| check(&page)).sum::<usize>() > 0);
}
