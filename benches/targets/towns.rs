//! New towns: how long they take to draw, and how they play.

use serde_json::Value;
use stop_thief::thief::{Crook, HouseRules};
use stop_thief::towns::{Size, Town};
use stop_thief::tracker::Chain;

use crate::measure::Unit::Milliseconds;
use crate::measure::{Bench, PROGRAM, Target, quantile, timed};

const SEEDS: u64 = 1000;
/// In so many of them, bots play twenty games.
const PLAYED: u64 = 40;

fn answer(bench: &Bench, args: &str) -> Value {
    let mut command = bench.command(PROGRAM, &format!("{args} --json"), "");
    serde_json::from_slice(&command.stdout(std::process::Stdio::piped()).output().unwrap().stdout)
        .unwrap()
}

fn turns(bench: &Bench, flags: &str) -> f64 {
    let game = answer(bench, &format!("play --players medium,medium {flags}"));
    game["turns"].as_f64().unwrap()
}

pub fn towns(bench: &mut Bench) {
    let usual = turns(bench, "--games 800 --seed 1");
    bench.report("turns of two medium bots on the 1979 board", usual, Target::None);
    for size in [Size::Classic, Size::Small] {
        let (mut times, mut suspects, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
        let (mut flawed, mut states) = (0, 0);
        for seed in 0..SEEDS {
            let mut file = String::new();
            times.push(timed(|| file = Town::new(seed, size).file()) * 1e3);
            bench.write("town", &file);
            let check = answer(bench, "board check town");
            flawed += u32::from(check["warnings"].as_array().is_none_or(|all| !all.is_empty()));
            let board = file.parse().unwrap();
            for crook in Crook::all() {
                let chain = Chain::new(&board, HouseRules::default().for_crook(Some(crook)));
                states = states.max(chain.map_or(usize::MAX, |chain| chain.states()));
            }
            // Its seed is not the one that the town was graded with.
            let run = answer(bench, "simulate --board town --seed 5000 --cases 1000 --length 30");
            suspects.push(run["suspects"].as_f64().unwrap());
            if seed < PLAYED {
                lengths.push(turns(bench, &format!("--board town --games 20 --seed {seed}")));
            }
        }
        let worst = quantile(&mut times, 1.0);
        bench.spread(&format!("a {size} town, ms"), times, Target::Baselines(Milliseconds, 100.0));
        bench.report("  the slowest", worst, Target::Baselines(Milliseconds, 1000.0));
        bench.report("  with a fault or a warning", f64::from(flawed), Target::AtMost(0.0));
        bench.report("  the most states of any trick", states as f64, Target::AtMost(250_000.0));
        if size == Size::Classic {
            bench.report(
                "  the fewest suspects",
                quantile(&mut suspects, 0.0),
                Target::AtLeast(2.0),
            );
            bench.report("  the most", quantile(&mut suspects, 1.0), Target::AtMost(3.5));
        }
        bench.spread("  suspects", suspects, Target::None);
        bench.spread("  turns of two medium bots", lengths, Target::None);
    }
}
