//! Ctrl-Z and a terminal that has gone, for a program that draws on the whole screen.

use std::io;

#[cfg(unix)]
pub use unix::{can_be_stopped, discard_input, on_hangup, on_stop_signal, stop_until_resumed};

#[cfg(unix)]
mod unix {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::thread;

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use rustix::stdio::stdin;
    use rustix::termios::{QueueSelector, tcflush};
    use signal_hook::consts::{SIGSTOP, SIGTSTP};

    use super::io;
    use crate::cli::terminal::{title, tty};

    /// Set while a stop signal is on its way that this program has sent itself.
    static IS_OWN_SIGNAL: AtomicBool = AtomicBool::new(false);

    /// Whether a shell runs this program as a job, and so could resume it.
    pub fn can_be_stopped() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Has `notify` called in place of stopping, so that the terminal can be handed back first.
    pub fn on_stop_signal(notify: impl Fn() + Send + 'static) -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new([SIGTSTP])?;
        let serve = move || {
            for _ in &mut signals {
                if !IS_OWN_SIGNAL.swap(false, SeqCst) {
                    notify();
                }
            }
        };
        thread::Builder::new().spawn(serve).map(drop)
    }

    /// Stops until this is the foreground job again. As Ctrl-Z would, it can stop the whole job.
    pub fn stop_until_resumed(stops_whole_job: bool) {
        title::put_aside();
        if stops_whole_job {
            IS_OWN_SIGNAL.store(true, SeqCst);
            let _ = kill_current_process_group(Signal::TSTP);
        }
        tty::stop_while_in_background(|| signal_hook::low_level::raise(SIGSTOP).is_ok());
        title::show_again();
    }

    /// Has `notify` called once the terminal has gone.
    pub fn on_hangup(notify: impl FnOnce() + Send + 'static) -> io::Result<()> {
        let wait = move || {
            let input = stdin();
            // A hangup is reported whatever is asked for.
            let mut watched = [PollFd::new(&input, PollFlags::empty())];
            while poll(&mut watched, None) == Err(Errno::INTR) {}
            // macOS cannot poll every kind of terminal, and then only sends its signal.
            if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
                notify();
            }
        };
        thread::Builder::new().spawn(wait).map(drop)
    }

    /// Drops what has been typed and not yet read.
    pub fn discard_input() {
        if !tty::is_in_background() {
            let _ = tcflush(stdin(), QueueSelector::IFlush);
        }
    }
}

#[cfg(not(unix))]
pub fn can_be_stopped() -> bool {
    false
}

#[cfg(not(unix))]
pub fn on_stop_signal(_notify: impl Fn() + Send + 'static) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn stop_until_resumed(_stops_whole_job: bool) {}

#[cfg(not(unix))]
pub fn on_hangup(_notify: impl FnOnce() + Send + 'static) -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn discard_input() {}
