//! Token buckets, which limit how often somebody may send a request.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A test turns this off, so that it reaches each limit however slow its machine is.
pub static BUCKETS_REFILL: AtomicBool = AtomicBool::new(true);

#[derive(Clone, Copy)]
pub struct RateLimit {
    pub burst: f64,
    pub per_second: f64,
}

pub struct TokenBucket {
    limit: RateLimit,
    tokens: f64,
    refilled_at: Instant,
}

impl TokenBucket {
    pub fn new(limit: RateLimit) -> Self {
        Self { limit, tokens: limit.burst, refilled_at: Instant::now() }
    }

    fn refill(&mut self) {
        if !BUCKETS_REFILL.load(Relaxed) {
            return;
        }
        let now = Instant::now();
        let earned = self.limit.per_second * (now - self.refilled_at).as_secs_f64();
        self.tokens = self.limit.burst.min(self.tokens + earned);
        self.refilled_at = now;
    }

    /// Takes one token, and returns false if none is left.
    pub fn take(&mut self) -> bool {
        self.refill();
        if self.tokens < 1.0 {
            return false;
        }
        self.tokens -= 1.0;
        true
    }

    /// Takes the tokens of five times this duration, so that no sender can keep a table busy for
    /// more than a fifth of the time.
    pub fn charge(&mut self, work: Duration) {
        // One review on a slow computer must not keep its sender from moving.
        let is_well_filled = self.tokens > self.limit.burst / 2.0;
        self.tokens -= 5.0 * self.limit.per_second * work.as_secs_f64();
        if is_well_filled {
            self.tokens = self.tokens.max(self.limit.burst / 10.0);
        }
    }

    /// Whether slow work has cost more tokens than there were.
    pub fn is_in_debt(&mut self) -> bool {
        self.refill();
        self.tokens < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bucket_gives_its_burst_and_slow_work_leaves_a_debt() {
        let mut bucket = TokenBucket::new(RateLimit { burst: 3.0, per_second: 0.001 });
        assert_eq!([(); 4].map(|()| bucket.take()), [true, true, true, false]);
        assert!(!bucket.is_in_debt());
        bucket.charge(Duration::from_secs(600));
        assert!(bucket.is_in_debt());
    }

    #[test]
    fn one_slow_request_locks_nobody_out_and_a_second_does() {
        let mut bucket = TokenBucket::new(RateLimit { burst: 100.0, per_second: 0.001 });
        let slow = Duration::from_secs(1_000_000);
        bucket.charge(slow);
        assert!(bucket.take());
        bucket.charge(slow);
        assert!(!bucket.take());
    }
}
