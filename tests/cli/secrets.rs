//! Secrets stay secret, and the terminal is left as it was found, however the program ends.

use std::process::Stdio;

use rexpect::process::Signal;

use crate::pty::{CTRL_C, Terminal};
use crate::sandbox::{PROGRAM, Sandbox};
use crate::terminal::{SEVEN, listening, wait_to_hear};

#[test]
fn only_a_deliberate_space_uncovers_a_secret() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal(SEVEN);
    terminal.enter("clue").enter("tip").shows("Escape.").press("\r").pause(700).press("\rx");
    // Once Escape has been answered, every key before it has been read.
    assert!(!terminal.press("\x1b").shows("Not shown").has_ever_shown("376"));
    assert!(terminal.enter("tip").uncover().shows("376 (Antiques)").has_ever_shown("376"));
}

#[test]
fn a_signal_erases_the_secret_restores_the_terminal_and_stops_the_sound() {
    for signal in [Signal::SIGTERM, Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT] {
        let sandbox = Sandbox::new();
        let player = "echo \"$1\" > file; case $1 in *tip*) (sleep 3; touch late) & wait;; esac";
        let mut terminal = listening(&sandbox, "--seed 7", player);
        terminal.enter("clue").enter("tip").uncover().shows("hide it");
        wait_to_hear(&sandbox, "crime tip");
        assert!(terminal.kill(signal) && !terminal.scrollback().contains("376"), "{signal:?}");
        assert!(!std::path::Path::new(sandbox.text("file").trim()).parent().unwrap().exists());
        if signal == Signal::SIGTERM {
            terminal.pause(3200);
            assert!(!sandbox.path("late").exists());
        }
    }
    assert!(Sandbox::new().terminal("track").prompt().kill(Signal::SIGTERM));
}

#[test]
fn the_program_ends_when_its_terminal_closes_though_hangups_are_ignored() {
    use std::io::{Read, Write};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    for (typed, awaited) in [("clue\rtip\r", "Escape."), ("clue\r", "3Cr")] {
        let sandbox = Sandbox::new();
        let flags = rustix::pty::OpenptFlags::RDWR | rustix::pty::OpenptFlags::NOCTTY;
        let master = rustix::pty::openpt(flags).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        rustix::pty::grantpt(&master).and_then(|()| rustix::pty::unlockpt(&master)).unwrap();
        let name = rustix::pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let mut command = sandbox.command("sh", "-c");
        let line = format!("trap '' HUP; exec \"$0\" {SEVEN} --save game <>{name} >&0 2>&0");
        let mut child = command.args([&line, PROGRAM]).stdin(Stdio::null()).spawn().unwrap();

        let (mut master, mut seen) = (std::fs::File::from(master), Vec::new());
        let mut wait_for = |master: &mut std::fs::File, text: &str| {
            while !String::from_utf8_lossy(&seen).contains(text) {
                let mut files = [PollFd::new(master, PollFlags::IN)];
                let timeout = Timespec { tv_sec: 60, tv_nsec: 0 };
                assert_eq!(poll(&mut files, Some(&timeout)), Ok(1), "waited in vain for {text:?}");
                let mut bytes = [0; 999];
                let count = master.read(&mut bytes).unwrap_or(0);
                assert!(count > 0, "the program ended before it showed {text:?}");
                seen.extend(&bytes[..count]);
            }
        };
        wait_for(&mut master, "> ");
        master.write_all(typed.as_bytes()).unwrap();
        wait_for(&mut master, awaited);
        drop(master);
        let ended = (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            child.try_wait().unwrap().is_some()
        });
        let _ = (child.kill(), child.wait());
        assert!(ended && sandbox.text("game").contains("clue = 3Cr"), "{typed}");
    }
}

#[test]
fn a_secret_is_whole_and_erased_at_any_width() {
    for columns in [10, 18, 20] {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::sized(sandbox.command(PROGRAM, SEVEN), columns, 24);
        terminal.enter("c").enter("t").uncover().shows("376").shows("it.").press(" ").leave();
        assert!(!terminal.scrollback().contains("376"));

        let mut terminal = Terminal::sized(
            sandbox.command(PROGRAM, "play --plain --seed 11 --mute --players A,B"),
            columns + 10,
            24,
        );
        let screen = terminal.enter("hand").uncover().shows("it.").screen();
        assert!(screen.contains("anywhere") && screen.matches("card").count() == 3, "{screen}");
    }
}

#[test]
fn a_person_whose_output_is_piped_is_warned_that_tips_will_show() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("sh", "-c");
    command.args(["\"$0\" --seed 7 | cat", PROGRAM]);
    Terminal::new(command).shows("in the open").press("clue\ntip\n").shows("376");
}

/// What the next player can find: on the screen, by scrolling, by Ctrl-Y and in the history.
fn left_for_the_next(sandbox: &Sandbox, terminal: &mut Terminal, command: &str) -> String {
    terminal.pause(100).press(CTRL_C).prompt().enter(command).shows("Ann (");
    let screen = terminal.prompt().press("\x19\x1b[A").shows(&format!("> {command}")).scrollback();
    screen + &sandbox.text("state/stop-thief/history")
}

#[test]
fn nothing_that_a_rival_types_is_left_unless_it_was_a_public_command() {
    let long = format!("{} 176", "界 x".repeat(40));
    let attempts = [
        ("mark 176", false),
        ("marks 176\r", false),
        ("m 176\r", false),
        ("# 176\r", false),
        ("mark 176 17\t\t", false),
        ("mark 176\x17\x15", false),
        ("m 176\r\x0c", false),
        ("mark 176x\r", false),
        ("arrest 176\r", false),
        ("\x1b[200~marks 176\nm 176\n\x1b[201~\r", false),
        (&long, false),
        (&format!("{long}\r"), false),
        ("ｍａｒｋ 176\r", true),
        ("near 176\r", true),
    ];
    for (keys, is_shown_in_private) in attempts {
        let sandbox = Sandbox::new();
        let mut terminal = sandbox.terminal("play --plain --players Ann,Bob --seed 11 --mute");
        let before = terminal.shows("Bob (").scrollback();
        let before = before.rsplit_once("Bob (").unwrap().0;
        terminal.press(keys).pause(200);
        if is_shown_in_private {
            terminal.uncover().shows("176").press("x").prompt();
        }
        let left = left_for_the_next(&sandbox, &mut terminal, "end");
        assert!(!left.contains("176") && !left.contains('界'), "{keys:?}:\n{left}");
        assert!(left.starts_with(before), "{keys:?} erased too much:\n{left}");
    }
}

#[test]
fn nor_is_what_a_rival_types_between_two_prompts() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("play --plain --players Ann,Bob --seed 11 --mute");
    terminal.shows("Bob (");
    // Some of these arrive while the program is still answering the one before.
    for count in 0..400 {
        terminal.press("marks 176\r");
        std::thread::sleep(std::time::Duration::from_micros(count));
    }
    let left = terminal.press("end\r").shows("Ann (").scrollback();
    assert!(!left.contains("176"), "{left}");
}

#[test]
fn a_game_with_secrets_leaves_the_terminal_echoing() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("sh", "-c");
    command.args(["\"$0\" play --plain --players Ann,Bob --seed 11 --mute; stty -a", PROGRAM]);
    Terminal::new(command).shows("Bob (").press("quit\r").shows(" echo ").ends();
}

#[test]
fn a_refusal_can_be_read_until_the_next_line() {
    let sandbox = Sandbox::new();
    let mut terminal = sandbox.terminal("parlor cartagena --players Ann,Bob --seed 1");
    terminal.enter("forward jail knife x").shows("error:").enter("rules").shows("> rules");
    let left = terminal.prompt().scrollback() + &sandbox.text("state/stop-thief/history");
    assert!(!left.contains("jail knife") && !left.contains("error:"), "{left}");
}

#[test]
fn after_ctrl_z_the_shell_echoes_and_can_resume_or_kill_the_game() {
    for args in ["--seed 7", "play --plain --players Ann,Bob --seed 11"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("sh", "-i");
        command.env("PS1", "shell$ ").env("ENV", "");
        let mut terminal = Terminal::new(command);
        let at_shell = |terminal: &Terminal| terminal.line().ends_with("shell$ ");
        terminal.shows("shell$").press(&format!("'{PROGRAM}' {args} --mute\r")).prompt();
        terminal.press("\x1a").until("the shell", at_shell).press("stty -a\r").shows(" echo ");
        terminal.until("the shell", at_shell).press("fg\r").enter("rules").shows("1979").prompt();
        terminal.press("\x1a").until("the shell", at_shell);
        terminal
            .press("kill %1; kill -CONT %1; sleep 2; jobs >/dev/null; echo left:$(jobs -p):\r")
            .shows("left::");
    }
}
