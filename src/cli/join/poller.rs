//! Long polling: a thread that waits for news from the host while the person types.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::Value;

use super::remote::{FAILURES_BEFORE_WARNING, HostAnswer, RETRY_DELAY, RemoteError, RemoteTable};
use crate::cli::console::Console;

/// The thread is sent one query at a time, and returns it with the host's answer.
pub struct Poller {
    queries: Sender<String>,
    answers: Receiver<(String, Result<HostAnswer, RemoteError>)>,
    /// How many polls in a row have failed.
    pub failures: usize,
    /// When the first of those failed.
    failed_since: Option<Instant>,
}

impl Poller {
    /// `form` is added to each query. `notify` is called when there is an answer to take.
    pub fn start(
        remote: RemoteTable,
        form: &'static str,
        notify: Box<dyn Fn() + Send>,
    ) -> Result<Self> {
        let (queries, to_ask) = channel::<String>();
        let (answered, answers) = channel();
        thread::Builder::new().spawn(move || {
            for query in to_ask {
                let answer = remote.request("GET", &format!("?{query}&{form}"), &Value::Null);
                if answer.as_ref().is_err_and(RemoteError::is_temporary) {
                    thread::sleep(RETRY_DELAY);
                }
                let _ = answered.send((query, answer));
                notify();
            }
        })?;
        Ok(Self { queries, answers, failures: 0, failed_since: None })
    }

    /// Starts the next poll. After a failure the host is asked not to wait, to learn that it is back.
    pub fn ask(&self, query: &str) -> Result<()> {
        let no_wait = if self.failures > 0 { "&now=1" } else { "" };
        Ok(self.queries.send(format!("{query}{no_wait}"))?)
    }

    /// For how long the host has not been reached.
    pub fn outage(&self) -> Duration {
        self.failed_since.map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Returns `None` after a temporary failure, or if the answer is not to the `current` query.
    /// That happens when the answer to a command has brought the same news first.
    pub fn take_answer(
        &mut self,
        console: &mut Console,
        current: &str,
    ) -> Result<Option<HostAnswer>> {
        let (query, result) = self.answers.recv()?;
        if !query.starts_with(current) {
            return Ok(None);
        }
        match result {
            Ok(answer) => {
                if self.failures >= FAILURES_BEFORE_WARNING {
                    console.say("The host is back.");
                }
                self.failures = 0;
                self.failed_since = None;
                Ok(Some(answer))
            }
            Err(error) if error.is_temporary() => {
                self.failures += 1;
                self.failed_since.get_or_insert_with(Instant::now);
                if self.failures == FAILURES_BEFORE_WARNING && console.interactive {
                    console.say(format!("Waiting: {error}. Your seat is kept."));
                } else if self.failures == FAILURES_BEFORE_WARNING {
                    console.warn(format!("{error}: trying again"));
                }
                Ok(None)
            }
            Err(RemoteError::Refused(401, _)) => bail!(
                "your seat has been freed, or has gone to another device: join again to ask for it"
            ),
            Err(refusal) => Err(refusal.into()),
        }
    }
}
