//! HTTP: connections, their limits, and the headers of every response.

use std::convert::Infallible;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use flate2::Compression;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::request::Parts;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use serde_json::json;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::activity::Activity;
use super::config::TableConfig;
use super::folder::Folder;
use super::gate::{Credentials, Destination, Gate};
use super::limits::{
    LONG_POLL_TIMEOUT, MAX_BOARD_MEMORY_BYTES, MAX_BODY_BYTES, MAX_CONNECTION_AGE, MAX_CONNECTIONS,
    MAX_HEADER_BYTES, MAX_NEW_TABLE_BYTES, Timeouts,
};
use super::memory::MemoryBudget;
use super::page::{POLICY, PageFiles, gzip};
use super::refusal::{Refusal, Result, decline};
use super::routes::{self, ApiRequest, ResponseBody};
use super::secrets::{Key, KeyHash, TableCode};
use super::stray;
use super::tables::{Tables, blocking};
use crate::cache::locked;
use crate::text::first_word;

const JSON: &str = "application/json";
const HTML: &str = "text/html; charset=utf-8";
/// The page sends its key here, which leaves `Authorization` to a proxy that asks for a password.
const KEY_HEADER: &str = "stop-thief-key";
/// A smaller answer fits in three packets, and is not worth compressing.
const MIN_GZIPPED_BYTES: usize = 4096;
/// Each answer is compressed anew, and higher levels take much longer to save little.
const ANSWER_COMPRESSION: Compression = Compression::new(4);

type Response = hyper::Response<Full<Bytes>>;

pub struct Host {
    pub(super) tables: Arc<Tables>,
    gate: Gate,
    page: Arc<PageFiles>,
    owner_key: KeyHash,
    activity: Activity,
    pub timeouts: Timeouts,
}

fn response(kind: &'static str, caching: &'static str, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, caching),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    response
        .headers_mut()
        .extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn takes_gzip(headers: &HeaderMap) -> bool {
    let encodings = headers.get(header::ACCEPT_ENCODING).and_then(|it| it.to_str().ok());
    encodings.is_some_and(|list| list.contains("gzip"))
}

async fn json_response(text: String, takes_gzip: bool) -> Result<Response> {
    if !takes_gzip || text.len() < MIN_GZIPPED_BYTES {
        return Ok(response(JSON, "no-store", text.into()));
    }
    let gzipped = blocking(move || Ok(gzip(text.as_bytes(), ANSWER_COMPRESSION))).await?;
    let mut response = response(JSON, "no-store", gzipped);
    response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    Ok(response)
}

fn error_body(message: &str) -> String {
    json!({ "event": "error", "message": message }).to_string()
}

async fn read_body(body: Incoming, limit: usize, time_limit: Duration) -> Result<Vec<u8>> {
    let too_large = || {
        Refusal::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("the body is too large: the limit is {} KiB", limit >> 10),
        )
    };
    if body.size_hint().lower() > limit as u64 {
        discard(body).await;
        return Err(too_large());
    }
    match timeout(time_limit, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes().into()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => decline!(BAD_REQUEST, "the body broke off"),
        Err(_) => decline!(REQUEST_TIMEOUT, "the body came too slowly"),
    }
}

/// Reads a body that is not wanted. A sender who is cut off in the middle never reads the refusal.
async fn discard(mut body: Incoming) {
    let read_all = async { while let Some(Ok(_)) = body.frame().await {} };
    let _ = timeout(Duration::from_secs(1), read_all).await;
}

/// Raises the limit on open files, and returns how many connections then leave room for the tables' files.
fn max_connections() -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Nofile);
        // macOS refuses more than 10,240, whatever its hard limit says.
        for wanted in [MAX_CONNECTIONS as u64 * 2, 10_240] {
            let allowed = limit.maximum.map_or(wanted, |hard| hard.min(wanted));
            let current = limit.current.max(Some(allowed));
            if setrlimit(Nofile, Rlimit { current, ..limit }).is_ok() {
                break;
            }
        }
        let files = getrlimit(Nofile).current.map_or(usize::MAX, |files| files as usize);
        MAX_CONNECTIONS.min(files - files / 8 - files.min(16))
    }
    #[cfg(not(unix))]
    MAX_CONNECTIONS
}

impl Host {
    /// The `url` is where guests reach it.
    pub fn new(folder: Folder, page: PageFiles, url: String) -> Self {
        let owner_key = folder.key.hashed();
        let tables = Arc::new(Tables::new(folder, url, MemoryBudget::new(MAX_BOARD_MEMORY_BYTES)));
        Self {
            gate: Gate::new(tables.clone()),
            tables,
            page: page.into(),
            owner_key,
            activity: Activity::default(),
            timeouts: Timeouts::USUAL,
        }
    }

    /// Changes the address that invitations have.
    pub fn set_url(&self, url: String) {
        *locked(&self.tables.url) = url;
    }

    pub fn activity(&self) -> &Activity {
        &self.activity
    }

    pub fn key(&self) -> &Key {
        &self.tables.folder.key
    }

    /// Opens the table that a command line asks for. The same flags bring back the same table, until
    /// it is closed. Returns its code, and whether it existed already.
    pub fn open(&self, config: TableConfig) -> anyhow::Result<(TableCode, bool)> {
        let flags = config.digest();
        let folder = &self.tables.folder;
        if let Some(code) = folder.opened_by(&flags) {
            return Ok((code, true));
        }
        let (code, _) = self.tables.open(config)?;
        folder.note_opened(&flags, &code).context("cannot keep the table")?;
        Ok((code, false))
    }

    /// Serves until the process is ended. All that it has answered is on the disk by then.
    pub fn serve(self: Arc<Self>, listener: TcpListener) -> anyhow::Result<Infallible> {
        let tables = self.tables.clone();
        let away_after = self.timeouts.away;
        std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(away_after / 4);
                tables.sweep(away_after);
            }
        })?;
        let listening = listener.local_addr()?.ip();
        let free_connections = Arc::new(Semaphore::new(max_connections()));
        listener.set_nonblocking(true)?;
        // One thread serves the network, since more would spend their time waking each other.
        // The work on the tables is done on threads of its own.
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            loop {
                let Ok((stream, peer)) = listener.accept().await else {
                    sleep(Duration::from_millis(50)).await;
                    continue;
                };
                if let Ok(own) = stream.local_addr() {
                    self.activity.note_connection(peer.ip(), own.ip(), listening);
                }
                let Ok(permit) = free_connections.clone().try_acquire_owned() else {
                    turn_away(stream);
                    continue;
                };
                let host = self.clone();
                tokio::spawn(async move {
                    host.serve_connection(stream).await;
                    drop(permit);
                });
            }
        })
    }

    async fn serve_connection(self: Arc<Self>, stream: TcpStream) {
        let _ = stream.set_nodelay(true);
        let service = service_fn(|request: Request<Incoming>| async {
            let is_for_a_person = stray::is_for_a_person(request.headers());
            let response = self.respond(request).await;
            Ok::<_, Infallible>(response.unwrap_or_else(|why| self.refused(why, is_for_a_person)))
        });
        let mut builder = http1::Builder::new();
        builder
            .timer(TokioTimer::new())
            .header_read_timeout(self.timeouts.read)
            .max_buf_size(MAX_HEADER_BYTES);
        let mut connection =
            std::pin::pin!(builder.serve_connection(TokioIo::new(stream), service));
        if timeout(MAX_CONNECTION_AGE, connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(LONG_POLL_TIMEOUT + self.timeouts.read, connection).await;
        }
    }

    fn refused(&self, Refusal { status, message }: Refusal, is_for_a_person: bool) -> Response {
        let mut response = if is_for_a_person {
            response(HTML, "no-store", stray::page(&message, &locked(&self.tables.url)).into())
        } else {
            response(JSON, "no-store", error_body(&message).into())
        };
        *response.status_mut() = status;
        response
    }

    fn credentials(&self, headers: &HeaderMap) -> Credentials {
        let text = |value: &HeaderValue| value.to_str().unwrap_or_default().to_owned();
        let authorization = headers.get(header::AUTHORIZATION).map(text);
        let key = match (headers.get(KEY_HEADER), authorization.as_deref().map(first_word)) {
            (Some(key), _) => Key::read(&text(key)),
            (None, Some((scheme, key))) if scheme.eq_ignore_ascii_case("bearer") => Key::read(key),
            // That is the password of a proxy.
            (None, Some((scheme, _))) if scheme.eq_ignore_ascii_case("basic") => {
                return Credentials::None;
            }
            (None, Some(_)) => None,
            (None, None) => return Credentials::None,
        };
        match key.map(|key| key.hashed()) {
            None => Credentials::Malformed,
            Some(key) if key == self.owner_key => Credentials::Owner,
            Some(key) => Credentials::Key(key),
        }
    }

    async fn respond(&self, request: Request<Incoming>) -> Result<Response> {
        let (head, body) = request.into_parts();
        let path = Vec::from_iter(head.uri.path().split('/').filter(|word| !word.is_empty()));
        let credentials = self.credentials(&head.headers);
        let table = match self.gate.admit(&path, &credentials).await {
            Ok(Destination::Page) => return self.serve_page(&head, &path).await,
            Ok(Destination::Host) => None,
            Ok(Destination::Table(access)) => Some(access),
            Err(refusal) => {
                discard(body).await;
                return Err(refusal);
            }
        };
        if table.is_some() && head.method == Method::POST {
            self.activity.note_deed();
        }
        let may_bring_board = table.is_none() && credentials == Credentials::Owner;
        let limit = if may_bring_board { MAX_NEW_TABLE_BYTES } else { MAX_BODY_BYTES };
        let body = read_body(body, limit, self.timeouts.read).await?;
        if credentials == Credentials::Malformed {
            decline!(UNAUTHORIZED, "a key goes in the header as Authorization: Bearer KEY");
        }
        let request = ApiRequest {
            method: head.method.clone(),
            query: head.uri.query().unwrap_or_default().into(),
            credentials,
            body,
            page: self.page.clone(),
            tables: self.tables.clone(),
        };
        let content = match table {
            Some(access) => routes::serve_table(access, &path[3..], request).await?,
            None => routes::serve_host(&path[1..], request).await?,
        };
        Ok(match content {
            ResponseBody::Json(text) => json_response(text, takes_gzip(&head.headers)).await?,
            ResponseBody::Samples(bytes) => {
                response("application/octet-stream", "max-age=86400", bytes)
            }
            ResponseBody::Save(text) => {
                response("text/plain; charset=utf-8", "no-store", text.into())
            }
        })
    }

    async fn serve_page(&self, head: &Parts, path: &[&str]) -> Result<Response> {
        if !matches!(head.method, Method::GET | Method::HEAD) {
            if path.contains(&"api") {
                decline!(NOT_FOUND, "{}", stray::nothing_at(head.uri.path()));
            }
            decline!(METHOD_NOT_ALLOWED, "requests are under api/");
        }
        // The short form of a link, which can be typed on a television, and what chats make of links.
        if let [only] = path
            && self.page.file(only).is_none()
            && let Some(fragment) = stray::fragment_for(only)
        {
            let up = if head.uri.path().ends_with('/') { "../" } else { "./" };
            let location = format!("{up}#{fragment}").parse().expect("a fragment is plain ASCII");
            let mut redirect = response("text/plain", "no-store", Bytes::new());
            *redirect.status_mut() = StatusCode::SEE_OTHER;
            redirect.headers_mut().insert(header::LOCATION, location);
            return Ok(redirect);
        }
        self.file(path.join("/"), takes_gzip(&head.headers)).await
    }

    async fn file(&self, name: String, takes_gzip: bool) -> Result<Response> {
        let page = self.page.clone();
        blocking(move || {
            let Some(file) = page.file(&name) else {
                decline!(NOT_FOUND, "{}", stray::nothing_at(&format!("/{name}")))
            };
            // These files have a hash of their contents in their names.
            let caching = if name.starts_with("assets/") {
                "max-age=31536000, immutable"
            } else {
                "no-cache"
            };
            let mut response = response(
                file.kind,
                caching,
                if takes_gzip { file.gzipped() } else { file.plain() },
            );
            let headers = response.headers_mut();
            headers.insert(header::VARY, HeaderValue::from_static("accept-encoding"));
            if takes_gzip {
                headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            }
            Ok(response)
        })
        .await
    }
}

/// Refuses a connection beyond the limit. It never waits, so that the connection is gone at once.
fn turn_away(stream: TcpStream) {
    use std::io::{Read, Write};
    const WHY: &str = "this host has too many connections: try again in a moment";
    let Ok(mut stream) = stream.into_std() else { return };
    let mut request = [0; MAX_HEADER_BYTES];
    let length = stream.read(&mut request).unwrap_or(0);
    let is_for_a_person = String::from_utf8_lossy(&request[..length]).contains("text/html");
    let (kind, body) =
        if is_for_a_person { (HTML, stray::page(WHY, "./")) } else { (JSON, error_body(WHY)) };
    let head = format!(
        "HTTP/1.1 429 Too Many Requests\r\ncontent-type: {kind}\r\ncontent-length: {}\r\nconnection: close",
        body.len()
    );
    let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
}
