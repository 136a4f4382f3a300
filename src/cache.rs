//! Work that depends only on a board, done once for all the games that use it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// Values by key. Each is dropped with its last user.
pub struct WeakCache<K, V>(Mutex<Vec<(K, Weak<V>)>>);

impl<K: PartialEq, V> WeakCache<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    fn entries(&self) -> MutexGuard<'_, Vec<(K, Weak<V>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The value that is in use for a key, or else a new one. Nobody waits while that is made.
    pub fn get<E>(&self, key: K, make: impl FnOnce() -> Result<V, E>) -> Result<Arc<V>, E> {
        let find = |(own, value): &(K, Weak<V>)| (*own == key).then(|| value.upgrade())?;
        if let Some(value) = self.entries().iter().find_map(find) {
            return Ok(value);
        }
        let value = Arc::new(make()?);
        let mut entries = self.entries();
        entries.retain(|(_, value)| value.strong_count() > 0);
        entries.push((key, Arc::downgrade(&value)));
        Ok(value)
    }
}
