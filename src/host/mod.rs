//! Tables that people join from devices of their own. It serves rooms over HTTP, and knows no rule.

mod addresses;
mod answer;
mod commands;
mod company;
mod file;
mod folder;
mod game;
#[cfg(test)]
mod harness;
mod limits;
mod opening;
mod page;
pub mod qr;
mod query;
mod refusal;
mod reply;
mod routes;
mod secrets;
mod server;
mod slot;
mod table;
mod tables;
pub mod telling;
mod undo;

pub use addresses::{Reach, reachable};
pub use folder::{Folder, write_whole};
pub use opening::Opening;
pub use page::Page;
pub use secrets::{Code, Key, digest, random};
pub use server::Host;
