//! The bot that plays the thief.

use stop_thief::engine::{Command, View, Viewer};
use stop_thief::save::{Mode, Setup};

use crate::hot_seat::HotSeat;
use crate::measure::Unit::Milliseconds;
use crate::measure::{Bench, Target, quantile, timed};

/// No bot was tuned on the seeds from this one on.
const FRESH: u64 = 20_261_228;

fn game(mode: Mode, seed: u64, settings: &[(&str, &str)]) -> HotSeat {
    let mut setup = Setup::new(mode, seed);
    let given = |key: &str| settings.iter().find(|(name, _)| *name == key).map(|(_, text)| *text);
    setup.choose(given).unwrap();
    HotSeat::new(setup).unwrap()
}

/// Over the 20 clues after the opening crime: how often the likeliest space is his, and his crimes.
fn against_a_listener(seed: u64) -> (f64, f64) {
    let mut engine = game(Mode::Scanner, seed, &[("thief", "hard"), ("stay", "0")]);
    engine.assist();
    let (mut right, mut crimes) = (0.0, 0);
    for clue in 0..=20 {
        engine.run(Command::Clue(1)).unwrap();
        engine.step_bot().unwrap();
        let View::Case(case) = engine.view(Viewer::All) else { unreachable!() };
        let (last, best) = (case.last_move.unwrap(), case.chances[0].p);
        let tied: Vec<_> = case.chances.iter().filter(|chance| chance.p == best).collect();
        if clue > 0 && tied.iter().any(|chance| Some(chance.space) == last.space) {
            right += 1.0 / tied.len() as f64;
        }
        crimes = last.crimes - 1;
    }
    (right / 20.0, crimes as f64)
}

pub fn choices(bench: &mut Bench) {
    const CASES: u64 = 500;
    let (mut right, crimes): (Vec<f64>, Vec<f64>) =
        (FRESH..FRESH + CASES).map(against_a_listener).unzip();
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    bench.report(
        "a listener who assumes chance is right, %",
        mean(&right) * 100.0,
        Target::AtMost(30.0),
    );
    bench.report("  in his best case", quantile(&mut right, 1.0) * 100.0, Target::None);
    bench.report("  crimes in 20 moves", mean(&crimes), Target::AtLeast(2.0));

    for wanted in ["classic", "gang"] {
        let mut moves = Vec::new();
        for seed in FRESH..FRESH + 50 {
            let settings = [("thief", "hard"), ("players", "hard,hard"), ("wanted", wanted)];
            let mut engine = game(Mode::Play(None), seed, &settings);
            while engine.is_bots_turn() {
                let is_thiefs = engine.is_thiefs_turn();
                let seconds = timed(|| _ = engine.step_bot().unwrap());
                moves.extend(is_thiefs.then_some(seconds * 1e3));
            }
        }
        let what = format!("the hard thief, {wanted}: mean ms of {} moves", moves.len());
        bench.report(&what, mean(&moves), Target::Baselines(Milliseconds, 20.0));
        bench.report("  the slowest", quantile(&mut moves, 1.0), Target::None);
    }
}
