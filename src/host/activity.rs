//! Whether anybody has come to this host, and whether people are playing.

use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::cache::locked;

#[derive(Default)]
pub struct Activity {
    has_visitor: AtomicBool,
    last_deed: Mutex<Option<Instant>>,
}

impl Activity {
    /// A browser on this computer is no sign that a phone can connect. But a host that listens on
    /// this computer alone can have no other visitors, since they come through a proxy.
    pub(super) fn note_connection(&self, from: IpAddr, to: IpAddr, listening: IpAddr) {
        let [from, to] = [from, to].map(|address| address.to_canonical());
        if listening.is_loopback() || from != to && !from.is_loopback() {
            self.has_visitor.store(true, Relaxed);
        }
    }

    /// Somebody has sat down or given a command. A forgotten tab that only asks for news does not count.
    pub(super) fn note_deed(&self) {
        *locked(&self.last_deed) = Some(Instant::now());
    }

    pub fn has_visitor(&self) -> bool {
        self.has_visitor.load(Relaxed)
    }

    pub fn has_deed_within(&self, time: Duration) -> bool {
        locked(&self.last_deed).is_some_and(|at| at.elapsed() < time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_device_counts_as_a_visitor() {
        for (from, to, counts) in [
            ("127.0.0.1", "127.0.0.1", false),
            ("192.168.1.23", "192.168.1.23", false),
            ("::ffff:192.168.1.23", "192.168.1.23", false),
            ("192.168.1.40", "192.168.1.23", true),
        ] {
            let activity = Activity::default();
            activity.note_connection(from.parse().unwrap(), to.parse().unwrap(), [0; 4].into());
            assert_eq!(activity.has_visitor(), counts, "{from}");
        }
    }
}
