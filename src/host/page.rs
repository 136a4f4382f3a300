//! The page's files, as a host serves them. All are read at the start, so no request names a file.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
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

/// The files that the build put into this program, if any.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub struct File {
    pub kind: &'static str,
    pub plain: Bytes,
    gzipped: OnceLock<Bytes>,
}

impl File {
    pub fn gzipped(&self) -> Bytes {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
            encoder
                .write_all(&self.plain)
                .and_then(|()| encoder.finish())
                .expect("memory takes it")
                .into()
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

pub struct PageFiles {
    files: HashMap<String, File>,
    /// Whether it is the game's page, and not only a note on how to get that.
    pub is_whole: bool,
}

impl PageFiles {
    /// How to get the page, for a program that was built without it.
    pub const ADVICE: &str = "This program was built without the page for phones. Terminals can join all the same. \
        For the page, use a release's archive, or with Node run: npm --prefix web run host";

    pub fn built_in() -> Self {
        let mut page = Self { files: HashMap::new(), is_whole: !BUILT_IN.is_empty() };
        let note = format!(
            "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width\"><title>stop-thief</title>\
             <h1>stop-thief</h1><p>{}<p>To join from a terminal, type <code>stop-thief join</code> and this link.",
            Self::ADVICE
        );
        page.add(INDEX, note.into());
        for &(name, bytes) in BUILT_IN {
            page.add(name, bytes.into());
        }
        page
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let mut page = Self { files: HashMap::new(), is_whole: true };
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
                self.add(&format!("{prefix}{name}"), std::fs::read(entry.path())?.into());
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &str, plain: Bytes) {
        if let Some(kind) = kind_of(name) {
            self.files.insert(name.into(), File { kind, plain, gzipped: OnceLock::new() });
        }
    }

    /// A script's name has a hash of its contents, so a page with an unknown script is from another build.
    pub(super) fn has_replaced(&self, script: &str) -> bool {
        self.is_whole && !self.files.contains_key(&format!("assets/{script}"))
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
