//! `help gang`, and `help` on each of its thieves.

use itertools::Itertools;

use crate::board::Board;
use crate::engine::{DeductionStep, Event, MarkedClue, WalkthroughStep};
use crate::save::Setup;
use crate::thief::{Crook, HouseRules, Wanted};
use crate::tracker::{Chain, Puzzle};

const EXAMPLE_CLUES: usize = 4;
/// How many puzzles are tried, to find the one with the shortest explanation.
const CANDIDATES: u64 = 30;

fn overview() -> String {
    let row = |crook: Crook| format!("{crook:8} {}", crook.trick());
    format!(
        "Each thief of the gang has one trick, and otherwise moves as the classic one does.\n\n{}\n\n\
         help lou has an example. --wanted lou hunts him, and --wanted gang all ten in turn.",
        Crook::all().map(row).format("\n")
    )
}

/// The example is generated as a real puzzle, so that it cannot disagree with the rules.
fn deduction_on(board: &Board, rules: HouseRules) -> Option<Vec<DeductionStep>> {
    let chain = Chain::new(board, rules).ok()?;
    let puzzles = (0..CANDIDATES).map_while(|seed| Puzzle::new(&chain, EXAMPLE_CLUES, seed).ok());
    let telling =
        puzzles.filter(|puzzle| puzzle.steps().iter().any(|step| !step.tricks.is_empty()));
    telling
        .map(|puzzle| puzzle.steps().iter().map(DeductionStep::from).collect_vec())
        .min_by_key(|steps| steps.iter().map(|step| step.explanation().len()).sum::<usize>())
}

fn example_on(board: &Board, rules: HouseRules) -> Option<Vec<String>> {
    let line = |step: &DeductionStep| format!("{}  {}", step.clue, step.explanation());
    Some(deduction_on(board, rules)?.iter().map(line).collect())
}

/// The same example, with steps to draw on the game's board.
pub(crate) fn worked_example(setup: &Setup, crook: Crook) -> Event {
    let deduction = deduction_on(&setup.board, setup.rules.for_crook(Some(crook)));
    let mut steps: Vec<WalkthroughStep> = Vec::new();
    for (n, step) in (1..).zip(deduction.unwrap_or_default()) {
        let (mut clues, earlier_spaces) =
            steps.last().map(|last| (last.clues.clone(), last.spaces.clone())).unwrap_or_default();
        clues.push(MarkedClue { n, display: step.clue, behind: 0 });
        let text = step.explanation();
        let spaces = step.spaces;
        steps.push(WalkthroughStep {
            clues,
            spaces,
            earlier_spaces,
            path: Vec::new(),
            pawn: None,
            text,
        });
    }
    Event::Example { text: format!("{} {}", crook.trick(), crook.advice()), steps }
}

/// A few clues that show a thief's trick at work, each with the spaces that it leaves.
pub fn example(setup: &Setup, crook: Crook) -> Vec<String> {
    let rules = setup.rules.for_crook(Some(crook));
    let on_1979 = || {
        Some([vec!["On the 1979 board:".into()], example_on(&Board::original(), rules)?].concat())
    };
    example_on(&setup.board, rules).or_else(on_1979).unwrap_or_default()
}

/// The help on a topic, if that is the gang or one of its thieves.
pub(crate) fn help(setup: &Setup, topic: &str) -> Option<String> {
    if !setup.mode.has_thief() {
        return None;
    }
    let crook = match topic.parse().ok()? {
        Wanted::One(crook) => crook,
        Wanted::Gang => return Some(overview()),
        Wanted::Classic => return None,
    };
    let example = example(setup, crook).join("\n");
    let is_wanted = [Wanted::Gang, Wanted::One(crook)].contains(&setup.rules.wanted());
    let remark = format!("\n\nThis game has no such trick: --wanted {crook} starts one that does.");
    let example = if is_wanted { example } else { example + &remark };
    Some(format!(
        "{}. {}\n\n{}\n\nAn example:\n{example}",
        crook.name(),
        crook.trick(),
        crook.advice()
    ))
}
