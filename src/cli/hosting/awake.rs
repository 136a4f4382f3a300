//! Keeps this computer from falling asleep, through a program that the system already has.
//! Each of them lasts until its input closes, so it ends with the host however that ends.

use std::process::{Child, Command, Stdio};

/// Sets ES_CONTINUOUS and ES_SYSTEM_REQUIRED.
const WINDOWS_SCRIPT: &str = "$power = Add-Type -PassThru -Name Power -MemberDefinition \
    ('[DllImport(' + [char]34 + 'kernel32' + [char]34 + ')] public static extern uint SetThreadExecutionState(uint flags);'); \
    $null = $power::SetThreadExecutionState(2147483649); $null = [Console]::In.ReadToEnd()";

fn command() -> Command {
    let (program, args): (_, &[&str]) = if cfg!(windows) {
        ("powershell", &["-NoProfile", "-NonInteractive", "-Command", WINDOWS_SCRIPT])
    } else if cfg!(target_os = "macos") {
        ("caffeinate", &["-i", "cat"])
    } else {
        (
            "systemd-inhibit",
            &["--what=idle:sleep", "--who=stop-thief", "--why=People are playing", "cat"],
        )
    };
    let mut command = Command::new(program);
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

#[derive(Default)]
pub struct WakeLock {
    holder: Option<Child>,
    has_failed: bool,
}

impl WakeLock {
    /// Takes or releases the lock. Returns false, only once, if this system does not allow it.
    pub fn set(&mut self, is_wanted: bool) -> bool {
        if self.has_failed {
            return true;
        }
        match (&mut self.holder, is_wanted) {
            (None, false) => {}
            (None, true) => {
                self.holder = command().spawn().ok();
                self.has_failed = self.holder.is_none();
            }
            (Some(holder), true) => {
                self.has_failed = holder.try_wait().is_ok_and(|it| it.is_some())
            }
            (Some(holder), false) => {
                // Waiting closes its input first.
                let _ = holder.wait();
                self.holder = None;
            }
        }
        !self.has_failed
    }
}
