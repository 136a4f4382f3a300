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
        "walk to or toward a space (go 148) or a suggestion (go a)\n\
         A square without a number is named by its row and column, as in go 4.22. go ends your turn, unless you stop on \
         a station or on a square that touches a suspected space. So play a card first, or use walk.",
    ),
    usage("walk TARGET", "", "walk as go does, but keep your turn"),
    usage(
        "arrest SPACE",
        "a",
        "walk next to that space, and try an arrest there\nhelp arrests says what a wrong arrest costs.",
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
        "play card 1, 2 or 3 of your hand, at most one a turn\n\
         The target is a detective's name or number, or a place to move to.",
    ),
    usage("end", "e", "end your turn"),
    usage("hand", "", "show your cards and your last tip, and a team's too"),
    usage("status", "s", "show the money, the reward and the latest clues"),
    usage("map [AREA|all]", "m", "draw the board"),
    vocabulary::NEAR,
    vocabulary::MARK,
    vocabulary::UNMARK,
    vocabulary::STEP,
    usage("trail", "", "show the route of the last thief who was caught"),
    usage("where [N]", "w", "list where the thief may be\nThis needs --assist."),
    vocabulary::WHY,
    vocabulary::REVIEW,
    usage("hint", "", "ask what the hard bot would do\nThis needs --assist."),
    vocabulary::HISTORY,
    vocabulary::REPLAY,
    vocabulary::SOUND,
];

const MOVEMENT: &str = "play that card, and walk to or toward that place\nA command can follow the card too, as in: run arrest 148";

/// The modern rules' commands, which replace `card`. `help` lists only `run` for all the cards.
pub const MODERN: &[Usage] = &[
    usage(
        "run [TARGET]",
        "",
        "play a card and walk: cab, run, stroll, climb, regroup, ask\n\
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
