//! Puts the page into the program, if STOP_THIEF_PAGE names a build of it.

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
        } else {
            *code += &format!("({name:?}, include_bytes!({path:?})),");
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=STOP_THIEF_PAGE");
    let mut files = String::new();
    if let Some(folder) = env::var_os("STOP_THIEF_PAGE") {
        let folder = std::path::absolute(folder)?;
        println!("cargo::rerun-if-changed={}", folder.display());
        list(&folder, "", &mut files)?;
    }
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("page.rs"), format!("&[{files}]"))
}
