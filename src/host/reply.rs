//! What a command gave, beside any news.

use crate::engine::{Event, Frame};

pub enum Reply {
    Events(Vec<Event>),
    Map(Frame),
    Status,
    Board,
}
