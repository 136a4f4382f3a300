//! What is wrong with a board file.

use std::fmt;

use itertools::Itertools;

/// One thing wrong with a board file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    line: Option<usize>,
    message: String,
}

impl Fault {
    /// The line, counted from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<usize> {
        self.line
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
}

impl BoardError {
    /// The faults, in the order of their lines.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub(super) fn at(line: usize, message: String) -> Self {
        Self { faults: vec![Fault { line: Some(line), message }] }
    }

    pub(super) fn whole_file(message: &str) -> Self {
        let faults = vec![Fault { line: None, message: message.to_owned() }];
        Self { faults }
    }
}

/// Gathers faults, so that all are reported at once.
#[derive(Default)]
pub(super) struct Faults(Vec<Fault>);

impl Faults {
    pub(super) fn add(&mut self, line: impl Into<Option<usize>>, message: impl Into<String>) {
        self.0.push(Fault { line: line.into(), message: message.into() });
    }

    pub(super) fn finish(mut self) -> Result<(), BoardError> {
        if self.0.is_empty() {
            return Ok(());
        }
        self.0.sort_by_key(|fault| fault.line.unwrap_or(usize::MAX));
        Err(BoardError { faults: self.0 })
    }
}
