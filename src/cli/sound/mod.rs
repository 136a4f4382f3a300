//! Playing sounds, through the system's own player.

mod player;
mod speaker;

pub use player::write_wav;
pub use speaker::Speaker;
