//! One thief after another, as a seed decides them.

use super::moves::{Choice, State, list_choices};
use super::{Arrest, Clue, HouseRules, Outcome, Report, Sound};
use crate::board::{Board, Space};
use crate::dice::{Dice, Stream};

/// How far the game has come. Its counts are also the places reached in each stream of chance,
/// so going back to an earlier `Progress` can never roll anything anew.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// How many thieves have appeared.
    pub thieves: u64,
    /// His last move. `None` when no thief is at large.
    pub last: Option<Choice>,
    clues: u64,
    crimes: u64,
    escapes: u64,
    moves: u64,
    presses: u64,
}

impl Progress {
    pub(super) fn state(&self) -> Option<State> {
        self.last.map(|last| last.state)
    }

    /// Takes in the choice at `index`, which is a new thief's opening crime if none is at large.
    pub(super) fn moved(&mut self, choices: &[Choice], index: u16, fleeing: bool) -> Report {
        let choice @ Choice { state: State { space, .. }, sound, clue, .. } =
            choices[usize::from(index)];
        if self.last.is_none() {
            *self = Self { thieves: self.thieves + 1, ..Self::default() };
        }
        self.last = Some(choice);
        (self.clues, self.moves) = (self.clues + 1, self.moves + 1);
        self.presses += u64::from(!fleeing);
        self.crimes += u64::from(clue.sound() == Sound::Crime);
        let (number, crimes) = (self.clues, self.crimes);
        Report { number, clue, space, crimes, fleeing, sound, choice: Some(index) }
    }

    pub(super) fn stayed(&mut self, last: Choice) -> Report {
        (self.clues, self.presses) = (self.clues + 1, self.presses + 1);
        let (number, crimes, sound) = (self.clues, self.crimes, Sound::Stay);
        let (clue, space) = (Clue::new(last.clue.area(), sound), last.state.space);
        Report { number, clue, space, crimes, fleeing: false, sound, choice: None }
    }

    pub(super) fn arrested(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Wrong => {}
            Outcome::Escaped => self.escapes += 1,
            Outcome::Caught => self.last = None,
        }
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
    choices: Vec<Choice>,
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
        self.progress.state().map(|state| state.space)
    }

    fn luck(&mut self, thief: u64) -> &mut Luck {
        if self.luck.thief != thief {
            self.luck = Luck::new(self.seed, thief);
        }
        &mut self.luck
    }

    fn make_move(&mut self, fleeing: bool) -> Report {
        let Progress { thieves, moves, .. } = self.progress;
        let (state, mut choices) = (self.progress.state(), std::mem::take(&mut self.choices));
        list_choices(&self.board, self.rules, state, &mut choices);
        let (thief, drawn) = if state.is_some() { (thieves, moves) } else { (thieves + 1, 0) };
        let weights = choices.iter().map(|choice| choice.weight);
        let index = self.luck(thief).route.at(drawn).weighted(weights);
        self.choices = choices;
        self.progress.moved(&self.choices, index as u16, fleeing)
    }

    /// A press of CLUE.
    pub(crate) fn press(&mut self) -> Report {
        let (Progress { thieves, presses, last, .. }, stay) = (self.progress, self.rules.stay());
        match last.filter(|_| self.luck(thieves).stays.at(presses - 1).percent(stay)) {
            Some(last) => self.progress.stayed(last),
            None => self.make_move(false),
        }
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
        self.progress.arrested(outcome);
        let clues = (0..length).map(|_| self.make_move(true)).collect();
        Arrest { space, outcome, clues, crimes: self.progress.crimes }
    }
}
