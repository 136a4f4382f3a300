//! One thief after another, as a seed decides them.

use strum::VariantArray;

use super::moves::{Choice, State};
use super::{
    Arrest, Clue, Crook, HouseRules, Options, Outcome, Owed, Pick, Report, Ruse, SLIP_MOVES, Sound,
    list_choices,
};
use crate::board::{Board, Space};
use crate::dice::{Dice, Stream};
use crate::error::{Result, refuse};

/// A thief who chooses has lost once he makes so many moves in a row without a crime.
pub(crate) const MAX_MOVES_WITHOUT_CRIME: u64 = 30;

/// How far the game has come. Its counts are also the places reached in each stream of chance,
/// so going back to an earlier `Progress` can never roll anything anew.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// How many thieves have appeared.
    pub thieves: u64,
    /// His last move. `None` when no thief is at large.
    pub last: Option<Choice>,
    /// Whose trick the latest thief has.
    pub crook: Option<Crook>,
    clues: u64,
    crimes: u64,
    escapes: u64,
    /// Where he last escaped from, and after how many moves.
    escape: Option<(Space, u64)>,
    moves: u64,
    presses: u64,
    /// His moves since his last crime.
    moves_since_crime: u64,
    /// Which of his cards he has played.
    played: [bool; Ruse::VARIANTS.len()],
}

/// What a thief can do next. It is kept to spare an allocation at each move.
#[derive(Clone, Debug, Default)]
pub(super) struct ChoiceList {
    crook: Option<Crook>,
    choices: Vec<Choice>,
}

impl Progress {
    pub(super) fn state(&self) -> Option<State> {
        self.last.map(|last| last.state)
    }

    /// Takes in a choice, which is a new thief's opening crime if none is at large.
    pub(super) fn moved(&mut self, list: &ChoiceList, pick: Pick, fleeing: bool) -> Report {
        let choice @ Choice { state: State { space, .. }, sound, clue, via, is_trick, .. } =
            list.choices[usize::from(pick.index)];
        let hidden =
            pick.ruse.zip(self.last).and_then(|(ruse, last)| ruse.hide(clue, last.clue.area()));
        let clue = hidden.unwrap_or(clue);
        if self.last.is_none() {
            *self = Self { thieves: self.thieves + 1, crook: list.crook, ..Self::default() };
        }
        self.last = Some(Choice { clue, ..choice });
        if let Some(ruse) = pick.ruse {
            self.played[ruse as usize] = true;
        }
        (self.clues, self.moves) = (self.clues + 1, self.moves + 1);
        self.presses += u64::from(!fleeing && pick.ruse != Some(Ruse::Dash));
        self.crimes += u64::from(clue.sound() == Sound::Crime);
        self.moves_since_crime =
            if clue.sound() == Sound::Crime { 0 } else { self.moves_since_crime + 1 };
        let (number, crimes, wanted, choice) = (self.clues, self.crimes, self.crook, Some(pick));
        Report { number, clue, space, crimes, fleeing, wanted, sound, choice, via, is_trick }
    }

    pub(super) fn stayed(&mut self, last: Choice) -> Report {
        (self.clues, self.presses) = (self.clues + 1, self.presses + 1);
        let (number, crimes, sound) = (self.clues, self.crimes, Sound::Stay);
        let (clue, space) = (Clue::new(last.clue.area(), sound), last.state.space);
        let (fleeing, wanted, is_trick) = (false, self.crook, false);
        Report {
            number,
            clue,
            space,
            crimes,
            fleeing,
            wanted,
            sound,
            choice: None,
            via: None,
            is_trick,
        }
    }

    pub(super) fn arrested(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Wrong => {}
            Outcome::Escaped => {
                self.escapes += 1;
                self.played[Ruse::Slip as usize] = true;
                self.escape = self.last.map(|last| (last.state.space, self.moves));
            }
            Outcome::Caught => self.last = None,
        }
    }
}

/// One thief's streams of chance.
#[derive(Clone, Debug)]
struct ThiefDice {
    thief: u64,
    route: Dice,
    stays: Dice,
    escapes: Dice,
}

impl ThiefDice {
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
    /// Whether each thief gets the three cards.
    pub has_ruses: bool,
    pub(super) progress: Progress,
    dice: ThiefDice,
    list: ChoiceList,
}

impl Case {
    pub(crate) fn new(board: Board, rules: HouseRules, seed: u64) -> Self {
        Self {
            board,
            rules,
            seed,
            has_ruses: false,
            progress: Progress::default(),
            dice: ThiefDice::new(seed, 1),
            list: ChoiceList::default(),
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

    fn dice(&mut self, thief: u64) -> &mut ThiefDice {
        if self.dice.thief != thief {
            self.dice = ThiefDice::new(self.seed, thief);
        }
        &mut self.dice
    }

    /// Whose trick the latest thief has.
    pub(crate) fn crook(&self) -> Option<Crook> {
        self.progress.crook
    }

    /// Lists the choices after some progress, which are a new thief's if none is at large.
    pub(super) fn list_choices_after(&self, list: &mut ChoiceList, progress: &Progress) {
        list.crook = match progress.last {
            Some(_) => progress.crook,
            None => self.rules.wanted().crook(self.seed, progress.thieves),
        };
        list_choices(
            &self.board,
            self.rules.grab(),
            list.crook,
            progress.state(),
            &mut list.choices,
        );
    }

    fn make_move(&mut self, fleeing: bool) -> Report {
        let (Progress { thieves, moves, last, .. }, mut list) =
            (self.progress, std::mem::take(&mut self.list));
        self.list_choices_after(&mut list, &self.progress);
        let (thief, drawn) = if last.is_some() { (thieves, moves) } else { (thieves + 1, 0) };
        let weights = list.choices.iter().map(|choice| choice.weight);
        let index = self.dice(thief).route.at(drawn).weighted(weights);
        self.list = list;
        self.progress.moved(&self.list, (index as u16).into(), fleeing)
    }

    /// A press of CLUE.
    pub(crate) fn press(&mut self) -> Report {
        self.stay().unwrap_or_else(|| self.make_move(false))
    }

    /// The same if chance keeps him still. Otherwise nothing happens, and he is due to move.
    pub(crate) fn stay(&mut self) -> Option<Report> {
        let (Progress { thieves, presses, last, .. }, stay) = (self.progress, self.rules.stay());
        let last = last.filter(|_| self.dice(thieves).stays.at(presses - 1).percent(stay))?;
        Some(self.progress.stayed(last))
    }

    /// What he can do next.
    pub(crate) fn options(&self) -> Options {
        let mut list = ChoiceList::default();
        self.list_choices_after(&mut list, &self.progress);
        let (board, state) = (self.board.clone(), self.progress.state());
        Options { board, crook: list.crook, state, choices: list.choices, ruse: None }
    }

    /// The same once he may have played a card.
    pub(crate) fn options_with(&self, ruse: Option<Ruse>) -> Options {
        Options { ruse, ..self.options() }
    }

    /// The cards that the thief at large, or else the next one, still holds.
    pub(crate) fn ruses(&self, owed: Owed) -> Vec<Ruse> {
        let is_played = |ruse| self.space().is_some() && self.progress.played[ruse as usize];
        let is_held = |&ruse: &Ruse| self.has_ruses && !is_played(ruse) && owed.ruse != Some(ruse);
        Ruse::VARIANTS.iter().copied().filter(is_held).collect()
    }

    /// Refuses a card that he cannot play for the move that he owes.
    pub(crate) fn check_ruse(&self, ruse: Ruse, owed: Owed) -> Result<()> {
        if !self.has_ruses {
            refuse!(Illegal, "the thief has cards only under the modern rules");
        } else if let Some(played) = owed.ruse {
            refuse!(Illegal, "you have played {played} for this move");
        } else if !self.ruses(owed).contains(&ruse) {
            refuse!(Illegal, "you have played {ruse}, and get it back only with a new thief");
        } else if ruse == Ruse::Slip {
            refuse!(Illegal, "slip plays itself, at the first right arrest");
        } else if self.space().is_none() || owed.is_fleeing() {
            refuse!(Illegal, "no card can hide an opening crime or an escape");
        } else if self.options_with(Some(ruse)).allowed().next().is_none() {
            let deed = if ruse == Ruse::Dash { "a crime or a ride" } else { "a crime" };
            refuse!(Illegal, "each of your moves is {deed}, which {ruse} cannot hide");
        }
        Ok(())
    }

    /// Those that he can play for it.
    pub(crate) fn playable(&self, owed: Owed) -> Vec<Ruse> {
        self.ruses(owed).into_iter().filter(|&ruse| self.check_ruse(ruse, owed).is_ok()).collect()
    }

    /// Makes one of those moves.
    pub(crate) fn choose(&mut self, pick: Pick, fleeing: bool) -> Report {
        let mut list = ChoiceList::default();
        self.list_choices_after(&mut list, &self.progress);
        self.progress.moved(&list, pick, fleeing)
    }

    /// How often the latest thief has moved.
    pub(crate) fn moves(&self) -> u64 {
        self.progress.moves
    }

    /// How many clues he has given, stays included.
    pub(crate) fn clues(&self) -> u64 {
        self.progress.clues
    }

    /// Where he last escaped from, and how many moves he had made by then.
    pub(crate) fn last_escape(&self) -> Option<(Space, u64)> {
        self.progress.escape
    }

    /// How many more moves he may make, if the last of them is a crime.
    pub(crate) fn moves_left(&self) -> u64 {
        MAX_MOVES_WITHOUT_CRIME
            .saturating_sub(self.progress.last.map_or(0, |_| self.progress.moves_since_crime))
    }

    pub(crate) fn arrest(&mut self, space: Space) -> Arrest {
        let (arrest, flight) = self.judge(space);
        let clues = (0..flight).map(|_| self.make_move(true)).collect();
        Arrest { clues, crimes: self.progress.crimes, ..arrest }
    }

    /// An arrest without the moves of an escape, and how many of those are due.
    pub(crate) fn judge(&mut self, space: Space) -> (Arrest, usize) {
        let is_right = self.space() == Some(space);
        let is_slip = is_right && self.ruses(Owed::default()).contains(&Ruse::Slip);
        let (outcome, flight) = if is_slip {
            (Outcome::Escaped, SLIP_MOVES)
        } else if is_right {
            let Progress { thieves, escapes, .. } = self.progress;
            let chance = self.rules.escape_after(escapes - u64::from(self.has_ruses));
            let dice = self.dice(thieves).escapes.at(escapes * 2);
            if dice.percent(chance) {
                (Outcome::Escaped, 5 + dice.below(2))
            } else {
                (Outcome::Caught, 0)
            }
        } else {
            (Outcome::Wrong, 0)
        };
        self.progress.arrested(outcome);
        let (crimes, wanted, after) = (self.progress.crimes, self.crook(), self.progress.clues);
        (Arrest { space, outcome, clues: Vec::new(), crimes, wanted, after, is_slip }, flight)
    }
}
