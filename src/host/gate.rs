//! The rate limits. Every request passes [`Gate::admit`] before its body is read, and a route can
//! reach a table only through the [`TableAccess`] that it gets there.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use hyper::StatusCode;

use super::limits::{FULL_TABLE_BYTES, OTHER_REQUESTS, OWNER_REQUESTS, PAGE_REQUESTS, WRONG_CODES};
use super::presence::Presence;
use super::rate_limit::TokenBucket;
use super::refusal::{Refusal, Result, decline};
use super::secrets::{KeyHash, TableCode};
use super::senders::Sender;
use super::slot::{SharedSlot, Slot};
use super::table::HostedTable;
use super::tables::{Tables, with_slot};
use crate::cache::locked;

/// What a request's `Authorization` header holds.
#[derive(Clone, PartialEq, Eq)]
pub enum Credentials {
    None,
    Malformed,
    /// The key of whoever runs the host.
    Owner,
    /// Any other key, which may or may not open a seat.
    Key(KeyHash),
}

impl Credentials {
    /// The owner's key opens no seat, so its holder watches.
    pub fn seat_key(&self) -> Option<KeyHash> {
        match self {
            Self::Key(key) => Some(key.clone()),
            _ => None,
        }
    }
}

/// Where a request that was admitted may go.
pub enum Destination {
    Page,
    /// A request under `api/` that names no table.
    Host,
    Table(TableAccess),
}

pub struct Gate {
    tables: Arc<Tables>,
    page: Mutex<TokenBucket>,
    owner: Mutex<TokenBucket>,
    wrong_codes: Mutex<TokenBucket>,
    others: Mutex<TokenBucket>,
}

fn too_many_requests() -> Refusal {
    Refusal::new(StatusCode::TOO_MANY_REQUESTS, "that is too many requests in a row: wait a moment")
}

fn take_token(bucket: &mut TokenBucket) -> Result<()> {
    if bucket.take() { Ok(()) } else { Err(too_many_requests()) }
}

impl Gate {
    pub fn new(tables: Arc<Tables>) -> Self {
        let bucket = |limit| Mutex::new(TokenBucket::new(limit));
        Self {
            tables,
            page: bucket(PAGE_REQUESTS),
            owner: bucket(OWNER_REQUESTS),
            wrong_codes: bucket(WRONG_CODES),
            others: bucket(OTHER_REQUESTS),
        }
    }

    /// Counts a request against its sender's limit.
    pub async fn admit(&self, path: &[&str], credentials: &Credentials) -> Result<Destination> {
        let (bucket, destination) = match path {
            ["api", "tables", code, rest @ ..] => {
                let is_about_seats = rest.first() == Some(&"seats");
                let access = self.admit_to_table(code, credentials, is_about_seats).await?;
                return Ok(Destination::Table(access));
            }
            ["api", ..] if *credentials == Credentials::Owner => (&self.owner, Destination::Host),
            ["api", ..] => (&self.others, Destination::Host),
            _ => (&self.page, Destination::Page),
        };
        take_token(&mut locked(bucket))?;
        Ok(destination)
    }

    async fn admit_to_table(
        &self,
        typed_code: &str,
        credentials: &Credentials,
        is_about_seats: bool,
    ) -> Result<TableAccess> {
        let Some((code, slot)) = self.tables.find(typed_code) else {
            if locked(&self.wrong_codes).take() {
                return Err(Refusal::no_table());
            }
            decline!(
                TOO_MANY_REQUESTS,
                "there is no such table, and too many wrong codes were tried"
            );
        };
        let mut guard = slot.lock().await;
        guard.touched = Instant::now();
        // Only the table can tell a seat's key from a wrong one.
        if guard.table.is_none() && credentials.seat_key().is_some() {
            take_token(guard.limits.of(&Sender::UnreadTable))?;
            drop(guard);
            let tables = self.tables.clone();
            with_slot(&slot, move |slot| load(&tables, slot, &Sender::UnreadTable)).await?;
            guard = slot.lock().await;
        }
        let sender = match credentials {
            Credentials::Owner => Sender::Owner,
            Credentials::None if is_about_seats => Sender::Newcomers,
            Credentials::None => Sender::Watchers,
            Credentials::Malformed => Sender::WrongKeys,
            Credentials::Key(key) => {
                let player = guard.table.as_ref().and_then(|table| table.player_with(key));
                player.map_or(Sender::WrongKeys, Sender::Player)
            }
        };
        take_token(guard.limits.of(&sender))?;
        drop(guard);
        Ok(TableAccess { tables: self.tables.clone(), code, slot, sender, has_started: false })
    }
}

/// How the time that some work takes counts against its sender's limit.
#[derive(Clone, Copy)]
pub enum Cost {
    /// All of the time counts, unless the work makes a move, since the game's rules limit moves.
    Command,
    /// Every device must ask for news, so a quick answer counts for only a tenth of its time.
    /// A slow one counts for all but the time that a long game's news can take.
    News,
}

impl Cost {
    fn of(self, elapsed: Duration) -> Duration {
        const LONGEST_USUAL_NEWS: Duration = Duration::from_millis(50);
        match self {
            Self::Command => elapsed,
            Self::News => (elapsed / 10).max(elapsed.saturating_sub(LONGEST_USUAL_NEWS)),
        }
    }
}

/// One admitted request's way to its table.
pub struct TableAccess {
    tables: Arc<Tables>,
    pub code: TableCode,
    slot: SharedSlot,
    sender: Sender,
    /// A request that has started is always finished, since it may have changed the table.
    has_started: bool,
}

impl TableAccess {
    /// Waits for the table's lock, works on the table, and charges the sender for the time.
    pub async fn work<T: Send + 'static>(
        &mut self,
        cost: Cost,
        work: impl FnOnce(&mut HostedTable, &mut Presence) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let sender = self.sender.clone();
        let tables = self.tables.clone();
        let has_started = std::mem::replace(&mut self.has_started, true);
        with_slot(&self.slot, move |slot| {
            // Many slow requests can be admitted at once, before the first has been charged.
            if !has_started && slot.limits.of(&sender).is_in_debt() {
                return Err(too_many_requests());
            }
            load(&tables, slot, &sender)?;
            let mut charge = Duration::ZERO;
            let result = slot.work(|table, presence| {
                let started = Instant::now();
                let version = table.game.version();
                let size = table.file_size();
                let result = work(table, presence);
                if table.game.version() == version {
                    charge = cost.of(started.elapsed());
                }
                charge += penalty_for_growth(size, table.file_size());
                result
            });
            slot.limits.of(&sender).charge(charge);
            result
        })
        .await
    }

    /// Does quick work on this thread, which spares the switch to another and back.
    /// Returns `None` if the table is not in memory.
    pub async fn work_in_place<T>(
        &self,
        work: impl FnOnce(&HostedTable, &mut Presence) -> Option<T>,
    ) -> Option<T> {
        let Slot { table, presence, .. } = &mut *self.slot.lock().await;
        work(table.as_ref()?, presence)
    }

    /// Deletes the table, which need not be readable.
    pub async fn close(self) -> Result<()> {
        let Self { tables, code, slot, .. } = self;
        with_slot(&slot, move |slot| tables.close(&code, slot)).await
    }

    pub async fn wait_for_bots(&self) {
        super::slot::wait_for_bots(&self.slot).await;
    }
}

/// Reads the table's file if need be. Only a failure is charged, since the next request repeats it.
fn load(tables: &Tables, slot: &mut Slot, sender: &Sender) -> Result<()> {
    let started = Instant::now();
    let mut result = slot.load();
    if result.as_ref().is_err_and(|refusal| refusal.status == StatusCode::SERVICE_UNAVAILABLE) {
        tables.unload_unused(Duration::ZERO);
        result = slot.load();
    }
    if result.is_err() {
        slot.limits.of(sender).charge(started.elapsed());
    }
    result
}

/// A full table still takes moves, and a scanner's can be repeated without end. Far beyond the
/// limit they are slowed to about one a second, so that no player can fill the host's disk.
fn penalty_for_growth(size_before: u64, size_after: u64) -> Duration {
    if size_after > size_before && size_before > 2 * FULL_TABLE_BYTES {
        Duration::from_millis(200)
    } else {
        Duration::ZERO
    }
}
