//! Writes what the page imports from Rust: the modules' glue, and the TypeScript types.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use stop_thief::engine::{Event, Place, Player};
use stop_thief::page::{
    About, Aftermath, Briefing, CasePlan, Chapter, Delivery, Invitation, LogLine, PageError,
    Picked, PlaybackFrame, RecordSummary, RequestStatus, Seating, Settings, Started, Step,
    constants,
};
use ts_rs::{Config, TS, TypeVisitor};
use wasm_bindgen_cli_support::Bindgen;

const HEADER: &str = "// Generated from Rust by `npm run build`. Do not edit.\n";

/// Gathers the declaration of each type that it visits, and of all that those mention.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            self.by_name.insert(T::ident(&self.config), T::decl(&self.config));
            T::visit_dependencies(self);
        }
        T::visit_generics(self);
    }
}

fn types() -> String {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, by_name: BTreeMap::new() };
    all.visit::<(Chapter, LogLine, Delivery, Invitation, Seating, RequestStatus)>();
    all.visit::<(About, PageError, Settings, Started, Step, Picked, PlaybackFrame, Event, Player, Place)>();
    all.visit::<(Aftermath, Briefing, CasePlan, RecordSummary)>();
    let mut text = format!("{HEADER}\n");
    for (name, value) in constants() {
        text += &format!("export const {name} = {value} as const;\n");
    }
    for declaration in all.by_name.values() {
        text += &format!("\nexport {declaration}\n");
    }
    text
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [built, glue, types_file] = &args[..] else { bail!("usage: generate FROM TO TYPES") };
    for (module, name) in
        [("web", "engine"), ("decoder", "decoder"), ("names", "names"), ("solo", "solo")]
    {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(format!("{built}/stop_thief_{module}.wasm")).out_name(name).web(true)?;
        bindgen.omit_default_module_path(false).typescript(true);
        bindgen.remove_producers_section(true).generate(glue)?;
    }
    Ok(std::fs::write(types_file, types())?)
}
