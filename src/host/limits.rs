//! What one host puts up with. All of it is well above real play, and `docs/hosting.md` lists it.

use std::time::{Duration, Instant};

/// In bytes. A new table may bring a board.
pub const HEADERS: usize = 16 << 10;
pub const COMMAND: usize = 4 << 10;
pub const NEW_TABLE: usize = 2 << 20;
/// A table's file, with all its games.
pub const TABLE_FILE: u64 = 8 << 20;

/// For a request's headers, and again for its body. An idle connection is closed after it too.
pub const ARRIVAL: Duration = Duration::from_secs(10);
/// How long a request waits for news. Most proxies allow 30 s or more.
pub const WAIT: Duration = Duration::from_secs(25);
/// How long a connection may last, so that one that never reads is dropped in the end.
pub const CONNECTION_AGE: Duration = Duration::from_secs(600);

pub const CONNECTIONS: usize = 16_000;
pub const TABLES: usize = 20_000;
pub const WAITING_AT_A_SEAT: usize = 8;
pub const WAITING_WATCHERS: usize = 64;
/// In one `clue N`.
pub const CLUES: usize = 100;

/// So many at once, and then so many a second.
#[derive(Clone, Copy)]
pub struct Rate(f64, f64);

/// For each seat, and for a table's watchers together.
pub const REQUESTS: Rate = Rate(1000.0, 100.0);
/// For the whole host. A limit by address would lock out a home, or everybody behind a proxy.
pub const WRONG_CODES: Rate = Rate(100.0, 5.0);

/// What is left of a rate.
pub struct Allowance {
    rate: Rate,
    left: f64,
    at: Instant,
}

impl Allowance {
    pub fn new(rate: Rate) -> Self {
        Self { rate, left: rate.0, at: Instant::now() }
    }

    /// Takes one, if there is one.
    pub fn take(&mut self) -> bool {
        let since = std::mem::replace(&mut self.at, Instant::now()).elapsed();
        self.left = self.rate.0.min(self.left + self.rate.1 * since.as_secs_f64());
        let is_left = self.left >= 1.0;
        self.left -= f64::from(is_left);
        is_left
    }

    /// Slow work counts for more, so that nobody's questions can take over a fifth of a table's time.
    pub fn charge(&mut self, work: Duration) {
        self.left -= 5.0 * self.rate.1 * work.as_secs_f64();
    }
}
