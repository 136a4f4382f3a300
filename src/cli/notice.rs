//! The JSON objects that the program adds to the engine's events.

use serde::Serialize;

use crate::engine::View;
use crate::page::{Seating, UndoOffer};
use crate::render::Picture;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[rustfmt::skip]
pub enum Notice<'a> {
    Error { line: Option<u64>, message: &'a str },
    Map { lines: &'a Picture },
    Show { lines: &'a Picture },
    Status(&'a View),
    Save { file: &'a str },
    Sound { on: bool },
    Quit,
    Svg { svg: &'a str },
    Kit { html: &'a str },
    Town { seed: String, text: &'a str },
    #[serde(rename = "sound")]
    Effect {
        name: &'a str, meaning: &'a str, seconds: f64,
        #[serde(skip_serializing_if = "Option::is_none")] file: Option<&'a str>,
    },
    #[serde(rename = "solved")]
    Scored { score: i32, nodes: u64, position: &'a str },
    #[serde(rename = "solved")]
    Tiled { solvable: bool, lines: Option<&'a Picture> },
    #[serde(rename = "solved")]
    Counted { solutions: u64, unique: u64 },
}

/// The JSON objects of `host` and `join`, which `docs/host-api.md` lists.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum TableNotice<'a> {
    Host { url: &'a str, key: &'a str, listen: std::net::SocketAddr },
    Opened { table: String, link: &'a str },
    Table(&'a Seating),
    Offer(&'a UndoOffer),
    Link { link: &'a str },
}
