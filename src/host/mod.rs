//! Tables that people join from devices of their own. It serves rooms over HTTP, and knows no rule.

mod activity;
mod addresses;
mod answer;
mod commands;
mod config;
mod file;
mod folder;
mod game;
mod gate;
#[cfg(test)]
mod harness;
mod limits;
mod meanwhile;
mod memory;
mod page;
mod presence;
pub mod qr;
mod query;
mod rate_limit;
mod refusal;
mod reply;
mod routes;
mod seat_requests;
mod seats;
mod secrets;
mod senders;
mod server;
mod slot;
mod sounds;
pub mod stray;
mod table;
mod tables;
#[cfg(test)]
mod tests;
mod undo;

pub use addresses::{Reach, reachable};
pub use answer::TerminalAnswer;
pub use config::TableConfig;
pub use folder::{Folder, read_text, write_whole};
pub use page::PageFiles;
pub use rate_limit::BUCKETS_REFILL;
pub use secrets::{Key, TableCode, digest, random};
pub use server::Host;
