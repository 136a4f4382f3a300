//! Signals. Ctrl-C may be caught; the others end the program once it has cleaned up.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::cleanup;
use crate::interrupt::Interrupt;

/// The flag that Ctrl-C sets after `catch_interrupts(true)`.
pub static INTERRUPT: Interrupt = Interrupt::new();
static CATCHING: AtomicBool = AtomicBool::new(false);

/// Chooses whether Ctrl-C sets [`INTERRUPT`] or ends the program. Returns the previous choice.
pub fn catch_interrupts(catch: bool) -> bool {
    listen();
    CATCHING.swap(catch, Relaxed)
}

/// From now on, a signal that ends the program runs every [`cleanup::Cleanup`] first.
pub fn listen() {
    static LISTENING: Once = Once::new();
    // Without the handlers a signal ends the program at once, and the game is saved all the same.
    LISTENING.call_once(|| drop(install()));
}

#[cfg(unix)]
fn install() -> std::io::Result<()> {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

    // A signal that was ignored on purpose, as by nohup, stays so. Only Linux says which those are.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    let fatal = [SIGHUP, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2];
    let wanted = fatal.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    let mut signals = signal_hook::iterator::Signals::new(wanted.chain([SIGINT]))?;
    let serve = move || {
        for signal in &mut signals {
            if signal == SIGINT && CATCHING.load(Relaxed) {
                INTERRUPT.stop();
            } else {
                cleanup::run_all(|| drop(signal_hook::low_level::emulate_default_handler(signal)));
            }
        }
    };
    std::thread::Builder::new().spawn(serve).map(drop)
}

#[cfg(windows)]
fn install() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        if CATCHING.load(Relaxed) {
            INTERRUPT.stop();
        } else {
            cleanup::run_all(|| std::process::exit(130));
        }
    })
}
