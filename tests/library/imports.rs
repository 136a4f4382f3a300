//! The source's imports point down its layers, and no files import each other in a circle.
//! The page's TypeScript has no circle either.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const LAYERS: &str = "cli host page render engine save solo parlor towns chase table tracker thief picture interrupt board error dice cache text encoding";

type Module = Vec<String>;

/// Each file's code, without comments, by its module. Files of tests may import anything.
fn read(directory: &Path, module: &[String], files: &mut BTreeMap<Module, String>) {
    for path in directory.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = [module, &[name.to_owned()]].concat();
        if path.is_dir() {
            read(&path, &inner, files);
        } else if !["lib", "main", "tests", "harness"].contains(&name) {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code =
                lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
            files.insert(if name == "mod" { module.to_vec() } else { inner }, code);
        }
    }
}

/// Every path such as `a::b` in some code, with the braces of `a::{b, c}` multiplied out.
fn paths(code: &str) -> Vec<Module> {
    let (mut paths, mut prefixes, mut word) = (Vec::new(), vec![String::new()], String::new());
    for c in code.chars() {
        if c.is_alphanumeric() || c == '_' || c == ':' {
            word.push(c);
            continue;
        }
        let path = prefixes.last().unwrap().clone() + &std::mem::take(&mut word);
        if c == '{' && path.ends_with("::") {
            prefixes.push(path);
            continue;
        } else if path.contains("::") && !path.ends_with("::") {
            paths.push(path.split("::").map(String::from).collect());
        }
        if c == '}' && prefixes.len() > 1 {
            prefixes.pop();
        }
    }
    paths
}

/// The file that defines what `path` names in `module`, through any re-exports.
fn resolve(files: &BTreeMap<Module, String>, module: &[String], path: &[String]) -> Module {
    let Some((first, rest)) = path.split_first() else { return module.to_vec() };
    let child = [module, std::slice::from_ref(first)].concat();
    match first.as_str() {
        "crate" => resolve(files, &[], rest),
        "super" => resolve(files, &module[..module.len() - 1], rest),
        _ if files.contains_key(&child) => resolve(files, &child, rest),
        _ => {
            let statements =
                files.get(module).into_iter().flat_map(|code| code.split_inclusive(';'));
            let uses = statements.filter(|statement| is_use(statement)).flat_map(paths);
            let imported = { uses }.find(|path| path.last() == Some(first) && path[0] != *first);
            imported.map_or(module.to_vec(), |path| resolve(files, module, &path))
        }
    }
}

fn is_use(statement: &str) -> bool {
    statement.split_whitespace().take(3).any(|word| word == "use")
}

/// For each file, the other files whose items its own code uses.
fn imports(files: &BTreeMap<Module, String>) -> BTreeMap<Module, BTreeSet<Module>> {
    let of = |(module, code): (&Module, &String)| {
        let re_exports =
            |statement: &&str| is_use(statement) && statement.trim().starts_with("pub");
        let own: String =
            code.split_inclusive(';').filter(|statement| !re_exports(statement)).collect();
        let targets = paths(&own).into_iter().map(|path| resolve(files, module, &path));
        (module.clone(), targets.filter(|target| target != module && !target.is_empty()).collect())
    };
    files.iter().map(of).collect()
}

/// The files that lie on a circle, or between two.
fn circling(mut imports: BTreeMap<Module, BTreeSet<Module>>) -> Vec<String> {
    loop {
        let left = imports.clone();
        imports.retain(|module, targets| {
            targets.iter().any(|target| left.contains_key(target))
                && left.values().any(|others| others.contains(module))
        });
        if imports.len() == left.len() {
            return imports.keys().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn imports_point_down_and_never_in_a_circle() {
    let mut files = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut files);
    let layer = |module: &Module| LAYERS.split(' ').position(|name| name == module[0]).unwrap();
    for (module, targets) in imports(&files) {
        let upward: Vec<_> =
            targets.iter().filter(|target| layer(target) < layer(&module)).collect();
        assert!(upward.is_empty(), "{module:?} imports {upward:?}");
    }
    assert_eq!(circling(imports(&files)), [""; 0]);

    let bottom = files.get_mut(&vec!["cli".to_owned(), "exit".to_owned()]).unwrap();
    *bottom += "use super::{save::Journal};";
    assert!(circling(imports(&files)).contains(&"cli::save::journal".to_owned()));
}

/// Each TypeScript file's text, by its path without the extension.
fn read_typescript(directory: &Path, folder: &[String], files: &mut BTreeMap<Module, String>) {
    for entry in directory.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = [folder, &[name.to_owned()]].concat();
        if path.is_dir() {
            read_typescript(&path, &module, files);
        } else if path.extension().is_some_and(|it| it == "ts" || it == "tsx") {
            files.insert(module, std::fs::read_to_string(&path).unwrap());
        }
    }
}

/// For each TypeScript file, the files that it names by a relative path in quotes. That finds
/// imports of values and of types, re-exports, dynamic imports and the address of a worker.
fn typescript_imports(files: &BTreeMap<Module, String>) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut imports = BTreeMap::new();
    for (module, code) in files {
        let mut targets = BTreeSet::new();
        for path in code.split('"').filter(|it| it.starts_with("./") || it.starts_with("../")) {
            let mut target = module[..module.len() - 1].to_vec();
            for part in path.trim_end_matches(".tsx").trim_end_matches(".ts").split('/') {
                if part == ".." {
                    target.pop();
                } else if part != "." {
                    target.push(part.to_owned());
                }
            }
            let is_other_file = path.ends_with(".css") || path.contains("/wasm/");
            assert!(is_other_file || files.contains_key(&target), "{module:?} imports {path}");
            targets.insert(target);
        }
        imports.insert(module.clone(), targets);
    }
    imports
}

#[test]
fn the_page_has_no_circle_of_imports() {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    // The published package has no page.
    if !web.exists() {
        return;
    }
    let mut files = BTreeMap::new();
    read_typescript(&web.join("src"), &[], &mut files);
    assert_eq!(circling(typescript_imports(&files)), [""; 0]);

    for import in [
        r#"import { App } from "../app";"#,
        r#"import type { App } from "../app";"#,
        r#"export { App } from "../app";"#,
        r#"await import("../app");"#,
    ] {
        let mut changed = files.clone();
        *changed.get_mut(&vec!["parts".to_owned(), "icon".to_owned()]).unwrap() += import;
        let found = circling(typescript_imports(&changed));
        assert!(found.contains(&"parts::icon".to_owned()), "{import}");
    }
}
