//! A table in memory, and the bots that play at it in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, oneshot};

use super::company::Company;
use super::refusal::Result;
use super::table::Table;

/// Each table has a lock of its own, so one never holds up another.
pub type Shared = Arc<Mutex<Slot>>;

pub struct Slot {
    path: PathBuf,
    /// `None` until it is read from its file.
    pub table: Option<Table>,
    pub company: Company,
    pub touched: Instant,
    /// While bots are playing: those who want to know when they have stopped.
    bots: Option<Vec<oneshot::Sender<()>>>,
}

impl Slot {
    pub fn new(path: PathBuf, table: Option<Table>) -> Shared {
        let (company, touched) = (Company::default(), Instant::now());
        Arc::new(Mutex::new(Self { path, table, company, touched, bots: None }))
    }

    /// Does some work on the table, and tells those who wait. It may take long, and wait for the disk.
    pub fn work<T>(
        &mut self,
        work: impl FnOnce(&mut Table, &mut Company) -> Result<T>,
    ) -> Result<T> {
        // After a panic or a failed write, the next request starts from the file.
        let mut table = self.table.take().map_or_else(|| Table::load(self.path.clone()), Ok)?;
        let result = work(&mut table, &mut self.company);
        if !table.is_spoilt {
            self.company.wake(&mut table);
            self.table = Some(table);
        }
        result
    }

    /// Sets the bots going, if it is their turn.
    pub fn start_bots(&mut self, shared: &Shared) {
        if self.bots.is_none() && self.table.as_ref().is_some_and(Table::is_bots_turn) {
            let shared = shared.clone();
            let thread = std::thread::Builder::new().spawn(move || play(&shared));
            self.bots = thread.is_ok().then(Vec::new);
        }
    }

    /// While bots are playing, it gives something that ends when they stop.
    pub fn bots_at_rest(&mut self) -> Option<oneshot::Receiver<()>> {
        let (sender, receiver) = oneshot::channel();
        let listeners = self.bots.as_mut()?;
        listeners.retain(|listener| !listener.is_closed());
        listeners.push(sender);
        Some(receiver)
    }
}

/// Whether the bots may go on.
fn step(table: &mut Table) -> Result<bool> {
    if table.is_bots_turn() {
        let is_persons = !table.game.room.is_bots_turn();
        table.game.step_bot()?;
        table.offer.take_if(|_| is_persons || table.game.is_over());
        table.commit(None)?;
    }
    Ok(table.is_bots_turn())
}

fn play(shared: &Shared) {
    /// If only bots that stand in are left, people get this long a move to come back.
    const PATIENCE: Duration = Duration::from_secs(1);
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
            let standing_in = table.chairs.iter().filter(|chair| chair.has_stand_in).count();
            standing_in > 0 && standing_in == table.players.people()
        });
        drop(slot);
        if is_deserted {
            std::thread::sleep(PATIENCE);
        }
    }
}
