//! What a command costs in real play: at a terminal, where each is synced to the disk.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;

use rexpect::process::PtyProcess;

use crate::measure::{Bench, PROGRAM, Target, timed};

const COMMANDS: usize = 501;

/// Reads up to the prompt that follows `text`.
fn wait_for(terminal: &mut File, text: &str) {
    let (mut seen, mut bytes) = (String::new(), [0; 4096]);
    while !seen.split_once(text).is_some_and(|(_, rest)| rest.contains("> ")) {
        let count = terminal.read(&mut bytes).unwrap();
        assert!(count > 0, "the program ended: {seen}");
        seen += &String::from_utf8_lossy(&bytes[..count]);
    }
}

/// The milliseconds from typing each `clue` until the next prompt.
fn clues(bench: &Bench, flags: &str) -> Vec<f64> {
    let mut program = Command::new(PROGRAM);
    program
        .args(["--seed", "7", "--mute"])
        .args(flags.split_whitespace())
        .current_dir(bench.path(""));
    program.env("XDG_STATE_HOME", bench.path("state")).env("TERM", "xterm");
    let process = PtyProcess::new(program).unwrap();
    let mut terminal = process.get_file_handle().unwrap();
    wait_for(&mut terminal, "Seed");
    let clue = |_| {
        timed(|| {
            terminal.write_all(b"clue\r").unwrap();
            wait_for(&mut terminal, ".\r\n");
        })
    };
    (0..COMMANDS).map(clue).map(|seconds| seconds * 1e3).collect()
}

pub fn synced(bench: &mut Bench) {
    let mut file = File::create(bench.path("synced")).unwrap();
    let append = |_| timed(|| file.write_all(b"clue\n").and_then(|()| file.sync_data()).unwrap());
    let bare = (0..COMMANDS).map(append).map(|seconds| seconds * 1e3).collect();
    bench.spread("a command at a terminal, synced, ms", clues(bench, ""), Target::None);
    bench.spread("  with --save, so in two files", clues(bench, "--save mine"), Target::None);
    bench.spread("  a bare write and sync on this disk", bare, Target::None);
}
