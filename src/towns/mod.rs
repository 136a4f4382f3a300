//! A new board from any seed. A seed's town is the same on every platform, and in every release.
//!
//! ```
//! use stop_thief::towns::{Size, Town};
//!
//! let board = Town::new(7, Size::Small).board();
//! assert!(board.name().ends_with("(town 7-small)"));
//! ```

mod building;
mod drawing;
mod grid;
mod names;
mod plan;
mod size;
mod streets;

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::Board;
use crate::chase;
use crate::dice::{Dice, Stream};
use crate::error::{Error, Result, refuse};
use crate::text::{narrowed, quoted};
use crate::thief::HouseRules;
use crate::tracker::{Chain, Grade};
use drawing::Drawing;
use names::Names;
use plan::StreetPlan;
pub use size::Size;

/// No trick has more than a few times the classic thief's states, so this keeps all ten trackable.
const MAX_CLASSIC_STATES: usize = 16_000;
const ATTEMPTS_PER_STYLE: u64 = 100;
/// A town is graded twice: roughly, which rejects most towns quickly, and then with more cases.
const GRADING_CASES: [u64; 2] = [100, 700];
const CLUES_PER_CASE: u32 = 30;
/// Every lesson is played in this town, whose first attempts all fail. Skipping those saves seconds.
const LESSONS_TOWN: Town = Town { seed: 1, size: Size::Small };
const LESSONS_TOWN_FAILED_ATTEMPTS: u64 = 205;

/// Names one town. It displays and parses as its seed, such as `7`, or as `7-small`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Town {
    seed: u64,
    size: Size,
}

impl Town {
    /// The town of a seed.
    pub fn new(seed: u64, size: Size) -> Self {
        Self { seed, size }
    }

    /// Its board file.
    pub fn file(self) -> String {
        self.first_good().0
    }

    /// The board of that file.
    pub fn board(self) -> Board {
        self.first_good().1
    }

    fn first_good(self) -> (String, Board) {
        let first = if self == LESSONS_TOWN { LESSONS_TOWN_FAILED_ATTEMPTS } else { 0 };
        (first..).find_map(|count| self.attempt(count)).expect("the drawings never run out")
    }

    /// The file and the board of one attempt at this town, if that attempt is good.
    fn attempt(self, count: u64) -> Option<(String, Board)> {
        let dice = |index: u64| {
            Dice::new(self.seed, Stream::Town, 2 * index + u64::from(self.size == Size::Small))
        };
        // A style is kept for many attempts, or the easiest style would be in every town.
        let text =
            self.draw(&mut dice(2 * (count / ATTEMPTS_PER_STYLE)), &mut dice(2 * count + 1))?;
        let board = text.parse().ok().filter(|board| self.plays_well(board))?;
        Some((text, board))
    }

    fn draw(self, style: &mut Dice, dice: &mut Dice) -> Option<String> {
        let names = Names::new(self.size == Size::Small, dice);
        let plan = StreetPlan::new(self.size, style, dice);
        if !plan.is_sound(self.size) || plan.is_dull() {
            return None;
        }
        let lots = plan.lots();
        let mut drawing = Drawing::new(lots.size);
        let has_plaza = streets::draw(&mut drawing, &plan, &lots, dice)?;
        let mut text = format!("name {} (town {self})\n", names.town);
        for (index, name) in (0..plan.buildings).zip(names.buildings) {
            // A digit, a blank and the name, at two letters to a cell, and one spare cell.
            let label = (name.len() + 2).div_ceil(2) + 1;
            building::draw(&mut drawing, &lots, index, label, self.size, dice)?;
            let _ = writeln!(text, "area {} {name}", index + 1);
        }
        for (index, name) in (0..plan.buildings).zip(names.streets) {
            let _ = writeln!(text, "area {} {name}", index + 5);
        }
        Some(text + &drawing.lines(has_plaza)?)
    }

    fn plays_well(self, board: &Board) -> bool {
        let (spaces, suspects) = self.size.allowed_ranges();
        let is_drawn_right =
            board.squares().is_some_and(|squares| squares.disagreements(board.links()).is_empty());
        if !spaces.contains(&board.locations().count())
            || !is_drawn_right
            || chase::Paths::new(board.clone()).is_err()
        {
            return false;
        }
        let Ok(chain) = Chain::new(board, HouseRules::default()) else { return false };
        let mut grade = Grade::default();
        let passes = |cases| {
            grade.follow(&chain, self.seed, cases, CLUES_PER_CASE);
            suspects.contains(&grade.suspects())
        };
        chain.states() <= MAX_CLASSIC_STATES
            && chain.unreachable().is_empty()
            && GRADING_CASES.into_iter().all(passes)
    }
}

impl fmt::Display for Town {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.size {
            Size::Classic => self.seed.fmt(f),
            size => write!(f, "{}-{size}", self.seed),
        }
    }
}

impl FromStr for Town {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = narrowed(text.trim()).to_lowercase();
        let (seed, size) = lower.split_once('-').unwrap_or((&lower, "classic"));
        match (seed.parse(), size.parse()) {
            (Ok(seed), Ok(size)) => Ok(Self { seed, size }),
            _ => refuse!(
                Settings,
                "a town is a whole number, such as 7, or 7-small, not {}",
                quoted(text)
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{LESSONS_TOWN, LESSONS_TOWN_FAILED_ATTEMPTS};

    #[test]
    fn the_lessons_town_skips_only_attempts_that_fail() {
        let first_good = (0..).find(|&count| LESSONS_TOWN.attempt(count).is_some());
        assert_eq!(first_good, Some(LESSONS_TOWN_FAILED_ATTEMPTS));
    }
}
