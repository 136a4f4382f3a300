//! The cost of an undo, early and late in a game.

use stop_thief::engine::{Command, Request, Viewer};
use stop_thief::save::{Mode, Setup};

use crate::hot_seat::HotSeat;
use crate::measure::{Bench, PROGRAM, Target, medians, timed};

/// The mean seconds of an undo with the view after it, once `line` has been given `count` times.
/// It is taken over 64 places in the game, since each is a different distance from a checkpoint.
fn cost(mode: &Mode, line: &str, count: usize) -> f64 {
    const PLACES: usize = 64;
    let mut setup = Setup::new(mode.clone(), 7);
    setup.players = "Ann,Bob".parse().unwrap();
    let mut engine = HotSeat::new(setup).unwrap();
    engine.assist();
    let Ok(Request::Run(command)) = engine.parse(line).remove(0) else { unreachable!() };
    (0..count + PLACES).for_each(|_| _ = engine.run(command.clone()).unwrap());
    engine.view(Viewer::Table);
    let undo = |_| {
        engine.run(Command::Undo).unwrap();
        engine.view(Viewer::Table);
    };
    timed(|| (0..PLACES).for_each(undo)) / PLACES as f64
}

pub fn undo(bench: &mut Bench) {
    for (name, count) in [("few", 500), ("many", 5000)] {
        bench.write("undos", "end\nend\nundo\n".repeat(count));
        bench.seconds(PROGRAM, &format!("play --seed 7 --players Ann,Bob --save {name}"), "undos");
    }
    let watch = |name| bench.seconds(PROGRAM, &format!("playback {name}"), "");
    let [few, many] = medians(15, [&|| watch("few"), &|| watch("many")]);
    bench.report("playing back 5,000 undos, s", many, Target::None);
    bench.report("  times a tenth as many", many / few, Target::AtMost(12.0));

    for (mode, line) in [(Mode::Scanner, "clue"), (Mode::Play(None), "end"), (Mode::Track, "?")] {
        let [early, late] = medians(5, [&|| cost(&mode, line, 100), &|| cost(&mode, line, 10_000)]);
        bench.report(
            &format!("{}: an undo after 100 commands, microseconds", mode.name()),
            early * 1e6,
            Target::None,
        );
        bench.report("  after 10,000, times that", late / early, Target::AtMost(2.0));
    }
}
