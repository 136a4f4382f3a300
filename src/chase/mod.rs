//! The full game: detectives, their cards and rewards, under either set of rules.

mod advice;
mod alone;
mod bot;
mod card;
mod careful;
mod destinations;
mod edition;
mod flow;
mod game;
mod hindsight;
mod interpreter;
mod leads;
mod ledger;
mod mission;
mod movement;
mod moves;
mod paths;
mod plans;
mod rules;
mod scene;
mod score;
mod suggestion;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trial;

use std::collections::VecDeque;

use rpds::ListSync;

pub use bot::{CardReason, Mistake, MovementReason, ThiefDecision, ThiefKnowledge, WalkReason};
pub use card::{Card, Dollars, Needs, Poster};
pub use edition::{Difficulty, Opponent, Penalty};
pub use hindsight::{Hindsight, Occasion};
pub use interpreter::{Interpreter, Order};
pub use ledger::{Capture, Ledger};
pub use mission::{Exercise, ExerciseWalk, Mission};
pub use movement::{Movement, Movements};
pub use moves::{ChaseEvent, Move, Target, read_slot};
pub use paths::{Distances, Paths, WalkMode};
pub use plans::Plan;
pub use rules::{ChaseRules, Team};
pub use scene::{Detective, EACH_FURTHER_CRIME, MovePhase, Scene, TurnState};
pub use score::{Score, TEAM_GOAL};
pub use suggestion::{Lead, Suggestion};

use card::HAND_SIZE;
use mission::Attempt;

use crate::board::Space;
use crate::dice::Dice;
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::thief::{Case, Clue, Entry, Owed, Report, Sound};
use crate::tracker::{Chain, Observation};

pub const GOAL: Dollars = Dollars(2500);
pub const STARTING_MONEY: Dollars = Dollars(300);

/// What the game does next by itself, once the thief has made the moves that he owes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Task {
    EndTurn,
    Begin(Seat),
    /// Lets the detective act. A detective with no movement cards gets a roll of the dice.
    Act(Seat),
}

/// The whole state of a full game, including its secrets.
#[derive(Clone, Debug)]
pub struct Chase {
    rules: ChaseRules,
    scene: Scene,
    case: Case,
    hands: Vec<[Card; HAND_SIZE]>,
    deck: VecDeque<Card>,
    rolls: Dice,
    /// This thief's clues and arrests, the latest first. Copies of the game share these lists,
    /// so that keeping a copy for undo costs the same however long the chase is.
    history: ListSync<Entry>,
    /// The tips on this thief, the latest first: who took each, the history's length at the time,
    /// and the space that it showed.
    tips: ListSync<(Seat, usize, Space)>,
    /// What the whole table knows of this thief, the latest first. An open team's tips are included.
    heard: ListSync<Observation>,
    ledger: Ledger,
    /// The thief's moves that are due. Nobody waits for them unless a player chooses them.
    owed: Owed,
    next: Option<Task>,
    /// It counts only in a [`Mission`].
    attempt: Attempt,
    winners: Option<Vec<Seat>>,
}

impl Chase {
    pub fn settings(&self) -> &ChaseRules {
        &self.rules
    }

    pub fn paths(&self) -> &Paths {
        &self.rules.paths
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// A detective's sleuth cards.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        self.hands.get(seat.0).map_or(&[], |hand| hand)
    }

    /// The card in a slot of the active detective's hand.
    pub fn card(&self, slot: usize) -> Result<Card> {
        match self.hand(self.scene.turn.seat).get(slot) {
            Some(&card) => Ok(card),
            None => refuse!(Illegal, "the modern rules have no sleuth cards"),
        }
    }

    pub fn owed(&self) -> Owed {
        self.owed
    }

    /// The Markov chain of the present thief's moves.
    pub fn chain(&self) -> Result<&Chain> {
        self.rules.chain(self.scene.poster.trick)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The history of the last thief caught, or of the very last once the game is over.
    pub fn closed_case(&self) -> Option<Vec<Entry>> {
        let history =
            if self.winners.is_some() { &self.history } else { self.ledger.cases.last()? };
        Some(history.reverse().iter().copied().collect())
    }

    /// The history of every thief who was caught. If the game `is_over`, a thief at large counts too.
    pub fn closed_cases(&self, is_over: bool) -> Vec<Vec<Entry>> {
        let is_unlisted = is_over && self.case.space().is_some();
        let cases = self.ledger.cases.iter().chain(is_unlisted.then_some(&self.history));
        cases.map(|case| case.reverse().iter().copied().collect()).collect()
    }

    /// The thief's secret state.
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// This thief's last clue, even if it was a stay.
    pub fn last_clue(&self) -> Option<Clue> {
        self.history.iter().find_map(|entry| entry.report()).map(|report| report.clue)
    }

    /// How many posters have been turned up.
    pub fn thieves(&self) -> u64 {
        self.case.thieves() + u64::from(self.history.is_empty())
    }

    pub fn is_team(&self) -> bool {
        self.rules.crime_limit.is_some()
    }

    /// Whether everybody may see all hands and tips.
    pub fn is_open(&self) -> bool {
        self.rules.is_open
    }

    /// The tips that a detective knows and the whole table does not, the latest first.
    fn secret_tips(&self, seat: Seat) -> impl Iterator<Item = &(Seat, usize, Space)> {
        let is_known = move |owner: Seat| owner == seat || self.is_team();
        self.tips.iter().filter(move |&&(owner, ..)| !self.is_open() && is_known(owner))
    }

    /// Whether there is a tip on this thief that `seat` does not know. `None` asks about the table.
    pub fn has_unknown_tips(&self, seat: Option<Seat>) -> bool {
        !self.is_open() && self.tips.len() > seat.map_or(0, |seat| self.secret_tips(seat).count())
    }

    pub fn has_secret_tips(&self, seat: Seat) -> bool {
        self.secret_tips(seat).next().is_some()
    }

    /// How many observations of this thief the whole table has made.
    pub fn heard_len(&self) -> usize {
        self.heard.len()
    }

    /// The table's observations of this thief, oldest first, without the first `skip`.
    pub fn heard_from(&self, skip: usize) -> Vec<Observation> {
        let mut later: Vec<_> = self.heard.iter().take(self.heard.len() - skip).copied().collect();
        later.reverse();
        later
    }

    /// This thief's clues and arrests in order, without the first `skip`.
    pub fn history_from(&self, skip: usize) -> impl Iterator<Item = Entry> + use<> {
        let later: Vec<_> = self.history.iter().take(self.history.len() - skip).copied().collect();
        later.into_iter().rev()
    }

    /// This thief's clues other than stays, the latest first.
    pub fn recent_clues(&self) -> impl Iterator<Item = Report> {
        let reports = self.history.iter().filter_map(|entry| entry.report());
        reports.filter(|report| report.clue.sound() != Sound::Stay)
    }

    /// The last tip on this thief that a detective knows, and how often he has moved since.
    pub fn latest_tip(&self, seat: Seat) -> Option<(Space, usize)> {
        let &(_, after, space) =
            self.tips.iter().find(|(owner, ..)| *owner == seat || self.is_team())?;
        let since = self.history_from(after).map(Observation::from);
        Some((space, since.filter(|observation| observation.is_move()).count()))
    }

    /// What the table has learned about this thief, together with the tips of `seat`.
    pub fn known_to(&self, seat: Seat) -> Vec<Observation> {
        let mut observations = self.heard_from(0);
        for &(_, after, space) in self.secret_tips(seat) {
            observations.insert(after, Observation::At(space));
        }
        observations
    }

    /// The length of [`Self::known_to`], without building the list.
    pub fn known_len(&self, seat: Seat) -> usize {
        self.heard.len() + self.secret_tips(seat).count()
    }
}
