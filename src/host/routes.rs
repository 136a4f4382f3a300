//! The requests under `api/`. `docs/host-api.md` lists them.

use std::sync::Arc;

use hyper::Method;
use hyper::body::Bytes;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::time::timeout;

use super::answer::{AnswerForm, PollRequest};
use super::commands::CommandBody;
use super::config::TableConfig;
use super::gate::{Cost, Credentials, TableAccess};
use super::limits::LONG_POLL_TIMEOUT;
use super::page::PageFiles;
use super::presence::PollOutcome;
use super::query::{self, PageQuery};
use super::refusal::{Refusal, Result, decline};
use super::seat_requests::Voter;
use super::secrets::{Key, TableCode};
use super::slot::wait_for_bots;
use super::sounds;
use super::table::HostedTable;
use super::tables::{Tables, blocking, with_slot};
use crate::cache::locked;
use crate::engine::Seat;
use crate::page::{About, Handover};
use crate::text::quoted;

/// A request, with its body read.
pub struct ApiRequest {
    pub method: Method,
    pub query: String,
    pub credentials: Credentials,
    pub body: Vec<u8>,
    pub page: Arc<PageFiles>,
    pub tables: Arc<Tables>,
}

pub enum ResponseBody {
    Json(String),
    Save(String),
    Samples(Bytes),
}

#[derive(Deserialize)]
struct SeatBody {
    /// With it, a request that is sent again gets the same key. It must be as hard to guess as one.
    id: Option<String>,
}

#[derive(Deserialize)]
struct NextTable {
    table: String,
}

#[derive(Deserialize)]
struct Verdict {
    admit: bool,
}

impl ApiRequest {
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

    fn poll(&self, after: Option<u64>) -> Result<PollRequest> {
        let form = match self.parameter("form") {
            None | Some("events") => AnswerForm::Events,
            Some("prompt") => AnswerForm::Terminal { at_prompt: true },
            Some("page") => AnswerForm::Page {
                is_start: self.parameter("start").is_some(),
                is_outdated: self
                    .parameter("script")
                    .is_some_and(|name| self.page.has_replaced(name)),
            },
            Some("script") => AnswerForm::Terminal { at_prompt: false },
            Some(other) => {
                let advice = "leave form out, or use the same release of stop-thief as the host";
                decline!(BAD_REQUEST, "{} is not a form: {advice}", quoted(other))
            }
        };
        Ok(PollRequest {
            key: self.credentials.seat_key(),
            after,
            seen: self.parameter("seen").map(String::from),
            form,
            no_wait: self.parameter("now").is_some(),
            is_speaker: self.parameter("speaker").is_some(),
            is_hidden: self.parameter("hidden").is_some(),
            last_looked: self.number("looked")?,
            skips_undone: self.parameter("skip_undone").is_some(),
            skips_layout: self.parameter("skip_layout").is_some(),
        })
    }

    fn is_owners(&self) -> bool {
        self.credentials == Credentials::Owner
    }

    /// The refusal of a request that is only for the host's owner.
    fn not_the_owner(&self, table: Option<&HostedTable>) -> Refusal {
        let key = self.credentials.seat_key();
        if table.zip(key).is_some_and(|(table, key)| table.player_with(&key).is_some()) {
            Refusal::new(hyper::StatusCode::FORBIDDEN, "only whoever opened the table can do that")
        } else {
            Refusal::new(hyper::StatusCode::UNAUTHORIZED, "this needs the host's key")
        }
    }

    /// The key that the `id` in the body stands for, if it has one that is long enough.
    fn key_for_id(&self, code: &TableCode, seat: Seat) -> Result<Option<Key>> {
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
pub async fn serve_host(path: &[&str], request: ApiRequest) -> Result<ResponseBody> {
    match path {
        ["tables"] if request.method == Method::POST => open(request).await.map(ResponseBody::Json),
        ["tables"] => {
            decline!(METHOD_NOT_ALLOWED, "a table is opened with POST, and none is ever listed")
        }
        ["about"] if request.method == Method::GET => {
            Ok(ResponseBody::Json(json!(About::default()).to_string()))
        }
        ["sounds", name] if request.method == Method::GET => {
            let name = name.to_string();
            blocking(move || sounds::samples(&name)).await.map(ResponseBody::Samples)
        }
        _ => decline!(NOT_FOUND, "there is no such request"),
    }
}

/// The `path` follows `api/tables/CODE/`.
pub async fn serve_table(
    mut access: TableAccess,
    path: &[&str],
    request: ApiRequest,
) -> Result<ResponseBody> {
    let json = match (request.method.as_str(), path) {
        ("GET", []) => {
            news(access, request.poll(Some(request.number("after")?.unwrap_or(0)))?).await?
        }
        ("DELETE", []) => close(access, request).await?,
        ("POST", ["commands"]) => {
            let body: CommandBody = request.json()?;
            command(access, request.poll(body.version)?, body).await?
        }
        ("POST", ["page"]) => page_query(access, request).await?,
        ("GET", ["save"]) => {
            let game = request.number("game")?;
            let save = access.work(Cost::Command, move |table, _| table.save(game)).await?;
            return Ok(ResponseBody::Save(save));
        }
        ("GET", ["seats"]) => {
            let log = access.work(Cost::Command, |table, _| Ok(table.seat_changes(usize::MAX)));
            json!({ "seat_changes": log.await? }).to_string()
        }
        ("POST", ["seats", number]) => take_seat(access, seat(number)?, request).await?,
        ("DELETE", ["seats", number]) => free_seat(access, seat(number)?, request).await?,
        ("POST" | "DELETE", ["seats", number, "bot"]) => {
            stand_in(access, seat(number)?, request).await?
        }
        ("POST" | "DELETE", ["seats", number, "requests"]) => {
            ask_for_seat(access, seat(number)?, request).await?
        }
        ("POST", ["next-table"]) => announce_next_table(access, request).await?,
        ("POST", ["requests", number]) => answer_request(access, number, request).await?,
        _ => decline!(NOT_FOUND, "there is no such request"),
    };
    Ok(ResponseBody::Json(json))
}

async fn open(request: ApiRequest) -> Result<String> {
    if !request.is_owners() {
        return Err(request.not_the_owner(None));
    }
    let (code, slot) =
        blocking(move || request.tables.open(TableConfig::read(request.json()?)?)).await?;
    let has_people =
        with_slot(&slot, |slot| slot.work(|table, _| Ok(table.players.people() > 0))).await?;
    if has_people {
        wait_for_bots(&slot).await;
    }
    Ok(json!({ "table": code.to_string() }).to_string())
}

async fn close(mut access: TableAccess, request: ApiRequest) -> Result<String> {
    if !request.is_owners() {
        let refuse =
            move |table: &mut HostedTable, _: &mut _| Err(request.not_the_owner(Some(table)));
        return access.work(Cost::Command, refuse).await;
    }
    access.close().await?;
    Ok(DONE.into())
}

async fn news(mut access: TableAccess, poll: PollRequest) -> Result<String> {
    let later = match access.work_in_place(|table, presence| presence.try_wait(table, &poll)).await
    {
        Some(later) => later,
        None => {
            let waiting = poll.clone();
            match access.work(Cost::News, |table, presence| presence.poll(table, waiting)).await? {
                PollOutcome::Now(answer) => return Ok(answer),
                PollOutcome::Later(later) => later,
            }
        }
    };
    if let Ok(Ok(answer)) = timeout(LONG_POLL_TIMEOUT, later).await {
        return answer;
    }
    access.work(Cost::News, move |table, presence| presence.answer(table, &poll, None)).await
}

async fn command(mut access: TableAccess, poll: PollRequest, body: CommandBody) -> Result<String> {
    let sender = poll.clone();
    let answered = access.work(Cost::Command, move |table, presence| {
        let seat = presence.note_request(table, &sender)?;
        let version = table.game.version();
        let reply = table.execute(seat, sender.client(table, seat), &body)?;
        // This comes first, since the sender's own answer counts as news told to that seat.
        presence.wake(table);
        if version != table.game.version() && table.game.is_bots_turn() {
            return Ok(None);
        }
        presence.answer(table, &sender, Some(reply)).map(Some)
    });
    if let Some(answer) = answered.await? {
        return Ok(answer);
    }
    access.wait_for_bots().await;
    access.work(Cost::News, move |table, presence| presence.answer(table, &poll, None)).await
}

async fn page_query(mut access: TableAccess, request: ApiRequest) -> Result<String> {
    let query: PageQuery = request.json()?;
    let poll = request.poll(None)?;
    let code = access.code.clone();
    let answer = access.work(Cost::Command, move |table, presence| {
        if let PageQuery::Invitation { base } = query {
            let base = base.unwrap_or_else(|| locked(&request.tables.url).clone());
            return query::invitation(&base, &code);
        }
        let seat = presence.note_request(table, &poll)?;
        query.answer(table, seat)
    });
    answer.await
}

async fn take_seat(mut access: TableAccess, seat: Seat, request: ApiRequest) -> Result<String> {
    let key = request.key_for_id(&access.code, seat)?.unwrap_or_else(Key::random);
    let hash = key.hashed();
    let is_owner = request.is_owners();
    let taken = access.work(Cost::Command, move |table, presence| {
        presence.take_seat(table, seat, hash, is_owner)
    });
    taken.await?;
    Ok(json!({ "key": key }).to_string())
}

async fn free_seat(mut access: TableAccess, seat: Seat, request: ApiRequest) -> Result<String> {
    let freed = access.work(Cost::Command, move |table, presence| {
        let own_seat = table.seat_of(request.credentials.seat_key().as_ref()).ok().flatten();
        let how = match own_seat {
            Some(own) if own == seat => Handover::GivenUp,
            _ if request.is_owners() => Handover::FreedByOwner,
            _ => return Err(request.not_the_owner(Some(table))),
        };
        table.hand_over(seat, None, how)?;
        presence.mark_present(table, seat);
        Ok(DONE.into())
    });
    freed.await
}

async fn stand_in(mut access: TableAccess, seat: Seat, request: ApiRequest) -> Result<String> {
    let changed = access.work(Cost::Command, move |table, _| {
        if !request.is_owners() {
            return Err(request.not_the_owner(Some(table)));
        }
        table.set_stand_in(seat, request.method == Method::POST)?;
        Ok(DONE.into())
    });
    changed.await
}

/// Tells the people at this table of the one that its owner has opened in its place.
async fn announce_next_table(mut access: TableAccess, request: ApiRequest) -> Result<String> {
    let NextTable { table: typed } = request.json()?;
    let announced = access.work(Cost::Command, move |table, _| {
        if !request.is_owners() {
            return Err(request.not_the_owner(Some(table)));
        }
        let (code, _) = request.tables.find(&typed).ok_or_else(Refusal::no_table)?;
        table.next_table = Some(code.to_string());
        table.commit(None)?;
        Ok(DONE.into())
    });
    announced.await
}

async fn ask_for_seat(mut access: TableAccess, seat: Seat, request: ApiRequest) -> Result<String> {
    let Some(key) = request.key_for_id(&access.code, seat)? else {
        decline!(BAD_REQUEST, "a request for a seat needs a random id of 16 characters or more");
    };
    let status = access.work(Cost::Command, move |table, presence| {
        if request.method == Method::DELETE {
            presence.seat_requests.withdraw(&key.hashed());
            return Ok(DONE.into());
        }
        Ok(json!(presence.ask_for_seat(table, seat, key.hashed())?).to_string())
    });
    status.await
}

async fn answer_request(
    mut access: TableAccess,
    number: &str,
    request: ApiRequest,
) -> Result<String> {
    let Ok(number) = number.parse() else {
        decline!(BAD_REQUEST, "a request for a seat has a number of four digits");
    };
    let Verdict { admit } = request.json()?;
    let answered = access.work(Cost::Command, move |table, presence| {
        let voter = match table.seat_of(request.credentials.seat_key().as_ref())? {
            Some(seat) => Voter::Player(seat),
            None if request.is_owners() => Voter::Owner,
            None => decline!(UNAUTHORIZED, "this needs the host's key, or the key of a seat"),
        };
        presence.answer_request(table, number, voter, admit)?;
        Ok(DONE.into())
    });
    answered.await
}
