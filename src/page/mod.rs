//! A session in the terms that the page draws. It is for the page's wrapper and the host alone:
//! nothing in it is promised, and any release may change it.

mod about;
mod beat;
mod cases;
mod chase;
#[cfg(feature = "typescript")]
mod constants;
mod daily;
mod delivery;
mod device;
mod error;
#[cfg(all(test, feature = "cli"))]
pub(crate) mod harness;
mod hideout;
mod log;
mod offer;
mod playback;
mod puzzle;
mod record;
mod review;
mod seating;
mod settings;
mod solo;
mod step;
mod table_summary;

pub use about::{About, Started};
pub use cases::{Briefing, CasePlan, CaseRequest};
#[cfg(feature = "typescript")]
pub use constants::constants;
pub use delivery::{Delivery, Invitation, Parcel};
pub use device::Device;
pub use error::PageError;
pub use log::{Log, LogLine};
pub use offer::{PickTarget, Picked};
pub use playback::PlaybackFrame;
pub use record::RecordSummary;
pub use review::{Chapter, chapters};
pub use seating::{
    Handover, RequestState, RequestStatus, SeatChange, SeatRequest, Seating, Sitter, UndoOffer,
};
pub use settings::Settings;
pub use step::Step;

pub use crate::encoding::decode;
pub use crate::engine::help::gang::example;
pub use crate::render::kit::kit;
pub use crate::render::map::Layout;
pub use crate::solo::{Aftermath, CaseId, Catalog, Date, Notice, Overview, Progress, Stars};
