//! The scanner's commands, as they are typed and as they are saved.

use std::fmt;

use crate::board::{Board, Space};
use crate::engine::help::vocabulary::{self, usage};
use crate::engine::notebook::Note;
use crate::engine::{Command, Request, Review, Usage};
use crate::error::{Result, refuse};
use crate::text::{first_word, quoted};
use crate::thief::{ChoiceName, Ruse};

pub const USAGES: &[Usage] = &[
    usage(
        "clue [N]",
        "c",
        "move the thief and hear a clue, N times\n\
         With no thief at large, a new one commits his first crime.",
    ),
    usage("tip", "t", "show the thief's exact space, to one player only"),
    usage(
        "arrest SPACE",
        "a",
        "try to arrest the thief there, as in: arrest 148\n\
         On the right space he is caught, or he escapes and runs five or six spaces.",
    ),
    usage(
        "keypad",
        "k",
        "switch to a large display, with one key for each command\nEscape returns to the prompt.",
    ),
    usage("roll", "", "roll two dice\nThey never change the thief that a seed gives."),
    vocabulary::REPLAY,
    vocabulary::HISTORY,
    vocabulary::WHERE,
    vocabulary::WHY,
    vocabulary::REVIEW,
    vocabulary::MAP,
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("new", "", "give up on this thief"),
    usage(
        "trail",
        "",
        "show the route of the last thief, once his case is over\n\
         After it, undo cannot bring that thief back.",
    ),
    usage(
        "undo",
        "",
        "take back your last command\n\
         Use it after a typing mistake. Doing the same again always has the same result.",
    ),
    vocabulary::SAVE,
    vocabulary::RULES,
    vocabulary::SOUND,
];

pub(in crate::engine) enum ScannerChange {
    Clue(usize),
    Tip,
    Arrest(Space),
    Roll,
    New,
    Trail,
    /// `None` while restoring a game, which does not need the review.
    Review(Option<Box<Review>>),
    Choose(ChoiceName),
    Ruse(Ruse),
    Note(Note),
}

impl ScannerChange {
    /// The change for a command that means the same in any position.
    pub fn of(command: &Command) -> Option<Self> {
        Some(match *command {
            Command::Clue(count) => Self::Clue(count),
            Command::Tip => Self::Tip,
            Command::Arrest(space) => Self::Arrest(space),
            Command::Roll => Self::Roll,
            Command::New => Self::New,
            Command::Trail => Self::Trail,
            Command::Review => Self::Review(None),
            Command::Ruse(ref ruse) => Self::Ruse(ruse.parse().ok()?),
            _ => return None,
        })
    }

    pub fn read(board: &Board, line: &str) -> Result<Self> {
        Ok(match first_word(line) {
            _ if let Some(note) = Note::read(board, line)? => Self::Note(note),
            ("use", card) if let Ok(ruse) = card.parse() => Self::Ruse(ruse),
            ("move", name) => Self::Choose(ChoiceName::read(board, name)?),
            (name, args) => match Request::read(board, name, args)? {
                Request::Run(command) if let Some(change) = Self::of(&command) => change,
                _ => refuse!(Syntax, "{} is not a command that is saved", quoted(line)),
            },
        })
    }
}

impl fmt::Display for ScannerChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clue(1) => f.write_str("clue"),
            Self::Clue(count) => write!(f, "clue {count}"),
            Self::Tip => f.write_str("tip"),
            Self::Arrest(space) => write!(f, "arrest {space}"),
            Self::Roll => f.write_str("roll"),
            Self::New => f.write_str("new"),
            Self::Trail => f.write_str("trail"),
            Self::Review(_) => f.write_str("review"),
            Self::Choose(name) => name.fmt(f),
            Self::Ruse(ruse) => write!(f, "use {ruse}"),
            Self::Note(note) => note.fmt(f),
        }
    }
}
