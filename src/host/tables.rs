//! Every table of a host. One is read when it is asked for, and leaves memory when it is idle.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hyper::StatusCode;

use super::config::TableConfig;
use super::folder::Folder;
use super::limits::MAX_TABLES;
use super::memory::MemoryBudget;
use super::refusal::{Refusal, Result, decline};
use super::secrets::TableCode;
use super::slot::{SharedSlot, Slot};
use super::table::HostedTable;
use crate::cache::locked;

/// A table leaves memory when nobody has wanted it for this long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Tables {
    pub folder: Folder,
    /// The address for invitations. It changes when a tunnel opens or closes.
    pub url: Mutex<String>,
    loaded: Mutex<HashMap<TableCode, SharedSlot>>,
    count: AtomicUsize,
    budget: Arc<MemoryBudget>,
}

/// Does slow work on a thread of its own. It is finished even if the device hangs up.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::fault())?
}

/// Waits for a table's lock, works on the table on another thread, and then sets its bots going.
pub async fn with_slot<T: Send + 'static>(
    shared: &SharedSlot,
    work: impl FnOnce(&mut Slot) -> Result<T> + Send + 'static,
) -> Result<T> {
    let mut slot = shared.clone().lock_owned().await;
    let shared = shared.clone();
    blocking(move || {
        slot.touched = std::time::Instant::now();
        let result = work(&mut slot);
        slot.start_bots(&shared);
        result
    })
    .await
}

impl Tables {
    pub fn new(folder: Folder, url: String, budget: MemoryBudget) -> Self {
        let count = folder.count_tables().into();
        Self { folder, url: url.into(), loaded: Mutex::default(), count, budget: budget.into() }
    }

    pub fn open(&self, config: TableConfig) -> Result<(TableCode, SharedSlot)> {
        if self.count.load(Relaxed) >= MAX_TABLES {
            decline!(TOO_MANY_REQUESTS, "this host has its limit of 20,000 tables: close some");
        }
        let code = TableCode::random();
        let path = self.folder.file_of(&code);
        let table = HostedTable::open(config, path.clone(), &self.budget)?;
        self.count.fetch_add(1, Relaxed);
        let slot = Slot::new(path, self.budget.clone(), Some(table));
        locked(&self.loaded).insert(code.clone(), slot.clone());
        Ok((code, slot))
    }

    /// The table whose code somebody has typed.
    pub fn find(&self, typed: &str) -> Option<(TableCode, SharedSlot)> {
        let code = TableCode::read(typed)?;
        if let Some(slot) = locked(&self.loaded).get(&code).cloned() {
            return Some((code, slot));
        }
        let path = self.folder.file_of(&code);
        if !path.exists() {
            return None;
        }
        let unread = || Slot::new(path, self.budget.clone(), None);
        let slot = locked(&self.loaded).entry(code.clone()).or_insert_with(unread).clone();
        Some((code, slot))
    }

    /// Deletes a table, which may be a damaged one.
    pub fn close(&self, code: &TableCode, slot: &mut Slot) -> Result<()> {
        match self.folder.remove(code) {
            Ok(()) => drop(self.count.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1))),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                return Err(Refusal::no_table());
            }
            Err(error) => decline!(
                INTERNAL_SERVER_ERROR,
                "the table's file cannot be deleted ({})",
                error.kind()
            ),
        }
        slot.table = None;
        slot.presence.dismiss(&Refusal::new(StatusCode::NOT_FOUND, "the table has been closed"));
        Ok(())
    }

    /// Looks after every table that is not busy, and drops the idle ones.
    pub fn sweep(&self, away_after: Duration) {
        let all = Vec::from_iter(locked(&self.loaded).values().cloned());
        for shared in all {
            if let Ok(mut slot) = shared.try_lock() {
                slot.sweep(&shared, away_after);
            }
        }
        self.unload_unused(IDLE_TIMEOUT);
    }

    /// Drops from memory each table that nobody has used for the time `idle`.
    pub fn unload_unused(&self, idle: Duration) {
        let is_idle = |slot: &Slot| slot.touched.elapsed() >= idle && !slot.presence.is_waiting();
        // A request or a bot that is under way has another reference to the slot.
        let leaves = |_: &TableCode, shared: &mut SharedSlot| {
            Arc::strong_count(shared) == 1 && shared.try_lock().is_ok_and(|slot| is_idle(&slot))
        };
        // Freeing a table takes a while, so that is done once the lock has been released.
        let unloaded = Vec::from_iter(locked(&self.loaded).extract_if(leaves));
        drop(unloaded);
    }
}
