//! What a map shows on top of the board.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::markings::squares_between;
use crate::board::{Board, Space, Square, Squares};
use crate::engine::Notes;
use crate::picture::Ink;
use crate::tracker::Chance;

/// What to draw on the board.
#[derive(Default)]
pub struct Overlay {
    pub(super) heat: HashMap<Space, u8>,
    pub(super) heat_labels: [&'static str; 4],
    pub(super) steps: HashMap<Space, char>,
    /// The spaces that a cropped map should show, with how much each matters.
    pub(super) focus: Vec<(Space, f64)>,
    /// The suspects in a notebook.
    pub pencilled: HashSet<Space>,
    /// The suspects that were marked for an earlier clue.
    pub(super) faded: HashSet<Space>,
    /// The spaces that one more clue can lead to from the marks.
    pub(super) onward: HashSet<Space>,
    /// Squares in reach, or on a route.
    pub marked: HashSet<Square>,
    /// For each square in reach of a movement card, that card's letter.
    pub ranges: HashMap<Square, char>,
    /// Detectives. Of those on one square, the last is drawn first.
    pub tokens: Vec<(Square, String, Ink)>,
    /// A square that a cropped map must show. With one, rows and columns are numbered too.
    pub anchor: Option<Square>,
    /// The crime spaces that have been robbed, which lose their sign.
    pub(super) robbed: HashSet<Space>,
    /// Whether the screen has a key of its own, in place of the legend.
    pub(super) has_key: bool,
}

impl Overlay {
    /// Heat at four levels, separated by `thresholds`.
    pub fn of_heat(
        values: Vec<(Space, f64)>,
        thresholds: [f64; 3],
        labels: [&'static str; 4],
    ) -> Self {
        let level =
            |value: f64| thresholds.iter().filter(|&&threshold| value >= threshold).count() as u8;
        let positive = values.iter().filter(|(_, value)| *value > 0.0);
        let heat = positive.map(|&(space, value)| (space, level(value))).collect();
        Self { heat, heat_labels: labels, focus: values, ..Self::default() }
    }

    pub fn of_chances(chances: &[Chance]) -> Self {
        let values = chances.iter().map(|chance| (chance.space, chance.p)).collect();
        Self::of_heat(values, [0.05, 0.2, 0.5], ["under 5%", "5%+", "20%+", "50%+"])
    }

    /// A route, with letters on its last 26 spaces.
    pub fn of_route(squares: &Squares, route: &[Space]) -> Self {
        let mut overlay = Self::default();
        let (early, late) = route.split_at(route.len().saturating_sub(26));
        overlay.steps.extend(early.iter().map(|&space| (space, '*')));
        overlay.steps.extend(late.iter().copied().zip('a'..));
        overlay.focus = overlay.steps.keys().map(|&space| (space, 1.0)).collect();
        overlay.marked.extend(squares_between(squares, route));
        overlay
    }

    /// What a thief sees: a letter on each choice, the suspects, and the loot that is left.
    pub fn for_thief(
        mut self,
        here: Option<Square>,
        letters: impl Iterator<Item = (Space, char)>,
        suspects: &[Space],
        board: &Board,
        stocked: &[Space],
    ) -> Self {
        self.steps.extend(letters);
        self.pencilled.extend(suspects.iter().filter(|space| !self.steps.contains_key(space)));
        self.robbed.extend(board.crime_spaces().iter().filter(|space| !stocked.contains(space)));
        let choices: Vec<_> = self.steps.keys().copied().sorted().collect();
        Self { anchor: here, has_key: true, ..self }.focused_on(choices.into_iter())
    }

    /// Adds a notebook's marks. Those that are more than `behind` clues old are faded.
    pub fn with_notes(mut self, notes: &Notes, behind: u64) -> Self {
        for mark in &notes.marks {
            let marks = if mark.behind > behind { &mut self.faded } else { &mut self.pencilled };
            marks.insert(mark.space);
        }
        self.with_onward(&notes.onward)
    }

    pub fn with_onward(mut self, spaces: &[Space]) -> Self {
        self.onward.extend(spaces);
        self
    }

    /// Sets the spaces that a cropped map should show.
    pub fn focused_on(mut self, spaces: impl Iterator<Item = Space>) -> Self {
        self.focus = spaces.map(|space| (space, 1.0)).collect();
        self
    }
}
