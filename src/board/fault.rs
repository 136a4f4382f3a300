//! What is wrong with a board file.

use std::fmt;

use itertools::Itertools;

/// One thing wrong with a board file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    line: Option<usize>,
    cell: Option<(usize, usize)>,
    message: String,
}

impl Fault {
    /// The line, counted from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The row and the column in the drawing that it concerns, if any, counted from 0.
    pub fn cell(&self) -> Option<(usize, usize)> {
        self.cell
    }

    /// What is wrong, in words.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

/// Everything that is wrong with a board file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .faults.iter().join("\n"))]
pub struct BoardError {
    faults: Vec<Fault>,
    /// The words of its `row` lines.
    pub(crate) drawing: Vec<Vec<String>>,
}

impl BoardError {
    /// The faults, in the order of their lines.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// An error with a single fault, on a line or else in the whole file.
    pub(super) fn new(line: Option<usize>, message: impl Into<String>) -> Self {
        let fault = Fault { line, cell: None, message: message.into() };
        Self { faults: vec![fault], drawing: Vec::new() }
    }
}

/// The line and the cells of each `row`.
pub(super) type Rows<'a> = [(usize, Vec<&'a str>)];

/// Gathers faults, so that all are reported at once.
#[derive(Default)]
pub(super) struct Faults(Vec<Fault>);

impl Faults {
    pub(super) fn add(&mut self, line: impl Into<Option<usize>>, message: impl Into<String>) {
        self.0.push(Fault { line: line.into(), cell: None, message: message.into() });
    }

    /// Adds a fault in a cell of the drawing.
    pub(super) fn add_at(&mut self, rows: &Rows<'_>, (row, column): (usize, usize), message: &str) {
        let message = format!("row {row}, column {column}: {message}");
        self.0.push(Fault { line: Some(rows[row].0), cell: Some((row, column)), message });
    }

    /// Adds a fault on a space's own line. `cell` is where that space is drawn, if anywhere.
    pub(super) fn add_about(&mut self, line: usize, cell: Option<(usize, usize)>, message: String) {
        self.0.push(Fault { line: Some(line), cell, message });
    }

    /// Rows may differ in length. But where nearly all agree, an odd one is the likely cause.
    fn add_uneven(&mut self, rows: &Rows<'_>) {
        let with = |length| rows.iter().filter(|(_, cells)| cells.len() == length).count();
        let is_usual = |&length: &usize| 4 * with(length) > 3 * rows.len();
        let Some(usual) = rows.iter().take(8).map(|(_, cells)| cells.len()).find(is_usual) else {
            return;
        };
        for (row, (_, cells)) in rows.iter().enumerate().filter(|(_, row)| row.1.len() != usual) {
            let message = format!("this row has {} cells, and the others {usual}", cells.len());
            self.add_at(rows, (row, cells.len().saturating_sub(1)), &message);
        }
    }

    /// Adds a sentence to the last fault of a line, if it has any.
    pub(super) fn advise(&mut self, line: usize, advice: &str) {
        if let Some(fault) = self.0.iter_mut().rfind(|fault| fault.line == Some(line)) {
            let stop = if fault.message.ends_with('?') { "" } else { "." };
            fault.message += &format!("{stop} {advice}");
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn finish(mut self, rows: &Rows<'_>) -> Result<(), BoardError> {
        if self.0.is_empty() {
            return Ok(());
        }
        let is_drawn =
            |fault: &Fault| rows.binary_search_by_key(&fault.line, |&(line, _)| Some(line)).is_ok();
        if self.0.iter().any(is_drawn) {
            self.add_uneven(rows);
        }
        self.0.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
        let words =
            |(_, cells): &(usize, Vec<&str>)| cells.iter().map(|&word| word.into()).collect();
        Err(BoardError { faults: self.0, drawing: rows.iter().map(words).collect() })
    }
}
