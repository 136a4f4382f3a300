//! Which try a link asks for, and what a player is told before it.

use serde::Serialize;

use super::Settings;
use crate::error::{Result, refuse};
use crate::solo::{CaseId, CaseKind, Catalog, Date, Progress};
use crate::text::{narrowed, quoted};

/// A lesson or a case, in the words of a link.
#[derive(Clone, Copy, Default)]
pub struct CaseRequest<'a> {
    pub name: &'a str,
    pub date: Option<&'a str>,
    pub try_number: Option<&'a str>,
}

/// One try, ready to be started or found among the stored games.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CasePlan {
    /// The query of the link that opens exactly this try.
    pub link: String,
    /// What [`Device::start_case`](super::Device::start_case) needs.
    pub settings: Settings,
    pub kind: CaseKind,
}

/// A try's link, up to the number of the try.
fn link_without_try(id: &CaseId) -> String {
    let date = id.date.map(|date| format!("&date={date}")).unwrap_or_default();
    format!("mode=solo&case={}{date}&try=", id.name)
}

impl CasePlan {
    /// A request that names no try gets one that was left half-way, or else the first unplayed one.
    /// `stored_links` are those of the games in the browser, the last played first.
    pub fn new(
        request: CaseRequest<'_>,
        progress: &Progress,
        stored_links: &[String],
        today: Date,
    ) -> Result<Self> {
        let catalog = Catalog::built_in();
        let date = request.date.map(str::parse).transpose()?;
        let first = catalog.find(request.name, date, today)?;
        let entry = catalog.entry(&first)?;
        let link = link_without_try(&first);
        let numbered =
            |text: &str| Some(CaseId { try_number: text.parse().ok()?, ..first.clone() });
        let id = match request.try_number {
            Some(text) => match numbered(&narrowed(text.trim())) {
                Some(id) => id,
                None => refuse!(Settings, "try is a whole number from 1, not {}", quoted(text)),
            },
            None => stored_links
                .iter()
                .filter_map(|stored| numbered(stored.strip_prefix(&link)?))
                .find(|id| progress.result(id).is_none())
                .unwrap_or_else(|| progress.unplayed_try(first.clone())),
        };
        // A lesson is the same at every try.
        let id = if entry.kind == CaseKind::Lesson { first } else { id };
        Ok(Self {
            link: format!("{link}{}", id.try_number),
            settings: Settings(entry.settings(&id)),
            kind: entry.kind,
        })
    }
}

/// What is worth reading before the first turn of a case.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Briefing {
    /// The words that introduce the thief, if he is new to the player.
    pub introduction: Option<String>,
    /// Says so if this route cannot change the player's stars.
    pub warning: Option<&'static str>,
    /// Whether the player has yet to play a case to its end.
    pub is_newcomer: bool,
}

impl Briefing {
    pub fn new(id: &CaseId, progress: &Progress) -> Self {
        let warning = "You have played this route before, so it cannot change your stars.";
        Self {
            introduction: Catalog::built_in().introduction(id, progress),
            warning: progress.result(id).map(|_| warning),
            is_newcomer: !progress.has_ended_a_case(),
        }
    }
}
