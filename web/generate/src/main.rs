//! Writes what the page imports from Rust: the module's glue, and the TypeScript types.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use stop_thief::engine::{Event, Place, Player};
use stop_thief_web::{About, Failure, Frame, Picked, Settings, Started, Step};
use ts_rs::{Config, TS, TypeVisitor};
use wasm_bindgen_cli_support::Bindgen;

const HEADER: &str = "// Generated from Rust by `npm run build`. Do not edit.\n";

/// Gathers the declaration of each type that it visits, and of all that those mention.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            self.1.insert(T::ident(&self.0), T::decl(&self.0));
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

fn types() -> String {
    let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    all.visit::<(About, Failure, Settings, Started, Step, Picked, Frame, Event, Player, Place)>();
    all.1
        .values()
        .fold(HEADER.into(), |text, declaration| format!("{text}\nexport {declaration}\n"))
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [module, glue, types_file] = &args[..] else {
        bail!("usage: generate WASM DIRECTORY FILE")
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.omit_default_module_path(false);
    bindgen
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(glue)?;
    Ok(std::fs::write(types_file, types())?)
}
