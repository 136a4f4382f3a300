//! The full game's commands, as they are typed and as they are saved.

use std::fmt;

use strum::{Display, EnumString};

use crate::board::Board;
use crate::chase::{Move, Movement, Order};
use crate::engine::help::vocabulary::{self, usage};
use crate::engine::notebook::Note;
use crate::engine::{Command, Event, Seat, Usage};
use crate::error::{Result, refuse};
use crate::table::Play;
use crate::text::first_word;

pub const USAGES: &[Usage] = &[
    usage(
        "go TARGET",
        "g",
        "walk to or toward 148, square 4.22 or letter a\n\
         Each letter is listed with its distance in steps. go ends your turn, unless you stop on \
         a station or on a square that touches a suspected space. So play a card first, or use walk.",
    ),
    usage("walk TARGET", "", "the same, without ending your turn"),
    usage(
        "arrest SPACE",
        "a",
        "walk until you touch the space, and try an arrest\nA wrong one is dear: see help arrests.",
    ),
    usage(
        "ride STATION",
        "r",
        "take the subway, as in: ride 799\n\
         Start your turn on a station to ride and then walk, or walk to one and ride to end your \
         move.",
    ),
    usage(
        "card N [TARGET]",
        "",
        "play a sleuth card, one a turn\n\
         The target is a detective's name or number, or a place to move to.",
    ),
    usage("end", "e", "end your turn"),
    usage("hand", "", "your cards and your last tip; in a team, everybody's"),
    usage("status", "s", "money, reward and recent clues"),
    usage("map [AREA|all]", "m", "the board"),
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("trail", "", "the true route of the last thief caught"),
    usage("where [N]", "w", "where he may be (with --assist)"),
    vocabulary::WHY,
    vocabulary::REVIEW,
    usage("hint", "", "what the hard bot would do (with --assist)"),
    vocabulary::HISTORY,
    vocabulary::REPLAY,
    vocabulary::SOUND,
];

const MOVEMENT: &str = "play that card, and go there; or, as in run arrest 148, do that";

/// The modern rules' commands, which replace `card`. `help` lists only `run` for all the cards.
pub const MODERN: &[Usage] = &[
    usage(
        "run [TARGET]",
        "",
        "play a card and go there: cab, run, stroll, climb, regroup, ask\n\
         Each turn starts with one. run 148 walks to or toward 148, as go does. run arrest 148 \
         walks until you touch it and names it, and run ride 799 takes the subway. See help cards.",
    ),
    usage("cab [TARGET]", "", MOVEMENT),
    usage("stroll [TARGET]", "", MOVEMENT),
    usage("climb [TARGET]", "", MOVEMENT),
    usage("regroup [TARGET]", "", MOVEMENT),
    usage("ask [TARGET]", "", MOVEMENT),
    vocabulary::USE,
];

/// The order that a command gives a detective, unless it names a movement card or is no move.
pub fn order_of(command: &Command) -> Option<Order<'_>> {
    Some(match command {
        Command::Go(place) => Order::Go(place),
        Command::Walk(place) => Order::Walk(place),
        Command::Ride(station) => Order::Ride(station),
        Command::Card(number, target) => Order::Card(number - 1, target),
        Command::Arrest(space) => Order::Arrest(*space),
        Command::End => Order::End,
        _ => return None,
    })
}

/// Reads a movement card's name, and the order or the place that may follow it.
pub fn read_movement<'a>(typed: &'a str, board: &Board) -> Result<(Movement, Option<Order<'a>>)> {
    let (card, rest) = first_word(typed.trim());
    let (word, place) = first_word(rest);
    let next = match (word.to_lowercase().as_str(), place) {
        ("", _) => None,
        ("end", "") => Some(Order::End),
        ("arrest", "") => refuse!(Syntax, "{word} needs a place: type {card} {word} SPACE"),
        ("ride", "") => refuse!(Syntax, "{word} needs a place: type {card} {word} STATION"),
        ("go" | "walk", "") => refuse!(Syntax, "{word} needs a place: type {card} {word} TARGET"),
        (_, "") => Some(Order::Go(rest)),
        ("arrest" | "a", _) => Some(Order::Arrest(board.find(place)?)),
        ("go" | "g" | "to", _) => Some(Order::Go(place)),
        ("walk", _) => Some(Order::Walk(place)),
        ("ride" | "r", _) => Some(Order::Ride(place)),
        _ => Some(Order::Go(rest)),
    };
    Ok((Movement::read(card)?, next))
}

pub(in crate::engine) enum ChaseChange {
    Play(Play<Move>),
    /// A detective's marks, whoever is to act.
    Note(Seat, Note),
    Solo(SoloChange),
}

impl fmt::Display for ChaseChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(play) => play.fmt(f),
            Self::Solo(change) => change.fmt(f),
            Self::Note(seat, note) => write!(f, "{seat} {note}"),
        }
    }
}

/// Help that limits a try to one star. An undo does too, and has a line of its own in a save.
#[derive(Clone, Copy, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub(in crate::engine) enum Help {
    Hint,
    Where,
    Why,
}

pub(in crate::engine) enum SoloChange {
    /// Help was taken. A save does not keep the answer.
    Helped(Help, Option<Box<Event>>),
    GiveUp,
}

impl SoloChange {
    pub fn read(line: &str) -> Option<Self> {
        match first_word(line) {
            ("helped", help) => Some(Self::Helped(help.parse().ok()?, None)),
            ("solve", "") => Some(Self::GiveUp),
            _ => None,
        }
    }
}

impl fmt::Display for SoloChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Helped(help, _) => write!(f, "helped {help}"),
            Self::GiveUp => f.write_str("solve"),
        }
    }
}
