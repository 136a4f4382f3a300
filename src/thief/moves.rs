//! How the thief moves. Everything that samples, sums or tabulates his moves calls [`moves`].

use super::{Clue, Grab, Sound};
use crate::board::{Board, Kind, Space};

/// All that his next move depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub space: Space,
    from: Option<Space>,
    robbed: u64,
    rode: bool,
}

/// One move: where it leaves him, and how it sounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arrival {
    pub state: State,
    pub sound: Sound,
}

impl Arrival {
    /// A new thief's first crime.
    pub(crate) fn opening(board: &Board, space: Space) -> Self {
        let state = State { space, from: None, robbed: board.at(space).loot, rode: false };
        Self { state, sound: Sound::Crime }
    }

    pub(crate) fn clue(self) -> Clue {
        Clue::new(self.state.space.area(), self.sound)
    }
}

impl State {
    /// Arrives on `space`, robbing it if it is stocked.
    pub(super) fn step(self, board: &Board, space: Space, rode: bool) -> Arrival {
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
        Arrival { state, sound }
    }
}

/// Replaces `choices` with his equally likely next moves. A valid board always leaves one.
///
/// Their order, walks and then rides, each by number, decides what a seed gives.
pub(crate) fn moves(board: &Board, grab: Grab, state: State, choices: &mut Vec<Arrival>) {
    let here = board.at(state.space);
    let may_ride = here.kind() == Kind::Subway && !state.rode;
    let onward = |to: Space| match state.from {
        Some(from) if here.kind().is_doorway() => here.separates(from, to),
        from => from != Some(to),
    };

    choices.clear();
    if !may_ride || here.is_ride_optional() {
        let walks = here.neighbours().iter().filter(|&&to| onward(to));
        choices.extend(walks.map(|&to| state.step(board, to, false)));
    }
    if may_ride {
        choices.extend(board.stations().iter().map(|&to| state.step(board, to, true)));
    }

    let tempts = |step: &Arrival| {
        step.sound == Sound::Crime
            && match grab {
                Grab::All => true,
                Grab::Indoor => step.state.space.is_indoors(),
                Grab::Never => false,
            }
    };
    if choices.iter().any(tempts) {
        choices.retain(tempts);
    }
}
