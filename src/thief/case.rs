//! Moves a seed's thieves, one after another, and judges arrests.

use strum::VariantArray;

use super::moves::{Choice, State};
use super::{
    Arrest, Clue, Crook, HouseRules, Options, Outcome, Owed, Pick, Report, Ruse, SLIP_MOVES, Sound,
    list_choices,
};
use crate::board::{Board, Space};
use crate::dice::{Dice, Stream};
use crate::error::{Result, refuse};

/// A thief who chooses his moves loses when he makes this many in a row without a crime.
pub(crate) const MAX_MOVES_WITHOUT_CRIME: u64 = 30;

/// How far the game has come. Its counts are also the positions in the streams of dice, so a
/// return to an earlier `Progress` repeats the same draws.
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
    /// The space that he last escaped from, and how many moves he had made by then.
    escape: Option<(Space, u64)>,
    moves: u64,
    presses: u64,
    moves_since_crime: u64,
    /// Which of his cards he has played.
    played: [bool; Ruse::VARIANTS.len()],
}

/// What a thief can do next. The list is reused, to spare an allocation at each move.
#[derive(Clone, Debug, Default)]
pub(super) struct ChoiceList {
    crook: Option<Crook>,
    choices: Vec<Choice>,
}

impl Progress {
    pub(super) fn state(&self) -> Option<State> {
        self.last.map(|last| last.state)
    }

    /// Records a move. If no thief is at large, the move is a new thief's opening crime.
    pub(super) fn moved(&mut self, list: &ChoiceList, pick: Pick, fleeing: bool) -> Report {
        let choice = list.choices[usize::from(pick.index)];
        let mut clue = choice.clue;
        if let (Some(ruse), Some(last)) = (pick.ruse, self.last) {
            clue = ruse.hide(clue, last.clue.area()).unwrap_or(clue);
        }
        if self.last.is_none() {
            *self = Self { thieves: self.thieves + 1, crook: list.crook, ..Self::default() };
        }
        self.last = Some(Choice { clue, ..choice });
        if let Some(ruse) = pick.ruse {
            self.played[ruse as usize] = true;
        }
        self.clues += 1;
        self.moves += 1;
        self.presses += u64::from(!fleeing && pick.ruse != Some(Ruse::Dash));
        self.moves_since_crime += 1;
        if clue.sound() == Sound::Crime {
            self.crimes += 1;
            self.moves_since_crime = 0;
        }
        Report { clue, fleeing, choice: Some(pick), ..self.report(choice) }
    }

    pub(super) fn stayed(&mut self, last: Choice) -> Report {
        self.clues += 1;
        self.presses += 1;
        let clue = Clue::new(last.clue.area(), Sound::Stay);
        self.report(Choice { clue, ..Choice::new(last.state, Sound::Stay) })
    }

    fn report(&self, choice: Choice) -> Report {
        Report {
            number: self.clues,
            clue: choice.clue,
            space: choice.state.space,
            crimes: self.crimes,
            fleeing: false,
            wanted: self.crook,
            sound: choice.sound,
            choice: None,
            via: choice.via,
            is_trick: choice.is_trick,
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

    /// Fills `list` with the choices at `progress`: a new thief's openings if none is at large.
    pub(super) fn list_choices_after(&self, list: &mut ChoiceList, progress: &Progress) {
        list.crook = match progress.last {
            Some(_) => progress.crook,
            None => self.rules.wanted().crook(self.seed, progress.thieves),
        };
        let grab = self.rules.grab();
        list_choices(&self.board, grab, list.crook, progress.state(), &mut list.choices);
    }

    fn make_move(&mut self, fleeing: bool) -> Report {
        let Progress { thieves, moves, last, .. } = self.progress;
        let mut list = std::mem::take(&mut self.list);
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

    /// Answers a press with a stay, if the dice give one. Otherwise nothing changes.
    pub(crate) fn stay(&mut self) -> Option<Report> {
        let Progress { thieves, presses, last, .. } = self.progress;
        let last = last?;
        let percent = self.rules.stay();
        let stays = self.dice(thieves).stays.at(presses - 1).percent(percent);
        stays.then(|| self.progress.stayed(last))
    }

    /// What he can do next.
    pub(crate) fn options(&self) -> Options {
        let mut list = ChoiceList::default();
        self.list_choices_after(&mut list, &self.progress);
        let ChoiceList { crook, choices } = list;
        let state = self.progress.state();
        Options { board: self.board.clone(), crook, state, choices, ruse: None }
    }

    /// What he can do next, after playing `ruse`.
    pub(crate) fn options_with(&self, ruse: Option<Ruse>) -> Options {
        Options { ruse, ..self.options() }
    }

    /// The moves that a thief in `state` must make before he has a choice again.
    pub(crate) fn forced_after(
        &self,
        crook: Option<Crook>,
        mut state: State,
    ) -> Vec<(Space, Clue)> {
        let mut line = Vec::new();
        let mut choices = Vec::new();
        // On a board with a one-way loop, the line would never end.
        while line.len() < MAX_MOVES_WITHOUT_CRIME as usize {
            list_choices(&self.board, self.rules.grab(), crook, Some(state), &mut choices);
            let [only] = choices[..] else { break };
            line.push((only.state.space, only.clue));
            state = only.state;
        }
        line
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

    /// The cards that he can play for the move that he owes.
    pub(crate) fn playable(&self, owed: Owed) -> Vec<Ruse> {
        self.ruses(owed).into_iter().filter(|&ruse| self.check_ruse(ruse, owed).is_ok()).collect()
    }

    /// Makes the move that a person or a bot picked from [`Self::options`].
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

    /// The space that he last escaped from, and how many moves he had made by then.
    pub(crate) fn last_escape(&self) -> Option<(Space, u64)> {
        self.progress.escape
    }

    /// How many more moves he may make, if the last of them is a crime.
    pub(crate) fn moves_left(&self) -> u64 {
        let used = if self.space().is_some() { self.progress.moves_since_crime } else { 0 };
        MAX_MOVES_WITHOUT_CRIME.saturating_sub(used)
    }

    pub(crate) fn arrest(&mut self, space: Space) -> Arrest {
        let (arrest, flight) = self.judge(space);
        let clues = (0..flight).map(|_| self.make_move(true)).collect();
        Arrest { clues, crimes: self.progress.crimes, ..arrest }
    }

    /// Decides an arrest without making the moves of an escape. Also returns how many are due.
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
        let Progress { crimes, crook: wanted, clues: after, .. } = self.progress;
        (Arrest { space, outcome, clues: Vec::new(), crimes, wanted, after, is_slip }, flight)
    }
}
