//! What holds for every pipe and every command line.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::common::utf16;
use crate::sandbox::{Sandbox, run};

#[test]
fn a_script_gets_no_banner_no_prompt_no_colour_and_no_files() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("", "").ok(), "");
    let text = sandbox.run("", "clue\nmap\nnew").ok();
    assert!(text[1..].starts_with("Cr") && !text.contains(['\x1b', '>']));
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
    assert!(sandbox.run("--color always", "map").ok().contains('\x1b'));
}

#[test]
fn spelling_and_layout_make_no_difference() {
    let clean = run("--seed 7", "clue 2\narrest 148\narrest 148\ntip\n").ok();
    let messy = "  CLUE   2 # go\r\n\r\n# only a comment\r\nArrest 1-48\r\n\ta 1 4 8\r\nTIP";
    for script in [format!("\u{feff}{messy}").into(), utf16(messy, u16::to_le_bytes)] {
        assert_eq!(run("--seed 7", script).ok(), clean);
    }
}

#[test]
fn a_first_line_shorter_than_a_byte_order_mark_is_answered_at_once() {
    assert_eq!(Sandbox::new().converse("--seed 7").say("c").reply()["display"], "3Cr");
}

#[test]
fn an_error_is_an_object_with_its_line() {
    let result = run("--json", "clue\n\nfly\nclue");
    assert_eq!((result.events().as_str(), result.status), ("clue error clue", 1));
    assert_eq!(result.objects()[1]["line"], json!(3));
}

#[test]
fn unreadable_and_overlong_lines_cost_only_themselves() {
    for (line, cause) in [(b"\xc3\x28".to_vec(), "UTF-8"), (vec![b'x'; 200_000], "64 KiB")] {
        let result = run("--json", [b"clue\n", &line[..], b"\nclue\nfly"].concat());
        result.fails(1, cause);
        assert_eq!(
            (result.events().as_str(), &result.last()["line"]),
            ("clue error clue error", &json!(4))
        );
    }
}

#[test]
fn an_endless_line_ends_the_program() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("");
    while child.stdin.as_mut().unwrap().write_all(&[b'x'; 1 << 16]).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("64 KiB")
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for (args, line) in
        [("", "clue\n"), ("--json", "clue 99\n"), ("track", "?\n"), ("play", "status\n")]
    {
        let sandbox = Sandbox::new();
        let mut child = sandbox.spawn(args);
        let mut stdin = child.stdin.take().unwrap();
        std::thread::spawn(move || while stdin.write_all(line.as_bytes()).is_ok() {});
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args}");
    }
}

#[test]
fn a_closed_pipe_ends_a_script_of_nothing_but_errors() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("");
    drop((child.stdout.take(), child.stderr.take()));
    let mut stdin = child.stdin.take().unwrap();
    assert!((0..1_000_000).any(|_| stdin.write_all(b"fly\n").is_err()));
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn another_program_can_converse_with_it() {
    let sandbox = Sandbox::new();
    let mut scanner = sandbox.converse("--escape 0");
    assert_eq!(scanner.say("clue").reply()["sound"], "crime");
    let space = scanner.say("tip\n# more to come").reply()["space"].clone();
    assert_eq!(scanner.say(&format!("arrest {space}")).reply()["outcome"], "caught");
}

#[test]
fn typed_text_cannot_steer_the_terminal() {
    let result = run("", "\x1b[2Jx\narrest \x1b[2J\nsave \x1b[2J");
    // Windows refuses such a file's name too.
    assert_eq!(result.err.lines().count(), if cfg!(windows) { 3 } else { 2 });
    assert!(!(result.out + &result.err).contains('\x1b'));
}

#[test]
fn wrong_flags_exit_with_2() {
    let causes = [
        ("--stay 100", "0 to 99"),
        ("--escape 101", "0 to 100"),
        ("--seed x", "--seed"),
        ("--grab some", "indoor"),
        ("--json track", "flags go after"),
        ("simulate --cases 0", "--cases"),
        ("puzzle --clues 3", "4..=30"),
        ("--save a --resume", "--resume"),
    ];
    causes.into_iter().for_each(|(args, cause)| run(args, "").fails(2, cause));
}

const MODES: &str = ",track,puzzle,simulate,play,host,join,games,review,playback,board,board check,board show,board svg,\
    sounds,parlor,parlor connect4,parlor connect4 solve,parlor sos,parlor cartagena,parlor tiles,\
    parlor tiles solve,completions,man";

#[test]
fn the_man_page_has_every_flag_of_every_mode() {
    let page = run("man", "").ok().replace("\\-", "-");
    assert!(page.contains(&format!("stop-thief {}", env!("CARGO_PKG_VERSION"))), "{page}");
    for mode in MODES.split(',') {
        let heading = format!(".SH \"STOP-THIEF {}\"", mode.to_uppercase());
        let rest = if mode.is_empty() { &page } else { page.split_once(&heading).expect(mode).1 };
        let section = rest.split(".SH \"STOP-THIEF").next().unwrap();
        let help = run(&format!("{mode} --help"), "").ok();
        let lines = help.lines().filter_map(|line| line.trim().strip_prefix("--"));
        for flag in lines.filter_map(|line| line.split(' ').next()).chain(["help"]) {
            assert!(section.contains(&format!("\\fB--{flag}")), "{mode} --{flag}");
        }
    }
}

#[test]
fn the_short_help_fits_a_screen_and_the_long_one_has_every_mode() {
    let (short, long) = (run("-h", "").ok(), run("--help", "").ok());
    assert!(short.lines().count() < 24 && short.lines().all(|line| line.len() <= 80), "{short}");
    for flag in short.split_whitespace().filter(|word| word.starts_with("--")) {
        assert!(long.contains(flag), "{flag}");
    }
    for mode in MODES.split(',').skip(1).filter(|mode| !mode.contains(' ')) {
        assert_eq!(long.matches(&format!("\n  {mode} ")).count(), 1, "{mode}");
    }
    assert!(run("play -h", "").ok().contains("--players"));
    assert!(run("help play", "").ok().contains("--players"));
}

#[test]
fn a_newcomers_guesses_get_an_answer() {
    for (args, answer) in [
        ("clue", "then type clue"),
        ("Arrest 148", "then type arrest"),
        ("--seed 7 clue", "then type clue"),
        ("connect4", "stop-thief parlor connect4"),
        ("start", "run stop-thief, and type clue"),
        ("--players Ann,Bob", "stop-thief play --players"),
        ("serve", "stop-thief host"),
        ("http://127.0.0.1:1979/", "stop-thief join LINK"),
        ("plya", "'play'"),
    ] {
        run(args, "").fails(2, answer);
    }
    for (line, answer) in [
        ("play", "run stop-thief play"),
        ("HOST", "run stop-thief host"),
        ("start", "clue starts a thief"),
        ("stop-thief play", "for your shell"),
        ("repla", "did you mean replay"),
    ] {
        run("", line).fails(1, answer);
    }
    run("play", "clue").fails(1, "comes by itself");
    run("track", "help turn").fails(1, "a topic of the scanner and of play");
}

#[test]
fn every_help_has_examples() {
    for mode in MODES.split(',') {
        let help = run(&format!("{mode} --help"), "").ok();
        let examples = help.split_once("Examples:").expect(mode).1;
        assert!(examples.contains(&format!("stop-thief {mode}")), "{mode}");
    }
}

#[test]
fn completions_know_the_modes_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}"), "").ok();
        assert!(
            ["cartagena", "max-escapes", "coop"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
