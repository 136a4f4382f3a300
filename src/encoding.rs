//! Decodes bytes as text. No other file deals with encodings.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// Only a board or a save's setup is more than ASCII, and guessing from a whole save would be slow.
const MAX_SAMPLE_BYTES: usize = 1 << 20;
/// Given this top-level domain, the detector prefers Windows-1252 when several code pages fit.
const WESTERN_DOMAIN: &[u8] = b"fr";

/// The text of a board file or a saved game, in whichever encoding an editor gave it.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(MAX_SAMPLE_BYTES)], bytes.len() <= MAX_SAMPLE_BYTES);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow).decode(bytes).0
}

/// Decodes UTF-8, or the encoding that a byte order mark names. It never guesses, because a file
/// that was cut inside a character would mislead the detector.
#[cfg(feature = "cli")]
pub(crate) fn decode_unicode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Decodes a script that arrives in pieces, as UTF-8 or as its byte order mark says.
pub(crate) struct Decoder(encoding_rs::Decoder);

impl Decoder {
    pub fn new() -> Self {
        Self(encoding_rs::UTF_8.new_decoder())
    }

    /// Adds a piece's text to `text`. An empty piece is the last.
    pub fn decode(&mut self, piece: &[u8], text: &mut String) {
        text.reserve(self.0.max_utf8_buffer_length(piece.len()).unwrap_or_default());
        let _ = self.0.decode_to_string(piece, text, piece.is_empty());
    }
}
