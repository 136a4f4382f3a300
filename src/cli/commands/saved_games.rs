//! `games`: lists the games that were played at a terminal, and continues one.

use std::fmt;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use crate::cli::console::Console;
use crate::cli::flags::{OutputFlags, PlainFlag, SaveFlags, SeedFlag};
use crate::cli::keypad;
use crate::cli::repl::Repl;
use crate::cli::save::{KeptGame, RequestedGame, kept_games, original, read_record};
use crate::engine::{Client, Session, View};
use crate::render::how_far;
use crate::save::Mode;
use crate::text::{counted, quoted};

#[derive(Args)]
pub struct GamesArgs {
    /// Continue this one, such as scanner-3 [default: list them all]
    name: Option<String>,
    /// Show the chances without asking first
    #[arg(long, requires = "name")]
    assist: bool,
    /// Continue a scanner with a large display, and one key to a command
    #[arg(long, requires = "name")]
    keypad: bool,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    screen: PlainFlag,
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "saved")]
struct ListedGame<'a> {
    name: &'a str,
    file: String,
    /// In seconds since 1970.
    modified: u64,
    summary: String,
    #[serde(skip)]
    age_in_seconds: u64,
}

impl fmt::Display for ListedGame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let age = match self.age_in_seconds / 60 {
            0 => "just now".into(),
            minutes @ ..120 => format!("{} ago", counted(minutes, "minute")),
            minutes @ ..2880 => format!("{} ago", counted(minutes / 60, "hour")),
            minutes => format!("{} ago", counted(minutes / 1440, "day")),
        };
        write!(f, "{:12} {age:15} {}", self.name, self.summary)
    }
}

/// The file in which a game continues: the one that the user named, or else the kept copy.
fn file_of(game: &KeptGame) -> PathBuf {
    original(&game.path).unwrap_or_else(|| game.path.clone())
}

fn summary(game: &KeptGame, console: &mut Console) -> Result<String> {
    let session = Session::restore(read_record(&file_of(game), console)?)?;
    let view = session.view(Client::owner());
    let players = match view {
        View::Parlor(_) => format!("{}, ", session.setup().players),
        _ => String::new(),
    };
    Ok(format!("{players}{} ({})", how_far(&view), counted(session.changes(), "move")))
}

fn list(console: &mut Console) -> Result<()> {
    let games = kept_games()?;
    let mut example = None;
    for game in &games {
        let summary = match summary(game, console) {
            Ok(summary) => {
                example = Some(game);
                summary
            }
            Err(error) => format!("cannot be opened: {}", error.root_cause()),
        };
        console.report(&ListedGame {
            name: &game.name,
            file: file_of(game).display().to_string(),
            modified: game.modified.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs(),
            age_in_seconds: game.modified.elapsed().unwrap_or_default().as_secs(),
            summary,
        });
    }
    console.say(match example {
        Some(latest) => format!("To continue one, name it: stop-thief games {}", latest.name),
        None => {
            "There are no saved games to continue. Every game at a terminal is saved as you play."
                .into()
        }
    });
    Ok(())
}

impl GamesArgs {
    pub fn run(&self, console: &mut Console) -> Result<()> {
        let Some(name) = &self.name else { return list(console) };
        console.is_plain = self.screen.plain;
        let is_named =
            |game: &KeptGame| game.name.eq_ignore_ascii_case(name.trim_end_matches(".save"));
        let game = kept_games()?.into_iter().find(is_named).with_context(|| {
            format!("there is no saved game {}: stop-thief games lists them", quoted(name))
        })?;
        let kind = game.name.rsplit_once('-').and_then(|(kind, _)| Mode::named(kind));
        let mode = kind.with_context(|| format!("{} is not a kind of game", quoted(name)))?;
        let on_keypad = self.keypad && mode == Mode::Scanner;
        if on_keypad {
            keypad::check(console)?;
        }
        let requested = RequestedGame::new(mode, &SeedFlag { seed: None }, |_| Ok(()))?;
        let saving = SaveFlags { save: Some(file_of(&game)), resume: false };
        let repl =
            Repl::open(&saving, requested, console)?.with_reveal_and_assist(false, self.assist);
        repl.starting_on_keypad(on_keypad).run(console)
    }
}
