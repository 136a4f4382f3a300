//! The requests to a host. Nothing in its answers is trusted.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

use super::link::TableLink;
use crate::cli::fullscreen;
use crate::cli::signals::INTERRUPT;
use crate::host::{Key, TerminalAnswer};
use crate::page::Seating;
use crate::text::printable;

const MAX_ANSWER_BYTES: u64 = 64 << 20;
/// Longer than the 25 s for which a host holds a long poll.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(35);
/// How long a request that gets no answer is retried.
const RETRY_TIMEOUT: Duration = Duration::from_secs(20);
pub const RETRY_DELAY: Duration = Duration::from_millis(400);
pub const FAILURES_BEFORE_WARNING: usize = 3;

#[derive(Deserialize)]
pub struct HostAnswer {
    pub version: u64,
    pub terminal: Option<TerminalAnswer>,
    pub table: Seating,
    pub stamp: String,
    #[serde(default)]
    pub meanwhile: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum RemoteError {
    /// The request may or may not have arrived.
    #[error("the host cannot be reached ({0})")]
    Unreachable(String),
    /// The host itself has said no, with this status.
    #[error("{1}")]
    Refused(u16, String),
}

impl RemoteError {
    /// Whether the same request may succeed later.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::Unreachable(_) | Self::Refused(408 | 429 | 500.., _))
    }
}

/// The body of a host's refusal. A proxy's own errors do not have this `event`.
#[derive(Deserialize)]
struct ErrorBody {
    event: String,
    message: String,
}

#[derive(Clone)]
pub struct RemoteTable {
    agent: Agent,
    table_url: String,
    pub key: Option<Key>,
    /// Set for a program's seat, where no person is present to try again after an outage.
    retries_for_ever: bool,
}

#[allow(deprecated, reason = "its successor is a large C library, and takes minutes to compile")]
fn tls() -> TlsConfig {
    let config = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    #[cfg(any(windows, target_os = "macos"))]
    return config.provider(TlsProvider::NativeTls).build();
    #[cfg(not(any(windows, target_os = "macos")))]
    config
        .provider(TlsProvider::Rustls)
        .unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into())
        .build()
}

/// A proxy or a tunnel answers in the host's place while it cannot reach the host.
fn not_a_host(status: u16) -> RemoteError {
    RemoteError::Unreachable(format!(
        "that address answers, but not as a host of stop-thief does: HTTP {status}"
    ))
}

/// Replaces the control characters in every string of an answer.
fn make_harmless(value: &mut Value) {
    match value {
        Value::String(text) => *text = text.split('\n').map(printable).join("\n"),
        Value::Array(items) => items.iter_mut().for_each(make_harmless),
        Value::Object(fields) => fields.values_mut().for_each(make_harmless),
        _ => {}
    }
}

impl RemoteTable {
    pub fn new(link: &TableLink) -> Self {
        // A redirect could lead a key elsewhere, and a proxy could read one that is not encrypted.
        let config =
            Agent::config_builder().max_redirects(0).http_status_as_error(false).tls_config(tls());
        let config = if link.address.is_secure() { config } else { config.proxy(None) };
        let config = config
            .timeout_connect(Some(Duration::from_secs(5)))
            .timeout_global(Some(REQUEST_TIMEOUT));
        Self {
            agent: config.build().into(),
            table_url: format!("{}api/tables/{}", link.address, link.code),
            key: None,
            retries_for_ever: false,
        }
    }

    pub fn with_key(&self, key: Option<Key>) -> Self {
        Self { key, ..self.clone() }
    }

    pub fn retrying_for_ever(self) -> Self {
        Self { retries_for_ever: true, ..self }
    }

    /// Sends one request, and returns the body of the answer. `path` is added to the table's URL.
    pub fn request_text(
        &self,
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<String, RemoteError> {
        let unreachable = |error: ureq::Error| {
            RemoteError::Unreachable(error.to_string().trim_start_matches("io: ").into())
        };
        let mut request =
            Request::builder().method(method).uri(format!("{}{path}", self.table_url));
        if let Some(key) = &self.key {
            request = request.header("authorization", format!("Bearer {}", key.reveal()));
        }
        let run = |request| self.agent.run(request);
        let sent = if body.is_null() {
            request.body(()).map(|request| self.agent.run(request))
        } else {
            request.header("content-type", "application/json").body(body.to_string()).map(run)
        };
        let mut response = sent.map_err(|error| unreachable(error.into()))?.map_err(unreachable)?;
        let reader = response.body_mut().with_config().limit(MAX_ANSWER_BYTES).lossy_utf8(true);
        let text = reader.read_to_string().map_err(unreachable)?;
        match (response.status().as_u16(), serde_json::from_str::<ErrorBody>(&text)) {
            (200, _) => Ok(text),
            (status, Ok(body)) if body.event == "error" => {
                Err(RemoteError::Refused(status, printable(&body.message).into()))
            }
            (status, _) => Err(not_a_host(status)),
        }
    }

    /// Sends one request, and parses the answer as JSON.
    pub fn request<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<T, RemoteError> {
        let mut answer = serde_json::from_str(&self.request_text(method, path, body)?)
            .map_err(|_| not_a_host(200))?;
        make_harmless(&mut answer);
        serde_json::from_value(answer).map_err(|_| not_a_host(200))
    }

    /// Sends an idempotent request until it is answered, the time is up or Ctrl-C is pressed.
    pub fn retry<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        body: &Value,
    ) -> Result<T, RemoteError> {
        let started = Instant::now();
        INTERRUPT.reset();
        let mut failures = 0;
        loop {
            let error = match self.request(method, path, body) {
                Ok(answer) => return Ok(answer),
                Err(error) => error,
            };
            let tries_again = match error {
                RemoteError::Unreachable(_) => {
                    self.retries_for_ever || started.elapsed() < RETRY_TIMEOUT
                }
                // A fault in the host would only come again for the same command.
                RemoteError::Refused(500, _) if method == "POST" => false,
                RemoteError::Refused(..) => self.retries_for_ever && error.is_temporary(),
            };
            if !tries_again || INTERRUPT.reset() {
                return Err(error);
            }
            failures += 1;
            if failures == FAILURES_BEFORE_WARNING && !fullscreen::is_taken() {
                let warning = format!("warning: {error}: trying again, unless you press Ctrl-C");
                let _ = writeln!(io::stderr(), "{warning}");
            }
            if failures > 1 {
                std::thread::sleep(RETRY_DELAY);
            }
        }
    }
}
