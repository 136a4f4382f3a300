//! Times the program, reads its peak memory and prints each figure beside its target.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::baseline;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_stop-thief");

pub struct Bench {
    directory: TempDir,
    /// The baseline's seconds when it was last timed.
    baseline: f64,
    pub missed: bool,
}

/// The unit of a time.
#[derive(Clone, Copy)]
pub enum Unit {
    Seconds,
    Milliseconds,
    Microseconds,
}

impl Unit {
    fn in_seconds(self) -> f64 {
        match self {
            Self::Seconds => 1.0,
            Self::Milliseconds => 1e-3,
            Self::Microseconds => 1e-6,
        }
    }
}

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// The figure is a time in this unit. It may be at most this many times the baseline's time.
    Baselines(Unit, f64),
    None,
}

/// The seconds that `work` takes.
pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The results of each round. The measurements take turns, so that noise falls on all alike.
pub fn rounds<const N: usize>(runs: usize, each: [&dyn Fn() -> f64; N]) -> Vec<[f64; N]> {
    (0..runs).map(|_| each.map(|measure| measure())).collect()
}

/// The value that this share of the others do not exceed.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).ceil() as usize]
}

pub fn medians<const N: usize>(runs: usize, each: [&dyn Fn() -> f64; N]) -> [f64; N] {
    let rounds = rounds(runs, each);
    let of = |index: usize| rounds.iter().map(|round| round[index]).collect::<Vec<_>>();
    std::array::from_fn(|index| quantile(&mut of(index), 0.5))
}

impl Bench {
    pub fn new() -> Self {
        // The usual temporary directory may be in memory, where a sync costs nothing.
        let directory = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        Self { directory, baseline: baseline::seconds(), missed: false }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// A command whose input is the file `input`, or with an empty name nothing.
    pub fn command(&self, program: &str, args: &str, input: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(&self.directory).stdout(Stdio::null());
        // Cargo's search path would slow every start alike, and flatter a ratio of two.
        command.env_remove("LD_LIBRARY_PATH");
        command.stdin(match input {
            "" => Stdio::null(),
            name => File::open(self.path(name)).unwrap().into(),
        });
        command
    }

    pub fn seconds(&self, program: &str, args: &str, input: &str) -> f64 {
        let mut command = self.command(program, args, input);
        timed(|| assert!(command.status().unwrap().success(), "{args}"))
    }

    /// The program's peak resident memory in MiB, as Linux reports it while it runs.
    pub fn mebibytes(&self, args: &str, input: &str) -> Option<f64> {
        let mut child = self.command(PROGRAM, args, input).spawn().unwrap();
        let (path, mut peak) = (format!("/proc/{}/status", child.id()), None);
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(&path).unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            peak = line.and_then(|line| line.trim_end_matches("kB").trim().parse().ok()).or(peak);
            std::thread::sleep(Duration::from_micros(500));
        }
        assert!(child.wait().unwrap().success(), "{args}");
        peak.map(|kibibytes: f64| kibibytes / 1024.0)
    }

    /// Reports the median, with the least and the greatest.
    pub fn spread(&mut self, what: &str, mut values: Vec<f64>, target: Target) {
        let [least, median, most] = [0.0, 0.5, 1.0].map(|share| quantile(&mut values, share));
        self.report(&format!("{what} ({least:.2} to {most:.2})"), median, target);
    }

    pub fn report(&mut self, what: &str, value: impl Into<Option<f64>>, target: Target) {
        let Some(value) = value.into() else { return println!("  {what:64} not measured") };
        let (met, goal) = match target {
            Target::AtMost(most) => (value <= most, format!("at most {most}")),
            Target::AtLeast(least) => (value >= least, format!("at least {least}")),
            Target::Baselines(unit, most) => {
                // The figure was measured between the baseline's last timing and this one.
                let before = std::mem::replace(&mut self.baseline, baseline::seconds());
                let baseline = f64::midpoint(before, self.baseline);
                let ratio = value * unit.in_seconds() / baseline;
                let goal = format!("{ratio:.4} baselines of {:.2} ms", baseline * 1e3);
                (ratio <= most, format!("{goal}, at most {most}"))
            }
            Target::None => (true, String::new()),
        };
        self.missed |= !met;
        println!("  {what:64} {value:9.2}  {goal}{}", if met { "" } else { "  MISSED" });
    }
}
