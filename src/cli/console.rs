//! All of the program's output: text or JSON, errors, questions and sound.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::sync::mpsc::Sender;

use clap::ColorChoice;
use itertools::Itertools;
use serde::Serialize;

use super::cleanup::Cleanup;
use super::flags::OutputFlags;
use super::fullscreen::{self, FullScreen, Report, ScreenLink};
use super::notice::Notice;
use super::progress::ProgressBar;
use super::signals;
use super::sound::Speaker;
use super::terminal::{self, Editor, Palette, PrivateTurn};
use crate::engine::{Event, View};
use crate::render::{Cue, Picture};
use crate::save::Mode;
use crate::text::{printable, unwrapped};

pub struct Console {
    out: BufWriter<Stdout>,
    /// The first failed write. Keeping it here spares every reply a `Result`.
    broken: Option<io::Error>,
    reported_errors: bool,
    /// Whether the last typed line was refused.
    refused: bool,
    ascii: bool,
    /// The lines printed since the person last typed. A picture leaves room for them.
    unread_lines: usize,
    color: ColorChoice,
    /// Whether text goes to a terminal.
    on_screen: bool,
    pub json: bool,
    /// Whether a person is at a terminal. Only then are there prompts, questions and sounds.
    pub interactive: bool,
    /// Whether the person has asked for sentences at a prompt, in place of the full screen.
    pub is_plain: bool,
    pub editor: Editor,
    pub speaker: Speaker,
    /// While another thread edits a line: the output that is yet to be printed above that line,
    /// and the channel to the thread that prints it.
    held: Option<(Vec<u8>, Sender<String>)>,
    /// While the full screen is open, all text and every question go to it.
    full_screen: Option<ScreenLink>,
    _restore_terminal: Option<Cleanup>,
}

impl Console {
    pub fn new(output: OutputFlags) -> Self {
        let on_screen = !output.json && io::stdout().is_terminal();
        let interactive = on_screen && io::stdin().is_terminal();
        let can_move_cursor = terminal::can_move_cursor();
        let mut _restore_terminal = None;
        if interactive {
            signals::listen();
            _restore_terminal = terminal::restore_on_exit(can_move_cursor);
        }
        Self {
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            broken: None,
            reported_errors: false,
            refused: false,
            ascii: output.ascii || on_screen && !terminal::shows_unicode(),
            unread_lines: 0,
            color: output.color,
            on_screen,
            json: output.json,
            interactive,
            is_plain: false,
            editor: Editor::default(),
            speaker: Speaker::new(output.mute),
            held: None,
            full_screen: None,
            _restore_terminal,
        }
    }

    /// Prints as if to a pipe from now on: a script's replies are plain even on a screen.
    pub fn use_script_output(&mut self) {
        self.on_screen = false;
    }

    /// Whether a game of this mode is to be played on the full screen.
    pub fn wants_full_screen(&self, mode: &Mode) -> bool {
        mode.has_pawns() && self.interactive && !self.is_plain && fullscreen::fits_terminal()
    }

    pub fn open_full_screen(&mut self) -> io::Result<FullScreen> {
        self.flush();
        let speaker = Speaker::new(!self.speaker.is_on());
        let (screen, link) = FullScreen::open(self.palette(), self.ascii, speaker)?;
        self.full_screen = Some(link);
        Ok(screen)
    }

    pub fn close_full_screen(&mut self, screen: FullScreen) -> io::Result<()> {
        self.full_screen = None;
        screen.close()
    }

    pub fn has_full_screen(&self) -> bool {
        self.full_screen.is_some()
    }

    /// Does nothing unless the full screen is open.
    pub fn tell_screen(&self, report: Report) {
        if let Some(link) = &self.full_screen {
            link.send(report);
        }
    }

    pub fn has_colour(&self) -> bool {
        match self.color {
            ColorChoice::Auto => terminal::wants_colour(self.on_screen),
            choice => choice == ColorChoice::Always,
        }
    }

    pub fn palette(&self) -> Palette {
        if !self.has_colour() {
            Palette::NoColour
        } else if terminal::has_256_colours() {
            Palette::Full
        } else {
            Palette::Sixteen
        }
    }

    /// The columns to fit, and the rows, which only a terminal limits.
    pub fn size(&self) -> (usize, usize) {
        if self.on_screen { terminal::size() } else { (80, usize::MAX) }
    }

    pub fn unread_lines(&self) -> usize {
        self.unread_lines
    }

    pub fn mark_as_read(&mut self) {
        self.unread_lines = 0;
    }

    pub fn write(&mut self, bytes: &[u8]) {
        if self.interactive {
            // The reply is public, so the line that was typed can be shown too.
            self.editor.publish();
            self.unread_lines += bytes.iter().filter(|&&byte| byte == b'\n').count();
        }
        if let Some((held, _)) = &mut self.held {
            held.extend(bytes);
        } else if self.broken.is_none() {
            self.broken = self.out.write_all(bytes).err();
        }
    }

    /// While another thread edits a line, output goes to the `printer` that prints above that line.
    /// `None` says that the line has been entered.
    pub fn print_through(&mut self, printer: Option<Sender<String>>) {
        self.flush();
        let before =
            std::mem::replace(&mut self.held, printer.map(|printer| (Vec::new(), printer)));
        if let Some((unfinished_line, _)) = before {
            self.write(&unfinished_line);
        }
    }

    /// Whether another thread is editing a line, and so has the keyboard.
    pub fn is_editing(&self) -> bool {
        self.held.is_some()
    }

    pub fn flush(&mut self) {
        if let Some((held, printer)) = &mut self.held
            && let Some(last) = held.iter().rposition(|&byte| byte == b'\n')
        {
            let _ = printer.send(String::from_utf8_lossy(held.drain(..=last).as_slice()).into());
        }
        if self.broken.is_none() {
            self.broken = self.out.flush().err();
        }
    }

    /// Whether a write has failed, as it does when the reader of a pipe has gone.
    pub fn is_broken(&self) -> bool {
        self.broken.is_some()
    }

    /// The column at which lines wrap. They wrap only on a screen, and the full screen does so itself.
    fn width(&self) -> usize {
        if self.on_screen && !self.has_full_screen() { self.size().0 } else { usize::MAX }
    }

    /// The lines that `text` prints as: without control characters, and wrapped on a screen.
    pub fn fit(&self, text: &str) -> Vec<String> {
        let text = text.split('\n').map(printable).join("\n");
        Picture::from(unwrapped(&text, self.width()).as_str())
            .wrapped_around_paths(self.width())
            .text()
    }

    /// Converts a picture to ASCII if the output is limited to that.
    pub fn plain(&self, picture: &Picture) -> Picture {
        if self.ascii { picture.in_ascii() } else { picture.clone() }
    }

    /// Prints text, unless the output is JSON.
    pub fn say(&mut self, text: impl AsRef<str>) {
        let text = text.as_ref();
        if self.json {
            return;
        } else if self.has_full_screen() {
            return self.tell_screen(Report::Text(text.into()));
        }
        if !self.on_screen
            && text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'))
        {
            self.write(text.as_bytes());
        } else {
            self.write(self.fit(text).join("\n").as_bytes());
        }
        self.write(b"\n");
    }

    /// Like [`Self::say`], but on the full screen the text gets a window with this title.
    pub fn show_text(&mut self, title: &str, text: String) {
        if self.has_full_screen() {
            self.tell_screen(Report::Window { title: title.into(), text });
        } else {
            self.say(text);
        }
    }

    fn paint(&self, picture: &Picture) -> String {
        terminal::paint(&self.plain(picture).wrapped(self.width()), self.palette())
    }

    /// Prints a picture, unless the output is JSON.
    pub fn draw(&mut self, picture: &Picture) {
        if self.has_full_screen() {
            self.say(self.plain(picture).text().join("\n"));
        } else if !self.json {
            self.write(self.paint(picture).as_bytes());
        }
    }

    /// Prints a picture, and waits for a key before unread lines would scroll off the screen.
    pub fn page(&mut self, picture: &Picture) {
        if !self.interactive || self.is_editing() || !terminal::can_move_cursor() {
            return self.draw(picture);
        }
        let mut waits = true;
        for line in self.paint(picture).split_inclusive('\n') {
            if waits && self.unread_lines + 2 >= self.size().1.max(6) {
                self.flush();
                waits = terminal::wait_for_more().unwrap_or(false);
                self.unread_lines = 0;
            }
            self.write(line.as_bytes());
        }
    }

    /// Prints an object, if the output is JSON.
    pub fn emit(&mut self, object: &impl Serialize) {
        if self.json && self.broken.is_none() {
            self.broken = serde_json::to_writer(&mut self.out, object).err().map(io::Error::from);
            self.write(b"\n");
        }
    }

    /// Tells a script whose turn it is, or that the game is over.
    pub fn emit_standing(&mut self, standing: Option<Event>) {
        let Some(mut standing) = standing else { return };
        if let Event::Turn { view, .. } | Event::Over { view, .. } = &mut standing
            && let View::Parlor(view) = &mut **view
        {
            view.lines = self.plain(&view.lines);
        }
        self.emit(&standing);
    }

    /// Prints one reply, in whichever form was asked for.
    pub fn reply(&mut self, object: &impl Serialize, text: impl AsRef<str>) {
        self.emit(object);
        self.say(text);
    }

    pub fn report(&mut self, report: &(impl Serialize + Display)) {
        self.reply(report, report.to_string());
    }

    pub fn reply_map(&mut self, map: &Picture) {
        self.emit(&Notice::Map { lines: &self.plain(map) });
        self.draw(map);
    }

    /// Reports a bad command or file. `line` is the command's line number in a script.
    pub fn error(&mut self, line: Option<u64>, error: &anyhow::Error) {
        let message = format!("{error:#}");
        self.editor.withhold();
        self.refused = true;
        if self.has_full_screen() {
            return self.tell_screen(Report::Refusal(message));
        }
        self.emit(&Notice::Error { line, message: &message });
        match line {
            Some(line) if !self.interactive => {
                self.print_to_stderr(format_args!("error: line {line}: {message}"))
            }
            _ => self.print_to_stderr(format_args!("error: {message}")),
        }
        // A typo at a terminal is no reason to end with a failure.
        self.reported_errors |= !self.interactive;
    }

    /// Returns whether an error has been reported since the last call.
    pub fn take_refusal(&mut self) -> bool {
        std::mem::take(&mut self.refused)
    }

    pub fn warn(&mut self, message: impl Display) {
        if self.has_full_screen() {
            return self.say(format!("Warning: {message}"));
        }
        self.print_to_stderr(format_args!("warning: {message}"));
    }

    fn print_to_stderr(&mut self, message: impl Display) {
        self.flush();
        if self.broken.as_ref().is_none_or(|error| error.kind() != ErrorKind::BrokenPipe) {
            let lines = self.fit(&message.to_string());
            self.unread_lines += lines.len();
            self.editor.note_stderr(&lines.join("\n"), self.refused);
            if let Err(error) = io::stderr().write_all((lines.join("\n") + "\n").as_bytes())
                && error.kind() == ErrorKind::BrokenPipe
            {
                self.broken.get_or_insert(error);
            }
        }
    }

    pub fn has_reported_errors(&self) -> bool {
        self.reported_errors
    }

    /// Asks a yes-or-no question. A script is not asked, and its answer is always yes.
    pub fn confirm(&mut self, question: &str) -> bool {
        self.flush();
        match &self.full_screen {
            Some(link) => link.confirm(question),
            None => !self.interactive || self.editor.confirm(question),
        }
    }

    /// Shows something to one person at a shared terminal.
    pub fn show_secret(&mut self, owner: &str, secret: &Picture) {
        if self.has_full_screen() {
            let report = Box::new(Report::Text(secret.text().join("\n")));
            return self.tell_screen(Report::Private { owner: owner.into(), report });
        }
        self.editor.publish();
        self.flush();
        if let Err(error) = terminal::show_secret(owner, secret, self.palette()) {
            self.warn(format!("the terminal failed while showing a secret: {error}"));
        }
    }

    /// Gives the keyboard to one person. Returns `None` if they put their turn off.
    pub fn begin_private_turn(&mut self, owner: &str) -> io::Result<Option<PrivateTurn>> {
        self.editor.publish();
        self.flush();
        PrivateTurn::begin(owner)
    }

    /// Starts some sounds, without waiting for them.
    pub fn play(&mut self, cues: &[Cue]) {
        if self.interactive && !cues.is_empty() {
            self.speaker.play(cues);
        }
    }

    /// Plays some sounds to their end. Returns false if there is no sound, or a key skipped it.
    pub fn play_through(&mut self, cues: &[Cue]) -> bool {
        self.flush();
        self.interactive && self.speaker.play_through(cues, self.held.is_none())
    }

    /// Warns, the first time only, if no sound player works.
    pub fn report_silence(&mut self) {
        if let Some(message) = self.speaker.take_failure() {
            self.warn(message);
        }
    }

    /// A progress bar, which only a terminal sees.
    pub fn progress(&mut self, total: u64) -> ProgressBar {
        self.flush();
        ProgressBar::new(total, self.on_screen, self.ascii)
    }

    /// Writes what is left, and returns the exit status.
    pub fn close(mut self, status: u8) -> u8 {
        self.flush();
        match &self.broken {
            None => status,
            Some(error) if error.kind() == ErrorKind::BrokenPipe => 0,
            Some(error) => {
                let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
                1
            }
        }
    }
}
