//! What a command gave, beside any news.

use crate::engine::{Event, MapExtent};

pub enum CommandResult {
    Events(Vec<Event>),
    Map(MapExtent),
    Status,
    Board,
}

impl CommandResult {
    /// The page and a terminal draw a map or the status themselves.
    pub fn into_events(self) -> Vec<Event> {
        if let Self::Events(events) = self { events } else { Vec::new() }
    }
}
