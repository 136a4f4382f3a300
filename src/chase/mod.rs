//! The full game: detectives, dice, sleuth cards and rewards.

mod bot;
mod card;
mod game;
mod interpreter;
mod ledger;
mod moves;
mod plans;
mod rules;
mod scene;
#[cfg(test)]
mod tests;
mod town;

use std::collections::VecDeque;

use rpds::ListSync;

pub use card::{Card, Dollars, Needs, Poster};
pub use interpreter::{Interpreter, Order, Suggestion};
pub use ledger::{Capture, Ledger};
pub use moves::{Event, Move, Target, read_slot};
pub use plans::Plan;
pub use rules::{Difficulty, Rules, Team};
pub use scene::{Detective, EACH_FURTHER_CRIME, MovePhase, Scene, Turn};
pub use town::{Distances, Town};

use card::HAND;

use crate::board::Space;
use crate::dice::Dice;
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::thief::{Case, Clue, Entry, Outcome, Report, Sound};
use crate::tracker::{Chain, Observation};

pub const GOAL: Dollars = Dollars(2500);
pub const FINE: Dollars = Dollars(100);
/// How many thieves a team must catch.
pub const TEAM_GOAL: u64 = 3;
pub const STARTING_MONEY: Dollars = Dollars(300);

/// A full game, secrets and all.
#[derive(Clone, Debug)]
pub struct Chase {
    rules: Rules,
    scene: Scene,
    case: Case,
    hands: Vec<[Card; HAND]>,
    deck: VecDeque<Card>,
    rolls: Dice,
    /// This thief's clues and arrests, the latest first. Copies of the game share these lists,
    /// so that keeping a copy for undo costs the same however long the chase is.
    history: ListSync<Entry>,
    /// Who took a tip on this thief, after how many entries of the history, and what it said.
    tips: ListSync<(Seat, usize, Space)>,
    /// What the whole table knows of him, the latest first. A team shares its tips.
    heard: ListSync<Observation>,
    ledger: Ledger,
    winners: Option<Vec<Seat>>,
}

impl Chase {
    pub fn settings(&self) -> &Rules {
        &self.rules
    }

    pub fn town(&self) -> &Town {
        &self.rules.town
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn hand(&self, seat: Seat) -> [Card; HAND] {
        self.hands[seat.0]
    }

    /// The table of the present thief's moves.
    pub fn chain(&self) -> Result<&Chain> {
        self.rules.chain(self.scene.poster.trick)
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The history of the last thief caught, or of the very last once the game is over.
    pub fn closed_case(&self) -> Option<Vec<Entry>> {
        let last = self.winners.as_ref().map(|_| &self.history);
        Some(last.or(self.ledger.closed_case.as_ref())?.reverse().iter().copied().collect())
    }

    /// This thief's last clue, even if it was a stay.
    pub fn last_clue(&self) -> Option<Clue> {
        self.history.iter().find_map(|entry| entry.report()).map(|report| report.clue)
    }

    /// How many thieves have appeared.
    pub fn thieves(&self) -> u64 {
        self.case.thieves()
    }

    pub fn is_team(&self) -> bool {
        self.rules.crime_limit.is_some()
    }

    /// How much the whole table has learned about this thief.
    pub fn heard_len(&self) -> usize {
        self.heard.len()
    }

    /// What that is, in order, without the first `skip`.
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

    /// This thief's clues that were no stays, the latest first.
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
        for &(_, after, space) in
            self.tips.iter().filter(|(owner, ..)| *owner == seat && !self.is_team())
        {
            observations.insert(after, Observation::At(space));
        }
        observations
    }

    /// How long that is.
    pub fn known_len(&self, seat: Seat) -> usize {
        let own = self.tips.iter().filter(|(owner, ..)| *owner == seat && !self.is_team());
        self.heard.len() + own.count()
    }

    fn record(&mut self, entry: Entry) {
        self.history.push_front_mut(entry);
        self.heard.push_front_mut(entry.into());
    }

    fn hear(&mut self, report: Report) {
        self.record(Entry::Clue(report));
        self.scene.crimes = report.crimes;
        if report.clue.sound() != Sound::Stay {
            self.scene.last_clue = report.clue;
        }
        if self.rules.crime_limit.is_some_and(|limit| self.scene.all_crimes() > limit) {
            self.winners = Some(Vec::new());
        }
    }

    fn press(&mut self, events: &mut Vec<Event>) {
        if self.winners.is_none() {
            let report = self.case.press();
            self.hear(report);
            events.push(Event::Clue(report));
        }
    }

    fn next_thief(&mut self, events: &mut Vec<Event>) {
        (self.history, self.tips, self.heard) = Default::default();
        self.scene.earlier_crimes += self.scene.crimes;
        self.scene.escapes = 0;
        self.scene.poster =
            Poster::turned_up(self.rules.house.wanted(), self.case.seed, self.scene.caught);
        events.push(Event::Poster(self.scene.poster));
        self.press(events);
    }

    /// Begins the turn of `seat`, or of the next detective who does not have to sit one out.
    fn begin_turn(&mut self, mut seat: Seat, events: &mut Vec<Event>) {
        loop {
            let detective = &mut self.scene.detectives[seat.0];
            if std::mem::take(&mut detective.fined) {
                let paid = self.scene.take(seat, FINE);
                self.ledger.fines.push_back_mut((seat, paid));
                events.push(Event::Fine { seat, paid });
            } else if detective.lost_turns > 0 {
                detective.lost_turns -= 1;
                events.push(Event::LostTurn { seat });
            } else {
                break;
            }
            seat = seat.next(self.rules.detectives);
        }
        self.press(events);
        if self.winners.is_none() {
            let dice = self.rolls.pair();
            self.scene.turn =
                Turn { seat, roll: dice, steps: (dice[0] + dice[1]).into(), ..Turn::default() };
            events.push(Event::Roll { seat, dice });
        }
    }

    fn end_turn(&mut self, events: &mut Vec<Event>) {
        if self.winners.is_none() {
            let Turn { seat, again, .. } = self.scene.turn;
            self.begin_turn(if again { seat } else { seat.next(self.rules.detectives) }, events);
        }
    }

    fn check_for_win(&mut self) {
        match self.rules.crime_limit {
            Some(_) if self.scene.caught >= TEAM_GOAL => {
                self.winners = Some(self.scene.seats().collect())
            }
            None if self.scene.active().money >= GOAL => {
                self.winners = Some(vec![self.scene.turn.seat])
            }
            _ => {}
        }
    }

    fn arrest(&mut self, space: Space, events: &mut Vec<Event>) -> Result<()> {
        if !self.town().spaces_beside(self.scene.active().square).any(|near| near == space) {
            refuse!(Illegal, "your square does not touch {space}");
        }
        let (seat, arrest) = (self.scene.turn.seat, self.case.arrest(space));
        let outcome = arrest.outcome;
        self.record(Entry::Arrest(space, outcome));
        arrest.clues.iter().for_each(|&report| self.hear(report));
        let reward = if outcome == Outcome::Caught { self.scene.reward() } else { Dollars(0) };
        events.push(Event::Arrest { seat, arrest, reward });
        match outcome {
            Outcome::Wrong => self.scene.detectives[seat.0].fined = true,
            Outcome::Escaped => self.scene.escapes += 1,
            Outcome::Caught => {
                self.scene.detectives[seat.0].money.0 += reward.0;
                self.scene.caught += 1;
                self.ledger.captures.push_back_mut(Capture {
                    seat,
                    poster: self.scene.poster,
                    reward,
                });
                self.ledger.closed_case = Some(self.history.clone());
                self.check_for_win();
                if self.winners.is_none() {
                    self.next_thief(events);
                }
            }
        }
        self.end_turn(events);
        Ok(())
    }

    fn play_card(&mut self, slot: usize, target: Target, events: &mut Vec<Event>) -> Result<()> {
        let seat = self.scene.turn.seat;
        let card = self.hands[seat.0][slot];
        let paid = self.scene.play_card(&self.rules.town, card, target)?;
        self.deck.push_back(card);
        self.hands[seat.0][slot] = self.deck.pop_front().unwrap_or(card);
        events.push(Event::Card { seat, card, target, paid });
        match (card, self.case.space()) {
            (Card::Tip(_), Some(space)) => {
                self.tips.push_front_mut((seat, self.history.len(), space));
                if self.is_team() {
                    self.heard.push_front_mut(Observation::At(space));
                }
                events.push(Event::Tip { seat, space });
            }
            (Card::ExtraClues(count), _) => (0..count).for_each(|_| self.press(events)),
            _ => self.check_for_win(),
        }
        Ok(())
    }
}
