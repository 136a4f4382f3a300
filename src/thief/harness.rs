//! Finds another route that sounds the same, for tests of what stays secret.

use rustc_hash::FxHashSet;

use super::{Case, Entry, Pick, Report, Scanner, State, UndoPoint};
use crate::board::Space;
use crate::dice::Dice;

/// Repeats an entry with the thief making `choice`. Returns the case, and the entry that results.
fn after(mut case: Case, entry: Entry, choice: Option<Pick>) -> Option<(Case, Entry)> {
    let given = match (entry, choice) {
        (Entry::Clue(report), Some(index)) => Entry::Clue(case.choose(index, report.fleeing)),
        (Entry::Clue(_), None) => Entry::Clue(case.stay()?),
        (Entry::Arrest(space, _), _) => Entry::Arrest(space, case.judge(space).0.outcome),
    };
    Some((case, given))
}

/// The case after entries that really happened.
pub fn retraced(mut case: Case, entries: &[Entry]) -> Case {
    for &entry in entries {
        case = after(case, entry, entry.report().and_then(|report| report.choice)).unwrap().0;
    }
    case
}

struct RouteSearch<'a> {
    entries: &'a [Entry],
    sightings: &'a [(usize, Space)],
    dice: &'a mut Dice,
    tried: FxHashSet<(usize, Option<State>)>,
}

impl RouteSearch<'_> {
    fn from(&mut self, case: Case, at: usize) -> Option<(Case, Vec<Entry>)> {
        let is_missed =
            |&(after, space): &(usize, Space)| after == at && case.space() != Some(space);
        if self.sightings.iter().any(is_missed) || !self.tried.insert((at, case.progress.state())) {
            return None;
        }
        let Some(&entry) = self.entries.get(at) else { return Some((case, Vec::new())) };
        let mut choices = match entry.report().and_then(|report| report.choice) {
            Some(Pick { ruse, .. }) => {
                let indices = 0..case.options().choices.len() as u16;
                indices.map(|index| Some(Pick { index, ruse })).collect()
            }
            None => vec![None],
        };
        self.dice.shuffle(&mut choices);
        choices.into_iter().find_map(|choice| {
            let (case, given) = after(case.clone(), entry, choice)?;
            let is_alike = match (given, entry) {
                (Entry::Clue(one), Entry::Clue(other)) => one.clue == other.clue,
                (one, other) => one == other,
            };
            if !is_alike {
                return None;
            }
            let (end, later) = self.from(case, at + 1)?;
            Some((end, [vec![given], later].concat()))
        })
    }
}

/// Any history with the clues and outcomes of `entries`, for the next thief of a `case`.
/// Each of the `sightings` is a number of entries, and the space that he was on after them.
pub fn rerouted(
    case: Case,
    entries: &[Entry],
    sightings: &[(usize, Space)],
    dice: &mut Dice,
) -> (Case, Vec<Entry>) {
    let mut search = RouteSearch { entries, sightings, dice, tried: FxHashSet::default() };
    search.from(case, 0).expect("the true route is one")
}

impl Scanner {
    /// Gives a thief who is at large another route.
    pub(crate) fn reroute(&mut self, dice: &mut Dice) {
        if !self.is_at_large() {
            return;
        }
        let entries = Vec::from_iter(self.history());
        self.return_to(UndoPoint(self.undo_point().0 - entries.len())).unwrap();
        for entry in rerouted(self.case().clone(), &entries, &[], dice).1 {
            match entry {
                Entry::Clue(Report { choice: Some(pick), fleeing, .. }) => {
                    _ = self.choose(pick, fleeing)
                }
                Entry::Clue(_) => _ = self.stay(),
                Entry::Arrest(space, _) => _ = self.judge(space),
            }
        }
    }
}
