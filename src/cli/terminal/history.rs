//! The file of typed commands, which the prompt and the full screen share.
//! History is only a convenience, so its errors are ignored.

use rustyline::Config;
use rustyline::history::{FileHistory, History};

use crate::cli::files::{create_state_directory, state_directory};

const MAX_ENTRIES: usize = 500;
const MAX_ENTRY_BYTES: usize = 1000;

pub fn load_history() -> FileHistory {
    let mut history = FileHistory::with_config(&Config::default());
    let _ = history.set_max_len(MAX_ENTRIES);
    if let Ok(directory) = state_directory() {
        let _ = history.load(&directory.join("history"));
    }
    history
}

pub fn add_to_history(history: &mut FileHistory, line: &str) {
    if line.len() < MAX_ENTRY_BYTES
        && history.add(line).is_ok_and(|added| added)
        && let Ok(directory) = state_directory()
    {
        let _ = create_state_directory();
        let _ = history.append(&directory.join("history"));
    }
}
