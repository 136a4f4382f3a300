//! Starts a lesson or a case, or resumes one that was left half-way.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::flags::SaveFlags;
use crate::cli::save::{Journal, RequestedGame, kept_games, original, try_read};
use crate::engine::Session;
use crate::save::Setup;
use crate::solo::{CaseEntry, CaseId, CaseKind, Catalog, Date, Progress, Stars};
use crate::thief::Crook;

/// Looking further back would slow every start, for cases that were long forgotten.
const MAX_SAVES_SEARCHED: usize = 40;

/// The event `case`.
#[derive(Serialize)]
#[serde(tag = "event", rename = "case")]
pub struct CaseNotice<'a> {
    name: &'a str,
    kind: CaseKind,
    title: &'a str,
    stars: Stars,
    wanted: Option<Crook>,
    town: Option<&'a str>,
    #[serde(flatten)]
    opened: Option<OpenedCase>,
}

#[derive(Serialize)]
struct OpenedCase {
    #[serde(rename = "try")]
    try_number: u32,
    date: Option<Date>,
    par: u32,
    limit: u32,
}

impl<'a> CaseNotice<'a> {
    pub fn listed(entry: &'a CaseEntry, progress: &Progress) -> Self {
        Self {
            name: &entry.name,
            kind: entry.kind,
            title: &entry.title,
            stars: progress.best(&CaseId::first_try(&entry.name, None)),
            wanted: entry.wanted,
            town: entry.town.as_deref(),
            opened: None,
        }
    }

    pub fn opened(entry: &'a CaseEntry, id: &CaseId, progress: &Progress) -> Self {
        let opened = OpenedCase {
            try_number: id.try_number.get(),
            date: id.date,
            par: entry.grade.par,
            limit: entry.turn_limit(),
        };
        Self { stars: progress.best(id), opened: Some(opened), ..Self::listed(entry, progress) }
    }
}

/// The latest kept try that `is_wanted` and has no result yet, with its file.
pub fn unfinished_case(
    progress: &Progress,
    is_wanted: impl Fn(&CaseId) -> bool,
) -> Option<(CaseId, PathBuf)> {
    let games = kept_games().ok()?.into_iter().rev().filter(|game| game.name.starts_with("solo-"));
    games.take(MAX_SAVES_SEARCHED).find_map(|game| {
        let path = original(&game.path).unwrap_or(game.path);
        let id = try_read(&path)?.setup().assignment()?.id.clone();
        (progress.result(&id).is_none() && is_wanted(&id)).then_some((id, path))
    })
}

/// Opens one try. At a terminal, it goes on where it was left, unless `saving` names a file.
pub fn open_case(
    id: &CaseId,
    saving: &SaveFlags,
    progress: &Progress,
    console: &mut Console,
) -> Result<(Session, Journal)> {
    let settings = Catalog::built_in().entry(id)?.settings(id);
    let given = |key: &str| Some(settings.iter().find(|(own, _)| *own == key)?.1.as_str());
    let (setup, _tabulated_rules) = Setup::of_case(given)?;
    let may_resume = console.interactive && saving.save.is_none() && !saving.resume;
    let unfinished = may_resume.then(|| unfinished_case(progress, |own| own == id)).flatten();
    let resuming = unfinished.map(|(_, path)| SaveFlags { save: Some(path), resume: false });
    Journal::open(resuming.as_ref().unwrap_or(saving), RequestedGame::exactly(setup), console)
}
