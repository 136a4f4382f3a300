//! Suggestions for a newcomer who has typed the right word in the wrong place.

use anyhow::{Error, anyhow};

use crate::engine::{self, ErrorKind, Session, Usage};
use crate::save::{Mode, Setup};
use crate::text::first_word;

const MODES: &str = "solo play host join games track puzzle simulate playback board sounds parlor";

/// The arguments that `word` probably stands for, each with a space before it.
fn meant(word: &str) -> Option<String> {
    Some(match word {
        "scanner" | "scan" | "start" | "run" | "classic" => String::new(),
        "game" | "bot" | "bots" => " play".into(),
        "lesson" | "lessons" | "learn" | "tutorial" | "campaign" => " solo".into(),
        "daily" => " solo daily".into(),
        "modern" => " play --rules modern".into(),
        "thief" | "heist" => " play --thief You".into(),
        "gang" => " --wanted gang".into(),
        "serve" | "server" | "web" | "online" | "multiplayer" => " host".into(),
        "resume" | "continue" | "load" => " --resume".into(),
        "sound" => " sounds".into(),
        "keypad" | "version" => format!(" --{word}"),
        "kit" | "check" | "svg" => format!(" board {word}"),
        "connect4" | "sos" | "cartagena" | "tiles" => format!(" parlor {word}"),
        _ if word.contains("://") => " join LINK".into(),
        _ => MODES.split(' ').find(|&mode| mode == word).map(|mode| format!(" {mode}"))?,
    })
}

/// A better error for a first argument that is not a mode.
pub fn on_command_line(typed: &str) -> Option<String> {
    let word = typed.to_lowercase();
    if matches!(&*word, "--players" | "--coop" | "--bot" | "--games") {
        return Some(format!("{word} is for the full game: stop-thief play {word} ..."));
    }
    match meant(&word).as_deref() {
        Some("") => return Some("the scanner needs no mode: run stop-thief, and type clue".into()),
        Some(args) => {
            return Some(format!("there is no such mode. Did you mean: stop-thief{args}"));
        }
        None => {}
    }
    let scanner = Session::new(Setup::new(Mode::Scanner, 0)).ok()?;
    let name = scanner.usages().iter().map(Usage::name).find(|&name| name == word)?;
    Some(format!(
        "{name} is typed at the scanner's prompt. Run stop-thief, and then type {name}.\n\
         In a script: echo clue | stop-thief"
    ))
}

/// A better error for a line at a prompt that names a mode, or the program itself.
pub fn at_prompt(line: &str, mode: &Mode, error: engine::Error) -> Error {
    let line = line.to_lowercase();
    let word = first_word(&line).0;
    let is_unknown = error.to_string().starts_with("unknown command");
    match meant(word) {
        _ if error.kind() != ErrorKind::Syntax || !is_unknown => error.into(),
        _ if word == "stop-thief" => anyhow!("that is for your shell: type quit first"),
        _ if word == "clue" && mode.has_pawns() => {
            anyhow!("each turn's clue comes by itself: replay repeats it, and help has your moves")
        }
        Some(args) if args.is_empty() && *mode == Mode::Scanner => {
            anyhow!("the scanner is on: clue starts a thief")
        }
        Some(args) if word != mode.name() => {
            anyhow!("that is no command of this prompt: type quit, and run stop-thief{args}")
        }
        _ => error.into(),
    }
}
