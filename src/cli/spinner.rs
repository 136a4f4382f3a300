//! Progress for long searches.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::signals::INTERRUPT;
use crate::text::grouped;

/// Does `work`. If `visible`, and it takes long enough to notice, a spinner shows its progress.
pub fn with_spinner<T>(visible: bool, work: impl FnOnce() -> T) -> T {
    if !visible {
        return work();
    }
    let (running, done) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner()
                .with_style(ProgressStyle::default_spinner().tick_chars("-\\|/ "));
            while done.recv_timeout(Duration::from_millis(250)) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(match INTERRUPT.nodes() {
                    0 => "Thinking. Ctrl-C stops.".into(),
                    nodes => format!("Searched {} positions. Ctrl-C stops.", grouped(nodes)),
                });
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        let _running = running;
        work()
    })
}
