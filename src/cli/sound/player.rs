//! Hands WAV files to the system's player. Audio crates would need system packages to build.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::TempDir;

use crate::render::Effect;

pub const POLL_INTERVAL: Duration = Duration::from_millis(5);
/// How much longer than its sound a player may take, before it counts as stuck.
const STUCK_TIMEOUT: Duration = Duration::from_secs(5);

/// The file's name reaches PowerShell as a variable, so that it is never read as code.
const POWERSHELL: &[&str] = &[
    "powershell",
    "-NoProfile",
    "-Command",
    "(New-Object Media.SoundPlayer $env:STOP_THIEF_WAV).PlaySync() #",
];

pub fn write_wav(effect: Effect, path: &Path) -> hound::Result<()> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: Effect::RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, spec)?;
    effect.samples().into_iter().try_for_each(|sample| writer.write_sample(sample))?;
    writer.finalize()
}

pub struct WavPlayer {
    /// The programs to try, each with its arguments. The last one that worked comes first.
    candidates: Vec<Vec<OsString>>,
    directory: Option<TempDir>,
}

impl WavPlayer {
    pub fn find() -> Self {
        let words = |words: &[&str]| words.iter().map(OsString::from).collect();
        let chosen = std::env::var_os("STOP_THIEF_PLAYER");
        let candidates = match chosen.filter(|line| !line.to_string_lossy().trim().is_empty()) {
            Some(path) if Path::new(&path).is_file() => vec![vec![path]],
            Some(line) => {
                vec![line.to_string_lossy().split_whitespace().map(OsString::from).collect()]
            }
            None if cfg!(windows) => vec![words(POWERSHELL)],
            None if cfg!(target_os = "macos") => vec![words(&["afplay"])],
            None => vec![words(&["paplay"]), words(&["pw-play"]), words(&["aplay", "-q"])],
        };
        Self { candidates, directory: None }
    }

    /// Plays a sound to its end, or until `cancelled` says so.
    pub fn play(&mut self, effect: Effect, cancelled: impl Fn() -> bool) -> Result<()> {
        let directory = match &mut self.directory {
            Some(directory) => directory,
            none => none.insert(
                TempDir::with_prefix("stop-thief-").context("no temporary directory for sounds")?,
            ),
        };
        let path = directory.path().join(format!("{}.wav", effect.name()));
        if !path.exists() {
            write_wav(effect, &path).context("cannot write a sound to play")?;
        }
        let limit = effect.length() + STUCK_TIMEOUT;
        let works = |candidate: &Vec<_>| run(candidate, &path, limit, &cancelled).unwrap_or(false);
        let Some(working) = self.candidates.iter().position(works) else {
            let tried = self.candidates.iter().map(|candidate| candidate[0].to_string_lossy());
            bail!("no sound player works (tried {})", tried.format(", "))
        };
        self.candidates.rotate_left(working);
        Ok(())
    }
}

/// Runs a player. Returns true if it succeeded or was cancelled, and false if it failed or got stuck.
fn run(
    words: &[OsString],
    path: &Path,
    limit: Duration,
    cancelled: impl Fn() -> bool,
) -> std::io::Result<bool> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).arg(path).env("STOP_THIEF_WAV", path);
    // In a group of its own, Ctrl-C does not reach it, and whatever it starts can be stopped with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let started = Instant::now();
    while !cancelled() && started.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success());
        }
        std::thread::sleep(POLL_INTERVAL);
    }
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::KILL,
    );
    child.kill()?;
    child.wait()?;
    Ok(cancelled())
}
