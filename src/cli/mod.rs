//! The `stop-thief` program: flags, the prompt, files, the terminal and the sound player.

mod args;
mod cleanup;
mod commands;
mod connection;
mod console;
mod exit;
mod files;
mod flags;
mod fullscreen;
mod help;
mod hosting;
mod join;
mod keypad;
mod notice;
mod presenter;
mod programs;
mod progress;
mod prompt;
mod repl;
mod save;
mod script;
mod signals;
mod solo;
mod sound;
mod suggestions;
mod terminal;
mod typed_path;

use std::process::ExitCode;

/// Parses the command line, runs its mode and chooses the exit status.
pub fn run() -> ExitCode {
    let cli = args::Cli::from_env();
    // Past `ulimit -f` a write then fails as on a full disk. By default the signal would kill us.
    #[cfg(unix)]
    {
        let never_read = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, never_read);
    }
    let mut console = console::Console::new(cli.output());
    let status = match cli.run(&mut console) {
        Ok(()) => u8::from(console.has_reported_errors()),
        Err(error) => {
            console.error(None, &error);
            exit::exit_status(&error)
        }
    };
    ExitCode::from(console.close(status))
}
