//! The requests under `api/`. `docs/hosting.md` lists them.

use std::sync::Arc;

use hyper::Method;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;

use super::answer::{Asker, Form};
use super::commands::Posted;
use super::company::News;
use super::gate::{Cost, Credentials, TableAccess};
use super::limits::LONG_POLL_TIMEOUT;
use super::opening::Opening;
use super::page::Page;
use super::query::{self, Query};
use super::refusal::{Refusal, Result, decline};
use super::seat_requests::Voter;
use super::secrets::{Code, Key};
use super::slot::wait_for_bots;
use super::table::Table;
use super::tables::{Tables, at, blocking};
use crate::engine::Seat;
use crate::page::Handover;
use crate::text::quoted;

/// A request, with its body read.
pub struct Call {
    pub method: Method,
    pub query: String,
    pub credentials: Credentials,
    pub body: Vec<u8>,
    pub page: Arc<Page>,
    pub tables: Arc<Tables>,
}

pub enum Content {
    Json(String),
    Save(String),
}

#[derive(Deserialize)]
struct SeatBody {
    /// With it, a request that is sent again gets the same key. It must be as hard to guess as one.
    id: Option<String>,
}

#[derive(Deserialize)]
struct Verdict {
    admit: bool,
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
        let form = match self.parameter("form") {
            None | Some("events") => Form::Events,
            Some("prompt") => Form::Terminal { at_prompt: true },
            Some("page") => Form::Page {
                is_start: self.parameter("start").is_some(),
                is_outdated: self
                    .parameter("script")
                    .is_some_and(|name| self.page.has_replaced(name)),
            },
            Some("script") => Form::Terminal { at_prompt: false },
            Some(other) => {
                decline!(BAD_REQUEST, "{} is not a form: leave form out", quoted(other))
            }
        };
        Ok(Asker {
            key: self.credentials.seat_key(),
            after,
            seen: self.parameter("seen").map(String::from),
            form,
            is_hasty: self.parameter("now").is_some(),
            is_speaker: self.parameter("speaker").is_some(),
            skips_undone: self.parameter("skip_undone").is_some(),
        })
    }

    fn is_owners(&self) -> bool {
        self.credentials == Credentials::Owner
    }

    /// The refusal of a request that is only for the host's owner.
    fn not_the_owner(&self, table: Option<&Table>) -> Refusal {
        let key = self.credentials.seat_key();
        if table.zip(key).is_some_and(|(table, key)| table.player_with(&key).is_some()) {
            Refusal::new(hyper::StatusCode::FORBIDDEN, "only whoever opened the table can do that")
        } else {
            Refusal::new(hyper::StatusCode::UNAUTHORIZED, "this needs the host's key")
        }
    }

    /// The key that the `id` in the body stands for, if it has one that is long enough.
    fn key_for_id(&self, code: &Code, seat: Seat) -> Result<Option<Key>> {
        let id = self.json::<SeatBody>()?.id.filter(|id| id.len() >= 16);
        let derive =
            |id| self.tables.folder.key.derive(&[&code.to_string(), &seat.to_string(), id]);
        Ok(id.as_deref().map(derive))
    }
}

fn seat(typed: &str) -> Result<Seat> {
    match typed.parse::<u8>() {
        Ok(number) => Ok(Seat(number.into())),
        Err(_) => decline!(BAD_REQUEST, "there is no seat {}: they count from 0", quoted(typed)),
    }
}

/// The answer to a request that only changes something. The page accepts no other.
const DONE: &str = "{}";

/// A request that names no table. The `path` follows `api/`.
pub async fn serve_host(path: &[&str], call: Call) -> Result<Content> {
    match path {
        ["tables"] if call.method == Method::POST => open(call).await.map(Content::Json),
        ["tables"] => {
            decline!(METHOD_NOT_ALLOWED, "a table is opened with POST, and none is ever listed")
        }
        _ => decline!(NOT_FOUND, "there is no such request"),
    }
}

/// The `path` follows `api/tables/CODE/`.
pub async fn serve_table(mut access: TableAccess, path: &[&str], call: Call) -> Result<Content> {
    let json = match (call.method.as_str(), path) {
        ("GET", []) => news(access, call.asker(Some(call.number("after")?.unwrap_or(0)))?).await?,
        ("DELETE", []) => close(access, call).await?,
        ("POST", ["commands"]) => {
            let posted: Posted = call.json()?;
            command(access, call.asker(posted.version)?, posted).await?
        }
        ("POST", ["page"]) => page_query(access, call).await?,
        ("GET", ["save"]) => {
            let game = call.number("game")?;
            let save = access.work(Cost::Command, move |table, _| table.save(game)).await?;
            return Ok(Content::Save(save));
        }
        ("GET", ["seats"]) => {
            let log = access.work(Cost::Command, |table, _| Ok(table.seat_changes(usize::MAX)));
            json!({ "seat_changes": log.await? }).to_string()
        }
        ("POST", ["seats", number]) => take_seat(access, seat(number)?, call).await?,
        ("DELETE", ["seats", number]) => free_seat(access, seat(number)?, call).await?,
        ("POST" | "DELETE", ["seats", number, "bot"]) => {
            stand_in(access, seat(number)?, call).await?
        }
        ("POST" | "DELETE", ["seats", number, "requests"]) => {
            ask_for_seat(access, seat(number)?, call).await?
        }
        ("POST", ["requests", number]) => answer_request(access, number, call).await?,
        _ => decline!(NOT_FOUND, "there is no such request"),
    };
    Ok(Content::Json(json))
}

async fn open(call: Call) -> Result<String> {
    if !call.is_owners() {
        return Err(call.not_the_owner(None));
    }
    let (code, slot) = blocking(move || call.tables.open(Opening::read(call.json()?)?)).await?;
    let has_people = at(&slot, |slot| slot.work(|table, _| Ok(table.players.people() > 0))).await?;
    if has_people {
        wait_for_bots(&slot).await;
    }
    Ok(json!({ "table": code.to_string() }).to_string())
}

async fn close(mut access: TableAccess, call: Call) -> Result<String> {
    if !call.is_owners() {
        let refuse = move |table: &mut Table, _: &mut _| Err(call.not_the_owner(Some(table)));
        return access.work(Cost::Command, refuse).await;
    }
    access.close().await?;
    Ok(DONE.into())
}

async fn news(mut access: TableAccess, asker: Asker) -> Result<String> {
    let later = match access.work_in_place(|table, company| company.try_wait(table, &asker)).await {
        Some(later) => later,
        None => {
            let waiting = asker.clone();
            match access.work(Cost::News, |table, company| company.ask(table, waiting)).await? {
                News::Now(answer) => return Ok(answer),
                News::Later(later) => later,
            }
        }
    };
    if let Ok(Ok(answer)) = timeout(LONG_POLL_TIMEOUT, later).await {
        return answer;
    }
    access.work(Cost::News, move |table, company| company.answer(table, &asker, None)).await
}

async fn command(mut access: TableAccess, asker: Asker, posted: Posted) -> Result<String> {
    let sender = asker.clone();
    let answered = access.work(Cost::Command, move |table, company| {
        let seat = company.note_request(table, &sender)?;
        let version = table.game.version();
        let reply = table.obey(seat, sender.client(table, seat), &posted)?;
        // This comes first, since the sender's own answer counts as news told to that seat.
        company.wake(table);
        if version != table.game.version() && table.game.is_bots_turn() {
            return Ok(None);
        }
        company.answer(table, &sender, Some(reply)).map(Some)
    });
    if let Some(answer) = answered.await? {
        return Ok(answer);
    }
    access.wait_for_bots().await;
    access.work(Cost::News, move |table, company| company.answer(table, &asker, None)).await
}

async fn page_query(mut access: TableAccess, call: Call) -> Result<String> {
    let query: Query = call.json()?;
    let asker = call.asker(None)?;
    let code = access.code.clone();
    let answer = access.work(Cost::Command, move |table, company| {
        if let Query::Invitation { base } = query {
            return query::invitation(base.as_deref().unwrap_or(&call.tables.url), &code);
        }
        let seat = company.note_request(table, &asker)?;
        query.answer(table, seat)
    });
    answer.await
}

async fn take_seat(mut access: TableAccess, seat: Seat, call: Call) -> Result<String> {
    let key = call.key_for_id(&access.code, seat)?.unwrap_or_else(Key::random);
    let hash = key.hashed();
    let is_owner = call.is_owners();
    let taken = access
        .work(Cost::Command, move |table, company| company.take_seat(table, seat, hash, is_owner));
    taken.await?;
    Ok(json!({ "key": key }).to_string())
}

async fn free_seat(mut access: TableAccess, seat: Seat, call: Call) -> Result<String> {
    let freed = access.work(Cost::Command, move |table, company| {
        let own_seat = table.seat_of(call.credentials.seat_key().as_ref()).ok().flatten();
        let how = match own_seat {
            Some(own) if own == seat => Handover::GivenUp,
            _ if call.is_owners() => Handover::FreedByOwner,
            _ => return Err(call.not_the_owner(Some(table))),
        };
        table.hand_over(seat, None, how)?;
        company.forget(table, seat);
        Ok(DONE.into())
    });
    freed.await
}

async fn stand_in(mut access: TableAccess, seat: Seat, call: Call) -> Result<String> {
    let changed = access.work(Cost::Command, move |table, _| {
        if !call.is_owners() {
            return Err(call.not_the_owner(Some(table)));
        }
        table.set_stand_in(seat, call.method == Method::POST)?;
        Ok(DONE.into())
    });
    changed.await
}

async fn ask_for_seat(mut access: TableAccess, seat: Seat, call: Call) -> Result<String> {
    let Some(key) = call.key_for_id(&access.code, seat)? else {
        decline!(BAD_REQUEST, "a request for a seat needs a random id of 16 characters or more");
    };
    let status = access.work(Cost::Command, move |table, company| {
        if call.method == Method::DELETE {
            company.seat_requests.withdraw(&key.hashed());
            return Ok(DONE.into());
        }
        Ok(json!(company.ask_for_seat(table, seat, key.hashed())?).to_string())
    });
    status.await
}

async fn answer_request(mut access: TableAccess, number: &str, call: Call) -> Result<String> {
    let Ok(number) = number.parse() else {
        decline!(BAD_REQUEST, "a request for a seat has a number of four digits");
    };
    let Verdict { admit } = call.json()?;
    let answered = access.work(Cost::Command, move |table, company| {
        let voter = match table.seat_of(call.credentials.seat_key().as_ref())? {
            Some(seat) => Voter::Player(seat),
            None if call.is_owners() => Voter::Owner,
            None => decline!(UNAUTHORIZED, "this needs the host's key, or the key of a seat"),
        };
        company.answer_request(table, number, voter, admit)?;
        Ok(DONE.into())
    });
    answered.await
}
