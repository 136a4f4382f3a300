//! The rate limits of one table, each for one kind of sender.

use std::collections::HashMap;

use super::limits::TABLE_REQUESTS;
use super::rate_limit::TokenBucket;

/// Those who share one rate limit at a table. A flood from one sender leaves the others alone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sender {
    Owner,
    /// By name, since the seats change between games.
    Player(String),
    Watchers,
    /// Devices without a key that take a seat, or ask for one.
    Newcomers,
    WrongKeys,
    /// Any key, while the table's file has yet to be read.
    UnreadTable,
}

#[derive(Default)]
pub struct TableLimits(HashMap<Sender, TokenBucket>);

impl TableLimits {
    pub fn of(&mut self, sender: &Sender) -> &mut TokenBucket {
        self.0.entry(sender.clone()).or_insert_with(|| TokenBucket::new(TABLE_REQUESTS))
    }
}
