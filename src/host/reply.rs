//! What a command gave, beside any news.

use crate::engine::{Event, MapExtent};

pub enum Reply {
    Events(Vec<Event>),
    Map(MapExtent),
    Status,
    Board,
}
