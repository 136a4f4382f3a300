//! The bots and the solvers.

use serde_json::Value;
use stop_thief::engine::{Event, Seat, Viewer};
use stop_thief::save::{Mode, Setup};

use crate::hot_seat::HotSeat;
use crate::measure::Unit::{Milliseconds, Seconds};
use crate::measure::{Bench, PROGRAM, Target, medians, quantile, timed};

/// The seconds of each command of `hard` in some games against `medium`, and whether it ended a turn.
fn decisions(mode: &str, settings: &[(&str, &str)], games: u64) -> Vec<(f64, bool)> {
    let mut decisions = Vec::new();
    for seed in 0..games {
        let (mut setup, hard) =
            (Setup::new(Mode::named(mode).unwrap(), seed), Seat(seed as usize % 2));
        setup.players = ["hard,medium", "medium,hard"][hard.0].parse().unwrap();
        setup.choose(|key| Some(settings.iter().find(|(name, _)| *name == key)?.1)).unwrap();
        let mut engine = HotSeat::new(setup).unwrap();
        while let Some(Event::Turn { by, .. }) = engine.standing(Viewer::Table) {
            let ends = |event| matches!(event, Event::End { .. } | Event::Arrest { .. });
            let mut ended = false;
            let seconds =
                timed(|| ended = engine.step_bot().unwrap().events(Viewer::Table).any(ends));
            decisions.extend((by.seat == hard).then_some((seconds, ended)));
        }
    }
    decisions
}

pub fn turns_of_hard(bench: &mut Bench, setting: (&str, &str)) {
    let decisions = decisions("play", &[setting], 200);
    let turn = |commands: &[(f64, bool)]| commands.iter().map(|(seconds, _)| seconds * 1e3).sum();
    let mut turns: Vec<f64> = decisions.split_inclusive(|(_, ended)| *ended).map(turn).collect();
    let mean = turns.iter().sum::<f64>() / turns.len() as f64;
    bench.report(
        &format!("hard, {}: mean ms of {} turns", setting.1, turns.len()),
        mean,
        Target::Baselines(Milliseconds, 20.0),
    );
    bench.report("  the slowest 1% take more than", quantile(&mut turns, 0.99), Target::None);
    bench.report("  the slowest", quantile(&mut turns, 1.0), Target::None);
}

pub fn play(bench: &mut Bench) {
    turns_of_hard(bench, ("rules", "1979"));
    turns_of_hard(bench, ("rules", "modern"));
    let memory = bench.mebibytes("play --players hard,medium --games 200 --seed 1 --threads 2", "");
    bench.report("a match of 200 games on two threads, MiB", memory, Target::AtMost(64.0));
}

fn slowest(bench: &mut Bench, name: &str, mode: &str, settings: &[(&str, &str)]) {
    let seconds =
        decisions(mode, settings, 6).into_iter().map(|(seconds, _)| seconds).reduce(f64::max);
    bench.report(
        &format!("hard's slowest move, {name}, s"),
        seconds,
        Target::Baselines(Seconds, 1000.0),
    );
}

pub fn parlor(bench: &mut Bench) {
    slowest(bench, "Connect 4", "connect4", &[]);
    slowest(bench, "Connect 4 15 x 15", "connect4", &[("columns", "15"), ("rows", "15")]);
    for size in ["4", "6", "10"] {
        let settings = [("size", size), ("mode", "general")];
        slowest(bench, &format!("SOS {size} x {size}"), "sos", &settings);
    }
    slowest(bench, "Cartagena", "cartagena", &[]);
    let [count] = medians(9, [&|| bench.seconds(PROGRAM, "parlor tiles solve 6x10 --count", "")]);
    bench.report(
        "counting the 6 x 10 tilings, ms",
        count * 1e3,
        Target::Baselines(Milliseconds, 200.0),
    );

    match std::env::var("CONNECT4") {
        Ok(directory) => test_sets(bench, &directory),
        Err(_) => {
            bench.report("Pons's test sets: set CONNECT4 to their directory", None, Target::None)
        }
    }
}

/// Each of Pascal Pons's sets, with the mean nodes that his solver visits.
const SETS: [(&str, f64); 4] =
    [("L3_R1", 51.3), ("L2_R1", 449.1), ("L2_R2", 39_807.5), ("L1_R1", 3295.5)];

fn test_sets(bench: &mut Bench, directory: &str) {
    for (set, reference) in SETS {
        let path = format!("{directory}/Test_{set}.txt");
        let text = std::fs::read_to_string(&path).expect(&path);
        let (mut right, mut nodes, count) = (0.0, 0.0, text.lines().count() as f64);
        bench.write("positions", &text);
        let mut solver = bench.command(PROGRAM, "parlor connect4 solve --json", "positions");
        let mut output = Vec::new();
        let seconds =
            timed(|| output = solver.stdout(std::process::Stdio::piped()).output().unwrap().stdout);
        for (line, solved) in text.lines().zip(String::from_utf8(output).unwrap().lines()) {
            let solved: Value = serde_json::from_str(solved).unwrap();
            right += f64::from(line.trim().ends_with(&format!(" {}", solved["score"])));
            nodes += solved["nodes"].as_f64().unwrap();
        }
        bench.report(&format!("Test_{set}, right scores"), right, Target::AtLeast(count));
        bench.report("  nodes, times Pons's", nodes / count / reference, Target::AtMost(2.0));
        if set == "L2_R2" {
            bench.report(
                "  ms a position",
                seconds * 1e3 / count,
                Target::Baselines(Milliseconds, 15.0),
            );
            bench.report(
                "  MiB",
                bench.mebibytes("parlor connect4 solve", "positions"),
                Target::AtMost(128.0),
            );
        }
    }
}
