//! The codes of tables, and the keys to seats and to the host.

use std::fmt;

use rand::TryRng;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Crockford's base 32, which leaves out the letters that are taken for digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 12;

pub fn random() -> u64 {
    SysRng.try_next_u64().expect("the system has a source of randomness")
}

/// The SHA-256 of some words, in hex.
pub fn digest(words: &[&str]) -> String {
    let sum = Sha256::digest(words.join("\n"));
    sum.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A table's name: 60 random bits that can be read aloud. It is safe as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableCode(String);

impl TableCode {
    pub fn random() -> Self {
        let bits = random();
        Self(
            (0..CODE_LENGTH)
                .map(|at| char::from(ALPHABET[(bits >> (5 * at)) as usize % 32]))
                .collect(),
        )
    }

    /// Reads one in any case, with any hyphens and blanks.
    pub fn read(typed: &str) -> Option<Self> {
        let code =
            typed.to_uppercase().replace(['-', ' '], "").replace('O', "0").replace(['I', 'L'], "1");
        let is_code =
            code.len() == CODE_LENGTH && code.bytes().all(|sign| ALPHABET.contains(&sign));
        is_code.then_some(Self(code))
    }
}

impl fmt::Display for TableCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// 128 secret bits. It has neither `Display` nor `Debug`, so it cannot reach a log by accident.
#[derive(Clone, Serialize, Deserialize)]
pub struct Key(String);

/// What a table keeps of a key.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeyHash(String);

impl Key {
    pub fn random() -> Self {
        Self(format!("{:016x}{:016x}", random(), random()))
    }

    /// Another key, which is always the same for these words. It cannot be guessed without this key.
    pub fn derive(&self, words: &[&str]) -> Self {
        Self(digest(&[&[self.0.as_str()], words].concat())[..32].into())
    }

    /// Accepts any text that can stand in a header. Whether it opens anything is checked later.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_graphic()))
            .then(|| Self(text.into()))
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn hashed(&self) -> KeyHash {
        KeyHash(digest(&[&self.0]))
    }
}
