//! The flow of a full game: clues, turns, arrests and cards.

use itertools::Itertools;

use super::{
    Capture, Card, Chase, ChaseEvent, Dollars, GOAL, Movement, Penalty, Poster, Score, Target,
    Task, TurnState,
};
use crate::board::Space;
use crate::error::{Error, Result, refuse};
use crate::table::Seat;
use crate::thief::{ChoiceName, Edition, Entry, Outcome, Report, Ruse, Sound};
use crate::tracker::Observation;

impl Chase {
    /// The thief's seat, while he is to choose.
    pub fn thief_to_act(&self) -> Option<Seat> {
        if self.owed.is_due() && self.winners.is_none() { self.rules.thief } else { None }
    }

    /// The detectives, in the order in which they will act after the thief's move.
    pub fn pursuers(&self) -> impl Iterator<Item = Seat> + use<> {
        let count = self.rules.detectives;
        std::iter::successors(Some(self.next_to_act().1), move |seat| Some(seat.next(count)))
            .take(count)
    }

    /// How many moves the thief makes before a detective acts, and which detective that probably is.
    pub(super) fn next_to_act(&self) -> (usize, Seat) {
        let moves = self.owed.moves();
        match self.next {
            None => (moves, self.scene.turn.seat),
            Some(Task::Act(seat)) => (moves, seat),
            Some(Task::Begin(seat)) => (moves + 1, seat),
            Some(Task::EndTurn) => (moves + 1, self.next_detective()),
        }
    }

    fn next_detective(&self) -> Seat {
        let TurnState { seat, again, .. } = self.scene.turn;
        if again { seat } else { seat.next(self.rules.detectives) }
    }

    /// Runs the game until the thief must choose, a detective is to act, or the game is over.
    pub(super) fn advance(&mut self, events: &mut Vec<ChaseEvent>) {
        while self.winners.is_none() {
            if self.owed.is_due() && self.exercise().is_some() {
                if let Some(report) = self.follow_route() {
                    self.announce(report, events);
                    self.show_space(report);
                }
                continue;
            } else if self.owed.is_due() {
                let report = match self.rules.thief {
                    None => Some(self.owed.pay(|_| self.case.press())),
                    Some(_) => self.owed.stay(|| self.case.stay()),
                };
                let Some(report) = report else { return };
                self.announce(report, events);
                continue;
            }
            match self.next.take() {
                None => return,
                Some(Task::EndTurn) => self.begin_turn(self.next_detective(), events),
                Some(Task::Begin(seat)) => self.begin_turn(seat, events),
                Some(Task::Act(seat)) if self.rules.house.edition() == Edition::Modern => {
                    self.scene.turn = TurnState { seat, ..TurnState::default() };
                }
                Some(Task::Act(seat)) => {
                    let dice = self.rolls.pair();
                    let steps = (dice[0] + dice[1]).into();
                    self.scene.turn = TurnState { seat, roll: dice, steps, ..TurnState::default() };
                    events.push(ChaseEvent::Roll { seat, dice });
                }
            }
        }
    }

    pub(super) fn move_thief(
        &mut self,
        name: ChoiceName,
        events: &mut Vec<ChaseEvent>,
    ) -> Result<()> {
        let options = self.case.options_with(self.owed.ruse);
        let index = options.index(name).map_err(Error::about_the_thief)?;
        let report =
            self.owed.pay_with(index, |pick, is_fleeing| self.case.choose(pick, is_fleeing));
        self.announce(report, events);
        Ok(())
    }

    pub(super) fn play_ruse(&mut self, ruse: Ruse, events: &mut Vec<ChaseEvent>) -> Result<()> {
        self.case.check_ruse(ruse, self.owed).map_err(Error::about_the_thief)?;
        self.owed.ruse = Some(ruse);
        events.extend(self.rules.thief.map(|seat| ChaseEvent::Ruse { seat, ruse }));
        Ok(())
    }

    /// Ends the turn of the detective to act.
    pub(super) fn end_turn(&mut self, events: &mut Vec<ChaseEvent>) {
        if self.scene.turn.movement == Some(Movement::Ask) && self.winners.is_none() {
            self.give_tip(events);
        }
        self.next = Some(Task::EndTurn);
    }

    /// Shows the detective to act where the thief is, if one is at large.
    fn give_tip(&mut self, events: &mut Vec<ChaseEvent>) {
        let Some(space) = self.case.space() else { return };
        let seat = self.scene.turn.seat;
        self.tips.push_front_mut((seat, self.history.len(), space));
        if self.is_open() {
            self.heard.push_front_mut(Observation::At(space));
        }
        events.push(ChaseEvent::Tip { seat, space });
    }

    fn note_fine(&mut self, seat: Seat, paid: Dollars, events: &mut Vec<ChaseEvent>) {
        self.ledger.fines.push_back_mut((seat, paid));
        events.push(ChaseEvent::Fine { seat, paid, debt: self.scene.detectives[seat.0].debt });
    }

    fn announce(&mut self, report: Report, events: &mut Vec<ChaseEvent>) {
        self.hear(report);
        events.push(ChaseEvent::Clue(report));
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
        self.judge_team();
    }

    fn next_thief(&mut self, events: &mut Vec<ChaseEvent>) {
        self.history = Default::default();
        self.tips = Default::default();
        self.heard = Default::default();
        self.scene.earlier_crimes += std::mem::take(&mut self.scene.crimes);
        self.scene.escapes = 0;
        self.scene.poster =
            Poster::turned_up(self.rules.house.wanted(), self.case.seed, self.scene.caught);
        self.owed.presses += 1;
        if self.rules.mission.is_some() {
            return self.brief_detective();
        }
        events.push(ChaseEvent::Poster(self.scene.poster));
    }

    /// Begins the turn of `seat`, or of the next detective who does not have to sit one out.
    fn begin_turn(&mut self, mut seat: Seat, events: &mut Vec<ChaseEvent>) {
        if !self.count_turn() {
            return;
        }
        loop {
            let detective = &mut self.scene.detectives[seat.0];
            if let Penalty::TurnAndFine(fine) = self.rules.penalty()
                && std::mem::take(&mut detective.fined)
            {
                let paid = self.scene.take(seat, fine);
                self.note_fine(seat, paid, events);
            } else if detective.lost_turns > 0 {
                detective.lost_turns -= 1;
                events.push(ChaseEvent::LostTurn { seat });
            } else {
                break;
            }
            seat = seat.next(self.rules.detectives);
        }
        self.owed.presses += 1;
        self.next = Some(Task::Act(seat));
    }

    fn judge_team(&mut self) {
        let Some(crime_limit) = self.rules.crime_limit else { return };
        let crimes = self.scene.all_crimes();
        let captures = self.scene.caught;
        let score = Score { crimes, captures, crime_limit, thief_won: None };
        match score.judged(self.rules.thief.map(|_| self.case.moves_left())).thief_won {
            Some(true) => self.winners = Some(self.rules.thief.into_iter().collect()),
            Some(false) => self.winners = Some(self.scene.seats().collect()),
            None => {}
        }
    }

    fn check_for_win(&mut self) {
        self.judge_team();
        self.judge_mission();
        if !self.is_team() && self.scene.active().money >= GOAL {
            self.winners = Some(vec![self.scene.turn.seat]);
        }
    }

    pub(super) fn arrest(&mut self, space: Space, events: &mut Vec<ChaseEvent>) -> Result<()> {
        let is_beside = self.paths().spaces_beside(self.scene.active().square).contains(&space);
        if !is_beside && !self.names_from_afar() {
            refuse!(Illegal, "your square does not touch {space}");
        }
        let (arrest, flight) = match self.rules.thief {
            Some(_) => self.case.judge(space),
            None => (self.case.arrest(space), 0),
        };
        let seat = self.scene.turn.seat;
        let outcome = arrest.outcome;
        self.owed.flight = flight;
        self.record(Entry::Arrest(space, outcome));
        for &report in &arrest.clues {
            self.hear(report);
        }
        let reward = if outcome == Outcome::Caught { self.scene.reward() } else { Dollars(0) };
        let is_slip = arrest.is_slip;
        events.push(ChaseEvent::Arrest { seat, arrest, reward });
        if is_slip && let Some(thief) = self.rules.thief {
            events.push(ChaseEvent::Ruse { seat: thief, ruse: Ruse::Slip });
        }
        match outcome {
            Outcome::Wrong => {
                self.attempt.wrong_arrests += 1;
                let paid = self.scene.charge_penalty(self.rules.penalty());
                if let Penalty::Fine(_) = self.rules.penalty() {
                    self.note_fine(seat, paid, events);
                }
                self.judge_team();
            }
            Outcome::Escaped => self.scene.escapes += 1,
            Outcome::Caught => {
                self.scene.detectives[seat.0].money.0 += reward.0;
                if !self.scene.active().debt.is_nothing() {
                    let paid = self.scene.pay_debt();
                    self.note_fine(seat, paid, events);
                }
                self.scene.caught += 1;
                let poster = self.scene.poster;
                self.ledger.captures.push_back_mut(Capture { seat, poster, reward });
                self.ledger.cases.push_back_mut(self.history.clone());
                self.check_for_win();
                if self.winners.is_none() {
                    self.next_thief(events);
                }
            }
        }
        self.end_turn(events);
        Ok(())
    }

    pub(super) fn play_card(
        &mut self,
        slot: usize,
        target: Target,
        events: &mut Vec<ChaseEvent>,
    ) -> Result<()> {
        let seat = self.scene.turn.seat;
        let card = self.card(slot)?;
        let paid = self.scene.play_card(&self.rules.paths, card, target)?;
        self.deck.push_back(card);
        self.hands[seat.0][slot] = self.deck.pop_front().unwrap_or(card);
        events.push(ChaseEvent::Card { seat, card, target, paid });
        match card {
            Card::Tip(_) => self.give_tip(events),
            Card::ExtraClues(count) => self.owed.presses += usize::from(count),
            _ => self.check_for_win(),
        }
        Ok(())
    }
}
