//! Measures a program's time, and leaves out any time for which stop-thief was suspended.

use std::time::{Duration, Instant};

/// Two readings that are further apart than this had a pause between them.
const MAX_READING_GAP: Duration = Duration::from_millis(200);

/// No handler can catch SIGSTOP, so a pause is recognised by the gap that it leaves between two
/// readings. Whoever waits must therefore read the stopwatch more often than [`MAX_READING_GAP`].
pub struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO }
    }

    /// The time since the start, without the pauses.
    pub fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - self.last_reading;
        self.last_reading = now;
        if gap <= MAX_READING_GAP {
            self.elapsed += gap;
        }
        self.elapsed
    }
}

/// The time that a program has for one move.
pub struct TimeLimit {
    pub allowed: Duration,
    pub stopwatch: Stopwatch,
}

impl TimeLimit {
    pub fn start(allowed: Duration) -> Self {
        Self { allowed, stopwatch: Stopwatch::start() }
    }

    pub fn remaining(&mut self) -> Duration {
        self.allowed.saturating_sub(self.stopwatch.elapsed())
    }
}
