//! The encodings that people's files come in. A library for all encodings would add a quarter to the page.

use std::borrow::Cow;

/// Windows-1252 from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    /// Works out how a file is encoded: by its byte order mark, or else by its content.
    pub fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xef, 0xbb, 0xbf, ..] => Self::Utf8,
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => Self::Utf16Le,
            [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => Self::Utf16Be,
            _ if str::from_utf8(bytes).is_ok() => Self::Utf8,
            _ => Self::Windows1252,
        }
    }

    /// The bytes that an ASCII character takes.
    pub fn unit(self) -> usize {
        if matches!(self, Self::Utf16Le | Self::Utf16Be) { 2 } else { 1 }
    }

    /// The text without any byte order mark.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let units: Vec<_> =
                pairs.iter().map(|&pair| unit(pair)).chain(odd.iter().map(|_| 0xfffd)).collect();
            String::from_utf16_lossy(units.strip_prefix(&[0xfeff]).unwrap_or(&units)).into()
        };
        let windows = |&byte: &u8| {
            let special = byte.checked_sub(0x80).and_then(|at| WINDOWS_1252.chars().nth(at.into()));
            special.unwrap_or(byte.into())
        };
        match self {
            Self::Utf8 => {
                String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
            }
            Self::Utf16Le => utf16(u16::from_le_bytes),
            Self::Utf16Be => utf16(u16::from_be_bytes),
            Self::Windows1252 => bytes.iter().map(windows).collect(),
        }
    }

    /// Bytes to add to a file. Only a save's setup is ever more than ASCII, and a new one is UTF-8.
    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf8 | Self::Windows1252 => text.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_1252_has_its_own_signs_and_latin_letters() {
        assert_eq!(super::Encoding::Windows1252.decode(b"\x80\x92\x96\x9f\xa0\xe9"), "€’–Ÿ\u{a0}é");
    }
}
