//! How a thief who chooses names a move, and why one is not allowed.

use std::fmt;

use itertools::Itertools;

use super::{Choice, Clue, Crook, Grab, Ruse, Sound, State, list_choices};
use crate::board::{Board, Kind, Space};
use crate::error::{Result, refuse};
use crate::text::{first_word, listed, quoted};

/// The letters that name his choices. `m` starts `move`, and `q` quits.
pub(crate) const CHOICE_LETTERS: &str = "abcdefghijklnoprstuvwxyz";

/// What tells a choice from others that end on the same space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    Plain,
    Via(Space),
    As(Sound),
    Shuffle,
}

/// One choice, as its exact command names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChoiceName {
    space: Space,
    manner: Manner,
}

impl fmt::Display for ChoiceName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {}", self.space)?;
        match self.manner {
            Manner::Plain => Ok(()),
            Manner::Via(space) => write!(f, " via {space}"),
            Manner::As(sound) => write!(f, " as {sound}"),
            Manner::Shuffle => f.write_str(" shuffle"),
        }
    }
}

impl ChoiceName {
    /// Reads what follows `move`.
    pub fn read(board: &Board, typed: &str) -> Result<Self> {
        let lower = typed.to_lowercase();
        let (space, words) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
        let is_spelled = |sound: &&Sound, word: &str| {
            sound.spellings().iter().any(|spelling| spelling.eq_ignore_ascii_case(word))
        };
        let manner = match words.split_whitespace().collect_vec()[..] {
            [] => Manner::Plain,
            ["shuffle"] => Manner::Shuffle,
            ["via", via] => Manner::Via(board.find(via)?),
            ["as", word]
                if let Some(&sound) = Sound::ALL.iter().find(|sound| is_spelled(sound, word)) =>
            {
                Manner::As(sound)
            }
            _ => refuse!(
                Syntax,
                "{} is not a move: type a choice's letter, or its space",
                quoted(typed)
            ),
        };
        Ok(Self { space: board.find(space.trim())?, manner })
    }
}

/// The rule that keeps a thief from a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// He would walk past this stocked crime space.
    Loot(Space),
    TurningBack,
    SameSide,
    MustRide,
    HasRidden,
    TooFar,
}

/// What a thief can do at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub board: Board,
    pub crook: Option<Crook>,
    /// `None` before his opening crime.
    pub state: Option<State>,
    pub choices: Vec<Choice>,
    /// The card that he has played, which allows only some of them.
    pub ruse: Option<Ruse>,
}

impl Options {
    pub fn new(board: &Board, grab: Grab, crook: Option<Crook>, state: Option<State>) -> Self {
        let mut choices = Vec::new();
        list_choices(board, grab, crook, state, &mut choices);
        Self { board: board.clone(), crook, state, choices, ruse: None }
    }

    /// What the table would hear of a choice, if his card allows it.
    pub fn heard(&self, choice: &Choice) -> Option<Clue> {
        match self.ruse.zip(self.state) {
            Some((ruse, state)) => ruse.hide(choice.clue, state.space.area()),
            None => Some(choice.clue),
        }
    }

    /// The choices that his card allows, with their names.
    pub fn allowed(&self) -> impl Iterator<Item = (ChoiceName, &Choice)> {
        let named = self.names().into_iter().zip(&self.choices);
        named.filter(|(_, choice)| self.heard(choice).is_some())
    }

    /// The name of each choice, in their order.
    pub fn names(&self) -> Vec<ChoiceName> {
        let name = |choice: &Choice| {
            let space = choice.state.space;
            let alike = self.choices.iter().filter(|other| other.state.space == space);
            let manner = match choice.via {
                Some(via) => Manner::Via(via),
                None if !choice.is_trick || alike.count() == 1 => Manner::Plain,
                None if choice.clue.sound() == choice.sound => Manner::Shuffle,
                None => Manner::As(choice.clue.sound()),
            };
            ChoiceName { space, manner }
        };
        self.choices.iter().map(name).collect()
    }

    /// Reads a typed choice. It starts with the choice's letter, as in `b` or `b 148`, or with its
    /// space, as in `148` or `148 via 147`.
    pub fn meant(&self, typed: &str) -> Result<ChoiceName> {
        let names = self.allowed().map(|(name, _)| name).collect_vec();
        let (word, rest) = first_word(typed);
        if word.len() == 1
            && let Some(at) = CHOICE_LETTERS.find(&word.to_lowercase())
        {
            let Some(&name) = names.get(at) else { refuse!(Illegal, "you have no choice {word}") };
            if !rest.is_empty() && first_word(rest).0 != name.space.to_string() {
                refuse!(Illegal, "{word} leads to {}, not to {}", name.space, quoted(rest));
            }
            return Ok(name);
        }
        let mut name = ChoiceName::read(&self.board, typed)?;
        if name.manner == Manner::Plain
            && let Ok(&only) = names.iter().filter(|other| other.space == name.space).exactly_one()
        {
            name = only;
        }
        self.index(name)?;
        Ok(name)
    }

    /// The index of the first choice that leads to a space.
    pub fn index_of_move_to(&self, space: Space) -> Option<u16> {
        Some(self.choices.iter().position(|choice| choice.state.space == space)? as u16)
    }

    /// The index of the choice with exactly this name, or a refusal that names the rule against it.
    pub fn index(&self, name: ChoiceName) -> Result<u16> {
        let names = self.names();
        let to = name.space;
        if let Some(index) = names.iter().position(|&other| other == name) {
            let choice = &self.choices[index];
            if let (Some(ruse), None) = (self.ruse, self.heard(choice)) {
                refuse!(Illegal, "{ruse} cannot hide the {} at {to}", choice.clue.sound());
            }
            return Ok(index as u16);
        }
        let ways = listed(names.iter().filter(|other| other.space == to), "or");
        if !ways.is_empty() {
            refuse!(Illegal, "to get to {to}, type {ways}");
        }
        let Some(State { space: here, .. }) = self.state else {
            refuse!(
                Illegal,
                "you start by robbing a crime space, and that does not leave you on {to}"
            )
        };
        match self.obstacle(to) {
            Obstacle::Loot(loot) => {
                refuse!(Illegal, "you cannot walk past the loot on {loot}: you must rob it")
            }
            Obstacle::TurningBack => refuse!(Illegal, "you cannot turn straight back to {to}"),
            Obstacle::SameSide => {
                refuse!(Illegal, "you must go on through {here}, to its other side")
            }
            Obstacle::MustRide => {
                refuse!(Illegal, "you walked onto the station {here}, so you must ride")
            }
            Obstacle::HasRidden => refuse!(Illegal, "after a ride you must walk"),
            Obstacle::TooFar if to == here => {
                refuse!(Illegal, "you must move: only chance keeps you still")
            }
            Obstacle::TooFar => refuse!(Illegal, "{to} is not one move from {here}"),
        }
    }

    /// Why no choice ends on a space.
    pub fn obstacle(&self, to: Space) -> Obstacle {
        let Some(state) = self.state else { return Obstacle::TooFar };
        let here = self.board.at(state.space);
        let without_grab = Self::new(&self.board, Grab::Never, self.crook, self.state);
        // Loot can stop the first of two steps, or the second.
        let loot_beside = |way: &Choice| {
            let crimes = self.choices.iter().filter(|choice| choice.sound == Sound::Crime);
            let on_the_way = crimes.filter(|crime| crime.via.is_none() || crime.via == way.via);
            on_the_way.min_by_key(|crime| crime.via)
        };
        let mut ways = without_grab.choices.iter().filter(|choice| choice.state.space == to);
        let is_station = |space| self.board.at(space).kind() == Kind::Subway;
        match ways.find_map(loot_beside) {
            Some(loot) => Obstacle::Loot(loot.state.space),
            _ if is_station(state.space) && is_station(to) => Obstacle::HasRidden,
            _ if !here.neighbours().contains(&to) => Obstacle::TooFar,
            _ if state.must_ride(&self.board) => Obstacle::MustRide,
            _ if state.leads_on(&self.board, to) => Obstacle::TooFar,
            _ if here.kind().is_doorway() => Obstacle::SameSide,
            _ => Obstacle::TurningBack,
        }
    }

    /// The crime spaces that he can still rob.
    pub fn stocked(&self) -> Vec<Space> {
        let robbed = self.state.map_or(0, |state| state.robbed);
        let crimes = self.board.crime_spaces().iter().copied();
        crimes.filter(|&space| self.board.at(space).loot & robbed == 0).collect()
    }
}
