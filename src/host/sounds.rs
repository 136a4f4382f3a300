//! The sounds, for a page at a table, which has no engine to make them.

use std::sync::OnceLock;

use hyper::body::Bytes;

use super::refusal::{Result, decline};
use crate::render::Effect;
use crate::text::quoted;

/// The samples of the sound with this name, each as 16 bits with the low byte first.
pub fn samples(name: &str) -> Result<Bytes> {
    static CACHE: [OnceLock<Bytes>; Effect::ALL.len()] =
        [const { OnceLock::new() }; Effect::ALL.len()];
    let Some((effect, cached)) = Effect::ALL.iter().zip(&CACHE).find(|(it, _)| it.name() == name)
    else {
        decline!(NOT_FOUND, "there is no sound called {}", quoted(name))
    };
    let synthesize = || effect.samples().into_iter().flat_map(i16::to_le_bytes).collect();
    Ok(cached.get_or_init(synthesize).clone())
}
