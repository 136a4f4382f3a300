//! A host's address, and a table's link.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use ureq::http::Uri;

use crate::host::{Key, TableCode, stray};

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
        const NO_SCHEME: &str = "an address starts with http:// or https://";
        let uri = text.trim().parse::<Uri>().ok().context(NO_SCHEME)?;
        let scheme = uri.scheme_str().context(NO_SCHEME)?.to_lowercase();
        let host = uri.authority().context(NO_SCHEME)?;
        ensure!(matches!(scheme.as_str(), "http" | "https") && !host.host().is_empty(), NO_SCHEME);
        ensure!(!text.contains(['?', '#', '@']), "an address has no ?, # or @");
        let path = uri.path().trim_end_matches("index.html").trim_end_matches('/');
        Ok(Self(format!("{scheme}://{host}{path}/")))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct TableLink {
    pub address: Address,
    pub code: TableCode,
    /// A seat's key, in a link that moves that seat.
    pub key: Option<Key>,
    /// The host's key, in its owner's link.
    pub host_key: Option<Key>,
}

impl TableLink {
    /// No error repeats the link, which may hold a key.
    pub fn read(text: &str) -> Result<Self> {
        // Mail and chat put punctuation round a link, and pasting into a shell adds backslashes.
        let is_wrapping = |c: char| c.is_whitespace() || "<>\"'().,".contains(c);
        let mut text = stray::unmangled(text.trim_matches(is_wrapping)).replace('\\', "");
        // The short form is ADDRESS/CODE.
        if let Some((address, code)) = text.trim_end_matches('/').rsplit_once('/')
            && TableCode::read(code).is_some()
        {
            text = format!("{address}/#table={code}");
        }
        let (address, fragment) = text.split_once('#').unwrap_or((&text, ""));
        let part = |name: &str| {
            fragment.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
        };
        ensure!(
            part("table").is_some() || part("host").is_none(),
            "this is the host's own link, and has no table yet: open it in a browser to set one \
             up, or start the host with the players, as in: stop-thief host --players Ann,Bob"
        );
        let code = part("table")
            .context("a table's link ends in #table= and its code: put it in quotes")?;
        let code = TableCode::read(code)
            .context("a table's code has 12 letters and digits: is the link whole?")?;
        let address = address.split('?').next().unwrap_or(address);
        let scheme = if address.contains("://") { "" } else { "http://" };
        Ok(Self {
            address: format!("{scheme}{address}").parse()?,
            code,
            key: part("key").and_then(Key::read),
            host_key: part("host").and_then(Key::read),
        })
    }
}

/// Shows the link without its keys.
impl fmt::Display for TableLink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}#table={}", self.address, self.code)
    }
}
