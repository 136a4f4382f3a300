//! The library, used as another program would use it.

mod boards;
mod daily;
mod engine;
mod gang;
mod imports;
mod interface;
mod model;
mod offers;
mod page;
mod record;
mod review;
mod ruses;
mod scanner;
mod solo;
mod towns;
mod tracker;
mod why;
mod workflows;

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/hot_seat.rs"]
mod hot_seat;

use stop_thief::board::Space;

fn space(number: u16) -> Space {
    Space::new(number).unwrap()
}
