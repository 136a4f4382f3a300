//! Starts and ends the screen's thread.

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use super::link::{GameLink, Input, Job, ScreenLink};
use super::state::App;
use super::{events, takeover};
use crate::cli::cleanup::Cleanup;
use crate::cli::signals::catch_interrupts;
use crate::cli::sound::Speaker;
use crate::cli::terminal::{self, Palette};

const MIN_COLUMNS: usize = 80;
const MIN_ROWS: usize = 24;

/// Whether the terminal is large enough for the full screen, and can do all that it needs.
pub fn fits_terminal() -> bool {
    let (columns, rows) = terminal::size();
    columns >= MIN_COLUMNS && rows >= MIN_ROWS && terminal::has_second_screen()
}

pub struct FullScreen {
    pub jobs: Receiver<Job>,
    /// For waking the game's thread from another.
    pub job_sender: Sender<Job>,
    inputs: Sender<Input>,
    thread: JoinHandle<io::Result<()>>,
    _hands_back: Cleanup,
}

impl FullScreen {
    pub fn open(
        palette: Palette,
        is_ascii: bool,
        speaker: Speaker,
    ) -> io::Result<(Self, ScreenLink)> {
        let (inputs, screen_inputs) = channel();
        let (job_sender, jobs) = channel();
        let (answer_sender, answers) = channel();
        // Ctrl-C arrives as a key, so the signal can only come from another program.
        catch_interrupts(false);
        let hands_back = takeover::begin()?;
        events::listen_to_terminal(&inputs)?;
        let game = GameLink { jobs: job_sender.clone(), answers: answer_sender };
        let thread = thread::Builder::new().name("screen".into()).spawn(move || {
            let result = events::run(App::new(game, palette, is_ascii, speaker), &screen_inputs);
            // The game's thread may take a moment to stop, and a second Ctrl-C should then end it.
            takeover::hand_back();
            result
        })?;
        let link = ScreenLink { inputs: inputs.clone(), answers };
        Ok((Self { jobs, job_sender, inputs, thread, _hands_back: hands_back }, link))
    }

    /// Hands the terminal back. The caller then says how to go on.
    pub fn close(self) -> io::Result<()> {
        let _ = self.inputs.send(Input::Close);
        takeover::set_farewell(String::new());
        self.thread.join().unwrap_or(Ok(()))
    }
}
