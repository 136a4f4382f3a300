//! The requests under `api/`. `docs/hosting.md` lists them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hyper::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;

use super::answer::{Asker, Form};
use super::commands::Posted;
use super::company::{Company, News};
use super::limits::WAIT;
use super::opening::Opening;
use super::page::Page;
use super::query::{self, Query};
use super::refusal::{Refusal, Result, decline};
use super::secrets::{Code, Key, KeyHash};
use super::slot::Shared;
use super::table::Table;
use super::tables::{Tables, at, blocking};
use crate::engine::Seat;
use crate::text::quoted;

/// A move's answer waits so long for the bots' replies.
const BOTS_REPLY: Duration = Duration::from_secs(2);

/// A request, with its body read.
pub struct Call {
    pub method: Method,
    pub path: Vec<String>,
    pub query: String,
    pub key: Option<KeyHash>,
    pub body: Vec<u8>,
    pub page: Arc<Page>,
}

pub enum Content {
    Json(String),
    Save(String),
}

#[derive(Default, Deserialize)]
struct Sitting {
    /// With it, a request that is sent again gets the same key. It must be as hard to guess as one.
    id: Option<String>,
}

impl Call {
    fn parameter(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    fn number(&self, name: &str) -> Result<Option<u64>> {
        match self.parameter(name).map(str::parse).transpose() {
            Ok(number) => Ok(number),
            Err(_) => decline!(BAD_REQUEST, "{name} takes a whole number"),
        }
    }

    fn json<T: DeserializeOwned>(&self) -> Result<T> {
        let body = if self.body.trim_ascii().is_empty() { b"{}" } else { &self.body[..] };
        serde_json::from_slice(body).or_else(|error| {
            decline!(BAD_REQUEST, "the body is not the JSON that this takes: {error}")
        })
    }

    fn asker(&self, after: Option<u64>) -> Result<Asker> {
        let side = |name, usual, least| {
            Ok::<_, Refusal>(self.number(name)?.unwrap_or(usual).clamp(least, 500) as usize)
        };
        let form = match self.parameter("form") {
            None | Some("events") => Form::Events,
            Some("prompt") => Form::Text((side("columns", 80, 20)?, side("rows", 24, 8)?), true),
            Some("page") => Form::Page {
                is_start: self.parameter("start").is_some(),
                is_outdated: self
                    .parameter("script")
                    .is_some_and(|name| self.page.has_replaced(name)),
            },
            Some("text") => Form::Text((80, usize::MAX), false),
            Some(other) => {
                decline!(
                    BAD_REQUEST,
                    "{} is not a form: name events, text or prompt",
                    quoted(other)
                )
            }
        };
        Ok(Asker {
            key: self.key.clone(),
            after,
            seen: self.parameter("seen").map(String::from),
            form,
            is_hasty: self.parameter("now").is_some(),
            is_speaker: self.parameter("speaker").is_some(),
        })
    }

    fn is_hosts(&self, tables: &Tables) -> bool {
        self.key == Some(tables.folder.key.hashed())
    }

    /// Refuses anybody but the host. A seat's key is a good one, but not for this.
    fn needs_host(&self, tables: &Tables, table: Option<&Table>) -> Result<()> {
        match table.map(|table| table.seat_of(self.key.as_ref())) {
            _ if self.is_hosts(tables) => Ok(()),
            Some(Ok(Some(_))) => decline!(FORBIDDEN, "only whoever opened the table can do that"),
            _ => decline!(UNAUTHORIZED, "this needs the host's key"),
        }
    }
}

fn seat(typed: &str) -> Result<Seat> {
    typed.parse().map(Seat).or_else(|_| decline!(BAD_REQUEST, "a seat is a number, from 0"))
}

async fn with<T: Send + 'static>(
    shared: &Shared,
    work: impl FnOnce(&mut Table, &mut Company) -> Result<T> + Send + 'static,
) -> Result<T> {
    at(shared, |slot| slot.work(work)).await
}

pub async fn serve(tables: Arc<Tables>, mut call: Call) -> Result<Content> {
    let words = std::mem::take(&mut call.path);
    let (code, rest) = match &Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["tables"] if call.method == Method::POST => {
            return open(tables, call).await.map(Content::Json);
        }
        ["tables"] => {
            decline!(METHOD_NOT_ALLOWED, "a table is opened with POST, and none is ever listed")
        }
        ["tables", code, rest @ ..] => (*code, rest.to_vec()),
        _ => decline!(NOT_FOUND, "there is no such request"),
    };
    let (code, shared) = tables.find(code)?;
    // The host's key opens no seat, so its holder watches.
    let watches = call.is_hosts(&tables);
    let asker =
        |after| call.asker(after).map(|it| Asker { key: it.key.filter(|_| !watches), ..it });
    Ok(Content::Json(match (call.method.as_str(), &rest[..]) {
        ("GET", []) => news(&shared, asker(Some(call.number("after")?.unwrap_or(0)))?).await?,
        ("POST", ["commands"]) => {
            let posted: Posted = call.json()?;
            command(&shared, asker(posted.version)?, posted).await?
        }
        ("POST", ["page"]) => match (call.json()?, asker(None)?) {
            (Query::Invitation { base }, _) => {
                query::invitation(base.as_deref().unwrap_or(&tables.url), &code)?
            }
            (query, asker) => {
                with(&shared, move |table, company| {
                    let (seat, started) = (company.admit(table, &asker)?, Instant::now());
                    let answer = query.answer(table, seat);
                    company.charge(table, seat, started.elapsed());
                    answer
                })
                .await?
            }
        },
        ("GET", ["save"]) => {
            let game = call.number("game")?;
            return with(&shared, move |table, _| table.save(game)).await.map(Content::Save);
        }
        ("POST", ["seats", number]) => {
            sit(&tables, &code, &shared, seat(number)?, call.json()?).await?
        }
        ("DELETE", ["seats", number]) => free(tables, &shared, seat(number)?, call).await?,
        ("POST" | "DELETE", ["seats", number, "bot"]) => {
            stand_in(tables, &shared, seat(number)?, call).await?
        }
        ("DELETE", []) => {
            at(&shared, move |slot| {
                if !call.is_hosts(&tables) {
                    slot.work(|table, _| call.needs_host(&tables, Some(table)))?;
                }
                tables.close(&code, slot).map(|()| "{}".into())
            })
            .await?
        }
        _ => decline!(NOT_FOUND, "there is no such request"),
    }))
}

async fn open(tables: Arc<Tables>, call: Call) -> Result<String> {
    call.needs_host(&tables, None)?;
    let host = tables.clone();
    let code = blocking(move || host.open(Opening::read(call.json()?)?)).await?;
    let (_, shared) = tables.find(&code.to_string())?;
    at(&shared, |_| Ok(())).await?;
    let has_people = |table: &Table| table.players.people() > 0;
    if shared.lock().await.table.as_ref().is_some_and(has_people) {
        let_bots_reply(&shared).await;
    }
    Ok(json!({ "table": code.to_string() }).to_string())
}

async fn let_bots_reply(shared: &Shared) {
    let at_rest = shared.lock().await.bots_at_rest();
    if let Some(at_rest) = at_rest {
        let _ = timeout(BOTS_REPLY, at_rest).await;
    }
}

async fn news(shared: &Shared, asker: Asker) -> Result<String> {
    let waiting = asker.clone();
    match with(shared, |table, company| company.ask(table, waiting)).await? {
        News::Now(answer) => Ok(answer),
        News::Later(later) => match timeout(WAIT, later).await {
            Ok(Ok(answer)) => answer,
            _ => with(shared, move |table, company| company.answer(table, &asker, None)).await,
        },
    }
}

async fn command(shared: &Shared, asker: Asker, posted: Posted) -> Result<String> {
    let sender = asker.clone();
    let answered = with(shared, move |table, company| {
        let (seat, version, started) =
            (company.admit(table, &sender)?, table.game.version(), Instant::now());
        let reply = table.obey(seat, sender.client(table, seat), &posted);
        if version == table.game.version() {
            company.charge(table, seat, started.elapsed());
        }
        let reply = reply?;
        // The others hear of a move before its sender does.
        company.wake(table);
        match version != table.game.version() && table.is_bots_turn() {
            true => Ok(None),
            false => company.answer(table, &sender, Some(reply)).map(Some),
        }
    });
    if let Some(answer) = answered.await? {
        return Ok(answer);
    }
    let_bots_reply(shared).await;
    with(shared, move |table, company| company.answer(table, &asker, None)).await
}

async fn sit(
    tables: &Tables,
    code: &Code,
    shared: &Shared,
    seat: Seat,
    sitting: Sitting,
) -> Result<String> {
    let key = match sitting.id {
        Some(id) if id.len() >= 16 => {
            tables.folder.key.derive(&[&code.to_string(), &seat.to_string(), &id])
        }
        _ => Key::random(),
    };
    with(shared, move |table, company| {
        table.chair(seat)?;
        let (name, chair) = (table.players.name(seat), &mut table.chairs[seat.0]);
        if chair.key.as_ref().is_some_and(|own| *own != key.hashed()) {
            decline!(CONFLICT, "{name}'s seat is taken: whoever opened the table can free it");
        }
        (chair.key, chair.has_stand_in) = (Some(key.hashed()), false);
        company.forget(table, seat);
        table.commit(None).map(|()| json!({ "key": key }).to_string())
    })
    .await
}

async fn free(tables: Arc<Tables>, shared: &Shared, seat: Seat, call: Call) -> Result<String> {
    with(shared, move |table, company| {
        if table.seat_of(call.key.as_ref()).ok() != Some(Some(seat)) {
            call.needs_host(&tables, Some(table))?;
        }
        table.chair(seat)?.key = None;
        company.forget(table, seat);
        table.settle_undo()?;
        table.commit(None).map(|()| "{}".into())
    })
    .await
}

async fn stand_in(tables: Arc<Tables>, shared: &Shared, seat: Seat, call: Call) -> Result<String> {
    with(shared, move |table, _| {
        call.needs_host(&tables, Some(table))?;
        if !table.game.setup().mode.has_seats() && table.players.thief() != Some(seat) {
            decline!(BAD_REQUEST, "no bot can move the pawns on your own board");
        }
        table.chair(seat)?.has_stand_in = call.method == Method::POST;
        table.settle_undo()?;
        table.commit(None).map(|()| "{}".into())
    })
    .await
}
