//! The terminal's device: reading from it, and putting it back as it was.

use std::io;
use std::time::Duration;

use crossterm::event::Event;

use crate::cli::cleanup::Cleanup;

/// The next byte, if one comes within `patience`. It fails once the terminal has gone, or after Ctrl-D
/// at the start of a line that the terminal edits.
#[cfg(unix)]
fn read_byte(patience: Duration) -> io::Result<Option<u8>> {
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;

    let (input, mut byte) = (rustix::stdio::stdin(), [0]);
    let ready = poll(&mut [PollFd::new(&input, PollFlags::IN)], patience.try_into().ok().as_ref());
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
pub fn next_event(patience: Duration) -> io::Result<Option<Event>> {
    use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

    let Some(byte) = read_byte(patience)? else { return Ok(None) };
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
pub fn next_event(patience: Duration) -> io::Result<Option<Event>> {
    crossterm::event::poll(patience)?.then(crossterm::event::read).transpose()
}

/// Notes how the terminal is set, to put that back if a signal comes while a line is being edited.
#[cfg(unix)]
pub fn keep_settings(capable: bool) -> Option<Cleanup> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

    const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l";
    let (input, output) = (rustix::stdio::stdin(), rustix::stdio::stdout());
    let settings = tcgetattr(input).ok()?;
    Some(Cleanup::new(move || {
        if tcgetattr(input).is_ok_and(|now| now.local_modes != settings.local_modes) {
            let _ = tcsetattr(input, OptionalActions::Flush, &settings);
            let _ = rustix::io::write(output, if capable { END_BRACKETED_PASTE } else { b"" });
        }
    }))
}

#[cfg(not(unix))]
pub fn keep_settings(_capable: bool) -> Option<Cleanup> {
    Some(Cleanup::new(|| drop(crossterm::terminal::disable_raw_mode())))
}

/// Keeps the terminal from showing keys that are typed while no line is being edited.
/// [`keep_settings`] undoes it.
#[cfg(unix)]
pub fn stop_echo() {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};

    let input = rustix::stdio::stdin();
    if let Ok(mut settings) = tcgetattr(input) {
        settings.local_modes.remove(LocalModes::ECHO);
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
