//! A spinner and a progress bar, on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use crossterm::cursor::{RestorePosition, SavePosition};
use crossterm::queue;
use crossterm::style::Print;
use crossterm::terminal::{Clear, ClearType, DisableLineWrap, EnableLineWrap};

use super::signals::INTERRUPT;
use super::{fullscreen, terminal};
use crate::text::grouped;

const REDRAW_INTERVAL: Duration = Duration::from_millis(250);

fn can_draw() -> bool {
    io::stderr().is_terminal() && terminal::can_move_cursor() && !fullscreen::is_taken()
}

/// Replaces the rest of the cursor's line, and leaves the cursor where it is.
fn draw(text: &str) {
    // With a single write, no signal can end the program while line wrap is off.
    let mut bytes = Vec::new();
    let _ = queue!(bytes, SavePosition, Clear(ClearType::UntilNewLine), DisableLineWrap);
    let _ = queue!(bytes, Print(text), EnableLineWrap, RestorePosition);
    let _ = io::stderr().write_all(&bytes);
}

/// Does `work`, while another thread draws the `status`. Quick work draws nothing.
fn with_status<T>(mut status: impl FnMut() -> String + Send, work: impl FnOnce() -> T) -> T {
    let (running, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut has_drawn = false;
            while done.recv_timeout(REDRAW_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                draw(&status());
                has_drawn = true;
            }
            if has_drawn {
                draw("");
            }
        });
        let _running = running;
        work()
    })
}

/// Does `work`. If `is_wanted`, a terminal shows a spinner with the progress of any search.
pub fn with_spinner<T>(is_wanted: bool, work: impl FnOnce() -> T) -> T {
    if !is_wanted || !can_draw() {
        return work();
    }
    let mut frames = ['-', '\\', '|', '/'];
    let status = || {
        frames.rotate_left(1);
        match INTERRUPT.nodes() {
            0 => format!("{} Thinking. Ctrl-C stops.", frames[0]),
            nodes => format!("{} Searched {} positions. Ctrl-C stops.", frames[0], grouped(nodes)),
        }
    };
    with_status(status, work)
}

/// Counts finished work from any number of threads.
pub struct ProgressBar {
    done: AtomicU64,
    total: u64,
    is_visible: bool,
    ascii: bool,
}

impl ProgressBar {
    pub fn new(total: u64, is_wanted: bool, ascii: bool) -> Self {
        Self { done: AtomicU64::new(0), total, is_visible: is_wanted && can_draw(), ascii }
    }

    pub fn add(&self, count: u64) {
        self.done.fetch_add(count, Relaxed);
    }

    pub fn show_during<T>(&self, work: impl FnOnce() -> T) -> T {
        if !self.is_visible {
            return work();
        }
        let started = Instant::now();
        with_status(|| self.line(started.elapsed(), terminal::size().0), work)
    }

    /// Keeps the bar off the screen while `print` writes to standard error.
    pub fn hide_during(&self, print: impl FnOnce()) {
        let _no_redraw = io::stderr().lock();
        if self.is_visible {
            draw("");
        }
        print();
    }

    fn line(&self, elapsed: Duration, columns: usize) -> String {
        let share = (self.done.load(Relaxed) as f64 / self.total as f64).min(1.0);
        let left = match (elapsed.as_secs_f64() * (1.0 - share) / share).ceil() as u64 {
            _ if share == 0.0 => "?".into(),
            seconds @ ..90 => format!("{seconds}s"),
            seconds @ ..5400 => format!("{}m", seconds / 60),
            seconds => format!("{}h", seconds / 3600),
        };
        let label = format!(" {:>3}%  {left} left", (share * 100.0) as u8);
        let width = columns.saturating_sub(label.len());
        let filled = (share * width as f64) as usize;
        let [full, empty] = if self.ascii { ["#", "-"] } else { ["█", "░"] };
        full.repeat(filled) + &empty.repeat(width - filled) + &label
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_fills_its_line_and_estimates_the_time_left() {
        let bar = ProgressBar::new(8, false, true);
        assert_eq!(bar.line(Duration::from_secs(1), 17), "----   0%  ? left");
        bar.add(2);
        assert_eq!(bar.line(Duration::from_secs(60), 22), "##------  25%  3m left");
        assert_eq!(bar.line(Duration::from_secs(1), 3), "  25%  3s left");
    }
}
