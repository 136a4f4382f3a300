//! Playing alone: lessons, the campaign and the daily case, and one player's record of them.
//!
//! The [`Catalog`] is read from the files under `cases/`. It gives a case's settings, from which
//! [`Setup::of_case`](crate::save::Setup::of_case) finds a fair route. A save holds all of those
//! settings, so it opens without the catalog.

mod aftermath;
mod assignment;
mod catalog;
mod date;
mod fact;
mod lesson;
mod overview;
mod progress;
mod routes;
mod verdict;

pub use aftermath::Aftermath;
pub use assignment::{Assignment, CaseId, CaseKind, DAILY, Grade};
pub use catalog::{CaseEntry, Catalog};
pub use date::Date;
pub use lesson::Lesson;
pub use overview::{Overview, OverviewCase, OverviewThief};
pub use progress::{Notice, Progress};
pub use routes::find_seed;
pub use verdict::{Ending, MAX_STARS, Stars, Verdict};
