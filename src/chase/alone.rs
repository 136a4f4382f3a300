//! The rules for one detective alone: a limit of turns, and no dice, tips or money.

use super::mission::Attempt;
use super::{Chase, Dollars, Exercise, Movements, Poster, TurnState};
use crate::error::Result;
use crate::table::Seat;
use crate::thief::{Crook, Entry, Report};
use crate::tracker::{Observation, Possible};

impl Chase {
    pub fn attempt(&self) -> Attempt {
        self.attempt
    }

    /// In a lesson, the exercise that is under way, or else the last one.
    pub fn exercise(&self) -> Option<&Exercise> {
        let exercises = &self.rules.mission.as_ref()?.exercises;
        exercises.get(self.scene.caught as usize).or(exercises.last())
    }

    /// Whether the detective has no pawn, and may name any space.
    pub fn names_from_afar(&self) -> bool {
        self.exercise().is_some_and(|exercise| exercise.walk.is_none())
    }

    /// Sets out the poster and the detective for the next thief.
    pub(super) fn brief_detective(&mut self) {
        let name = Crook::name_or_classic(self.scene.poster.trick);
        self.scene.poster = Poster { name, reward: Dollars(0), ..self.scene.poster };
        let walk = self.exercise().and_then(|exercise| exercise.walk);
        if let Some(exercise) = self.exercise() {
            // The turn itself begins with one more.
            self.owed.presses = walk.map_or(exercise.route.len(), |walk| walk.clues) - 1;
        }
        let cards =
            if self.names_from_afar() { Movements::default() } else { Movements::WITHOUT_ASK };
        let detective = &mut self.scene.detectives[0];
        detective.money = Dollars(0);
        detective.cards = cards;
        if let Some(walk) = walk {
            detective.square = self.rules.paths.square_of(walk.start);
        }
        self.scene.turn = TurnState::default();
    }

    /// Counts a turn that is about to begin. Returns false if the limit has ended the game instead.
    pub(super) fn count_turn(&mut self) -> bool {
        let Some(mission) = &self.rules.mission else { return true };
        if self.attempt.turns == mission.turn_limit {
            self.give_up();
            return false;
        }
        self.attempt.turns += 1;
        true
    }

    pub fn give_up(&mut self) {
        self.winners.get_or_insert_default();
    }

    /// After a capture, ends a mission that has no more thieves.
    pub(super) fn judge_mission(&mut self) {
        let Some(mission) = &self.rules.mission else { return };
        if self.scene.caught as usize >= mission.exercises.len() {
            self.winners = Some(vec![Seat(0)]);
        }
    }

    /// In a lesson, moves the thief along his route. Returns `None` if he has come to its end.
    pub(super) fn follow_route(&mut self) -> Option<Report> {
        self.owed.presses -= 1;
        let moves = if self.case.space().is_some() { self.case.moves() as usize } else { 0 };
        let &next = self.exercise()?.route.get(moves)?;
        let index = self.case.options().index_of_move_to(next)?;
        Some(self.case.choose(index.into(), false))
    }

    /// Lets the tracker count a space of the route that the player is shown.
    pub(super) fn show_space(&mut self, report: Report) {
        if self.exercise().is_some_and(|exercise| report.number as usize <= exercise.shown) {
            self.heard.push_front_mut(Observation::At(report.space));
        }
    }

    /// Where the latest thief can be, by his clues and the spaces that a lesson shows.
    /// Arrests are left out, since a proof may not lean on them.
    pub fn possible_by_clues(&self) -> Result<Possible<'_>> {
        self.possible_after(usize::MAX)
    }

    /// The same, by only his first `count` clues.
    pub fn possible_after(&self, count: usize) -> Result<Possible<'_>> {
        let mut possible = Possible::before_first_clue(self.chain()?);
        let shown = self.exercise().map_or(0, |exercise| exercise.shown);
        for (index, report) in
            self.history_from(0).filter_map(Entry::report).take(count).enumerate()
        {
            possible = possible.after(report.clue);
            if index < shown {
                possible.keep(|space| space == report.space);
            }
        }
        Ok(possible)
    }
}
