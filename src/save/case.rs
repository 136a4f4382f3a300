//! The setup of a lesson or a case.

use super::setup::solo_rules;
use super::{Mode, Setup};
use crate::chase::ChaseRules;
use crate::error::Result;
use crate::solo::{Assignment, find_seed};
use crate::towns::Town;

impl Setup {
    /// Finds the route for the [settings](crate::solo::CaseEntry::settings) of a try at a case.
    /// Also returns the rules. While they are kept, a game starts without tabulating the thief again.
    pub(crate) fn of_case<'a>(
        given: impl Fn(&str) -> Option<&'a str>,
    ) -> Result<(Self, ChaseRules)> {
        let mut setup = Self::new(Mode::Solo(Box::default()), 0);
        setup.choose(&given)?;
        if let Some(town) = given("town") {
            setup.board = town.parse::<Town>()?.board();
        }
        let assignment = setup.assignment().cloned().unwrap_or_default();
        let rules = setup.rules_alone(&assignment)?;
        if assignment.lesson.is_none() {
            setup.seed = find_seed(&rules, &assignment.id, assignment.grade)?;
        }
        Ok((setup, rules))
    }

    /// The lesson or case that is played, in the mode `solo`.
    pub(crate) fn assignment(&self) -> Option<&Assignment> {
        if let Mode::Solo(assignment) = &self.mode { Some(assignment) } else { None }
    }

    pub(crate) fn is_lesson(&self) -> bool {
        self.assignment().is_some_and(|assignment| assignment.lesson.is_some())
    }

    /// Whether it is a lesson in which the player names the thief's space, with no pawn to walk there.
    pub(crate) fn is_quiz(&self) -> bool {
        let lesson = self.assignment().and_then(|assignment| assignment.lesson.as_ref());
        lesson.is_some_and(|lesson| lesson.exercises.iter().all(|it| it.walk.is_none()))
    }

    pub(crate) fn rules_alone(&self, assignment: &Assignment) -> Result<ChaseRules> {
        let house = solo_rules().with_wanted(self.rules.wanted());
        ChaseRules::alone(self.board.clone(), house, assignment.mission(), &self.players)
    }
}
