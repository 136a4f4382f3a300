//! What must be undone on every way out: a return, a panic or a signal.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::cache::locked;

static TASKS: Mutex<BTreeMap<usize, Box<dyn FnOnce() + Send>>> = Mutex::new(BTreeMap::new());

/// A task that runs once: when this is dropped, or when a signal ends the program.
pub struct Cleanup(usize);

impl Cleanup {
    pub fn new(task: impl FnOnce() + Send + 'static) -> Self {
        Self::after(|| (), task).1
    }

    /// Does `work`, which `task` undoes. No signal's cleanup can come between the two.
    pub fn after<T>(work: impl FnOnce() -> T, task: impl FnOnce() + Send + 'static) -> (T, Self) {
        let mut tasks = locked(&TASKS);
        let key = tasks.last_key_value().map_or(0, |(key, _)| key + 1);
        tasks.insert(key, Box::new(task));
        (work(), Self(key))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let mut tasks = locked(&TASKS);
        if let Some(task) = tasks.remove(&self.0) {
            task();
        }
    }
}

/// Runs every task, the latest first, and then `end`. Meanwhile nothing new can be started.
pub fn run_all(end: impl FnOnce()) {
    let mut tasks = locked(&TASKS);
    std::mem::take(&mut *tasks).into_values().rev().for_each(|task| task());
    end();
}
