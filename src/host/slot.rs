//! A table in memory, and the bots that play at it in the background.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, oneshot};
use tokio::time::timeout;

use super::memory::MemoryBudget;
use super::presence::Presence;
use super::refusal::{Refusal, Result};
use super::senders::TableLimits;
use super::table::HostedTable;
use crate::engine::Controller;

/// The longest that the answer to a move waits for the bots' replies.
const BOT_REPLY_TIMEOUT: Duration = Duration::from_secs(2);
/// The pause between moves when bots stand in for every person, so that people can come back.
const DESERTED_PAUSE: Duration = Duration::from_secs(1);

/// Each table has a lock of its own, so one never holds up another.
pub type SharedSlot = Arc<Mutex<Slot>>;

pub struct Slot {
    path: PathBuf,
    budget: Arc<MemoryBudget>,
    /// `None` until it is read from its file, and again after a panic or a failed write.
    pub table: Option<HostedTable>,
    pub presence: Presence,
    pub limits: TableLimits,
    pub touched: Instant,
    /// While bots are playing: those who want to know when they have stopped.
    bots: Option<Vec<oneshot::Sender<()>>>,
}

/// Turns a panic into a refusal, so that one table's fault ends no thread that others need.
fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Refusal::fault()))
}

impl Slot {
    pub fn new(path: PathBuf, budget: Arc<MemoryBudget>, table: Option<HostedTable>) -> SharedSlot {
        Arc::new(Mutex::new(Self {
            path,
            budget,
            table,
            presence: Presence::default(),
            limits: TableLimits::default(),
            touched: Instant::now(),
            bots: None,
        }))
    }

    /// Reads the table's file, unless the table is in memory.
    pub fn load(&mut self) -> Result<()> {
        if self.table.is_none() {
            self.table = Some(contain(|| HostedTable::load(self.path.clone(), &self.budget))?);
        }
        Ok(())
    }

    /// Does some work on the table, and tells those who wait. It may take long, and wait for the disk.
    pub fn work<T>(
        &mut self,
        work: impl FnOnce(&mut HostedTable, &mut Presence) -> Result<T>,
    ) -> Result<T> {
        self.load()?;
        let mut table = self.table.take().expect("it has just been loaded");
        let result = contain(|| {
            let result = work(&mut table, &mut self.presence);
            if !table.needs_reload {
                self.presence.wake(&mut table);
                self.table = Some(table);
            }
            result
        });
        self.presence.send_answers();
        result
    }

    /// Tells the table who is away. If devices are waiting at a table that a panic or a full disk
    /// has unloaded, it is read again, so that its bots go on.
    pub fn sweep(&mut self, shared: &SharedSlot, away_after: Duration) {
        if self.table.is_some() || self.presence.is_waiting() {
            let _ = self.work(|table, presence| {
                presence.update_presence(table, away_after);
                Ok(())
            });
        }
        self.start_bots(shared);
    }

    /// Sets the bots going, if it is their turn.
    pub fn start_bots(&mut self, shared: &SharedSlot) {
        if self.bots.is_none() && self.table.as_ref().is_some_and(|table| table.game.is_bots_turn())
        {
            let shared = shared.clone();
            let thread = std::thread::Builder::new().spawn(move || play(&shared));
            self.bots = thread.is_ok().then(Vec::new);
        }
    }
}

/// Returns when the table's bots have stopped, or have had their time.
pub async fn wait_for_bots(shared: &SharedSlot) {
    let (sender, stopped) = oneshot::channel();
    match &mut shared.lock().await.bots {
        Some(listeners) => {
            listeners.retain(|listener| !listener.is_closed());
            listeners.push(sender);
        }
        None => return,
    }
    let _ = timeout(BOT_REPLY_TIMEOUT, stopped).await;
}

/// Makes one move for a bot. Returns whether another is due.
fn step(table: &mut HostedTable) -> Result<bool> {
    #[cfg(test)]
    assert!(!table.panics_in.contains(&"bot"), "a test asked for this panic");
    if table.game.is_bots_turn() {
        let session = &mut table.game.session;
        let is_stand_in = session.turn().is_some_and(|turn| turn.controller == Controller::StandIn);
        session.step_bot()?;
        if is_stand_in || table.game.is_over() {
            table.let_offer_lapse();
        }
        table.commit(None)?;
    }
    Ok(table.game.is_bots_turn())
}

fn play(shared: &SharedSlot) {
    // People's moves at other tables come first. Only Linux sets this for one thread.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    loop {
        let mut slot = shared.blocking_lock();
        if !matches!(slot.work(|table, _| step(table)), Ok(true)) {
            slot.bots = None;
            return;
        }
        let is_deserted = slot.table.as_ref().is_some_and(|table| {
            let standing_in =
                table.seat_records.iter().filter(|seat_record| seat_record.has_stand_in).count();
            standing_in > 0 && standing_in == table.players.people()
        });
        drop(slot);
        if is_deserted {
            std::thread::sleep(DESERTED_PAUSE);
        }
    }
}
