//! The screen's thread. It sleeps until a key, a report or the next step of an animation.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use crossterm::event::{Event, KeyEventKind};
use ratatui_core::terminal::Terminal;

use super::backend::FrameWriter;
use super::draw::draw;
use super::keys::is_control;
use super::link::{Input, Job, Report};
use super::state::App;
use super::takeover;
use crate::cli::terminal;

/// Starts the threads that wait for the terminal. They end with the program.
pub fn listen_to_terminal(inputs: &Sender<Input>) -> io::Result<()> {
    let keys = inputs.clone();
    thread::Builder::new().spawn(move || {
        while let Ok(event) = crossterm::event::read() {
            if keys.send(Input::Terminal(event)).is_err() {
                return;
            }
        }
        let _ = keys.send(Input::Hangup);
    })?;
    // crossterm's reader never returns once the terminal has gone.
    let hangup = inputs.clone();
    terminal::on_hangup(move || drop(hangup.send(Input::Hangup)))?;
    let stop = inputs.clone();
    terminal::on_stop_signal(move || drop(stop.send(Input::Suspend)))
}

struct Screen {
    app: App,
    terminal: Terminal<FrameWriter>,
}

impl Screen {
    fn draw(&mut self) -> io::Result<()> {
        self.terminal.draw(|frame| draw(&mut self.app, frame)).map(drop)
    }

    fn handle(&mut self, input: Input) -> io::Result<()> {
        let now = Instant::now();
        match input {
            Input::Terminal(Event::Key(key)) if key.kind == KeyEventKind::Release => {}
            Input::Terminal(Event::Key(key)) if is_control(key, 'z') => self.suspend(true)?,
            Input::Terminal(Event::Key(key)) if is_control(key, 'l') => self.terminal.clear()?,
            Input::Terminal(Event::Key(key)) => self.app.press(key, now),
            Input::Terminal(Event::Mouse(event)) => self.app.use_mouse(event, now),
            Input::Terminal(Event::Paste(text)) => self.app.paste(&text, now),
            // The terminal may have reflowed its text, even if it has ended at the size that it had.
            Input::Terminal(Event::Resize(..)) => self.terminal.clear()?,
            Input::Terminal(_) => {}
            Input::Report(report) => self.app.reports.push_back(report),
            Input::Suspend => self.suspend(false)?,
            Input::Hangup | Input::Close => self.app.quit(),
        }
        self.app.play(now);
        Ok(())
    }

    /// Hands the terminal back until the shell resumes the program.
    fn suspend(&mut self, is_by_key: bool) -> io::Result<()> {
        if !terminal::can_be_stopped() {
            self.app.notice =
                Some("There is no shell to go back to. Ctrl-C leaves the game.".into());
            return Ok(());
        }
        // Whoever resumes the game may be somebody else.
        if self.app.is_uncovered() || self.app.public_layers.is_some() {
            self.app.forget_secrets();
            self.app.game.send(Job::Uncover(false));
            self.app.pending_jobs += 1;
            self.app.hides_all = self.app.is_uncovered();
        }
        takeover::hand_back();
        terminal::stop_until_resumed(is_by_key);
        takeover::take()?;
        takeover::capture_mouse(self.app.has_mouse);
        self.terminal = Terminal::new(FrameWriter::default())?;
        Ok(())
    }
}

pub fn run(app: App, inputs: &Receiver<Input>) -> io::Result<()> {
    let mut screen = Screen { app, terminal: Terminal::new(FrameWriter::default())? };
    loop {
        screen.app.ask_for_offers();
        screen.draw()?;
        let now = Instant::now();
        let received = match screen.app.next_change(now) {
            Some(time) => inputs.recv_timeout(time.saturating_duration_since(now)),
            None => inputs.recv().map_err(RecvTimeoutError::from),
        };
        match received {
            Ok(first) => {
                // All that has come is handled before the next frame, so that nothing lags behind.
                for input in [first].into_iter().chain(inputs.try_iter()) {
                    screen.handle(input)?;
                    if screen.app.has_quit {
                        screen.app.leave_notebook();
                        screen.app.remember_lines();
                        return Ok(());
                    }
                }
            }
            Err(RecvTimeoutError::Timeout) => screen.app.play(Instant::now()),
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

impl App {
    /// Adds to the history what the reports that were never shown would have added.
    fn remember_lines(&mut self) {
        for report in std::mem::take(&mut self.reports) {
            if let Report::Remember(line) = report {
                self.line.remember(&line);
            }
        }
    }
}
