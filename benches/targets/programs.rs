//! The referee of a match between programs.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use serde_json::Value;

use crate::measure::Unit::Milliseconds;
use crate::measure::{Bench, PROGRAM, Target, timed};

const MATCH: &str = "play --players A,B --bot A=./bot --bot B=./bot --seed 1 --json";

/// All the time of a match on one thread in which no program was thinking, for each move.
fn milliseconds_a_move(bench: &Bench, flags: &str) -> f64 {
    let mut command =
        bench.command(PROGRAM, &format!("{MATCH} --games 40 --threads 1 {flags}"), "");
    let mut output = Vec::new();
    let seconds = timed(|| output = command.stdout(Stdio::piped()).output().unwrap().stdout);
    let report: Value = serde_json::from_slice(&output).unwrap();
    assert_eq!(report["forfeits"], serde_json::json!([0, 0]));
    let sum =
        |field| (0..2).map(|seat| report["thinking"][seat][field].as_f64().unwrap()).sum::<f64>();
    (seconds - sum("seconds")) * 1e3 / sum("moves")
}

pub fn referee(bench: &mut Bench) {
    bench
        .write("bot", format!("#!/usr/bin/env python3\n{}", include_str!("../../examples/bot.py")));
    std::fs::set_permissions(bench.path("bot"), Permissions::from_mode(0o755)).unwrap();
    for flags in ["--rules 1979", "--rules modern", "--rules modern --assist --wanted gang"] {
        let cost = milliseconds_a_move(bench, flags);
        bench.report(&format!("ms a move, {flags}"), cost, Target::Baselines(Milliseconds, 1.0));
    }
    let [few, many] =
        [20, 200].map(|games| bench.mebibytes(&format!("{MATCH} --games {games} --threads 2"), ""));
    bench.report("a match of 20 games, MiB", few, Target::None);
    bench.report(
        "  200 games, times that",
        many.zip(few).map(|(many, few)| many / few),
        Target::AtMost(1.25),
    );
}
