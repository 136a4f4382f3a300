//! The `stop-thief` program: parses the flags, runs a mode and chooses the exit status.

mod cli;

use std::process::ExitCode;

use cli::{Cli, Console, Failure};

fn main() -> ExitCode {
    let cli = Cli::from_env();
    let mut console = Console::new(cli.output());
    let status = match cli.run(&mut console) {
        Ok(()) => u8::from(console.has_reported_errors()),
        Err(error) => {
            console.error(None, &error);
            if matches!(error.downcast_ref(), Some(Failure::Usage(_))) { 2 } else { 1 }
        }
    };
    ExitCode::from(console.close(status))
}
