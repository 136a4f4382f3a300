//! One thief after another, as a seed decides them.

use super::moves::{Arrival, State, moves};
use super::{Arrest, Clue, HouseRules, Outcome, Report, Sound};
use crate::board::{Board, Space};
use crate::dice::{Dice, Stream};

/// One thing that happened, small enough to keep by the million.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fact {
    Pressed(Space, Sound),
    Fled(Space, Sound),
    Arrested(Space, Outcome),
    GaveUp,
}

/// How far the game has come. Its counts are also the places reached in each stream of chance,
/// so going back to an earlier `Progress` can never roll anything anew.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// How many thieves have appeared.
    pub thieves: u64,
    /// `None` when no thief is at large.
    pub state: Option<State>,
    pub clues: u64,
    pub crimes: u64,
    pub escapes: u64,
    moves: u64,
    presses: u64,
}

impl Progress {
    /// Takes in a fact, and reports it if it is a clue.
    pub(super) fn apply(&mut self, board: &Board, fact: Fact) -> Option<Report> {
        let (space, sound, fleeing) = match fact {
            Fact::Pressed(space, sound) => (space, sound, false),
            Fact::Fled(space, sound) => (space, sound, true),
            Fact::Arrested(_, Outcome::Wrong) => return None,
            Fact::Arrested(_, Outcome::Escaped) => {
                self.escapes += 1;
                return None;
            }
            Fact::Arrested(_, Outcome::Caught) | Fact::GaveUp => {
                self.state = None;
                return None;
            }
        };
        self.state = Some(match self.state {
            None => {
                *self = Self { thieves: self.thieves + 1, ..Self::default() };
                Arrival::opening(board, space).state
            }
            Some(state) if sound == Sound::Stay => state,
            Some(state) => state.step(board, space, sound == Sound::Subway).state,
        });
        self.clues += 1;
        self.moves += u64::from(sound != Sound::Stay);
        self.presses += u64::from(!fleeing);
        self.crimes += u64::from(sound == Sound::Crime);
        let clue = Clue::new(space.area(), sound);
        Some(Report { number: self.clues, clue, space, crimes: self.crimes, fleeing })
    }
}

/// One thief's streams of chance.
#[derive(Clone, Debug)]
struct Luck {
    thief: u64,
    route: Dice,
    stays: Dice,
    escapes: Dice,
}

impl Luck {
    fn new(seed: u64, thief: u64) -> Self {
        let dice = |stream| Dice::new(seed, stream, thief);
        Self {
            thief,
            route: dice(Stream::Route),
            stays: dice(Stream::Stays),
            escapes: dice(Stream::Escapes),
        }
    }
}

/// Moves the thief and judges arrests. It keeps no history.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub board: Board,
    pub rules: HouseRules,
    pub seed: u64,
    pub(super) progress: Progress,
    luck: Luck,
    choices: Vec<Arrival>,
}

impl Case {
    pub(crate) fn new(board: Board, rules: HouseRules, seed: u64) -> Self {
        Self {
            board,
            rules,
            seed,
            progress: Progress::default(),
            luck: Luck::new(seed, 1),
            choices: Vec::new(),
        }
    }

    /// How many thieves have appeared.
    pub(crate) fn thieves(&self) -> u64 {
        self.progress.thieves
    }

    /// His space, if a thief is at large.
    pub(crate) fn space(&self) -> Option<Space> {
        self.progress.state.map(|state| state.space)
    }

    fn luck(&mut self, thief: u64) -> &mut Luck {
        if self.luck.thief != thief {
            self.luck = Luck::new(self.seed, thief);
        }
        &mut self.luck
    }

    fn next_step(&mut self, state: State) -> Arrival {
        moves(&self.board, self.rules.grab(), state, &mut self.choices);
        let (Progress { thieves, moves, .. }, count) = (self.progress, self.choices.len());
        let choice = self.luck(thieves).route.at(moves).below(count);
        self.choices[choice]
    }

    fn report(&mut self, fact: Fact) -> Report {
        self.progress.apply(&self.board, fact).expect("the fact is a clue")
    }

    /// A press of CLUE.
    pub(crate) fn press(&mut self) -> Report {
        let Progress { thieves, presses, state, .. } = self.progress;
        let Some(state) = state else {
            let count = self.board.crime_spaces().len();
            let choice = self.luck(thieves + 1).route.at(0).below(count);
            return self.report(Fact::Pressed(self.board.crime_spaces()[choice], Sound::Crime));
        };
        let stay = self.rules.stay();
        if self.luck(thieves).stays.at(presses - 1).percent(stay) {
            return self.report(Fact::Pressed(state.space, Sound::Stay));
        }
        let step = self.next_step(state);
        self.report(Fact::Pressed(step.state.space, step.sound))
    }

    pub(crate) fn arrest(&mut self, space: Space) -> Arrest {
        let (outcome, length) = if self.space() == Some(space) {
            let Progress { thieves, escapes, .. } = self.progress;
            let chance = self.rules.escape_after(escapes);
            let dice = self.luck(thieves).escapes.at(escapes * 2);
            if dice.percent(chance) {
                (Outcome::Escaped, 5 + dice.below(2))
            } else {
                (Outcome::Caught, 0)
            }
        } else {
            (Outcome::Wrong, 0)
        };
        self.progress.apply(&self.board, Fact::Arrested(space, outcome));
        let flee = |_| {
            let step = self.next_step(self.progress.state?);
            Some(self.report(Fact::Fled(step.state.space, step.sound)))
        };
        let clues = (0..length).filter_map(flee).collect();
        Arrest { space, outcome, clues, crimes: self.progress.crimes }
    }
}
