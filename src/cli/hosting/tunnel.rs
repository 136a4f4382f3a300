//! Runs the `cloudflared` that the user has installed, which gives the host a public address.
//!
//! What it prints follows `cmd/cloudflared/tunnel/quick_tunnel.go` in its repository: log lines on
//! standard error, among them a box with the address.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Command, Stdio};
use std::sync::mpsc::Sender;

use crate::cli::cleanup::Cleanup;
use crate::cli::programs::{Pipes, ProcessGroup};
use crate::cli::signals;
use crate::text::printable;

const MAX_LINE_BYTES: u64 = 4096;
const MAX_QUOTED_CHARACTERS: usize = 300;

pub enum TunnelNews {
    /// The public address, which ends in a slash.
    Opened(String),
    /// It has ended, or never started. This says why, and what to do.
    Closed(String),
}

/// The tunnel ends when this is dropped, and with the host.
pub struct Tunnel {
    _stop: Cleanup,
}

/// The address in a line of cloudflared's log. Its other lines name Cloudflare's terms and its API.
fn address_in(line: &str) -> Option<String> {
    line.split(|c: char| c.is_whitespace() || "|\"".contains(c)).find_map(|word| {
        let name = word
            .strip_prefix("https://")?
            .trim_end_matches('/')
            .strip_suffix(".trycloudflare.com")?;
        let is_name =
            !name.is_empty() && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'-');
        (is_name && name != "api").then(|| format!("https://{name}.trycloudflare.com/"))
    })
}

/// Reads a log to its end, since a program whose pipe is full would stop. Returns its last line.
fn follow(log: impl Read, news: &Sender<TunnelNews>) -> String {
    let mut log = BufReader::new(log);
    let mut last = String::new();
    let mut bytes = Vec::new();
    while log.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).is_ok_and(|n| n > 0) {
        let line = String::from_utf8_lossy(&std::mem::take(&mut bytes)).trim().to_owned();
        if let Some(address) = address_in(&line) {
            let _ = news.send(TunnelNews::Opened(address));
        } else if !line.is_empty() {
            last = line;
        }
    }
    printable(&last).chars().take(MAX_QUOTED_CHARACTERS).collect()
}

fn spawn(listening: SocketAddr) -> io::Result<(ProcessGroup, Pipes)> {
    let mut target = listening;
    if target.ip().is_unspecified() {
        target.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let mut command = Command::new("cloudflared");
    // Without --no-autoupdate it may download a new version of itself.
    command.args(["tunnel", "--no-autoupdate", "--url", &format!("http://{target}")]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = ProcessGroup::spawn_tied_to_this_process(command)?;
    let pipes = process.take_pipes().ok_or(ErrorKind::BrokenPipe)?;
    Ok((process, pipes))
}

impl Tunnel {
    /// Starts the tunnel to a host that listens here. All that becomes of it is sent as `news`.
    pub fn start(listening: SocketAddr, news: Sender<TunnelNews>) -> Option<Self> {
        let (process, Pipes { stdout, stderr, .. }) = match spawn(listening) {
            Ok(started) => started,
            Err(error) => {
                let _ = news.send(TunnelNews::Closed(match error.kind() {
                    ErrorKind::NotFound => "--share needs the program cloudflared, which is not on \
                        the PATH. Install it from https://github.com/cloudflare/cloudflared/releases \
                        or with your package manager, and start the host again"
                        .into(),
                    _ => format!("cloudflared cannot be started ({error}). Install it again"),
                }));
                return None;
            }
        };
        signals::listen();
        let stop = Cleanup::new(move || process.kill());
        let other_news = news.clone();
        std::thread::spawn(move || follow(stdout, &other_news));
        std::thread::spawn(move || {
            let last = follow(stderr, &news);
            let said =
                if last.is_empty() { last } else { format!(" Its last line was \"{last}\".") };
            let _ = news.send(TunnelNews::Closed(format!(
                "cloudflared has stopped.{said} Check this computer's connection to the internet, \
                 and start the host again with --share to get a new link"
            )));
        });
        Some(Self { _stop: stop })
    }
}
