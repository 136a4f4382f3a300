//! Runs the program in a pseudo-terminal (80 x 24 unless a test says otherwise), and reads its screen.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Once};
use std::time::Duration;

use rexpect::process::{PtyProcess, Signal, WaitStatus};

use crate::sandbox::{PROGRAM, Sandbox};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);
pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";

pub struct Terminal {
    process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// Every byte that the program has written, even if it was erased at once.
    transcript: Vec<u8>,
    /// Whether anything was drawn since the last keys.
    answered: bool,
}

impl Sandbox {
    pub fn terminal(&self, args: &str) -> Terminal {
        Terminal::new(self.command(PROGRAM, args))
    }
}

/// Under nohup or in the background, the tests ignore some signals, and a child would inherit that.
/// A child does not inherit a handler, so one that does nothing takes the place of ignoring.
pub fn let_children_hear_signals() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Some(mask) = status.lines().find_map(|line| line.strip_prefix("SigIgn:")) else { return };
    let ignored = u64::from_str_radix(mask.trim(), 16).unwrap();
    for signal in
        [Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM, Signal::SIGTSTP]
    {
        if ignored >> (signal as i32 - 1) & 1 == 1 {
            signal_hook::flag::register(signal as i32, Arc::default()).unwrap();
        }
    }
}

impl Terminal {
    pub fn new(command: Command) -> Self {
        Self::sized(command, 80, 24)
    }

    pub fn sized(inner: Command, columns: u16, rows: u16) -> Self {
        static SIGNALS: Once = Once::new();
        SIGNALS.call_once(let_children_hear_signals);
        let mut command = Command::new("/bin/sh");
        // `command -p` finds stty even if the test has set another PATH.
        let script = format!("command -p stty cols {columns} rows {rows} echo; exec \"$@\"");
        command.args(["-c", &script, "sh"]);
        command
            .arg(inner.get_program())
            .args(inner.get_args())
            .current_dir(inner.get_current_dir().unwrap());
        for (name, value) in inner.get_envs() {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(100));
        let [keyboard, mut screen] = [(); 2].map(|()| process.get_file_handle().unwrap());
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        Self {
            process,
            keyboard,
            output,
            emulator: vt100::Parser::new(
                rows.try_into().unwrap(),
                columns.try_into().unwrap(),
                1000,
            ),
            transcript: Vec::new(),
            answered: false,
        }
    }

    fn draw(&mut self, bytes: &[u8]) {
        self.emulator.process(bytes);
        self.transcript.extend(bytes);
    }

    pub fn has_ever_shown(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.transcript).contains(text)
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.answered = false;
        self
    }

    /// Waits for an empty prompt, and types a line at it.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.prompt().press(line).until(line, |terminal| terminal.line().contains(line)).press("\r")
    }

    /// Waits until a secret may be uncovered, and does so.
    #[track_caller]
    pub fn uncover(&mut self) -> &mut Self {
        self.until("a secret", |terminal| terminal.screen().trim_end().ends_with("Escape."));
        // The program ignores keys for a while, and on a busy machine that starts late.
        loop {
            self.pause(600).press(" ");
            if let Ok(bytes) = self.output.recv_timeout(Duration::from_secs(2)) {
                self.draw(&bytes);
                self.answered = true;
                return self;
            }
        }
    }

    /// Takes in whatever is drawn during a pause.
    pub fn pause(&mut self, milliseconds: u64) -> &mut Self {
        std::thread::sleep(Duration::from_millis(milliseconds));
        while let Ok(bytes) = self.output.try_recv() {
            self.draw(&bytes);
            self.answered = true;
        }
        self
    }

    /// Sends a signal, and waits for the program to die of it. Says whether lines are edited again.
    pub fn kill(&mut self, signal: Signal) -> bool {
        self.process.signal(signal).unwrap();
        while let Ok(bytes) = self.output.recv_timeout(TIMEOUT) {
            self.draw(&bytes);
        }
        let has_ended = self.output.try_recv() == Err(TryRecvError::Disconnected);
        assert!(has_ended, "{signal:?} did not end it. Is the signal ignored, as under nohup?");
        assert!(
            matches!(self.process.wait(), Ok(WaitStatus::Signaled(_, cause, _)) if cause == signal)
        );
        let settings = rustix::termios::tcgetattr(&self.keyboard).unwrap();
        settings.local_modes.contains(rustix::termios::LocalModes::ICANON)
            && !self.emulator.screen().bracketed_paste()
    }

    pub fn has_colour(&self) -> bool {
        self.emulator.screen().contents_formatted().contains("38;5;")
    }

    /// Whether any line but a path, which is left whole, has run over the edge of the screen.
    pub fn has_wrapped(&self) -> bool {
        let is_path = |text: &str| text.contains('/') && !text.contains(' ');
        let mut screen = self.emulator.screen().clone();
        (0..1000).step_by(20).any(|back| {
            screen.set_scrollback(back);
            let mut rows = (0..24).zip(screen.rows(0, screen.size().1.get()));
            rows.any(|(row, text)| screen.row_wrapped(row) && !is_path(&text))
        })
    }

    /// The screen's cells and modes.
    pub fn display(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Every byte that the program has written.
    pub fn transcript(&self) -> String {
        String::from_utf8_lossy(&self.transcript).into()
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        let size =
            rustix::termios::Winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        rustix::termios::tcsetwinsize(&self.keyboard, size).unwrap();
        self.answered = false;
        self
    }

    /// Whether every setting that a full screen changes is as a shell expects it.
    pub fn is_handed_back(&self) -> bool {
        use rustix::termios::LocalModes;
        let modes = rustix::termios::tcgetattr(&self.keyboard).unwrap().local_modes;
        let screen = self.display();
        modes.contains(LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG)
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
    }

    /// Waits for the program to end, and returns its exit status.
    #[track_caller]
    pub fn exit_status(&mut self) -> i32 {
        while let Ok(bytes) = self.output.recv_timeout(TIMEOUT) {
            self.draw(&bytes);
        }
        let has_ended = self.output.try_recv() == Err(TryRecvError::Disconnected);
        assert!(has_ended, "it has not ended:\n{}", self.screen());
        match self.process.wait() {
            Ok(WaitStatus::Exited(_, status)) => status,
            other => panic!("{other:?}:\n{}", self.screen()),
        }
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    /// The cursor's line, up to the cursor.
    pub fn line(&self) -> String {
        let (row, column) = self.emulator.screen().cursor_position();
        self.emulator.screen().contents_between(row, 0, row, column)
    }

    /// All that scrolling back can show, each line once.
    pub fn scrollback(&self) -> String {
        let mut screen = self.emulator.screen().clone();
        screen.set_scrollback(usize::MAX);
        let (depth, columns) = (screen.scrollback(), screen.size().1.get());
        let top_row = |back| {
            screen.set_scrollback(back);
            screen.rows(0, columns).next().unwrap() + if screen.row_wrapped(0) { "" } else { "\n" }
        };
        (1..=depth).rev().map(top_row).collect::<String>() + &self.screen()
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        while !(self.answered && holds(self)) {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.draw(&bytes),
                Err(_) => panic!("waited in vain for {what:?}:\n{}", self.screen()),
            }
            self.answered = true;
        }
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.screen().contains(text))
    }

    #[track_caller]
    pub fn prompt(&mut self) -> &mut Self {
        self.until("a prompt", |terminal| terminal.line().ends_with("> "))
    }

    /// Leaves with Ctrl-D, which must be a success.
    #[track_caller]
    pub fn leave(&mut self) {
        self.prompt().press(CTRL_D).ends();
    }

    #[track_caller]
    pub fn ends(&mut self) {
        assert_eq!(self.exit_status(), 0, "{}", self.screen());
    }
}
