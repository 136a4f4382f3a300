//! Reads lines from a pipe or a file, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytes;

use super::console::Console;
use super::failure::Failure;
use super::typed_path::file_name_in;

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
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
}

impl Script {
    pub fn stdin() -> Self {
        Self {
            input: BufReader::new(Box::new(io::stdin())),
            line: Vec::new(),
            number: 0,
            unfinished: false,
            after_return: false,
        }
    }

    /// The number of the last line read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Reads on to the end of a line, for at most `limit` bytes, and says whether it was reached.
    /// `None` means that the input had ended. Only the start of a line that is too long is kept.
    fn read_line(&mut self, console: &mut Console, limit: usize) -> io::Result<Option<bool>> {
        let mut length = 0;
        self.line.clear();
        while length <= limit {
            if self.input.buffer().is_empty() {
                // Reading may now wait, and whoever writes to us may be waiting for a reply.
                console.flush();
            }
            let bytes = self.input.fill_buf()?;
            if bytes.is_empty() {
                return Ok((length > 0).then_some(true));
            } else if std::mem::take(&mut self.after_return) && bytes[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &bytes[..end.unwrap_or(bytes.len())];
            if self.line.len() <= LONGEST_LINE {
                self.line.extend(part);
            }
            self.after_return = end.is_some_and(|end| bytes[end] == b'\r');
            length += part.len();
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }

    /// The next line without its comment, or `None` at the end. LF, CRLF and CR all end a line.
    pub fn next(&mut self, console: &mut Console) -> Result<Option<&str>> {
        let unreadable = |error| Failure::Fatal(format!("cannot read the input: {error}"));
        if self.number == 0 {
            console.flush();
            if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] =
                self.input.fill_buf().map_err(unreadable)?
            {
                let utf16 =
                    std::mem::replace(&mut self.input, BufReader::new(Box::new(io::empty())));
                self.input = BufReader::new(Box::new(DecodeReaderBytes::new(utf16)));
            }
        }
        if self.unfinished && self.read_line(console, ENDLESS).map_err(unreadable)? == Some(false) {
            bail!(Failure::Fatal("the line does not end, so the input is no script".into()));
        }
        let Some(ended) = self.read_line(console, LONGEST_LINE).map_err(unreadable)? else {
            return Ok(None);
        };
        (self.number, self.unfinished) = (self.number + 1, !ended);
        let line = &self.line;
        if line.len() > LONGEST_LINE {
            return Err(too_long());
        }
        let text = str::from_utf8(&line[..comment_start(line)])
            .map_err(|_| anyhow!("the line is not valid UTF-8 text"))?;
        Ok(Some(text.trim_start_matches('\u{feff}').trim()))
    }
}

/// Where a line's comment starts. After `save`, a `#` may be part of the file's name.
pub fn comment_start(line: &[u8]) -> usize {
    let Some(start) = line.iter().position(|&byte| byte == b'#') else { return line.len() };
    let names_file = |text| file_name_in(text).is_some_and(|name| !name.starts_with('#'));
    if str::from_utf8(line).is_ok_and(|text| names_file(text.trim_start_matches('\u{feff}'))) {
        line.len()
    } else {
        start
    }
}
