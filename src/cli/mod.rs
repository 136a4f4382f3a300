//! The front end: reads commands, and renders what the library returns.

mod args;
mod board;
mod chances;
mod console;
mod flags;
mod map;
mod parlor;
mod play;
mod playback;
mod prompt;
mod puzzle;
mod save;
mod scanner;
mod script;
mod simulate;
mod sound;
mod table;
mod terminal;
mod track;

pub use args::Cli;
pub use console::Console;

/// An error that is more than one bad command or file.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The flags are wrong: the exit status is 2.
    #[error("{0}")]
    Usage(String),
    /// A script cannot go on to its next line.
    #[error("{0}")]
    Fatal(String),
}

/// The error for flags that parse, but do not make sense.
fn usage(message: impl ToString) -> anyhow::Error {
    Failure::Usage(message.to_string()).into()
}
