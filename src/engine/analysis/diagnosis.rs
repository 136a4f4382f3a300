//! Explains an impossible observation.

use itertools::Itertools;

use crate::board::Board;
use crate::text::listed;
use crate::thief::{Grab, Sound};
use crate::tracker::{Chain, Correction, Observation, Tracker};

const RULEBOOK_EXAMPLE: &str = "1Cr 1dr 1FL 1dr 1GL";

/// Holds the chains of the other `--grab` rules, which are built for the first error.
#[derive(Default)]
pub struct Diagnosis {
    other_chains: Option<Vec<Chain>>,
}

impl Diagnosis {
    /// `rest` is what was typed after the refused observation.
    pub fn explain(
        &mut self,
        tracker: &Tracker,
        refused: Observation,
        rest: &[Observation],
    ) -> String {
        let board = tracker.chain().board();
        let rules = tracker.chain().rules();
        if refused == Observation::Sound(Sound::Stay) {
            return "a stay is impossible with --stay 0".into();
        }
        let list = [tracker.observations(), &[refused]].concat();
        let mut message = match tracker.observations() {
            [] => format!("{refused} is impossible on this board."),
            before => format!(
                "{refused} is impossible after {}{}.",
                if before.len() > 8 { "... " } else { "" },
                before[before.len().saturating_sub(8)..].iter().format(" ")
            ),
        };

        let others = self.other_chains.get_or_insert_with(|| {
            let grabs = Grab::ALL.iter().filter(|&&grab| grab != rules.grab());
            grabs.filter_map(|&grab| Chain::new(board, rules.with_grab(grab)).ok()).collect()
        });
        let fits = |chain: &&Chain| {
            let mut tracker = Tracker::new((*chain).clone());
            list.iter().chain(rest).all(|&observation| tracker.observe(observation).is_ok())
        };
        let flags: Vec<_> = others
            .iter()
            .filter(fits)
            .map(|chain| format!("--grab {}", chain.rules().grab()))
            .collect();
        if !flags.is_empty() {
            message += &format!("\nThe whole list is possible with {}.", listed(flags, "or"));
        }
        if list.len() == 5
            && list.iter().join(" ") == RULEBOOK_EXAMPLE
            && board.links().eq(Board::original().links())
        {
            message += "\nThis is the rulebook's own example, which has a mistake: its route 164, \
             165, 166, 157, 148 walks past the loot on 146, though its rules say that \
             he must rob it.";
        }

        let corrections = tracker.corrections(refused);
        message += if corrections.is_empty() {
            "\nNo single mistake in the last twelve clues explains it."
        } else {
            "\nThe likeliest mistakes:"
        };
        for correction in corrections {
            message += &format!("\n  {}", describe(correction, &list));
        }
        message
    }
}

fn describe(correction: Correction, list: &[Observation]) -> String {
    let numbered = |at: usize| format!("number {} ({})", at + 1, list[at]);
    match correction {
        Correction::Misheard { at, clue } if clue.sound() == Sound::Subway => {
            format!("{} was misheard, and was really {clue}, a ride", numbered(at))
        }
        Correction::Misheard { at, clue } => {
            format!("{} was misheard, and was really {clue}", numbered(at))
        }
        Correction::Missed { at, clue } => format!("{clue} was missed before {}", numbered(at)),
        Correction::Extra { at } => format!("{} is one too many, perhaps a stay", numbered(at)),
    }
}
