//! Looks after a host while it serves.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::announcement::Announcement;
use super::awake::WakeLock;
use super::tunnel::{Tunnel, TunnelNews};
use crate::cli::console::Console;
use crate::host::{Host, Reach};

/// cloudflared itself gives up on Cloudflare after 15 s.
const TUNNEL_WAIT: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct WatchTimes {
    /// How long to wait for a first visitor, before giving advice.
    pub advise_after: Duration,
    /// How long after the last move the computer may sleep again.
    pub stay_awake_for: Duration,
}

impl WatchTimes {
    pub const USUAL: Self = Self {
        advise_after: Duration::from_secs(60),
        stay_awake_for: Duration::from_secs(30 * 60),
    };
}

pub struct Watch<'a> {
    host: &'a Host,
    announcement: Announcement,
    news: Receiver<TunnelNews>,
    /// While it is kept, waiting for news does not end for want of a tunnel.
    sender: Sender<TunnelNews>,
    _tunnel: Option<Tunnel>,
}

fn advice(reach: Reach) -> &'static str {
    match reach {
        Reach::ThisComputer => {
            "No other device has connected yet, and none can: this host is reached only from this \
             computer. Connect it to the Wi-Fi, leave out --listen, and allow stop-thief in the firewall."
        }
        _ => {
            "No other device has connected yet. If a phone keeps loading, allow stop-thief in this \
             computer's firewall, and check that both are on the same Wi-Fi. A guest network keeps \
             devices apart. If all else fails, --share goes through the internet instead."
        }
    }
}

impl<'a> Watch<'a> {
    pub fn new(host: &'a Host, announcement: Announcement) -> Self {
        let (sender, news) = mpsc::channel();
        Self { host, announcement, news, sender, _tunnel: None }
    }

    /// Starts a tunnel, and waits a while for its address.
    pub fn share(&mut self, console: &mut Console) {
        self._tunnel = Tunnel::start(self.announcement.listening, self.sender.clone());
        if self._tunnel.is_some() {
            console.say("Starting cloudflared, to put this host on the internet.");
            console.flush();
        }
        match self.news.recv_timeout(TUNNEL_WAIT) {
            Ok(news) => _ = self.take_in(console, news),
            Err(_) => console.warn(
                "cloudflared has given no address yet. Check this computer's connection to the \
                 internet. The game goes on at home, and the public link follows if one comes.",
            ),
        }
    }

    /// Returns whether the links have changed.
    fn take_in(&mut self, console: &mut Console, news: TunnelNews) -> bool {
        let address = match news {
            TunnelNews::Opened(address) => Some(address),
            TunnelNews::Closed(why) => {
                console.warn(format!("{why}. The game goes on at home."));
                None
            }
        };
        let has_changed = self.announcement.tunnel != address;
        self.announcement.tunnel = address;
        self.host.set_url(self.announcement.url());
        has_changed
    }

    /// Announces the host, and goes on until its `server` fails.
    pub fn run<T>(
        mut self,
        console: &mut Console,
        times: WatchTimes,
        server: JoinHandle<Result<T>>,
    ) -> Result<()> {
        self.announcement.print(console, self.host);
        let mut advise_at = Some(Instant::now() + times.advise_after);
        let mut wake_lock = WakeLock::default();
        let interval = Duration::from_secs(1).min(times.advise_after).min(times.stay_awake_for / 4);
        while !server.is_finished() {
            console.flush();
            if let Ok(news) = self.news.recv_timeout(interval)
                && self.take_in(console, news)
            {
                self.announcement.print(console, self.host);
            }
            let activity = self.host.activity();
            if advise_at.take_if(|at| *at <= Instant::now()).is_some()
                && !activity.has_visitor()
                && let Some(reach) = self.announcement.direct_reach()
            {
                console.say(advice(reach));
            }
            if !wake_lock.set(activity.has_deed_within(times.stay_awake_for)) {
                console.say(
                    "This computer cannot be kept awake. If it sleeps, the game waits for it.",
                );
            }
        }
        server.join().map_err(|_| anyhow!("the host has run into a fault"))?.map(drop)
    }
}
