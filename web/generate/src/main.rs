//! Writes what the page imports from Rust: the modules' glue, and the TypeScript types.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use stop_thief::engine::{Event, Place, Player};
use stop_thief::page::{
    About, Chapter, Delivery, Failure, Frame, Invitation, Line, Picked, RequestStatus, Seating,
    Settings, Started, Step,
};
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
    all.visit::<(Chapter, Line, Delivery, Invitation, Seating, RequestStatus)>();
    all.visit::<(About, Failure, Settings, Started, Step, Picked, Frame, Event, Player, Place)>();
    let keys = Settings::keys();
    let start = format!("{HEADER}\nexport const SETTINGS = {keys:?} as const;\n");
    all.1.values().fold(start, |text, declaration| format!("{text}\nexport {declaration}\n"))
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [built, glue, types_file] = &args[..] else { bail!("usage: generate FROM TO TYPES") };
    for (module, name) in [("web", "engine"), ("decoder", "decoder"), ("names", "names")] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(format!("{built}/stop_thief_{module}.wasm")).out_name(name).web(true)?;
        bindgen.omit_default_module_path(false).typescript(true);
        bindgen.remove_producers_section(true).generate(glue)?;
    }
    Ok(std::fs::write(types_file, types())?)
}
