//! How the thief moves. Everything that samples, sums or tabulates his moves calls [`list_choices`].

use super::{Clue, Grab, HouseRules, Sound};
use crate::board::{Board, Kind, Space};

/// All that his next move depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub space: Space,
    from: Option<Space>,
    robbed: u64,
    rode: bool,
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
    /// How likely it is, beside his other choices.
    pub weight: u32,
}

impl Choice {
    fn new(state: State, sound: Sound) -> Self {
        Self { state, sound, clue: Clue::new(state.space.area(), sound), weight: 1 }
    }
}

impl State {
    /// Arrives on `space`, robbing it if it is stocked.
    fn step(self, board: &Board, space: Space, rode: bool) -> Choice {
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
        let state = Self { space, from: Some(self.space), robbed: robbed | location.loot, rode };
        Choice::new(state, sound)
    }
}

/// Replaces `choices` with what he can do next, or with no `state` his opening crimes.
/// A valid board always leaves one.
///
/// Their order, walks and then rides, each by number, decides what a seed gives.
pub(crate) fn list_choices(
    board: &Board,
    rules: HouseRules,
    state: Option<State>,
    choices: &mut Vec<Choice>,
) {
    choices.clear();
    let Some(state) = state else {
        let opening =
            |&space| State { space, from: None, robbed: board.at(space).loot, rode: false };
        let states = board.crime_spaces().iter().map(opening);
        return choices.extend(states.map(|state| Choice::new(state, Sound::Crime)));
    };
    let here = board.at(state.space);
    let may_ride = here.kind() == Kind::Subway && !state.rode;
    let onward = |to: Space| match state.from {
        Some(from) if here.kind().is_doorway() => here.separates(from, to),
        from => from != Some(to),
    };

    if !may_ride || here.is_ride_optional() {
        let walks = here.neighbours().iter().filter(|&&to| onward(to));
        choices.extend(walks.map(|&to| state.step(board, to, false)));
    }
    if may_ride {
        choices.extend(board.stations().iter().map(|&to| state.step(board, to, true)));
    }

    let tempts = |step: &Choice| {
        step.sound == Sound::Crime
            && match rules.grab() {
                Grab::All => true,
                Grab::Indoor => step.state.space.is_indoors(),
                Grab::Never => false,
            }
    };
    if choices.iter().any(tempts) {
        choices.retain(tempts);
    }
}
