//! Starting, piping clues and saving.

use crate::baseline;
use crate::measure::Unit::Seconds;
use crate::measure::{Bench, PROGRAM, Target, medians};

pub fn clues(bench: &mut Bench) {
    for (name, count) in [("one", 1), ("tenth", 100_000), ("million", 1_000_000)] {
        bench.write(name, "clue\n".repeat(count));
    }
    let play = |input| bench.seconds(PROGRAM, "--seed 7", input);
    let [empty, first] = medians(501, [&|| bench.seconds("/bin/true", "", "one"), &|| play("one")]);
    // This target is tight, so the baseline takes turns with it, and meets the same noise.
    let [tenth, million, baseline] =
        medians(9, [&|| play("tenth"), &|| play("million"), &baseline::seconds]);
    let memory = bench.mebibytes("--seed 7", "million");
    bench.report("start to first clue and exit, ms", first * 1e3, Target::None);
    bench.report("  times /bin/true", first / empty, Target::AtMost(3.0));
    bench.report("a million piped clues, s", million, Target::None);
    bench.report("  baselines", million / baseline, Target::AtMost(1000.0));
    bench.report("  MiB", memory, Target::AtMost(32.0));
    bench.report("  times a tenth as many", million / tenth, Target::AtMost(12.0));
}

pub fn saves(bench: &mut Bench) {
    let commands = |count: usize| "clue\nclue\narrest 148\nundo\nclue 2\n".repeat(count / 5);
    bench.write("commands", commands(100_000));
    bench.write("turns", "end\n".repeat(100_000));
    bench.seconds(PROGRAM, "--seed 7 --save long", "commands");
    bench.seconds(PROGRAM, "play --seed 7 --players Ann,Bob --save full", "turns");
    let long = bench.read("long");

    let continued = |save: &[u8], input| {
        bench.write("game", save);
        bench.seconds(PROGRAM, "--seed 7 --save game", input)
    };
    let each = |save: &[u8]| (continued(save, "commands") - continued(save, "")) / 100_000.0;
    let [early, late] = medians(9, [&|| each(b""), &|| each(&long)]);
    let [scanner, full] =
        medians(5, [&|| continued(&long, ""), &|| bench.seconds(PROGRAM, "play --save full", "")]);
    bench.report("a piped command, saved but not synced, microseconds", early * 1e6, Target::None);
    bench.report("  after 100,000 commands, times that", late / early, Target::AtMost(1.2));
    #[cfg(unix)]
    crate::terminal::synced(bench);
    bench.report(
        "opening a scanner's 100,000 commands, s",
        scanner,
        Target::Baselines(Seconds, 500.0),
    );
    bench.report(
        "opening a full game's 100,000 commands, s",
        full,
        Target::Baselines(Seconds, 500.0),
    );
}
