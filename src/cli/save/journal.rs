//! The files that follow a game's record.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::file::{self, SaveFile, read_record};
use super::{Requested, state};
use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::flags::Saving;
use crate::cli::notice::Notice;
use crate::engine::Engine;
use crate::save::{Mode, Record};

/// What to type to play a mode.
fn invocation(mode: &Mode) -> String {
    match mode {
        Mode::Scanner => "stop-thief".into(),
        _ if mode.has_thief() => format!("stop-thief {}", mode.name()),
        _ => format!("stop-thief parlor {}", mode.name()),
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

/// A game's files. A line is in them before the reply to it is shown. The default has none.
#[derive(Default)]
pub struct Journal {
    resumed: bool,
    /// The file that the user named.
    named: Sink,
    /// The copy in the state directory, for a game at a terminal.
    copy: Option<Sink>,
    linked: bool,
}

impl Journal {
    /// Starts or continues the game that the flags mean.
    pub fn open(
        saving: &Saving,
        requested: Requested<'_>,
        console: &mut Console,
    ) -> Result<(Engine, Self)> {
        let mut journal = Self { copy: console.live.then(Sink::default), ..Self::default() };
        let mode = requested.setup.mode.name();
        let path = match saving.resume {
            true => {
                Some(state::latest_copy(mode).map(|copy| state::original(&copy).unwrap_or(copy))?)
            }
            false => saving.save.clone(),
        };
        let saved = path.as_ref().map(|path| journal.claim(path, console)).transpose()?.flatten();
        let engine = match saved.zip(path.map(|path| path.display().to_string())) {
            None => Engine::new(requested.setup)?,
            Some((record, path)) if record.setup().mode.name() != mode => {
                let mode = invocation(&record.setup().mode);
                bail!("{path} holds another kind of game: continue it with {mode} --save")
            }
            Some((record, path)) => {
                requested.agrees_with(record.setup())?;
                journal.resumed = true;
                Engine::restore(record).context(path)?
            }
        };
        journal.write(console, engine.record())?;
        Ok((engine, journal))
    }

    /// Takes a file to write to, and reads the game that is in it, if any.
    fn claim(&mut self, path: &Path, console: &mut Console) -> Result<Option<Record>> {
        match file::open_for_writing(path) {
            Ok(file) => {
                let (file, saved) = SaveFile::claim(path, file, console)?;
                let sink = self.copy.as_mut().filter(|_| state::is_copy(path));
                sink.unwrap_or(&mut self.named).file = Some(file);
                Ok(saved)
            }
            Err(error) => {
                Sink::default().settle(Err(error).context(path.display().to_string()), console)?;
                let has_content =
                    path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
                has_content.then(|| read_record(path, console)).transpose()
            }
        }
    }

    /// Whether the game came from a file.
    pub fn is_resumed(&self) -> bool {
        self.resumed
    }

    /// The longest line that every file has room for.
    pub fn room(&self) -> usize {
        let files = self.copy.iter().chain([&self.named]).flat_map(|sink| &sink.file);
        files.map(SaveFile::room).min().unwrap_or(usize::MAX)
    }

    /// Brings every file up to date.
    pub fn write(&mut self, console: &mut Console, record: &Record) -> Result<()> {
        let result = self.named.catch_up(record, console);
        self.named.settle(result, console)?;
        // A game in which nothing has happened must not hide the one that `--resume` is for.
        let Some(copy) = self.copy.as_mut().filter(|_| record.lines().next().is_some()) else {
            return Ok(());
        };
        let mut write_copy = || {
            if copy.file.is_none() {
                let (path, file) = state::create_copy(record.setup().mode.name())?;
                copy.file = Some(SaveFile::claim(&path, file, console)?.0);
            }
            copy.catch_up(record, console)
        };
        let result = write_copy();
        if let (Ok(()), Some(copy), Some(named), false) =
            (&result, &copy.file, &self.named.file, self.linked)
        {
            state::link(&copy.path, &named.path, record);
            self.linked = true;
        }
        copy.settle(result, console)
    }

    /// The `save` command.
    pub fn save_as(&mut self, console: &mut Console, record: &Record, typed: &str) -> Result<()> {
        let path = typed_path(typed);
        let is_target = |file: &SaveFile| {
            path.canonicalize()
                .is_ok_and(|path| file.path.canonicalize().is_ok_and(|own| own == path))
        };
        let failed = || format!("cannot save to {}", path.display());
        let files = self.copy.iter_mut().chain([&mut self.named]).flat_map(|sink| &mut sink.file);
        let own = { files }.find(|file| is_target(file));
        if let Some(file) = own {
            file.catch_up(record, console.live).with_context(failed)?;
        } else {
            let file = file::open_for_writing(&path).with_context(failed)?;
            let (mut file, saved) =
                SaveFile::claim(&path, file, console).context("the file is left as it is")?;
            if saved.is_some_and(|saved| !record.continues(&saved)) {
                bail!(
                    "{} holds another game, and is left as it is: choose another name",
                    path.display()
                );
            }
            file.catch_up(record, console.live).with_context(failed)?;
            (self.named, self.linked) = (Sink { file: Some(file), failing: false }, false);
            self.write(console, record)?;
        }
        let name = path.display().to_string();
        console.reply(
            &Notice::Save { file: &name },
            format!("Saved to {name}, and every later command will be too."),
        );
        Ok(())
    }

    /// Tells a person who is leaving how to come back.
    pub fn farewell(&self, console: &mut Console, record: &Record) {
        let mut saved = [&self.named]
            .into_iter()
            .chain(&self.copy)
            .filter(|sink| !sink.failing)
            .flat_map(|sink| &sink.file);
        if let (Some(file), Some(_)) = (saved.next(), record.lines().next()) {
            console.say(format!(
                "Saved in {}\nContinue with: {} --resume",
                file.path.display(),
                invocation(&record.setup().mode)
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
