//! The moves that a thief has yet to make.

use super::{Pick, Report, Ruse};

/// The presses of CLUE that he has not answered, and what is left of an escape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owed {
    pub presses: usize,
    pub flight: usize,
    /// The card that he has played for his next move.
    pub ruse: Option<Ruse>,
}

impl Owed {
    pub fn moves(self) -> usize {
        self.presses + self.flight
    }

    pub fn is_due(self) -> bool {
        self.moves() > 0
    }

    pub fn is_fleeing(self) -> bool {
        self.flight > 0
    }

    /// Answers a press with the `stay` that chance gives, if any. An escape has no stays.
    pub fn stay(&mut self, stay: impl FnOnce() -> Option<Report>) -> Option<Report> {
        if self.presses == 0 || self.is_fleeing() {
            return None;
        }
        let report = stay()?;
        self.presses -= 1;
        Some(report)
    }

    /// Counts off one move, and calls `make` with whether that move is part of an escape.
    pub fn pay(&mut self, make: impl FnOnce(bool) -> Report) -> Report {
        let is_fleeing = self.is_fleeing();
        if is_fleeing {
            self.flight -= 1;
        } else {
            self.presses -= 1;
        }
        make(is_fleeing)
    }

    /// Counts off the choice with this index. After the first move of a dash he owes the second.
    pub fn pay_with(&mut self, index: u16, make: impl FnOnce(Pick, bool) -> Report) -> Report {
        let pick = Pick { index, ruse: self.ruse.take() };
        self.presses += usize::from(pick.ruse == Some(Ruse::Dash));
        self.pay(|is_fleeing| make(pick, is_fleeing))
    }
}
