//! A child process that can hold nothing up: each pipe has a thread, and every wait a deadline.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::fault::Lapse;
use super::flags::Launch;
use super::group::{Pipes, ProcessGroup};
use super::stopwatch::{Stopwatch, TimeLimit};
use super::traffic::{Stream, Traffic};
use crate::cli::cleanup::Cleanup;
use crate::cli::script::LONGEST_LINE;
use crate::cli::signals::{self, INTERRUPT};

/// The bytes of standard error that are allowed for one move, and how many of the last are kept.
const FLOOD: usize = 4 << 20;
const KEPT_ERRORS: usize = 4096;
/// How often a wait looks for Ctrl-C and for an alarm, and reads its stopwatch.
const TICK: Duration = Duration::from_millis(20);
/// How long a program has to end by itself.
const GRACE: Duration = Duration::from_millis(500);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Errors {
    last: Vec<u8>,
    since_move: usize,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    group: Mutex<Option<ProcessGroup>>,
    errors: Mutex<Errors>,
    /// What a reader has found wrong.
    alarm: OnceLock<Lapse>,
}

impl Shared {
    fn kill(&self) {
        let Some(group) = lock(&self.group).take() else { return };
        group.kill();
    }

    fn read_output(&self, pipe: ChildStdout, lines: &SyncSender<String>) {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while read_line(&mut pipe, &mut line) {
            if line.len() > LONGEST_LINE {
                self.alarm.get_or_init(|| Lapse::EndlessLine);
            }
            let text = String::from_utf8_lossy(&line).into();
            if line.len() > LONGEST_LINE || lines.send(text).is_err() {
                break;
            }
        }
    }

    fn read_errors(&self, pipe: ChildStderr, traffic: &Traffic) {
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while read_line(&mut pipe, &mut line) {
            traffic.note(Stream::Errors, &String::from_utf8_lossy(&line));
            let mut errors = lock(&self.errors);
            errors.last.extend(&line);
            if let Some(excess) = errors.last.len().checked_sub(2 * KEPT_ERRORS) {
                errors.last.drain(..excess + KEPT_ERRORS);
            }
            errors.since_move += line.len();
            if errors.since_move > FLOOD {
                self.alarm.get_or_init(|| Lapse::Flood);
                break;
            }
        }
        lock(&self.errors).is_closed = true;
    }
}

/// Reads a line, or as much of one as shows that it is too long. Returns false at the end.
fn read_line(pipe: &mut impl BufRead, line: &mut Vec<u8>) -> bool {
    line.clear();
    pipe.take(LONGEST_LINE as u64 + 1).read_until(b'\n', line).is_ok_and(|count| count > 0)
}

/// It is killed, with its children, when it is dropped or a signal ends the referee.
pub struct Process {
    shared: Arc<Shared>,
    input: Option<Sender<String>>,
    /// One for each text that has gone into the pipe, and how many are still to go.
    written: Receiver<()>,
    unwritten: usize,
    lines: Receiver<String>,
    _cleanup: Cleanup,
}

impl Process {
    pub fn start(launch: &Launch, traffic: Traffic) -> io::Result<Self> {
        signals::listen();
        let mut command = Command::new(&launch.program);
        command.args(&launch.args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());

        let shared = Arc::new(Shared::default());
        let [for_cleanup, for_output, for_errors] = [(); 3].map(|()| Arc::clone(&shared));
        let spawn = || -> io::Result<_> {
            let mut group = ProcessGroup::spawn(command)?;
            let pipes = group.take_pipes();
            *lock(&shared.group) = Some(group);
            Ok(pipes.expect("all three are piped"))
        };
        let (pipes, _cleanup) = Cleanup::after(spawn, move || for_cleanup.kill());
        let Pipes { mut stdin, stdout, stderr } = pipes?;

        let ((input, texts), (has_written, written)) = (channel::<String>(), channel());
        let (has_read, lines) = sync_channel(16);
        thread::Builder::new().spawn(move || {
            for text in texts {
                // If it has ended, its output will tell.
                let _ = stdin.write_all(text.as_bytes());
                let _ = has_written.send(());
            }
        })?;
        thread::Builder::new().spawn(move || for_output.read_output(stdout, &has_read))?;
        thread::Builder::new().spawn(move || for_errors.read_errors(stderr, &traffic))?;
        Ok(Self { shared, input: Some(input), written, unwritten: 0, lines, _cleanup })
    }

    pub fn send(&mut self, text: String) {
        self.unwritten += 1;
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// Gives `None` if the time runs out first.
    fn wait<T>(&self, from: &Receiver<T>, limit: &mut TimeLimit) -> Result<Option<T>, Lapse> {
        loop {
            let left = limit.remaining();
            match (from.recv_timeout(left.min(TICK)), self.shared.alarm.get()) {
                (_, Some(alarm)) => return Err(alarm.clone()),
                (Ok(item), _) => return Ok(Some(item)),
                (Err(RecvTimeoutError::Disconnected), _) => {
                    return Err(Lapse::Ended(self.status()));
                }
                _ if INTERRUPT.reset() => return Err(Lapse::Interrupted),
                _ if left.is_zero() => return Ok(None),
                _ => {}
            }
        }
    }

    /// Waits for the next line of its output.
    pub fn answer(&mut self, limit: &mut TimeLimit) -> Result<String, Lapse> {
        let time = limit.allowed;
        // One that answers without reading must not have its input pile up here.
        while self.unwritten > 1 {
            self.wait(&self.written, limit)?.ok_or(Lapse::NotReading(time))?;
            self.unwritten -= 1;
        }
        let line = self.wait(&self.lines, limit)?;
        self.unwritten -= self.written.try_iter().count();
        line.ok_or(if self.unwritten > 0 { Lapse::NotReading(time) } else { Lapse::Silent(time) })
    }

    pub fn note_move(&self) {
        lock(&self.shared.errors).since_move = 0;
    }

    /// How it ended, if it does so soon.
    fn status(&self) -> Option<String> {
        soon(|| lock(&self.shared.group).as_mut()?.exit_status()).map(|it| it.to_string())
    }

    /// Kills it, and gives the end of its standard error.
    pub fn stop(&self) -> String {
        self.shared.kill();
        soon(|| lock(&self.shared.errors).is_closed.then_some(()));
        String::from_utf8_lossy(&lock(&self.shared.errors).last).into()
    }

    /// Ends its input, and gives it a moment to finish.
    pub fn close(mut self) {
        self.input = None;
        self.status();
        self.stop();
    }
}

/// Asks again and again, until there is an answer or the grace is over.
fn soon<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let mut stopwatch = Stopwatch::start();
    loop {
        let answer = ask();
        let waited = stopwatch.elapsed();
        if answer.is_some() || waited >= GRACE {
            return answer;
        }
        thread::sleep(TICK.min(waited / 4));
    }
}
