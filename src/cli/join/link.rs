//! A host's address, and a table's link.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use ureq::http::Uri;

use crate::host::{Code, Key};

/// Where a host's page is. It ends in a slash.
#[derive(Clone)]
pub struct Address(String);

impl Address {
    pub fn is_secure(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl FromStr for Address {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let uri = text
            .trim()
            .parse::<Uri>()
            .ok()
            .filter(|uri| uri.host().is_some_and(|it| !it.is_empty()));
        let parts = uri
            .as_ref()
            .and_then(|uri| Some((uri.scheme_str()?.to_lowercase(), uri.authority()?, uri.path())));
        let parts = parts.filter(|(scheme, ..)| matches!(scheme.as_str(), "http" | "https"));
        let (scheme, host, path) = parts.context("an address starts with http:// or https://")?;
        ensure!(!text.contains(['?', '#', '@']), "an address has no ?, # or @");
        Ok(Self(format!(
            "{scheme}://{host}{}/",
            path.trim_end_matches("index.html").trim_end_matches('/')
        )))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct TableLink {
    pub address: Address,
    pub code: Code,
    /// A seat's key, in a link that moves that seat.
    pub key: Option<Key>,
    /// The host's key, in its owner's link.
    pub host_key: Option<Key>,
}

impl TableLink {
    /// No error repeats the link, which may hold a key.
    pub fn read(text: &str) -> Result<Self> {
        // Mail and chat wrap a link in these, and a shell's paste escapes its signs.
        let text = text
            .trim_matches(|c: char| c.is_whitespace() || "<>\"'().,".contains(c))
            .replace('\\', "");
        let short = text
            .trim_end_matches('/')
            .rsplit_once('/')
            .filter(|(_, end)| Code::read(end).is_some());
        let text = short.map_or(text.clone(), |(address, code)| format!("{address}/#table={code}"));
        let (address, fragment) = text.split_once('#').unwrap_or((&text, ""));
        let part = |name: &str| {
            fragment.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
        };
        let code = part("table")
            .context("a table's link ends in #table= and its code: put it in quotes")?;
        let code = Code::read(code)
            .context("a table's code has 12 letters and digits: is the link whole?")?;
        let address = address.split('?').next().unwrap_or(address);
        let address = if address.contains("://") {
            address.parse()
        } else {
            format!("http://{address}").parse()
        }?;
        Ok(Self {
            address,
            code,
            key: part("key").and_then(Key::read),
            host_key: part("host").and_then(Key::read),
        })
    }
}

/// Without its keys.
impl fmt::Display for TableLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#table={}", self.address, self.code)
    }
}
