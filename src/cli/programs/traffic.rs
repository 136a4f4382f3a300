//! `--log`: everything that the programs are sent, and everything that they write.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};

use crate::text::printable;

struct LogFile {
    path: PathBuf,
    file: File,
    failure: OnceLock<io::Error>,
    is_reported: AtomicBool,
}

/// The default logs nothing.
#[derive(Clone, Default)]
pub struct TrafficLog {
    log: Option<Arc<LogFile>>,
    /// Games are played side by side, so every line says whose it is.
    label: String,
}

#[derive(Clone, Copy)]
pub enum Pipe {
    Stdin,
    Stdout,
    Stderr,
}

impl TrafficLog {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        let file = file.with_context(|| format!("cannot log to {}", path.display()))?;
        let log = LogFile {
            path: path.into(),
            file,
            failure: OnceLock::new(),
            is_reported: false.into(),
        };
        Ok(Self { log: Some(log.into()), label: String::new() })
    }

    pub fn for_program(&self, game: u64, name: &str) -> Self {
        Self { log: self.log.clone(), label: format!("{game} {name}") }
    }

    pub fn note(&self, pipe: Pipe, text: &str) {
        let Some(log) = &self.log else { return };
        let sign = match pipe {
            Pipe::Stdin => '<',
            Pipe::Stdout => '>',
            Pipe::Stderr => '!',
        };
        let line = |line| format!("{} {sign} {}\n", self.label, printable(line));
        if let Err(error) =
            (&log.file).write_all(String::from_iter(text.lines().map(line)).as_bytes())
        {
            log.failure.get_or_init(|| error);
        }
    }

    /// Returns an error, the first time only, if a write to the log has failed.
    pub fn check(&self) -> Result<()> {
        if let Some(log) = &self.log
            && let Some(error) = log.failure.get()
            && !log.is_reported.swap(true, Relaxed)
        {
            bail!("cannot log to {}: {error}", log.path.display());
        }
        Ok(())
    }
}
