//! The page's files, as a host serves them. All are read at the start, so no request names a file.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use hyper::body::Bytes;

const INDEX: &str = "index.html";
/// A build has a few dozen files, so a folder with more was named by mistake.
const MAX_FILES: usize = 200;

/// The page's own content security policy, with `frame-ancestors`, which only a header can set.
pub const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; worker-src 'self'; manifest-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

const TYPES: [(&str, &str); 8] = [
    ("html", "text/html; charset=utf-8"),
    ("js", "text/javascript"),
    ("css", "text/css"),
    ("wasm", "application/wasm"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("webmanifest", "application/manifest+json"),
    ("txt", "text/plain; charset=utf-8"),
];

/// The files under `page/`, each gzipped.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// It starts with one of its two forms, and makes the other when that is first wanted.
pub struct File {
    pub kind: &'static str,
    plain: OnceLock<Bytes>,
    gzipped: OnceLock<Bytes>,
}

fn all_of(mut reader: impl Read) -> Bytes {
    let mut bytes = Vec::new();
    reader
        .read_to_end(&mut bytes)
        .expect("the bytes are in memory, and were gzipped by our own script");
    bytes.into()
}

pub(super) fn gzip(bytes: &[u8], level: Compression) -> Bytes {
    all_of(GzEncoder::new(bytes, level))
}

impl File {
    pub fn plain(&self) -> Bytes {
        self.plain.get_or_init(|| all_of(GzDecoder::new(&self.gzipped()[..]))).clone()
    }

    pub fn gzipped(&self) -> Bytes {
        self.gzipped.get_or_init(|| gzip(&self.plain(), Compression::best())).clone()
    }
}

#[derive(Default)]
pub struct PageFiles {
    files: HashMap<String, File>,
}

impl PageFiles {
    pub fn built_in() -> Self {
        let mut page = Self::default();
        for &(name, gzipped) in BUILT_IN {
            page.add(name, OnceLock::new(), Bytes::from_static(gzipped).into());
        }
        page
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let mut page = Self::default();
        let read = |page: &mut Self| {
            ensure!(
                folder.join(INDEX).is_file(),
                "it has no {INDEX}: name a build, such as web/dist"
            );
            page.add_folder(folder, "")
        };
        read(&mut page)
            .with_context(|| format!("cannot serve the page in {}", folder.display()))?;
        Ok(page)
    }

    fn add_folder(&mut self, folder: &Path, prefix: &str) -> Result<()> {
        for entry in folder.read_dir()? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let kind = entry.file_type()?;
            ensure!(self.files.len() < MAX_FILES, "it has over {MAX_FILES} files");
            // Links and hidden files are no part of a build.
            if kind.is_dir() && !name.starts_with('.') {
                self.add_folder(&entry.path(), &format!("{prefix}{name}/"))?;
            } else if kind.is_file() && kind_of(&name).is_some() {
                let plain = Bytes::from(std::fs::read(entry.path())?);
                self.add(&format!("{prefix}{name}"), plain.into(), OnceLock::new());
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &str, plain: OnceLock<Bytes>, gzipped: OnceLock<Bytes>) {
        if let Some(kind) = kind_of(name) {
            self.files.insert(name.into(), File { kind, plain, gzipped });
        }
    }

    /// A script's name has a hash of its contents, so a page with an unknown script is from another build.
    pub(super) fn has_replaced(&self, script: &str) -> bool {
        !self.files.contains_key(&format!("assets/{script}"))
    }

    pub(super) fn file(&self, name: &str) -> Option<&File> {
        self.files.get(if name.is_empty() { INDEX } else { name })
    }
}

fn kind_of(name: &str) -> Option<&'static str> {
    if name.starts_with('.') {
        return None;
    }
    let (_, ending) = name.rsplit_once('.')?;
    TYPES.iter().find(|(own, _)| *own == ending).map(|&(_, kind)| kind)
}
