//! Finds the route that a case's name, try and date stand for, by grading one seed after another.
//!
//! Players share these routes, so nothing here may change which one is found.

use super::{CaseId, Grade};
use crate::board::Space;
use crate::chase::{Chase, ChaseRules};
use crate::dice::{Dice, Stream};
use crate::error::{Result, refuse};
use crate::table::{SeatedGame, Status};
use crate::thief::{Case, Clue};
use crate::tracker::{Chain, Possible};

/// Only a case whose grade is all but impossible on its board needs more.
const MAX_CANDIDATES: usize = 300_000;

struct Grader<'a> {
    rules: &'a ChaseRules,
    chain: &'a Chain,
    /// Against a thief with a trick: how he would move without it.
    without_trick: Option<&'a Chain>,
    grade: Grade,
}

impl Grader<'_> {
    /// The route's clues and spaces, if par is the first turn in which they leave one space.
    fn proved_at_par(&self, seed: u64) -> Option<Vec<(Clue, Space)>> {
        let mut thief = Case::new(self.chain.board().clone(), self.rules.house, seed);
        let mut possible = Possible::before_first_clue(self.chain);
        let mut route = Vec::new();
        // The opening crime comes before the first turn, which begins with the second clue.
        for turn in 0..=self.grade.par {
            let report = thief.press();
            possible = possible.after(report.clue);
            route.push((report.clue, report.space));
            if turn > 0 && possible.only_space().is_some() != (turn == self.grade.par) {
                return None;
            }
        }
        Some(route)
    }

    /// Whether somebody who ignores the trick is never sure of the true space, and in the end rules it out.
    fn trick_matters(&self, route: &[(Clue, Space)]) -> bool {
        let Some(chain) = self.without_trick else { return true };
        let mut possible = Possible::before_first_clue(chain);
        for (turn, &(clue, space)) in route.iter().enumerate() {
            possible = possible.after(clue);
            if turn > 0 && possible.only_space() == Some(space) {
                return false;
            }
        }
        route.last().is_some_and(|&(_, space)| !possible.allows(space))
    }

    /// Whether one clue fewer than the depth would leave several spaces.
    fn is_deep_enough(&self, route: &[(Clue, Space)]) -> bool {
        let too_few = (self.grade.depth as usize).saturating_sub(1);
        let [(first, _), later @ ..] = &route[route.len().saturating_sub(too_few)..] else {
            return true;
        };
        let start = Possible::knowing_only(self.chain, *first);
        later.iter().fold(start, |possible, &(clue, _)| possible.after(clue)).only_space().is_none()
    }

    fn careful_detective_makes_par(&self, seed: u64) -> Result<bool> {
        let mut game = Chase::start(self.rules, seed, &mut Vec::new());
        while game.attempt().turns <= self.grade.par && matches!(game.status(), Status::Turn(_)) {
            for step in game.careful_turn()? {
                game.play(step, &mut Vec::new())?;
            }
        }
        Ok(game.scene().caught > 0)
    }
}

/// The seed of the dice that propose a case's routes.
fn key(id: &CaseId) -> u64 {
    let start = id.date.map_or(0, |date| date.day_number().into());
    id.name.bytes().fold(start, |key: u64, byte| key.wrapping_mul(257).wrapping_add(byte.into()))
}

/// The seed of a fair route of this grade. The second try gets the second such route, and so on.
pub fn find_seed(rules: &ChaseRules, id: &CaseId, grade: Grade) -> Result<u64> {
    let crook = rules.house.crook();
    let without_trick = crook.map(|_| rules.chain(None)).transpose()?;
    let grader = Grader { rules, chain: rules.chain(crook)?, without_trick, grade };
    let mut dice = Dice::new(key(id), Stream::Cases, 0);
    let mut graded = Vec::new();
    let mut tries_to_skip = (id.try_number.get() - 1) % grade.routes.max(1);
    for _ in 0..MAX_CANDIDATES {
        let seed = dice.word();
        let Some(route) = grader.proved_at_par(seed) else { continue };
        // The careful detective knows only the clues, so they decide all that follows.
        let clues = Vec::from_iter(route.iter().map(|&(clue, _)| clue));
        if graded.contains(&clues) {
            continue;
        }
        graded.push(clues);
        if grader.trick_matters(&route)
            && grader.is_deep_enough(&route)
            && grader.careful_detective_makes_par(seed)?
        {
            if tries_to_skip == 0 {
                return Ok(seed);
            }
            tries_to_skip -= 1;
        }
    }
    refuse!(
        Settings,
        "this board has too few routes of par {} and depth {}",
        grade.par,
        grade.depth
    )
}
