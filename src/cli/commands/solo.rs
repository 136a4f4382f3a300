//! `solo`: the lessons, the campaign and the daily case.

use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::flags::{OutputFlags, PlainFlag, SaveFlags, SeedFlag};
use crate::cli::repl::Repl;
use crate::cli::save::RequestedGame;
use crate::cli::solo::{CaseNotice, open_case, record_file, unfinished_case};
use crate::render::terminal::solo::overview;
use crate::save::Mode;
use crate::solo::{CaseId, Catalog, DAILY, Date, Overview, Progress};
use crate::text::{narrowed, quoted};

#[derive(Args)]
pub struct SoloArgs {
    /// A lesson or a case, such as lesson-1, classic-1, lou-3 or daily [default: the next one]
    name: Option<String>,
    /// Play the Nth route of that case [default: the first that you have not played]
    #[arg(long = "try", value_name = "N", requires = "name", value_parser = try_number)]
    try_number: Option<NonZeroU32>,
    /// Play the daily case of this date, such as 2027-01-31 [default: today]
    #[arg(long)]
    date: Option<Date>,
    /// List the lessons and cases with your stars, and play none
    #[arg(long, conflicts_with_all = ["name", "date", "export", "import"])]
    list: bool,
    /// Write your record to FILE, to carry it to a phone or another computer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "date"], help_heading = "Your record")]
    export: Option<PathBuf>,
    /// Add the record in FILE to yours
    #[arg(long, value_name = "FILE", conflicts_with_all = ["name", "date"], help_heading = "Your record")]
    import: Option<PathBuf>,
    #[command(flatten)]
    saving: SaveFlags,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    screen: PlainFlag,
}

fn try_number(text: &str) -> Result<NonZeroU32> {
    let number = narrowed(text).parse().ok();
    number.with_context(|| format!("a try is a whole number from 1, not {}", quoted(text)))
}

fn import(path: &Path, console: &mut Console) -> Result<()> {
    let other = record_file::read_from(path)?;
    record_file::update(|own| own.merge(other))?;
    console.say(format!("Added {} to your record.", path.display()));
    Ok(())
}

/// A file that is already there must be a record, and keeps all that it has.
fn export(path: &Path, console: &mut Console) -> Result<()> {
    let mut progress = record_file::read()?;
    if path.metadata().is_ok_and(|file| file.len() > 0) {
        progress.merge(record_file::read_from(path).context("that file would be overwritten")?);
    }
    record_file::write_to(path, &progress)?;
    console.say(format!("Wrote your record to {}.", path.display()));
    Ok(())
}

impl SoloArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        console.is_plain = self.screen.plain;
        if self.import.is_some() || self.export.is_some() {
            self.import.iter().try_for_each(|path| import(path, console))?;
            return self.export.iter().try_for_each(|path| export(path, console));
        }
        let catalog = Catalog::built_in();
        let progress = record_file::read()?;
        if self.list {
            for entry in catalog.entries() {
                console.emit(&CaseNotice::listed(entry, &progress));
            }
            let text =
                overview(&Overview::new(&catalog, &progress, Date::today()), "run stop-thief solo");
            console.say(text);
            return Ok(());
        }
        let name = self.name.as_deref().or(self.date.map(|_| DAILY));
        let has_save =
            self.saving.resume || self.saving.save.as_ref().is_some_and(|it| it.exists());
        if name.is_none() && has_save {
            let any_case = Mode::Solo(Box::default());
            let requested = RequestedGame::new(any_case, &SeedFlag { seed: None }, |_| Ok(()))?;
            return Repl::open(&self.saving, requested, console)?.run(console);
        }
        let id = self.choose(name, &catalog, &progress, console.interactive)?;
        let (session, journal) = open_case(&id, &self.saving, &progress, console)?;
        let shows_progress = name.is_none() && progress.has_played_any_case();
        Repl::new(session, journal, console).showing_progress(shows_progress).run(console)
    }

    /// The try to play. A script gets the first by default, whatever the player has played.
    fn choose(
        &self,
        name: Option<&str>,
        catalog: &Catalog,
        progress: &Progress,
        is_interactive: bool,
    ) -> Result<CaseId> {
        let today = Date::today();
        let named = name.map(|name| catalog.find(name, self.date, today)).transpose();
        let named = named.map_err(|error| ExitError::Usage(error.to_string()))?;
        let case = named.clone().unwrap_or_else(|| Overview::new(catalog, progress, today).next.id);
        let first = CaseId::first_try(&case.name, case.date);
        if self.try_number.is_some() || !is_interactive {
            return Ok(CaseId { try_number: self.try_number.unwrap_or(first.try_number), ..first });
        }
        let is_wanted = |id: &CaseId| named.as_ref().is_none_or(|named| named.is_same_case(id));
        Ok(unfinished_case(progress, is_wanted)
            .map_or_else(|| progress.unplayed_try(first), |(id, _)| id))
    }
}
