//! Takes the whole terminal over, and hands it back as it was on every way out.

use std::io::{self, Write};
use std::sync::{Mutex, Once};

use crossterm::cursor::{MoveTo, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
    disable_raw_mode, enable_raw_mode,
};
use crossterm::{execute, queue};

use crate::cache::locked;
use crate::cli::cleanup::{self, Cleanup};
use crate::cli::terminal;
use crate::text::printable;

/// The exit status that Rust gives a program that panics.
const PANIC_STATUS: i32 = 101;

/// Whether the terminal is taken over. It is locked while anything is drawn, so that a signal's
/// cleanup never comes in the middle of a frame, and no frame comes after it.
static IS_TAKEN: Mutex<bool> = Mutex::new(false);
/// What to print if a signal or a panic ends the program.
static FAREWELL: Mutex<String> = Mutex::new(String::new());

pub fn is_taken() -> bool {
    *locked(&IS_TAKEN)
}

pub fn set_farewell(text: String) {
    *locked(&FAREWELL) = text;
}

/// Writes part of a frame, unless the terminal has been handed back.
pub fn write(bytes: &[u8]) {
    if *locked(&IS_TAKEN) {
        let mut out = io::stdout().lock();
        // If the terminal has gone, the thread that reads it ends the game.
        let _ = out.write_all(bytes).and_then(|()| out.flush());
    }
}

/// Erases row by row: some terminals have no second screen, and others copy a screen to the
/// scrollback when it is cleared whole.
pub fn erase(out: &mut impl Write) -> io::Result<()> {
    queue!(out, SetAttribute(Attribute::Reset))?;
    for row in (0..terminal::size().1 as u16).rev() {
        queue!(out, MoveTo(0, row), Clear(ClearType::CurrentLine))?;
    }
    Ok(())
}

pub fn capture_mouse(captures: bool) {
    if *locked(&IS_TAKEN) {
        let _ = match captures {
            true => execute!(io::stdout(), EnableMouseCapture),
            false => execute!(io::stdout(), DisableMouseCapture),
        };
    }
}

pub fn take() -> io::Result<()> {
    let mut is_taken = locked(&IS_TAKEN);
    enable_raw_mode()?;
    *is_taken = true;
    let mut out = io::stdout().lock();
    execute!(out, EnterAlternateScreen, DisableLineWrap, EnableMouseCapture)?;
    // The old Windows console has no bracketed paste, and a paste then arrives as keys.
    let _ = execute!(out, EnableBracketedPaste);
    erase(&mut out)?;
    out.flush()
}

pub fn hand_back() {
    let mut is_taken = locked(&IS_TAKEN);
    if !std::mem::take(&mut *is_taken) {
        return;
    }
    let mut out = io::stdout().lock();
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste);
    let _ = erase(&mut out);
    let _ = execute!(out, EnableLineWrap, Show, LeaveAlternateScreen);
    // A click or a private key that has not been read must not reach the shell.
    terminal::discard_input();
    let _ = disable_raw_mode();
}

pub fn say_farewell() {
    for line in locked(&FAREWELL).lines() {
        let _ = writeln!(io::stdout(), "{}", printable(line));
    }
}

/// Takes the terminal over until the result is dropped, a signal ends the program, or a thread panics.
pub fn begin() -> io::Result<Cleanup> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            let was_taken = is_taken();
            hand_back();
            report(panic);
            // The other threads could not go on without a screen.
            if was_taken {
                cleanup::run_all(|| std::process::exit(PANIC_STATUS));
            }
        }));
    });
    let (taken, cleanup) = Cleanup::after(take, || {
        hand_back();
        say_farewell();
    });
    taken.map(|()| cleanup)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::io::Read;
    use std::process::Command;

    use rexpect::process::{PtyProcess, WaitStatus};

    use super::*;

    const CHILD: &str = "STOP_THIEF_TEST_PANICS";

    /// The test runs itself again in a pseudo-terminal, where one of its threads panics.
    #[test]
    fn a_panic_hands_the_terminal_back_and_says_how_to_go_on() {
        if std::env::var_os(CHILD).is_some() {
            let _taken = begin().unwrap();
            set_farewell("Continue with this command.".into());
            write(b"a secret");
            let _ = std::thread::spawn(|| panic!("a fault")).join();
            unreachable!("the panic ends the program");
        }
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["a_panic_hands_the_terminal_back", "--nocapture"]);
        command.env(CHILD, "1").env("RUST_BACKTRACE", "0");
        let mut child = PtyProcess::new(command).unwrap();
        child.set_kill_timeout(Some(100));
        let mut terminal = child.get_file_handle().unwrap();
        let mut bytes = Vec::new();
        // Linux ends a pseudo-terminal's output with an error.
        let _ = terminal.read_to_end(&mut bytes);
        assert!(matches!(child.wait(), Ok(WaitStatus::Exited(_, PANIC_STATUS))));

        let mut emulator = vt100::Parser::default();
        emulator.process(&bytes);
        let screen = emulator.screen();
        let text = screen.contents();
        assert!(String::from_utf8_lossy(&bytes).contains("a secret") && !text.contains("a secret"));
        assert!(
            text.contains("a fault") && text.ends_with("Continue with this command."),
            "{text}"
        );
        assert!(!screen.alternate_screen() && screen.mouse_protocol_mode() == Default::default());
        let modes = rustix::termios::tcgetattr(&terminal).unwrap().local_modes;
        assert!(modes.contains(rustix::termios::LocalModes::ICANON));
    }
}
