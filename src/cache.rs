//! A cache for tables that depend only on a board, so that games on one board share them.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Locks a mutex whose value stays usable if another thread has panicked with the lock.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds its values weakly, so each is dropped with its last user.
pub struct WeakCache<K, V>(Mutex<Vec<(K, Weak<V>)>>);

impl<K: PartialEq, V> WeakCache<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    /// The value that is in use for a key, or else a new one. `make` runs without the lock.
    pub fn get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        for (cached_key, value) in locked(&self.0).iter() {
            if *cached_key == key
                && let Some(value) = value.upgrade()
            {
                return Ok(value);
            }
        }
        let value = Arc::new(make()?);
        let mut entries = locked(&self.0);
        entries.retain(|(_, value)| value.strong_count() > 0);
        entries.push((key, Arc::downgrade(&value)));
        Ok(value)
    }
}
