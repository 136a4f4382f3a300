//! What a front end can ask of the engine, and how people type it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::board::{Area, Board, Space};
use crate::chase::{Movement, read_slot};
use crate::error::{Result, refuse};
use crate::save::Setup;
use crate::text::{first_word, grouped, listed, quoted};
use crate::thief::Ruse;
use crate::tracker::Observation;

const CLUES: RangeInclusive<usize> = 1..=1_000_000;
const FORECASTS: RangeInclusive<usize> = 0..=1000;

/// What follows `step` to take one back.
pub(super) const BACK: &str = "back";

/// Something for the engine to do or to answer. A mode refuses those that it does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Presses CLUE this many times.
    Clue(usize),
    /// Asks for the thief's space.
    Tip,
    /// Tries an arrest, or guesses a puzzle's answer.
    Arrest(Space),
    /// Repeats the clue from this many moves ago.
    Replay(usize),
    /// Lists what has happened.
    History,
    /// Asks for the chances after this many more presses.
    Where(usize),
    /// Shows the route of the last thief who was caught or given up on.
    Trail,
    /// Goes on to the next thief, puzzle or game.
    New,
    /// Takes back a person's last command, and what bots did after it.
    Undo,
    /// Asks for the seed and the settings.
    Rules,
    /// Explains a command, or with an empty topic lists them all.
    Help(String),
    /// Tracks the observation at this index. Those after it only help to explain a refusal.
    Observe(Arc<[Observation]>, usize),
    /// Gives up on a puzzle or a case, and asks for its solution.
    Solve,
    /// In a case, asks for a worked example of the thief's trick.
    Example,
    /// Walks toward a space, a square, `agency` or a suggestion's letter, and may end the turn.
    Go(String),
    /// Walks as [`Self::Go`] does, but the turn goes on.
    Walk(String),
    /// Takes the subway to a station.
    Ride(String),
    /// Plays the card with this number, from 1, on a detective, a place or (if empty) nothing.
    Card(usize, String),
    /// Ends a detective's turn.
    End,
    /// Asks for the sender's cards.
    Hand,
    /// Asks for a good move.
    Hint,
    /// Does nothing. A person types it to have the front end step the bots again.
    Continue,
    /// Makes a move of a parlor game, such as `drop 4`, the moves of an [`Offer`](super::Offer),
    /// or the choice of a thief, such as `move 367`.
    Move(String),
    /// Rolls two dice, for a box that has lost its own.
    Roll,
    /// Asks for a space's neighbours.
    Near(Space),
    /// Marks these spaces in the sender's notebook. An empty list only shows the marks.
    Mark(Vec<Space>),
    /// Removes these marks. An empty list removes them all.
    Unmark(Vec<Space>),
    /// Asks whether the thief can be on a space, and why.
    Why(Space),
    /// Goes over the case of the thief whose [trail](Self::Trail) can be shown.
    Review,
    /// Moves the marks on by one clue, to these spaces. An empty list only shows the marks.
    Step(Vec<Space>),
    /// Puts the marks back as they were at an earlier clue.
    StepBack,
    /// Asks for the neighbours of several spaces. An empty list stands for the sender's marks.
    NearAll(Vec<Space>),
    /// Marks these spaces at the clue that has this number in the history.
    MarkAt(Vec<Space>, u64),
    /// Asks [why](Self::Why) about the closed case with this number, at its end or at one of its clues.
    /// Case 0 is the last one.
    WhyIn(Space, usize, Option<u64>),
    /// Plays a movement card or one of the thief's, such as `run`. What a detective does with it may
    /// follow, as in `run 148` or `run arrest 148`.
    Use(String),
    /// Plays one of the thief's cards. Only `Command::checked` makes this variant and the next two.
    #[doc(hidden)]
    Ruse(String),
    /// The choice of a thief: a letter, a space, or a space and more words.
    #[doc(hidden)]
    Choose(String),
    /// A detective's exact moves, as a save holds them.
    #[doc(hidden)]
    Plan(String),
}

/// What a typed line asks for: a command, or something that the front end does itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// Run this.
    Run(Command),
    /// Draw this part of the board.
    Map(MapExtent),
    /// Draw a parlor game again.
    Show,
    /// Sum up the full game.
    Status,
    /// Save under this name from now on.
    Save(String),
    /// Turn the sound on or off, or say which it is.
    Sound(Option<bool>),
    /// Show a large display, and take one key for a command.
    Keypad,
    /// Open another route of this case.
    Retry,
    /// Open the lesson or case after this one.
    NextCase,
    /// Open the lesson or case with this name. With an empty name, list them.
    Cases(String),
    /// Leave.
    Quit,
}

/// What a person should be asked before a request is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Whether to give up on a thief who is at large.
    GiveUpThief,
    /// Whether to give up a game that is under way.
    GiveUpGame,
    /// Whether the table wants to see the chances. After a no, a map is drawn without them.
    ShowChances,
    /// Whether to take back the choice of a person who plays the thief.
    UndoThief,
    /// Whether to give up a case of `solo`, which then earns no star.
    GiveUpCase,
    /// Whether to take help that limits a case to one star.
    TakeHelp,
}

/// Which part of the board to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapExtent {
    /// As much as fits, around what matters.
    Fitted,
    /// One building or street.
    Area(Area),
    /// Every row that matters, however many that is.
    Focus,
    /// Everything.
    All,
}

impl Request {
    /// Reads the arguments of a command that has been found by its full name.
    pub(super) fn read(board: &Board, name: &str, args: &str) -> Result<Self> {
        Ok(Self::Run(match name {
            "map" => return Ok(Self::Map(map_extent(board, args)?)),
            "show" => return Ok(Self::Show),
            "status" => return Ok(Self::Status),
            "save" => return Ok(Self::Save(args.into())),
            "sound" => return Ok(Self::Sound(switch(args)?)),
            "quit" => return Ok(Self::Quit),
            "keypad" => return Ok(Self::Keypad),
            "retry" => return Ok(Self::Retry),
            "next" => return Ok(Self::NextCase),
            "cases" => return Ok(Self::Cases(args.into())),
            "example" => Command::Example,
            "roll" => Command::Roll,
            "near" => match spaces(board, args)?[..] {
                [only] => Command::Near(only),
                ref others => Command::NearAll(others.into()),
            },
            "step" if args.eq_ignore_ascii_case(BACK) => Command::StepBack,
            "step" => Command::Step(spaces(board, args)?),
            "mark" => match split_number(args, "at")? {
                ("", Some(_)) => refuse!(Syntax, "at follows the spaces, as in: mark 125 127 at 1"),
                (list, Some(n)) => Command::MarkAt(spaces(board, list)?, n.into()),
                (list, None) => Command::Mark(spaces(board, list)?),
            },
            // A space has one mark at most, so its clue adds nothing.
            "unmark" => match split_number(args, "at")? {
                ("", Some(_)) => refuse!(Syntax, "at follows the spaces, as in: unmark 125 at 1"),
                (list, _) => Command::Unmark(spaces(board, list)?),
            },
            "clue" => Command::Clue(number(name, args, CLUES)?),
            "tip" => Command::Tip,
            "arrest" => Command::Arrest(board.find(args)?),
            "replay" => Command::Replay(number(name, args, 0..=9)?),
            "history" => Command::History,
            "where" => Command::Where(number(name, args, FORECASTS)?),
            "why" => {
                let (rest, clue) = split_number(args, "at")?;
                let (space, case) = split_number(rest, "case")?;
                let space = board.find(space)?;
                match (case, clue) {
                    (None, None) => Command::Why(space),
                    _ => Command::WhyIn(space, case.unwrap_or(0) as usize, clue.map(u64::from)),
                }
            }
            "review" => Command::Review,
            "trail" => Command::Trail,
            "new" => Command::New,
            "undo" => Command::Undo,
            "rules" => Command::Rules,
            "help" => Command::Help(args.into()),
            "solve" => Command::Solve,
            "go" => Command::Go(args.into()),
            "walk" => Command::Walk(args.into()),
            "ride" => Command::Ride(args.into()),
            "card" => {
                let (slot, target) = first_word(args);
                Command::Card(read_slot(slot)? + 1, target.into())
            }
            "use" => Command::Use(args.into()),
            _ if name.parse::<Movement>().is_ok() => Command::Use(format!("{name} {args}")),
            "end" => Command::End,
            "move" => Command::Move(format!("move {args}")),
            "hand" => Command::Hand,
            "hint" => Command::Hint,
            "continue" => Command::Continue,
            _ => refuse!(Syntax, "unknown command {}", quoted(name)),
        }))
    }
}

impl Command {
    /// Whether it is about a person's marks.
    pub(crate) fn is_note(&self) -> bool {
        matches!(
            self,
            Self::Mark(_) | Self::MarkAt(..) | Self::Unmark(_) | Self::Step(_) | Self::StepBack
        )
    }

    /// Checks a command that was built in code against the limits of a typed one. In a mode with a
    /// thief, it also turns [`Self::Move`] into `Ruse`, `Choose` or `Plan`.
    pub(super) fn checked(self, setup: &Setup) -> Result<Self> {
        let board = &setup.board;
        match self {
            Self::Use(ref text) | Self::Move(ref text) | Self::Choose(ref text)
                if setup.mode.has_thief()
                    && let Some(ruse) = ruse_in(text) =>
            {
                return Ok(Self::Ruse(ruse.to_string()));
            }
            Self::Move(text) if setup.mode.has_thief() => {
                return Ok(match first_word(&text) {
                    ("move", choice) => Self::Choose(choice.into()),
                    _ => Self::Plan(text),
                });
            }
            Self::Clue(count) if !CLUES.contains(&count) => {
                number("clue", &count.to_string(), CLUES)?;
            }
            Self::Where(presses) => _ = number("where", &presses.to_string(), FORECASTS)?,
            Self::Arrest(space) | Self::Near(space) | Self::Why(space) | Self::WhyIn(space, ..) => {
                _ = board.find(&space.to_string())?
            }
            Self::Mark(ref spaces)
            | Self::MarkAt(ref spaces, _)
            | Self::Unmark(ref spaces)
            | Self::Step(ref spaces)
            | Self::NearAll(ref spaces) => {
                for space in spaces {
                    board.find(&space.to_string())?;
                }
            }
            Self::Card(slot, _) => _ = read_slot(&slot.to_string())?,
            Self::Observe(ref list, at) if at >= list.len() => {
                refuse!(Syntax, "there is no observation at index {at}")
            }
            _ => {}
        }
        Ok(self)
    }
}

/// The thief's card that a text names, alone or after `use` or `move`.
pub(super) fn ruse_in(text: &str) -> Option<Ruse> {
    match first_word(text.trim()) {
        ("use" | "move", card) | (card, "") => card.parse().ok(),
        _ => None,
    }
}

/// Parses the number after a command. If `args` is empty, returns the start of `range`.
fn number(command: &str, args: &str, range: RangeInclusive<usize>) -> Result<usize> {
    let least = *range.start();
    if args.is_empty() {
        return Ok(least);
    }
    if let Ok(number) = args.replace(',', "").parse()
        && range.contains(&number)
        && (!args.contains(',') || grouped(number as u64) == args)
    {
        return Ok(number);
    }
    let most = grouped(*range.end() as u64);
    refuse!(Syntax, "{command} takes a number from {least} to {most}, not {}", quoted(args))
}

/// Splits `args` at `word`. For `at`, both `148 at 3` and `148 at clue 3` give `("148", Some(3))`.
fn split_number<'a>(args: &'a str, word: &str) -> Result<(&'a str, Option<u32>)> {
    let lower = args.to_ascii_lowercase();
    let Some((before, after)) = lower.split_once(word) else { return Ok((args, None)) };
    match after.trim().trim_start_matches("clue").trim().parse() {
        Ok(number) => Ok((args[..before.len()].trim(), Some(number))),
        Err(_) if before.ends_with(char::is_alphabetic) => Ok((args, None)),
        Err(_) => {
            refuse!(Syntax, "{word} takes one number, as in {word} 1, not {}", quoted(after.trim()))
        }
    }
}

/// Parses a list of spaces, or a single space whose digits are typed apart, as in `1 4 8`.
pub(super) fn spaces(board: &Board, typed: &str) -> Result<Vec<Space>> {
    if let Ok(space) = board.find(typed) {
        return Ok(vec![space]);
    }
    let words =
        typed.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let spaces = words.map(|word| board.find(word)).collect::<Result<Vec<_>, _>>()?;
    if spaces.is_empty() && !typed.is_empty() {
        refuse!(Syntax, "{} names no space", quoted(typed));
    }
    Ok(spaces)
}

fn switch(typed: &str) -> Result<Option<bool>> {
    match typed.to_lowercase().as_str() {
        "" => Ok(None),
        "on" => Ok(Some(true)),
        "off" => Ok(Some(false)),
        _ => refuse!(Syntax, "sound takes on or off, not {}", quoted(typed)),
    }
}

fn map_extent(board: &Board, typed: &str) -> Result<MapExtent> {
    let lower = typed.to_lowercase();
    let names = |area: &Area| {
        area.to_string() == lower || board.area_name(*area).to_lowercase().starts_with(&lower)
    };
    let areas: Vec<Area> = Area::all().filter(names).collect();
    match (lower.as_str(), &areas[..]) {
        ("", _) => Ok(MapExtent::Fitted),
        ("all", _) => Ok(MapExtent::All),
        (_, &[area]) => Ok(MapExtent::Area(area)),
        (_, []) => refuse!(
            Syntax,
            "{} is not an area: map takes a digit from 1 to 8, an area's name, or all",
            quoted(typed)
        ),
        _ => refuse!(Syntax, "{} could be area {}", quoted(typed), listed(areas, "or")),
    }
}
