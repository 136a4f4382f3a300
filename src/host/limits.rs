//! The limits of one host. All are well above real play, and `docs/host-api.md` lists them.

use std::time::Duration;

use super::rate_limit::RateLimit;

pub const MAX_HEADER_BYTES: usize = 16 << 10;
pub const MAX_BODY_BYTES: usize = 4 << 10;
/// The request for a new table may bring a board file.
pub const MAX_NEW_TABLE_BYTES: usize = 2 << 20;
/// A table whose file has this size is full: it finishes its game, and starts no other.
pub const FULL_TABLE_BYTES: u64 = 8 << 20;
/// What the tables in memory may use together for following thieves and finding paths.
pub const MAX_BOARD_MEMORY_BYTES: usize = 512 << 20;

/// The timeouts that a test shortens.
#[derive(Clone, Copy)]
pub struct Timeouts {
    /// For a request's headers, and again for its body. An idle connection is closed after it too.
    pub read: Duration,
    /// A person who has had no request under way for this long is away.
    pub away: Duration,
}

impl Timeouts {
    pub const USUAL: Self = Self { read: Duration::from_secs(10), away: Duration::from_secs(8) };
}

/// How long a request waits for news. Most proxies allow 30 s or more.
pub const LONG_POLL_TIMEOUT: Duration = Duration::from_secs(25);
/// This limit drops a connection whose client never reads its answers.
pub const MAX_CONNECTION_AGE: Duration = Duration::from_secs(600);
/// A request for a seat lapses when its device has not repeated it for this long.
pub const SEAT_REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

pub const MAX_CONNECTIONS: usize = 16_000;
pub const MAX_TABLES: usize = 20_000;
pub const MAX_POLLS_PER_SEAT: usize = 8;
pub const MAX_POLLS_BY_WATCHERS: usize = 64;
pub const MAX_REQUESTS_PER_SEAT: usize = 4;
pub const MAX_CLUES_PER_COMMAND: usize = 100;

/// For each kind of sender at a table: a seat, the watchers, and so on.
pub const TABLE_REQUESTS: RateLimit = RateLimit { burst: 1000.0, per_second: 100.0 };
/// Each of these adds to a table's file, and needs no key.
pub const SEATS_TAKEN: RateLimit = RateLimit { burst: 100.0, per_second: 0.1 };

// These count for the whole host. A limit for each address would lock out a whole home, or
// everybody behind a proxy.
pub const OWNER_REQUESTS: RateLimit = RateLimit { burst: MAX_TABLES as f64, per_second: 100.0 };
pub const PAGE_REQUESTS: RateLimit = RateLimit { burst: 5000.0, per_second: 500.0 };
pub const WRONG_CODES: RateLimit = RateLimit { burst: 100.0, per_second: 5.0 };
pub const OTHER_REQUESTS: RateLimit = RateLimit { burst: 1000.0, per_second: 100.0 };
