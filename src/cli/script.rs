//! Reads lines from a pipe or a file, in bounded memory.

use std::io::{self, BufRead};

use anyhow::{Result, anyhow, bail, ensure};

use super::exit::ExitError;
use super::typed_path::file_name_in;
use crate::encoding::Decoder;

pub const MAX_LINE_BYTES: usize = 64 << 10;
/// How much of one line is skipped in search of its end, before it counts as endless.
const MAX_SKIPPED_BYTES: usize = 256 << 20;

pub fn too_long() -> anyhow::Error {
    anyhow!("the line is too long: the limit is 64 KiB")
}

/// Standard input, as numbered lines.
#[derive(Default)]
pub struct Script {
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    /// The latest piece of the input, and how much of it has been used.
    piece: String,
    used: usize,
    line: String,
    number: u64,
    /// The last line was refused before its end was read.
    unfinished: bool,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
}

impl Script {
    pub fn stdin() -> Self {
        Self { decoder: Some(Decoder::new()), ..Self::default() }
    }

    /// The number of the last line read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Makes sure that some of the piece is unused, unless the input has ended.
    fn refill(&mut self, flush: &mut dyn FnMut()) -> io::Result<()> {
        while self.used == self.piece.len()
            && let Some(decoder) = &mut self.decoder
        {
            // Reading may now wait, and whoever writes to us may be waiting for a reply.
            flush();
            let mut input = io::stdin().lock();
            let bytes = input.fill_buf()?;
            let count = bytes.len();
            self.piece.clear();
            self.used = 0;
            decoder.decode(bytes, &mut self.piece);
            input.consume(count);
            if count == 0 {
                self.decoder = None;
            }
        }
        Ok(())
    }

    /// Reads on to the end of a line, for at most `limit` bytes, and says whether it was reached.
    /// `None` means that the input had ended. Only the start of a line that is too long is kept.
    fn read_line(&mut self, flush: &mut dyn FnMut(), limit: usize) -> io::Result<Option<bool>> {
        let mut length = 0;
        self.line.clear();
        while length <= limit {
            self.refill(flush)?;
            let rest = &self.piece[self.used..];
            if rest.is_empty() {
                return Ok((length > 0).then_some(true));
            } else if std::mem::take(&mut self.after_return) && rest.starts_with('\n') {
                self.used += 1;
                continue;
            }
            let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (part, after) = rest.split_at(end.unwrap_or(rest.len()));
            if self.line.len() <= MAX_LINE_BYTES {
                self.line += part;
            }
            self.after_return = after.starts_with('\r');
            length += part.len();
            self.used += part.len() + usize::from(end.is_some());
            if end.is_some() {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    /// The next line without its comment, or `None` at the end. LF, CRLF and CR all end a line.
    /// It calls `flush` before it may have to wait.
    pub fn next(&mut self, flush: &mut dyn FnMut()) -> Result<Option<&str>> {
        let unreadable = |error| ExitError::Fatal(format!("cannot read the input: {error}"));
        if self.unfinished
            && self.read_line(flush, MAX_SKIPPED_BYTES).map_err(unreadable)? == Some(false)
        {
            bail!(ExitError::Fatal("the line does not end, so the input is not a script".into()));
        }
        let Some(ended) = self.read_line(flush, MAX_LINE_BYTES).map_err(unreadable)? else {
            return Ok(None);
        };
        self.number += 1;
        self.unfinished = !ended;
        let line = &self.line;
        if line.len() > MAX_LINE_BYTES {
            return Err(too_long());
        }
        // Scripts that were joined end to end have a byte order mark each.
        let text = without_comment(line.trim_start_matches('\u{feff}'));
        let is_valid = text.is_ascii() || !text.contains(char::REPLACEMENT_CHARACTER);
        ensure!(is_valid, "the line is not valid UTF-8 text");
        Ok(Some(text))
    }
}

/// A line without its comment. After `save`, a `#` may be part of the file's name.
pub fn without_comment(line: &str) -> &str {
    // Most lines of a long script are one plain word.
    if line.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return line;
    }
    match line.split_once('#') {
        Some((command, _)) if file_name_in(line).is_none_or(|name| name.starts_with('#')) => {
            command.trim()
        }
        _ => line.trim(),
    }
}
