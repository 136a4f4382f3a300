//! How a thief moves, before any trick.

use super::{Clue, Grab, Sound};
use crate::board::{Board, Kind, Location, Space};

/// All that his next move depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub space: Space,
    pub from: Option<Space>,
    /// The `loot` bits of the crime spaces that are empty.
    pub robbed: u64,
    pub rode: bool,
    pub(super) memory: Memory,
}

/// What a trick remembers of his earlier moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Memory {
    Nothing,
    /// How his last move really sounded.
    Sound(Sound),
    HasLied,
    WasSilent,
}

/// One thing that he can do at a press.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    /// Where it leaves him.
    pub state: State,
    /// How it really sounds.
    pub sound: Sound,
    /// What the table hears.
    pub clue: Clue,
    /// How likely it is, relative to his other choices.
    pub weight: u32,
    /// A space that he passes on the way.
    pub via: Option<Space>,
    /// Whether a thief without his trick would do otherwise.
    pub is_trick: bool,
}

impl Choice {
    pub(super) fn new(state: State, sound: Sound) -> Self {
        let clue = Clue::new(state.space.area(), sound);
        Self { state, sound, clue, weight: 1, via: None, is_trick: false }
    }
}

impl State {
    /// Arrives on `space`, robbing it if it is stocked.
    #[inline]
    pub(super) fn step(self, board: &Board, space: Space, rode: bool) -> Choice {
        let location = board.at(space);
        let robbed =
            if space.is_indoors() { self.robbed } else { self.robbed & board.outdoor_loot() };
        let sound = match location.kind() {
            _ if rode => Sound::Subway,
            Kind::Crime if robbed & location.loot == 0 => Sound::Crime,
            Kind::Door => Sound::Door,
            Kind::Window => Sound::Window,
            _ if space.is_indoors() => Sound::Floor,
            _ => Sound::Street,
        };
        let robbed = robbed | location.loot;
        let state = Self { space, from: Some(self.space), robbed, rode, memory: Memory::Nothing };
        Choice::new(state, sound)
    }

    /// Whether he has walked onto a station.
    pub(super) fn may_ride(self, board: &Board) -> bool {
        board.at(self.space).kind() == Kind::Subway && !self.rode
    }

    pub(super) fn must_ride(self, board: &Board) -> bool {
        self.may_ride(board) && !board.at(self.space).is_ride_optional()
    }

    /// Whether a walk to a neighbour neither turns back nor leaves a doorway where he entered it.
    pub(crate) fn leads_on(self, board: &Board, to: Space) -> bool {
        self.leads_on_from(board.at(self.space), to)
    }

    /// The same for a caller that has looked up the thief's own space already.
    fn leads_on_from(self, here: &Location, to: Space) -> bool {
        match self.from {
            Some(from) if here.kind().is_doorway() => here.separates(from, to),
            from => from != Some(to),
        }
    }
}

/// Lists moves. Their order, walks and then rides, each by number, decides what a seed gives.
#[derive(Clone, Copy)]
pub(super) struct Mover<'a> {
    pub board: &'a Board,
    pub grab: Grab,
}

impl Mover<'_> {
    /// Adds the classic thief's moves, or with no `state` his opening crimes.
    pub fn usual(self, state: Option<State>, choices: &mut Vec<Choice>) {
        let Some(state) = state else {
            return choices.extend(self.board.crime_spaces().iter().map(|&space| {
                let robbed = self.board.at(space).loot;
                let state =
                    State { space, from: None, robbed, rode: false, memory: Memory::Nothing };
                Choice::new(state, Sound::Crime)
            }));
        };
        let start = choices.len();
        let here = self.board.at(state.space);
        self.steps(state, |to| state.leads_on_from(here, to), choices);
        self.grab_loot(choices, start);
    }

    /// Adds the walks that are `allowed`, and the rides.
    pub fn steps(self, state: State, allowed: impl Fn(Space) -> bool, choices: &mut Vec<Choice>) {
        let board = self.board;
        let may_ride = state.may_ride(board);
        if !(may_ride && state.must_ride(board)) {
            let walks = board.at(state.space).neighbours().iter().filter(|&&to| allowed(to));
            choices.extend(walks.map(|&to| state.step(board, to, false)));
        }
        if may_ride {
            choices.extend(board.stations().iter().map(|&to| state.step(board, to, true)));
        }
    }

    /// Applies the grab rule to `choices[start..]`: if any is a crime that he must commit, only
    /// such crimes are kept.
    pub fn grab_loot(self, choices: &mut Vec<Choice>, start: usize) {
        let tempts = |step: &Choice| {
            step.sound == Sound::Crime
                && match self.grab {
                    Grab::All => true,
                    Grab::Indoor => step.state.space.is_indoors(),
                    Grab::Never => false,
                }
        };
        if choices[start..].iter().any(tempts) {
            choices.extract_if(start.., |choice| !tempts(choice)).for_each(drop);
        }
    }
}
