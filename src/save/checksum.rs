//! The checksum that ends each line of a saved game.

use std::fmt::Write;

/// A running checksum (32-bit FNV-1a) of every line so far.
/// It detects a last line that was cut short, and any line that was changed or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u32);

impl Checksum {
    /// The bytes that a checksum adds to a line.
    pub const SIZE: usize = " #00000000\n".len();
    pub const START: Self = Self(0x811c_9dc5);

    pub fn absorb(&mut self, line: &str) {
        for byte in line.trim().bytes().chain([b'\n']) {
            self.0 = (self.0 ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        }
    }

    /// Appends `lines` to `text`, each with its checksum.
    pub fn write(&mut self, lines: &str, text: &mut String) {
        for line in lines.lines() {
            self.absorb(line);
            let _ = writeln!(text, "{line} #{:08x}", self.0);
        }
    }

    /// Returns the line without its checksum, and advances. Returns `None` if the checksum is wrong.
    pub fn strip<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let (content, sum) = line.rsplit_once(" #")?;
        let mut next = *self;
        next.absorb(content);
        if sum.len() != 8 || u32::from_str_radix(sum, 16) != Ok(next.0) {
            return None;
        }
        *self = next;
        Some(content.trim())
    }
}
