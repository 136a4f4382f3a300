//! How a full game goes on: clues, turns, arrests and cards.

use super::{
    Capture, Card, Chase, Dollars, Event, FINE, GOAL, Poster, TEAM_GOAL, Target, Task, Turn,
};
use crate::board::Space;
use crate::error::{Result, refuse};
use crate::table::Seat;
use crate::thief::{ChoiceName, Entry, Outcome, Report, Sound};
use crate::tracker::Observation;

impl Chase {
    /// The thief's seat, while he is to choose.
    pub fn thief_to_act(&self) -> Option<Seat> {
        self.rules.thief.filter(|_| !self.agenda.is_empty() && self.winners.is_none())
    }

    /// How many moves of an escape he has yet to choose.
    pub fn flight(&self) -> usize {
        self.agenda.iter().filter(|&&task| task == Task::Flee).count()
    }

    /// How many moves he is due before a detective can act, and which detective that is likely to be.
    pub(super) fn outlook(&self) -> (usize, Seat) {
        let (turn, mut moves) = (self.scene.turn, 0);
        let mut seat = turn.seat;
        for &task in &self.agenda {
            match task {
                Task::Press | Task::Flee => moves += 1,
                Task::Roll(next) => seat = next,
                Task::Begin(next) => (moves, seat) = (moves + 1, next),
                Task::EndTurn if turn.again => moves += 1,
                Task::EndTurn => (moves, seat) = (moves + 1, seat.next(self.rules.detectives)),
            }
        }
        (moves, seat)
    }

    /// Works through the agenda, until the thief must choose or a detective is to act.
    pub(super) fn go_on(&mut self, events: &mut Vec<Event>) {
        while let Some(task) = self.agenda.pop_front().filter(|_| self.winners.is_none()) {
            let Turn { seat, again, .. } = self.scene.turn;
            match task {
                Task::Press if self.rules.thief.is_none() => {
                    let report = self.case.press();
                    self.announce(report, events);
                }
                Task::Press if let Some(stay) = self.case.stay() => self.announce(stay, events),
                Task::Press | Task::Flee => return self.agenda.push_front(task),
                Task::EndTurn if again => self.begin_turn(seat, events),
                Task::EndTurn => self.begin_turn(seat.next(self.rules.detectives), events),
                Task::Begin(seat) => self.begin_turn(seat, events),
                Task::Roll(seat) => {
                    let dice = self.rolls.pair();
                    let steps = (dice[0] + dice[1]).into();
                    self.scene.turn = Turn { seat, roll: dice, steps, ..Turn::default() };
                    events.push(Event::Roll { seat, dice });
                }
            }
        }
    }

    pub(super) fn move_thief(&mut self, name: ChoiceName, events: &mut Vec<Event>) -> Result<()> {
        let index = self.case.options().index(name).map_err(|error| error.about_the_thief())?;
        let report = self.case.choose(index, self.agenda.pop_front() == Some(Task::Flee));
        self.announce(report, events);
        if self.case.moves_left() == 0 {
            self.winners = Some(self.scene.seats().collect());
        }
        Ok(())
    }

    fn announce(&mut self, report: Report, events: &mut Vec<Event>) {
        self.hear(report);
        events.push(Event::Clue(report));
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
            self.winners = Some(self.rules.thief.into_iter().collect());
        }
    }

    fn next_thief(&mut self, events: &mut Vec<Event>) {
        (self.history, self.tips, self.heard) = Default::default();
        self.scene.earlier_crimes += std::mem::take(&mut self.scene.crimes);
        self.scene.escapes = 0;
        self.scene.poster =
            Poster::turned_up(self.rules.house.wanted(), self.case.seed, self.scene.caught);
        events.push(Event::Poster(self.scene.poster));
        self.agenda.push_back(Task::Press);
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
        self.agenda.extend([Task::Press, Task::Roll(seat)]);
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

    pub(super) fn arrest(&mut self, space: Space, events: &mut Vec<Event>) -> Result<()> {
        if !self.paths().spaces_beside(self.scene.active().square).any(|near| near == space) {
            refuse!(Illegal, "your square does not touch {space}");
        }
        let (arrest, flight) = match self.rules.thief {
            Some(_) => self.case.judge(space),
            None => (self.case.arrest(space), 0),
        };
        let (seat, outcome) = (self.scene.turn.seat, arrest.outcome);
        self.agenda.extend(std::iter::repeat_n(Task::Flee, flight));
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
                self.ledger.cases.push_back_mut(self.history.clone());
                self.check_for_win();
                if self.winners.is_none() {
                    self.next_thief(events);
                }
            }
        }
        self.agenda.push_back(Task::EndTurn);
        Ok(())
    }

    pub(super) fn play_card(
        &mut self,
        slot: usize,
        target: Target,
        events: &mut Vec<Event>,
    ) -> Result<()> {
        let seat = self.scene.turn.seat;
        let card = self.hands[seat.0][slot];
        let paid = self.scene.play_card(&self.rules.paths, card, target)?;
        self.deck.push_back(card);
        self.hands[seat.0][slot] = self.deck.pop_front().unwrap_or(card);
        events.push(Event::Card { seat, card, target, paid });
        match (card, self.case.space()) {
            (Card::Tip(_), Some(space)) => {
                self.tips.push_front_mut((seat, self.history.len(), space));
                if self.is_open() {
                    self.heard.push_front_mut(Observation::At(space));
                }
                events.push(Event::Tip { seat, space });
            }
            (Card::ExtraClues(count), _) => self.agenda.extend((0..count).map(|_| Task::Press)),
            _ => self.check_for_win(),
        }
        Ok(())
    }
}
