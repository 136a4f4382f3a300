//! The terminal's device: reading from it, and putting it back as it was.

use std::io;
#[cfg(unix)]
use std::sync::OnceLock;
use std::time::Duration;

use crossterm::event::Event;
#[cfg(unix)]
use rustix::{
    stdio::{stdin, stdout},
    termios::{OptionalActions, Termios, tcgetattr, tcsetattr},
};

use crate::cli::cleanup::Cleanup;

/// The next byte, if one comes within `patience`. It fails once the terminal has gone, or after Ctrl-D
/// at the start of a line that the terminal edits.
#[cfg(unix)]
fn read_byte(timeout: Duration) -> io::Result<Option<u8>> {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;

    let input = stdin();
    let mut byte = [0];
    let ready = poll(&mut [PollFd::new(&input, PollFlags::IN)], timeout.try_into().ok().as_ref());
    if let Ok(0) | Err(Errno::INTR) = ready {
        return Ok(None);
    }
    match rustix::io::read(input, &mut byte) {
        Ok(0) => Err(io::ErrorKind::UnexpectedEof.into()),
        Ok(_) => Ok(Some(byte[0])),
        Err(Errno::INTR) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// The next key, if one comes within `patience`. This reads the bytes itself, because crossterm's
/// reader spins for ever once the terminal has gone.
#[cfg(unix)]
pub fn next_event(timeout: Duration) -> io::Result<Option<Event>> {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

    let Some(byte) = read_byte(timeout)? else { return Ok(None) };
    let key = match byte {
        0x1b | 0x80.. => {
            // An arrow or an accented letter is several bytes, which come together.
            let mut alone = byte == 0x1b;
            while read_byte(Duration::from_millis(10))?.is_some() {
                alone = false;
            }
            if alone { KeyCode::Esc } else { KeyCode::Null }.into()
        }
        b'\r' | b'\n' => KeyCode::Enter.into(),
        0x08 | 0x7f => KeyCode::Backspace.into(),
        ..b' ' => KeyEvent::new(KeyCode::Char((byte | 0x60).into()), KeyModifiers::CONTROL),
        _ => KeyCode::Char(byte.into()).into(),
    };
    Ok(Some(Event::Key(key)))
}

#[cfg(not(unix))]
pub fn next_event(timeout: Duration) -> io::Result<Option<Event>> {
    crossterm::event::poll(timeout)?.then(crossterm::event::read).transpose()
}

/// How the terminal was set when the program started.
#[cfg(unix)]
static ORIGINAL_SETTINGS: OnceLock<Termios> = OnceLock::new();
#[cfg(unix)]
const BRACKETED_PASTE_ON: &[u8] = b"\x1b[?2004h";
#[cfg(unix)]
const BRACKETED_PASTE_OFF: &[u8] = b"\x1b[?2004l";

/// A background job must not change the terminal's settings: the system would stop it.
#[cfg(unix)]
pub fn is_in_background() -> bool {
    let foreground = rustix::termios::tcgetpgrp(stdin());
    foreground.is_ok_and(|group| group != rustix::process::getpgrp())
}

/// Notes how the terminal is set, to put that back if a signal comes while a line is being edited.
#[cfg(unix)]
pub fn restore_on_exit(can_move_cursor: bool) -> Option<Cleanup> {
    let input = stdin();
    let settings = tcgetattr(input).ok()?;
    let settings = ORIGINAL_SETTINGS.get_or_init(|| settings);
    Some(Cleanup::new(move || {
        let is_changed = tcgetattr(input).is_ok_and(|now| now.local_modes != settings.local_modes);
        if is_changed && !is_in_background() {
            let _ = tcsetattr(input, OptionalActions::Flush, settings);
            let _ = rustix::io::write(
                stdout(),
                if can_move_cursor { BRACKETED_PASTE_OFF } else { b"" },
            );
        }
    }))
}

/// Calls `stop`, and again each time that the program is woken in the background.
#[cfg(unix)]
pub fn stop_while_in_background(stop: impl Fn() -> bool) {
    /// A job that is woken to be killed has this long to end, before it stops again.
    const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
    while stop() && is_in_background() {
        std::thread::sleep(EXIT_TIMEOUT);
        if !is_in_background() {
            break;
        }
    }
}

/// Ctrl-Z: hands the terminal back as it was found, and stops until it is ours again.
#[cfg(unix)]
pub fn suspend() {
    let input = stdin();
    let Some((original, ours)) = ORIGINAL_SETTINGS.get().zip(tcgetattr(input).ok()) else { return };
    let _ = rustix::io::write(stdout(), BRACKETED_PASTE_OFF);
    let _ = tcsetattr(input, OptionalActions::Drain, original);
    super::title::put_aside();
    stop_while_in_background(|| {
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP).is_ok()
    });
    super::title::show_again();
    let _ = tcsetattr(input, OptionalActions::Drain, &ours);
    let _ = rustix::io::write(stdout(), BRACKETED_PASTE_ON);
}

#[cfg(not(unix))]
pub fn suspend() {}

#[cfg(not(unix))]
pub fn restore_on_exit(_capable: bool) -> Option<Cleanup> {
    Some(Cleanup::new(|| drop(crossterm::terminal::disable_raw_mode())))
}

/// Keeps the terminal from showing keys that are typed while no line is being edited.
/// [`restore_on_exit`] undoes it.
#[cfg(unix)]
pub fn stop_echo() {
    use rustix::termios::{LocalModes, SpecialCodeIndex};

    let input = stdin();
    if let Ok(mut settings) = tcgetattr(input) {
        settings.local_modes.remove(LocalModes::ECHO);
        // Ctrl-Z then waits for the prompt, which gives the shell its echo back.
        let disabled = if cfg!(target_os = "linux") { 0 } else { 0xff };
        settings.special_codes[SpecialCodeIndex::VSUSP] = disabled;
        let _ = tcsetattr(input, OptionalActions::Now, &settings);
    }
}

/// Windows shows a key only when a program reads it.
#[cfg(not(unix))]
pub fn stop_echo() {}

/// Reads a line as the terminal itself edits it, until `interrupted` says that Ctrl-C was pressed.
#[cfg(unix)]
pub fn read_line(interrupted: impl Fn() -> bool) -> rustyline::Result<String> {
    use rustyline::error::ReadlineError;

    let mut line = Vec::new();
    while !line.ends_with(b"\n") {
        match read_byte(Duration::from_millis(20)) {
            Ok(None) if interrupted() => return Err(ReadlineError::Interrupted),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                return Err(ReadlineError::Eof);
            }
            byte => line.extend(byte?),
        }
    }
    Ok(String::from_utf8(line).map_err(|_| io::Error::from(io::ErrorKind::InvalidData))?)
}

#[cfg(not(unix))]
pub fn read_line(_interrupted: impl Fn() -> bool) -> rustyline::Result<String> {
    Ok(io::stdin().lines().next().ok_or(rustyline::error::ReadlineError::Eof)??)
}
