//! Reads lines from a pipe or a file, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytes;

use super::console::Console;
use super::failure::Failure;

pub const LONGEST_LINE: usize = 64 << 10;
/// How much of one line is skipped in search of its end, before it counts as endless.
const ENDLESS: usize = 256 << 20;

pub fn too_long() -> anyhow::Error {
    anyhow!("the line is too long: the limit is 64 KiB")
}

/// Standard input, as numbered lines.
pub struct Script {
    input: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    number: u64,
    /// The last line was refused before its end was read.
    unfinished: bool,
}

impl Script {
    pub fn stdin() -> Self {
        Self {
            input: BufReader::new(Box::new(io::stdin())),
            line: Vec::new(),
            number: 0,
            unfinished: false,
        }
    }

    /// The number of the last line read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line without its comment, or `None` at the end.
    pub fn next(&mut self, console: &mut Console) -> Result<Option<&str>> {
        let unreadable = |error| Failure::Fatal(format!("cannot read the input: {error}"));
        if !self.input.buffer().contains(&b'\n') {
            // Reading may now wait, and whoever writes to us may be waiting for a reply.
            console.flush();
        }
        if self.number == 0
            && matches!(
                self.input.fill_buf().map_err(unreadable)?,
                [0xff, 0xfe, ..] | [0xfe, 0xff, ..]
            )
        {
            let utf16 = std::mem::replace(&mut self.input, BufReader::new(Box::new(io::empty())));
            self.input = BufReader::new(Box::new(DecodeReaderBytes::new(utf16)));
        }
        if std::mem::take(&mut self.unfinished)
            && (&mut self.input).take(ENDLESS as u64).skip_until(b'\n').map_err(unreadable)?
                == ENDLESS
        {
            bail!(Failure::Fatal("the line does not end, so the input is no script".into()));
        }

        self.line.clear();
        let mut bounded = (&mut self.input).take((LONGEST_LINE + "\r\n".len()) as u64);
        if bounded.read_until(b'\n', &mut self.line).map_err(unreadable)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        let line = self.line.strip_suffix(b"\n").unwrap_or(&self.line);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > LONGEST_LINE {
            self.unfinished = !self.line.ends_with(b"\n");
            return Err(too_long());
        }
        let text = str::from_utf8(&line[..comment_start(line)])
            .map_err(|_| anyhow!("the line is not valid UTF-8 text"))?;
        Ok(Some(text.trim_start_matches('\u{feff}').trim()))
    }
}

/// Where a line's comment starts. In the name of a file to save, `#` may be a letter.
pub fn comment_start(line: &[u8]) -> usize {
    let names_file =
        line.trim_ascii_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case(b"save "));
    let mut quoted = false;
    let starts = |&at: &usize| {
        quoted ^= line[at] == b'"';
        line[at] == b'#' && (!names_file || !quoted && line[at - 1].is_ascii_whitespace())
    };
    (0..line.len()).find(starts).unwrap_or(line.len())
}
