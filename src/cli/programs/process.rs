//! A child process that cannot block this one: each pipe has a thread, and every wait a timeout.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use std::{io, thread};

use super::failure::ProgramError;
use super::flags::CommandLine;
use super::group::{Pipes, ProcessGroup};
use super::stopwatch::{Stopwatch, TimeLimit};
use super::traffic::{Pipe, TrafficLog};
use crate::cache::locked;
use crate::cli::cleanup::Cleanup;
use crate::cli::script::MAX_LINE_BYTES;
use crate::cli::signals::{self, INTERRUPT};

const MAX_STDERR_BYTES_PER_MOVE: usize = 4 << 20;
const KEPT_STDERR_BYTES: usize = 4096;
/// How often a wait checks for Ctrl-C and for a violation, and reads its stopwatch.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a program has to end by itself.
const EXIT_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Default)]
struct StderrTail {
    last: Vec<u8>,
    since_move: usize,
    is_closed: bool,
}

#[derive(Default)]
struct ProcessState {
    group: Mutex<Option<ProcessGroup>>,
    stderr: Mutex<StderrTail>,
    /// The first limit that the program's output has broken.
    violation: OnceLock<ProgramError>,
}

impl ProcessState {
    fn kill(&self) {
        let Some(group) = locked(&self.group).take() else { return };
        group.kill();
    }

    fn read_stdout(&self, pipe: ChildStdout, lines: &SyncSender<String>) {
        let mut pipe = BufReader::new(pipe);
        while let Some(line) = read_line(&mut pipe) {
            if line.len() > MAX_LINE_BYTES {
                self.violation.get_or_init(|| ProgramError::LineTooLong);
                break;
            }
            if lines.send(String::from_utf8_lossy(&line).into()).is_err() {
                break;
            }
        }
    }

    fn read_stderr(&self, pipe: ChildStderr, traffic: &TrafficLog) {
        let mut pipe = BufReader::new(pipe);
        while let Some(line) = read_line(&mut pipe) {
            traffic.note(Pipe::Stderr, &String::from_utf8_lossy(&line));
            let mut stderr = locked(&self.stderr);
            stderr.last.extend(&line);
            if let Some(excess) = stderr.last.len().checked_sub(2 * KEPT_STDERR_BYTES) {
                stderr.last.drain(..excess + KEPT_STDERR_BYTES);
            }
            stderr.since_move += line.len();
            if stderr.since_move > MAX_STDERR_BYTES_PER_MOVE {
                self.violation.get_or_init(|| ProgramError::StderrFlood);
                break;
            }
        }
        locked(&self.stderr).is_closed = true;
    }
}

/// Reads a line, or as much of one as shows that it is too long. Returns `None` at the end.
fn read_line(pipe: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    pipe.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line).ok()?;
    if line.is_empty() { None } else { Some(line) }
}

/// The process is killed, with its children, when this is dropped or a signal ends stop-thief.
pub struct Process {
    shared: Arc<ProcessState>,
    input: Option<Sender<String>>,
    /// Gets a message each time that a text has been written to the pipe.
    written: Receiver<()>,
    /// How many texts have been sent to the writing thread, and not yet reported as written.
    unwritten: usize,
    lines: Receiver<String>,
    _cleanup: Cleanup,
}

impl Process {
    pub fn start(command_line: &CommandLine, traffic: TrafficLog) -> io::Result<Self> {
        signals::listen();
        let mut command = Command::new(&command_line.program);
        command.args(&command_line.args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let shared = Arc::new(ProcessState::default());
        let [for_cleanup, for_stdout, for_stderr] = [(); 3].map(|()| Arc::clone(&shared));
        let spawn = || -> io::Result<_> {
            let mut group = ProcessGroup::spawn(command)?;
            let pipes = group.take_pipes();
            *locked(&shared.group) = Some(group);
            Ok(pipes.expect("all three are piped"))
        };
        let (pipes, _cleanup) = Cleanup::after(spawn, move || for_cleanup.kill());
        let Pipes { mut stdin, stdout, stderr } = pipes?;

        let (input, texts) = channel::<String>();
        let (has_written, written) = channel();
        let (has_read, lines) = sync_channel(16);
        thread::Builder::new().spawn(move || {
            for text in texts {
                // If the process has ended, the reader of its output reports that.
                let _ = stdin.write_all(text.as_bytes());
                let _ = has_written.send(());
            }
        })?;
        thread::Builder::new().spawn(move || for_stdout.read_stdout(stdout, &has_read))?;
        thread::Builder::new().spawn(move || for_stderr.read_stderr(stderr, &traffic))?;
        Ok(Self { shared, input: Some(input), written, unwritten: 0, lines, _cleanup })
    }

    pub fn send(&mut self, text: String) {
        self.unwritten += 1;
        if let Some(input) = &self.input {
            let _ = input.send(text);
        }
    }

    /// Gives `None` if the time runs out first.
    fn wait<T>(
        &self,
        from: &Receiver<T>,
        limit: &mut TimeLimit,
    ) -> Result<Option<T>, ProgramError> {
        loop {
            let left = limit.remaining();
            match (from.recv_timeout(left.min(POLL_INTERVAL)), self.shared.violation.get()) {
                (_, Some(violation)) => return Err(violation.clone()),
                (Ok(item), _) => return Ok(Some(item)),
                (Err(RecvTimeoutError::Disconnected), _) => {
                    let status = self.exit_status();
                    return Err(status.map_or(ProgramError::ClosedOutput, ProgramError::Exited));
                }
                _ if INTERRUPT.reset() => return Err(ProgramError::Interrupted),
                _ if left.is_zero() => return Ok(None),
                _ => {}
            }
        }
    }

    /// Waits for the next line of its output.
    pub fn answer(&mut self, limit: &mut TimeLimit) -> Result<String, ProgramError> {
        let time = limit.allowed;
        // Input must not pile up in memory for a program that answers without reading.
        while self.unwritten > 1 {
            self.wait(&self.written, limit)?.ok_or(ProgramError::NotReading(time))?;
            self.unwritten -= 1;
        }
        let line = self.wait(&self.lines, limit)?;
        self.unwritten -= self.written.try_iter().count();
        match line {
            Some(line) => Ok(line),
            None if self.unwritten > 0 => Err(ProgramError::NotReading(time)),
            None => Err(ProgramError::TimedOut(time)),
        }
    }

    pub fn note_move(&self) {
        locked(&self.shared.stderr).since_move = 0;
    }

    /// Waits up to [`EXIT_TIMEOUT`] for the process to end.
    fn exit_status(&self) -> Option<ExitStatus> {
        poll_until_timeout(|| locked(&self.shared.group).as_mut()?.exit_status())
    }

    /// Kills the process, and returns the end of its standard error.
    pub fn stop(&self) -> String {
        self.shared.kill();
        poll_until_timeout(|| locked(&self.shared.stderr).is_closed.then_some(()));
        String::from_utf8_lossy(&locked(&self.shared.stderr).last).into()
    }

    /// Closes the process's input, which asks it to end.
    pub fn close(mut self) -> EndingProcess {
        self.input = None;
        EndingProcess(self)
    }
}

/// Dropping this waits for the process to end, and kills it if that takes too long. Programs take
/// longer to end than to be refereed, so hold one of these for each, and let them end together.
pub struct EndingProcess(Process);

impl Drop for EndingProcess {
    fn drop(&mut self) {
        self.0.exit_status();
        self.0.stop();
    }
}

/// Calls `ask` until it returns something, for at most [`EXIT_TIMEOUT`].
fn poll_until_timeout<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let mut stopwatch = Stopwatch::start();
    loop {
        let answer = ask();
        let waited = stopwatch.elapsed();
        if answer.is_some() || waited >= EXIT_TIMEOUT {
            return answer;
        }
        thread::sleep(POLL_INTERVAL.min(waited / 16));
    }
}
