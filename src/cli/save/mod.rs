//! Keeps a game's record, and the files that follow it.

mod file;
mod state;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use stop_thief::table::{Record, Setup};
use stop_thief::text::printable;

pub use file::read_record;
pub use state::state_directory;

use super::flags::{Saving, Wanted};
use super::{Console, Failure};
use file::SaveFile;

/// The mode that plays a kind of game, as it is typed.
fn invocation(game: &str) -> String {
    match game {
        "scanner" => "stop-thief".into(),
        "play" | "track" => format!("stop-thief {game}"),
        parlor => format!("stop-thief parlor {}", printable(parlor)),
    }
}

/// A file that follows the record, or should.
#[derive(Default)]
struct Sink {
    file: Option<SaveFile>,
    /// A failure is reported once, and so is the recovery.
    failing: bool,
}

impl Sink {
    fn settle(&mut self, result: Result<()>, console: &mut Console) -> Result<()> {
        let was_failing = std::mem::replace(&mut self.failing, result.is_err());
        match result {
            Err(error) if !console.live => {
                bail!(Failure::Fatal(format!("cannot save to {error:#}")))
            }
            Err(error) if !was_failing => console.warn(format!(
                "cannot save to {error:#}. The game goes on; save FILE puts it elsewhere."
            )),
            Ok(()) if was_failing => console.say("Saving works again."),
            _ => {}
        }
        Ok(())
    }

    fn catch_up(&mut self, record: &Record, console: &Console) -> Result<()> {
        // At a person's pace, it costs nothing to survive a flat battery too.
        let Some(file) = &mut self.file else { return Ok(()) };
        file.catch_up(record, console.live).with_context(|| file.path.display().to_string())
    }
}

/// A game's record. A line is in its files before the reply to it is shown.
pub struct Journal {
    pub record: Record,
    /// The file that the record was read from.
    source: Option<PathBuf>,
    /// The file that the user named.
    named: Sink,
    /// The copy in the state directory, for a game at a terminal.
    copy: Option<Sink>,
    linked: bool,
}

impl Journal {
    /// A journal that writes no file.
    pub fn detached(setup: Setup) -> Self {
        Self {
            record: Record::new(setup),
            source: None,
            named: Sink::default(),
            copy: None,
            linked: false,
        }
    }

    /// Finds the game that the flags mean. Nothing is written until [`Self::begin`].
    pub fn open(saving: &Saving, wanted: Wanted, console: &mut Console) -> Result<Self> {
        let game = wanted.complete.game().to_owned();
        let mut journal = Self::detached(wanted.complete.clone());
        journal.copy = console.live.then(Sink::default);
        let path = match &saving.save {
            Some(path) => path.clone(),
            None if saving.resume => {
                state::latest_copy(&game).map(|copy| state::original(&copy).unwrap_or(copy))?
            }
            None => return Ok(journal),
        };

        let saved = match file::open_for_writing(&path) {
            Ok(file) => {
                let (file, saved) = SaveFile::claim(&path, file, console)?;
                let sink = journal.copy.as_mut().filter(|_| state::is_copy(&path));
                sink.unwrap_or(&mut journal.named).file = Some(file);
                saved
            }
            Err(error) => {
                Sink::default().settle(Err(error).context(path.display().to_string()), console)?;
                let has_content =
                    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
                has_content.then(|| read_record(&path, console)).transpose()?
            }
        };
        if let Some(record) = saved {
            if record.setup.game() != game {
                let mode = invocation(record.setup.game());
                bail!(
                    "{} holds another kind of game: continue it with {mode} --save",
                    path.display()
                );
            }
            wanted.agrees_with(&record.setup)?;
            (journal.record, journal.source) = (record, Some(path));
        }
        Ok(journal)
    }

    /// Whether the game came from a file.
    pub fn is_resumed(&self) -> bool {
        self.source.is_some()
    }

    /// Builds the game from the record, and only if that works lets the files follow it.
    pub fn begin<T>(
        &mut self,
        console: &mut Console,
        build: impl FnOnce(&Record) -> Result<T>,
    ) -> Result<T> {
        let game = match &self.source {
            Some(path) => {
                build(&self.record).map_err(|error| anyhow!("{}: {error:#}", path.display()))?
            }
            None => build(&self.record)?,
        };
        self.write(console)?;
        Ok(game)
    }

    /// Refuses a command whose line, of at most this length, would make a save too large.
    pub fn reserve(&self, length: usize) -> Result<()> {
        let mut files = self.copy.iter().chain([&self.named]).flat_map(|sink| &sink.file);
        if !files.all(|file| file.has_room(length)) {
            bail!("this would make the save too large: {}", file::TOO_LARGE);
        }
        Ok(())
    }

    /// Records a command that was carried out.
    pub fn push(&mut self, console: &mut Console, command: &str, result: &str) -> Result<()> {
        self.record.push(command, result);
        self.write(console)
    }

    fn write(&mut self, console: &mut Console) -> Result<()> {
        let result = self.named.catch_up(&self.record, console);
        self.named.settle(result, console)?;
        // A game in which nothing has happened must not hide the one that `--resume` is for.
        let Some(copy) = self.copy.as_mut().filter(|_| self.record.lines().next().is_some()) else {
            return Ok(());
        };
        let mut write_copy = || {
            if copy.file.is_none() {
                let (path, file) = state::create_copy(self.record.setup.game())?;
                copy.file = Some(SaveFile::claim(&path, file, console)?.0);
            }
            copy.catch_up(&self.record, console)
        };
        let result = write_copy();
        if let (Ok(()), Some(copy), Some(named), false) =
            (&result, &copy.file, &self.named.file, self.linked)
        {
            state::link(&copy.path, &named.path, &self.record);
            self.linked = true;
        }
        copy.settle(result, console)
    }

    /// The `save` command.
    pub fn save_as(&mut self, console: &mut Console, typed: &str) -> Result<()> {
        let path = typed_path(typed);
        let is_target = |file: &SaveFile| {
            path.canonicalize()
                .is_ok_and(|path| file.path.canonicalize().is_ok_and(|own| own == path))
        };
        let failed = || format!("cannot save to {}", path.display());
        let files = self.copy.iter_mut().chain([&mut self.named]).flat_map(|sink| &mut sink.file);
        let own = { files }.find(|file| is_target(file));
        if let Some(file) = own {
            file.catch_up(&self.record, console.live).with_context(failed)?;
        } else {
            let file = file::open_for_writing(&path).with_context(failed)?;
            let (mut file, saved) =
                SaveFile::claim(&path, file, console).context("the file is left as it is")?;
            if saved.is_some_and(|saved| !self.record.continues(&saved)) {
                bail!(
                    "{} holds another game, and is left as it is: choose another name",
                    path.display()
                );
            }
            file.catch_up(&self.record, console.live).with_context(failed)?;
            (self.named, self.linked) = (Sink { file: Some(file), failing: false }, false);
            self.write(console)?;
        }
        let name = path.display().to_string();
        console.reply(
            json!({"event": "save", "file": name}),
            format!("Saved to {name}, and every later command will be too."),
        );
        Ok(())
    }

    /// Tells a person who is leaving how to come back.
    pub fn farewell(&self, console: &mut Console) {
        let mut saved = [&self.named]
            .into_iter()
            .chain(&self.copy)
            .filter(|sink| !sink.failing)
            .flat_map(|sink| &sink.file);
        if let (Some(file), Some(_)) = (saved.next(), self.record.lines().next()) {
            console.say(format!(
                "Saved in {}\nContinue with: {} --resume",
                file.path.display(),
                invocation(self.record.setup.game())
            ));
        }
    }
}

/// A path as typed at a prompt, where no shell removes quotes or expands `~`.
fn typed_path(typed: &str) -> PathBuf {
    let unquoted =
        ['"', '\''].into_iter().find_map(|quote| typed.strip_prefix(quote)?.strip_suffix(quote));
    let typed = unquoted.map_or_else(|| typed.replace("\\ ", " "), str::to_owned);
    match (typed.strip_prefix("~/"), etcetera::home_dir()) {
        (Some(rest), Ok(home)) => home.join(rest),
        _ => Path::new(&typed).into(),
    }
}
