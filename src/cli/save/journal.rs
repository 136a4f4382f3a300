//! Keeps a game's save files up to date with its record.

use anyhow::{Context, Result, anyhow, bail};

use super::file::SaveFile;
use super::{RequestedGame, state};
use crate::cli::console::Console;
use crate::cli::exit::ExitError;
use crate::cli::flags::SaveFlags;
use crate::cli::notice::Notice;
use crate::cli::typed_path::typed_path;
use crate::engine::Session;
use crate::save::{Mode, Record};
use crate::text::quoted;

/// What to type to play a mode.
fn invocation(mode: &Mode) -> String {
    match mode {
        Mode::Scanner => "stop-thief".into(),
        _ if mode.has_thief() => format!("stop-thief {}", mode.name()),
        _ => format!("stop-thief parlor {}", mode.name()),
    }
}

/// One of a game's files, and whether the last write to it failed.
#[derive(Default)]
struct JournalFile {
    file: Option<SaveFile>,
    /// Why the file is behind, if it is. That is reported once, and so is the recovery.
    failure: Option<String>,
}

impl JournalFile {
    fn catch_up(&mut self, record: &Record, console: &Console) -> Result<()> {
        // At a person's pace, syncing each write costs nothing, and the save survives a power cut.
        self.file.as_mut().map_or(Ok(()), |file| file.catch_up(record, console.interactive))
    }

    /// A failed write ends a script, but only warns a person.
    fn report_result(&mut self, result: Result<()>, console: &mut Console) -> Result<()> {
        let failure = result.err().map(|error| format!("cannot save to {error:#}"));
        match (std::mem::replace(&mut self.failure, failure), &self.failure) {
            (_, Some(failure)) if !console.interactive => bail!(ExitError::Fatal(failure.clone())),
            (None, Some(failure)) => {
                console.warn(format!("{failure}. The game goes on; save FILE puts it elsewhere."));
            }
            (Some(_), None) => console.say("Saving works again."),
            _ => {}
        }
        Ok(())
    }

    fn if_up_to_date(&self) -> Option<&SaveFile> {
        if self.failure.is_none() { self.file.as_ref() } else { None }
    }
}

/// A game's files. Each move is written before its reply is shown. The default saves nothing.
#[derive(Default)]
pub struct Journal {
    resumed: bool,
    /// The file that the user named.
    named: JournalFile,
    /// The copy in the state directory, for a game at a terminal.
    copy: Option<JournalFile>,
    /// Whether the state directory has a note that the copy belongs to the named file.
    linked: bool,
}

impl Journal {
    /// Starts or continues the game that the flags mean. If that is refused, no file is made.
    pub fn open(
        saving: &SaveFlags,
        requested: RequestedGame<'_>,
        console: &mut Console,
    ) -> Result<(Session, Self)> {
        // A lesson takes a minute, and is not worth resuming.
        let has_copy = console.interactive && !requested.setup.is_lesson();
        let mut journal = Self { copy: has_copy.then(JournalFile::default), ..Self::default() };
        let mode = requested.setup.mode.name();
        let mut path = saving.save.clone();
        if saving.resume {
            let copy = state::latest_copy(mode)?;
            path = Some(state::original(&copy).unwrap_or(copy));
        }
        let mut saved = None;
        if let Some(path) = &path {
            let (file, record) = SaveFile::claim(path, console)?;
            match &mut journal.copy {
                Some(copy) if state::is_copy(path) => copy.file = Some(file),
                _ => journal.named.file = Some(file),
            }
            saved = record.map(|record| (record, path.display().to_string()));
        }
        let session = match saved {
            None => {
                requested.setup.seats().check_names()?;
                Session::new(requested.setup)?
            }
            Some((record, path)) if record.setup().mode.name() != mode => {
                let mode = invocation(&record.setup().mode);
                bail!("{path} holds another kind of game: continue it with {mode} --save")
            }
            Some((record, path)) => {
                requested.agrees_with(record.setup())?;
                journal.resumed = true;
                Session::restore(record).context(path)?
            }
        };
        journal.write(console, session.record())?;
        Ok((session, journal))
    }

    /// The named file comes first.
    fn files(&self) -> impl Iterator<Item = &JournalFile> + use<'_> {
        [&self.named].into_iter().chain(&self.copy)
    }

    /// Whether the game came from a file.
    pub fn is_resumed(&self) -> bool {
        self.resumed
    }

    /// A line for a new game's banner, if the last one of its mode was left unfinished.
    pub fn reminder(&self, mode: &Mode) -> Option<String> {
        // A case goes on by itself.
        let is_case = matches!(mode, Mode::Solo(_));
        if self.copy.is_none() || self.resumed || is_case || !state::has_unfinished(mode.name()) {
            return None;
        }
        let invocation = invocation(mode);
        Some(format!("Your last game is unfinished. To go on: quit, then {invocation} --resume"))
    }

    /// How a finished game can be watched again.
    pub fn how_to_watch(&self) -> String {
        let Some(file) = self.files().find_map(JournalFile::if_up_to_date) else {
            return "To watch it again, type save FILE, and then run: stop-thief playback FILE"
                .into();
        };
        let path = file.path.display().to_string();
        let start = if path.starts_with('-') { "./" } else { "" };
        let word = match shlex::try_quote(&path) {
            Ok(word) if word == path || !cfg!(windows) => word,
            _ => format!("\"{path}\"").into(),
        };
        format!("Watch it again with: stop-thief playback {start}{word}")
    }

    /// Where the game is saved and how to go on with it, if anything has been saved.
    pub fn how_to_resume(&self, record: &Record) -> Option<String> {
        record.lines().next()?;
        let path = self.files().find_map(JournalFile::if_up_to_date)?.path.display();
        let has_copy = self.copy.iter().any(|copy| copy.if_up_to_date().is_some());
        if let Some(assignment) = record.setup().assignment().filter(|_| has_copy) {
            return Some(format!("Saved in {path}\nContinue with: {}", assignment.id.command()));
        }
        let how =
            if has_copy && record.has_person_acted() { "--resume" } else { "--save and that file" };
        let invocation = invocation(&record.setup().mode);
        Some(format!("Saved in {path}\nContinue with: {invocation} {how}"))
    }

    /// The longest line that every file has room for.
    pub fn max_line_length(&self) -> usize {
        let files = self.files().flat_map(|target| &target.file);
        files.map(SaveFile::max_line_length).min().unwrap_or(usize::MAX)
    }

    /// Brings every file up to date.
    pub fn write(&mut self, console: &mut Console, record: &Record) -> Result<()> {
        if self.named.file.is_some() {
            let result = self.named.catch_up(record, console);
            self.named.report_result(result, console)?;
        }
        let Some(copy) = &mut self.copy else { return Ok(()) };
        // A game that was started by mistake is not worth a copy, but one between bots may be.
        if !record.has_person_acted() && record.setup().seats().people() > 0 {
            return Ok(());
        }
        let result = state::ensure_copy(&mut copy.file, record)
            .and_then(|()| copy.catch_up(record, console));
        copy.report_result(result, console)?;
        if !self.linked
            && let Some(copy) = copy.if_up_to_date()
            && let Some(named) = self.named.if_up_to_date()
        {
            self.linked = state::link(&copy.path, &named.path, record);
        }
        Ok(())
    }

    /// The `save` command. Without a name, it brings the game's files up to date.
    pub fn save_as(&mut self, console: &mut Console, record: &Record, typed: &str) -> Result<()> {
        let (mut path, doubtful) = typed_path(typed);
        if typed.is_empty() {
            self.write(console, record)?;
            let file = self.files().find_map(|target| target.file.as_ref());
            path = file.context("save needs more: save FILE")?.path.clone();
        }
        let canonical = path.canonicalize().ok();
        let is_target = |file: &SaveFile| {
            file.path == path || canonical.is_some() && file.path.canonicalize().ok() == canonical
        };
        let failed = |error| anyhow!("cannot save to {error:#}");
        let has_path = |own: &&mut JournalFile| own.file.as_ref().is_some_and(is_target);
        if let Some(target) = self.copy.iter_mut().chain([&mut self.named]).find(has_path) {
            target.catch_up(record, console).map_err(failed)?;
        } else {
            let mut target = JournalFile { file: Some(SaveFile::new(&path)), failure: None };
            target.catch_up(record, console).map_err(failed)?;
            self.named = target;
            self.linked = false;
        }
        self.write(console, record)?;
        let file = path.display().to_string();
        if let Some(remark) = doubtful {
            console.warn(format!(
                "{} is taken for a remark: if it is part of the name, put the name in quotes",
                quoted(remark)
            ));
        }
        let message = format!("Saved to {file}, and every later command will be too.");
        console.reply(&Notice::Save { file: &file }, message);
        Ok(())
    }

    /// Tries every file once more, and says which hold the game and which are behind.
    pub fn close(&mut self, console: &mut Console, record: &Record, is_over: bool) -> Result<()> {
        self.write(console, record)?;
        let saved = self.files().find_map(JournalFile::if_up_to_date);
        for failure in self.files().flat_map(|target| &target.failure) {
            let loss =
                if saved.is_some() { "that file is behind" } else { "the game is NOT saved" };
            console.warn(format!("{loss}: {failure}"));
        }
        if console.interactive
            && !is_over
            && let Some(advice) = self.how_to_resume(record)
        {
            console.say(advice);
        }
        Ok(())
    }
}
