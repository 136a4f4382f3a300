//! A child process together with the processes that it starts, so that all can be killed at once.
//! That is a process group on Unix, and a job object on Windows.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

#[cfg(unix)]
pub struct ProcessGroup {
    first: std::process::Child,
    /// A shell that kills the group when its input closes, as that does when this program ends.
    guard: Option<std::process::Child>,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        command.process_group(0).spawn().map(|first| Self { first, guard: None })
    }

    /// Like [`Self::spawn`], but the group also ends if this program is killed without warning.
    pub fn spawn_tied_to_this_process(command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut group = Self::spawn(command)?;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", &format!("read -r _; kill -KILL -{}", group.first.id())]);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        group.guard = guard.spawn().ok();
        Ok(group)
    }

    /// Gives `None` unless all three streams are piped.
    pub fn take_pipes(&mut self) -> Option<Pipes> {
        Some(Pipes {
            stdin: self.first.stdin.take()?,
            stdout: self.first.stdout.take()?,
            stderr: self.first.stderr.take()?,
        })
    }

    /// How the first process ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.first.try_wait().ok()?
    }

    pub fn kill(mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};

        // Once the group has gone, its number could be another's.
        if let Some(mut guard) = self.guard.take() {
            let _ = guard.kill().and_then(|()| guard.wait());
        }
        let _ = kill_process_group(Pid::from_child(&self.first), Signal::KILL);
        // The first process may have left its group.
        let _ = self.first.kill();
        let _ = self.first.wait();
    }
}

#[cfg(windows)]
pub struct ProcessGroup(Box<dyn process_wrap::std::ChildWrapper>);

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(command: Command) -> io::Result<Self> {
        use process_wrap::std::{CommandWrap, CreationFlags, JobObject, KillOnDrop};

        // With this flag, Ctrl-C reaches only stop-thief, as it does on Unix.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

        let mut command = CommandWrap::from(command);
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
        // Windows then ends the job even if stop-thief is killed before it can clean up.
        command.wrap(KillOnDrop);
        command.wrap(JobObject);
        command.spawn().map(Self)
    }

    /// A job always ends with this program.
    pub fn spawn_tied_to_this_process(command: Command) -> io::Result<Self> {
        Self::spawn(command)
    }

    /// Gives `None` unless all three streams are piped.
    pub fn take_pipes(&mut self) -> Option<Pipes> {
        Some(Pipes {
            stdin: self.0.stdin().take()?,
            stdout: self.0.stdout().take()?,
            stderr: self.0.stderr().take()?,
        })
    }

    /// How the first process ended, if it has. The job's own status would wait for every process.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.inner_mut().try_wait().ok()?
    }

    pub fn kill(mut self) {
        let _ = self.0.kill();
    }
}
