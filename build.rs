//! Lists the gzipped files under `page/`, so that they are compiled into the program.

use std::path::Path;
use std::{env, fs, io};

fn list(folder: &Path, prefix: &str, code: &mut String) -> io::Result<()> {
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    paths.sort();
    for path in paths {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            list(&path, &format!("{name}/"), code)?;
        } else if let Some(served_as) = name.strip_suffix(".gz") {
            let file = format!("/page/{name}");
            *code += &format!(
                "({served_as:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))),"
            );
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    // Only the program has a host. The page's own engine must not be rebuilt when the page is refreshed.
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=page");
    let mut files = String::new();
    list(Path::new("page"), "", &mut files)?;
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("page.rs"), format!("&[{files}]"))
}
