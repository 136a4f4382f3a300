//! Input as people give it.

use crate::pty::{CTRL_C, Terminal};
use crate::sandbox::{PROGRAM, Sandbox, run};
use crate::terminal::SEVEN;

#[test]
fn pasted_lines_run_in_turn() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(SEVEN);
    terminal
        .prompt()
        .press("\x1b[200~clue # one\rfly\r\nclue\nclue\n\x1b[201~\r")
        .shows("7St")
        .leave();
    assert_eq!(terminal.screen().matches("error").count(), 1);
}

#[test]
fn a_script_may_end_its_lines_in_any_way() {
    let script = "clue # one\n# two\n\nfly\nclue\n";
    for end in ["\r", "\r\n"] {
        assert_eq!(run(SEVEN, script.replace('\n', end)), run(SEVEN, script));
    }
}

#[test]
fn escape_eats_no_later_key() {
    Sandbox::new().terminal(SEVEN).prompt().press("\x1b").pause(500).press("clue\r").shows("3Cr");
}

#[test]
fn a_completed_name_is_the_file_that_is_saved_to() {
    for name in ["a (1).save", "a's & b", "a # b", "a\\(b"] {
        for start in ["", "~/", "\"", "~\t"] {
            let sandbox = Sandbox::new();
            sandbox.write(name, "");
            let mut terminal = sandbox.terminal(SEVEN);
            terminal.prompt().press(&format!("save {start}a\t\r")).shows("Saved to");
            assert!(sandbox.text(name).starts_with("stop-thief save"), "{start}{name}");
        }
    }
}

#[test]
fn a_hash_in_a_name_is_kept_or_else_the_doubt_is_named() {
    let cases = [
        ("game #2.save", "game #2.save", ""),
        ("game #2 # mine", "game", "taken for a remark"),
        ("f # remark", "f", ""),
        ("f #remark", "f", "taken for a remark"),
        ("'f #g' # remark", "f #g", ""),
        (r"a\ \(b\)", "a (b)", ""),
    ];
    for (typed, name, warning) in cases {
        let result = run("--json", format!("save {typed}"));
        assert_eq!(
            (result.last()["file"].as_str(), result.err.is_empty()),
            (Some(name), warning.is_empty())
        );
        result.fails(0, warning);
    }
}

#[test]
fn names_that_resemble_a_bots_are_people() {
    let names = |players| run(&format!("play --json --players {players}"), "");
    assert!(names("Ward,Hardy").ok().contains(r#""player":"Hardy""#));
    names("ward,hardy").fails(0, "taken for a person");
}

#[test]
fn full_width_digits_are_digits() {
    let games = [
        ("--seed 7", "clue 2\narrest 148\n1\nwhere 1\nmap 3"),
        ("track", "1Cr not 1-23"),
        ("play --seed 11 --players Ann,Bob", "walk 2.18\nundo\ncard 1 709"),
        ("parlor connect4 --columns 8 --seed 1", "4"),
        ("parlor connect4 solve 112233", ""),
        ("parlor tiles solve 3x20", ""),
    ];
    let wide = |text: &str| -> String {
        text.chars()
            .map(|c| c.to_digit(10).and_then(|digit| char::from_u32(0xff10 + digit)).unwrap_or(c))
            .collect()
    };
    for (args, script) in games {
        assert_eq!(
            run(&wide(args).replace("connect４", "connect4"), wide(script)).ok(),
            run(args, script).ok()
        );
    }
}

#[test]
fn a_space_of_three_digits_is_not_told_to_have_three() {
    for (args, command) in
        [("", "arrest 999"), ("play", "go 999"), ("track", "at 999"), ("puzzle", "a 9-99")]
    {
        run(args, command).fails(1, "no space 999 on this board");
    }
}

#[test]
fn an_undo_after_a_refusal_asks_first() {
    for (args, good) in [(SEVEN, "clue"), ("track", "1Cr"), ("parlor connect4 --players A,B", "4")]
    {
        let sandbox = Sandbox::new();
        let mut terminal = sandbox.terminal(args);
        terminal
            .enter(good)
            .enter("fly")
            .enter("undo")
            .shows("changed nothing")
            .shows("[y/N]")
            .press("\r");
        assert!(
            !terminal.prompt().screen().contains("Took back")
                && !terminal.screen().contains("taken back")
        );
        terminal.enter("undo").shows(if args.starts_with("parlor") {
            "was taken back"
        } else {
            "Took back"
        });
    }
    assert!(run("", "clue\nfly\nundo").out.contains("Took back"));
}

#[test]
fn on_a_dumb_terminal_ctrl_c_clears_the_line_and_declines_a_question() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(PROGRAM, SEVEN);
    command.env("TERM", "dumb");
    let mut terminal = Terminal::new(command);
    terminal
        .prompt()
        .press("fly")
        .shows("fly")
        .press(CTRL_C)
        .enter("clue")
        .enter("new")
        .shows("[y/N]");
    terminal.press(CTRL_C).shows("The chase goes on").leave();
    assert!(!terminal.screen().contains("error"));
}

#[test]
fn bash_completes_a_modes_flags() {
    let script = r#"eval "$("$0" completions bash)"; COMP_WORDS=(stop-thief $1 --); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _stop__thief stop-thief -- x; echo "${COMPREPLY[@]}""#;
    for (mode, flag) in [("play", "--coop"), ("parlor sos", "--extra-turn"), ("", "--reveal")] {
        let sandbox = Sandbox::new();
        // Not every system has bash.
        let Ok(output) = sandbox.command("bash", "-c").args([script, PROGRAM, mode]).output()
        else {
            return;
        };
        assert!(String::from_utf8_lossy(&output.stdout).contains(flag), "{mode}");
    }
}
