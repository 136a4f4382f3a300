//! Every table of a host. One is read when it is asked for, and leaves memory when it is idle.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hyper::StatusCode;

use super::folder::Folder;
use super::limits::{Allowance, TABLES, WRONG_CODES};
use super::opening::Opening;
use super::refusal::{Refusal, Result, decline};
use super::secrets::Code;
use super::slot::{Shared, Slot};
use super::table::Table;

const IDLE: Duration = Duration::from_secs(30);

pub struct Tables {
    pub folder: Folder,
    pub url: String,
    loaded: Mutex<HashMap<Code, Shared>>,
    count: AtomicUsize,
    wrong_codes: Mutex<Allowance>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does slow work on a thread of its own. It is finished even if the device hangs up.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let failed =
        |_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the host has run into a fault");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}

/// Waits for a table's turn, works on it, and then sets its bots going.
pub async fn at<T: Send + 'static>(
    shared: &Shared,
    work: impl FnOnce(&mut Slot) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (mut slot, shared) = (shared.clone().lock_owned().await, shared.clone());
    blocking(move || {
        slot.touched = std::time::Instant::now();
        let result = work(&mut slot);
        slot.start_bots(&shared);
        result
    })
    .await
}

impl Tables {
    pub fn new(folder: Folder, url: String) -> Self {
        let (count, wrong_codes) =
            (folder.count_tables().into(), Allowance::new(WRONG_CODES).into());
        Self { folder, url, loaded: Mutex::default(), count, wrong_codes }
    }

    pub fn open(&self, opening: Opening) -> Result<Code> {
        if self.count.load(Relaxed) >= TABLES {
            decline!(TOO_MANY_REQUESTS, "this host has its limit of 20,000 tables: close some");
        }
        let code = Code::random();
        let path = self.folder.file_of(&code);
        let table = Table::open(opening, path.clone())?;
        self.count.fetch_add(1, Relaxed);
        locked(&self.loaded).insert(code.clone(), Slot::new(path, Some(table)));
        Ok(code)
    }

    /// The table whose code somebody has typed.
    pub fn find(&self, typed: &str) -> Result<(Code, Shared)> {
        let found = Code::read(typed).and_then(|code| {
            let (known, path) =
                (locked(&self.loaded).get(&code).cloned(), self.folder.file_of(&code));
            let load = |path| {
                locked(&self.loaded)
                    .entry(code.clone())
                    .or_insert_with(|| Slot::new(path, None))
                    .clone()
            };
            let shared = known.or_else(|| path.exists().then(|| load(path)))?;
            Some((code, shared))
        });
        match found {
            Some(found) => Ok(found),
            None if locked(&self.wrong_codes).take() => Err(Refusal::no_table()),
            None => decline!(
                TOO_MANY_REQUESTS,
                "there is no such table, and too many wrong codes were tried"
            ),
        }
    }

    /// Deletes a table, which may be a damaged one.
    pub fn close(&self, code: &Code, slot: &mut Slot) -> Result<()> {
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
        slot.company.dismiss(&Refusal::new(StatusCode::NOT_FOUND, "the table has been closed"));
        Ok(())
    }

    /// Tells each table who is away, starts bots that a full disk had stopped, and drops idle tables.
    pub fn sweep(&self) {
        let all = Vec::from_iter(locked(&self.loaded).values().cloned());
        for shared in all {
            let Ok(mut slot) = shared.try_lock() else { continue };
            let Slot { table, company, .. } = &mut *slot;
            if table.as_ref().map_or(company.is_waiting(), |table| company.count_heads(table)) {
                let _ = slot.work(|_, _| Ok(()));
            }
            slot.start_bots(&shared);
        }
        let is_idle = |slot: &Slot| slot.touched.elapsed() > IDLE && !slot.company.is_waiting();
        // A request or a bot that is under way holds the table too.
        let leaves = |_: &Code, shared: &mut Shared| {
            Arc::strong_count(shared) == 1 && shared.try_lock().is_ok_and(|slot| is_idle(&slot))
        };
        let gone = Vec::from_iter(locked(&self.loaded).extract_if(leaves));
        drop(gone);
    }
}
