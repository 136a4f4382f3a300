//! Simulation and the tracker.

use std::hint::black_box;

use stop_thief::board::Board;
use stop_thief::engine::{Request, Viewer};
use stop_thief::render::Narrator;
use stop_thief::save::{Mode, Setup};
use stop_thief::thief::{Crook, Grab, HouseRules, Scanner};
use stop_thief::tracker::{Chain, Observation, Tracker};

use crate::hot_seat::HotSeat;
use crate::measure::Unit::{Microseconds, Seconds};
use crate::measure::{Bench, PROGRAM, Target, medians, quantile, rounds, timed};

const MOVES: u64 = 200_000_000;

/// The least that a move can cost when made one at a time: a cheap random number, and a look-up
/// that depends on the one before, in a table with a row for each state of the 1979 board.
fn floor() {
    const ROWS: usize = 6530;
    let mut state = 1_u64;
    // SplitMix64.
    let mut draw = || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    };
    // A row is how many choices there are, and then the choices.
    let mut row = |_| {
        std::array::from_fn(|at| if at == 0 { 1 + draw() % 4 } else { draw() % ROWS as u64 } as u16)
    };
    let table: Vec<[u16; 8]> = (0..ROWS).map(&mut row).collect();
    let (mut visits, mut at) = (vec![0_u64; ROWS], 0);
    for _ in 0..MOVES {
        let row = &table[at];
        at = row[1..][(((draw() >> 32) * u64::from(row[0])) >> 32) as usize].into();
        visits[at] += 1;
    }
    black_box(visits);
}

pub fn simulate(bench: &mut Bench) {
    let args = |moves: u64, threads| {
        format!("simulate --seed 1 --json --cases {} --threads {threads}", moves / 50)
    };
    let baseline = || match std::env::var("FLOOR") {
        Ok(program) => bench.seconds(&program, &MOVES.to_string(), ""),
        Err(_) => timed(floor),
    };
    let simulate = |threads| bench.seconds(PROGRAM, &args(MOVES, threads), "");
    let runs = rounds(11, [&baseline, &|| simulate(1), &|| simulate(2)]);
    let each = |figure: &dyn Fn(&[f64; 3]) -> f64| runs.iter().map(figure).collect();
    let nanoseconds = |seconds: f64| seconds * 1e9 / MOVES as f64;
    bench.spread("the floor, ns a move", each(&|run| nanoseconds(run[0])), Target::None);
    bench.spread("one thread, ns a move", each(&|run| nanoseconds(run[1])), Target::None);
    bench.spread("  times the floor", each(&|run| run[1] / run[0]), Target::AtMost(1.5));
    bench.spread("two threads, times as fast", each(&|run| run[1] / run[2]), Target::AtLeast(1.7));
    let [few, many] = [MOVES / 10, MOVES * 10].map(|moves| bench.mebibytes(&args(moves, 2), ""));
    let growth = many.zip(few).map(|(many, few)| many / few);
    bench.report("memory for 100 times the cases, times as much", growth, Target::AtMost(1.25));
}

/// A web of streets on which each of eight crime spaces doubles the states.
fn board_near_the_limit() -> String {
    const SPACES: usize = 240;
    let line = |at: usize| {
        let near =
            [1, 37, SPACES - 37, SPACES - 1].map(|step| (500 + (at + step) % SPACES).to_string());
        format!(
            "{} {} {}\n",
            500 + at,
            if at.is_multiple_of(30) { "crime" } else { "street" },
            near.join(" ")
        )
    };
    (0..SPACES).map(line).collect()
}

/// The microseconds of each of 21 batches of calls.
fn batches(mut call: impl FnMut()) -> Vec<f64> {
    const CALLS: usize = 500;
    (0..21).map(|_| timed(|| (0..CALLS).for_each(|_| call())) * 1e6 / CALLS as f64).collect()
}

/// The worst case: after a crime and a run of missed clues, every state is alive.
fn crowded(bench: &mut Bench, chain: &Chain) {
    let crime = Observation::parse_all("1Cr", chain.board()).next().unwrap().unwrap();
    let mut tracker = Tracker::new(chain.clone());
    tracker.observe(crime).unwrap();
    let ramp = |_| {
        let mut tracker = tracker.clone();
        [(); 300].map(|()| timed(|| tracker.observe(Observation::Moved).unwrap()) * 1e6)
    };
    let ramps: Vec<_> = (0..21).map(ramp).collect();
    let usual =
        |at: usize| quantile(&mut ramps.iter().map(|ramp| ramp[at]).collect::<Vec<_>>(), 0.5);
    let slowest = (0..300).map(usual).reduce(f64::max);
    bench.report("the slowest of the first 300 ?, microseconds", slowest, Target::None);
    // Very late in a run, the chance that he has never robbed the newsstand is too small for the
    // same float as the rest, and takes a second pass.
    for (when, before, target) in [
        ("after 300", 300, Target::Baselines(Microseconds, 0.06)),
        ("after 500,000", 490_000, Target::None),
    ] {
        (0..before).for_each(|_| tracker.observe(Observation::Moved).unwrap());
        let times = batches(|| tracker.observe(Observation::Moved).unwrap());
        bench.spread(&format!("a ? {when} others, microseconds"), times, target);
    }

    let mut setup = Setup::new(Mode::Track, 0);
    setup.rules = chain.rules();
    let mut engine = HotSeat::new(setup).unwrap();
    let mut narrator = Narrator::new(engine.setup());
    let mut typed = |line| {
        let Ok(Request::Run(command)) = engine.parse(line).remove(0) else { unreachable!() };
        let reply = engine.run(command).unwrap();
        narrator.tell(reply.events(Viewer::Table), (80, 24), |beat| drop(black_box(beat)));
    };
    typed("1Cr");
    (0..300).for_each(|_| typed("?"));
    bench.spread(
        "a typed ? with its line of text",
        batches(|| typed("?")),
        Target::Baselines(Microseconds, 0.1),
    );
}

/// The worst of the ten tricks, by each measure.
pub fn gang(bench: &mut Bench) {
    bench.write("million", "clue\n".repeat(1_000_000));
    let mut worst = [(0.0, ""); 4];
    for crook in Crook::all() {
        let args = format!("--seed 7 --wanted {crook}");
        let piped = |args| bench.seconds(PROGRAM, args, "million");
        let [classic, own] = medians(3, [&|| piped("--seed 7"), &|| piped(&args)]);
        let (board, rules) = (Board::original(), HouseRules::default().for_crook(Some(crook)));
        let mut tracker = Tracker::new(Chain::new(&board, rules).unwrap());
        let mut scanner = Scanner::new(board, rules, 1);
        let clues: Vec<Observation> = scanner.clues(200_000).map(|each| each.clue.into()).collect();
        let heard = timed(|| clues.iter().for_each(|&clue| tracker.observe(clue).unwrap()));
        tracker.rewind(1);
        (0..300).for_each(|_| tracker.observe(Observation::Moved).unwrap());
        let crowded = quantile(&mut batches(|| tracker.observe(Observation::Moved).unwrap()), 0.5);
        let memory = bench.mebibytes(&args, "million").unwrap_or_default();
        let figures = [own / classic, memory, heard * 1e6 / clues.len() as f64, crowded];
        for (worst, figure) in worst.iter_mut().zip(figures).filter(|(worst, new)| *new > worst.0) {
            *worst = (figure, crook.key());
        }
    }
    let targets = [
        ("a million piped clues, times the classic's", Target::AtMost(1.5)),
        ("  MiB", Target::AtMost(32.0)),
        ("an update by a heard clue, microseconds", Target::Baselines(Microseconds, 0.002)),
        ("a ? after 300 others, microseconds", Target::Baselines(Microseconds, 0.15)),
    ];
    for ((what, target), (figure, name)) in targets.into_iter().zip(worst) {
        bench.report(&format!("{what} ({name})"), figure, target);
    }
    crate::games::turns_of_hard(bench, ("wanted", "gang"));
}

pub fn tracker(bench: &mut Bench) {
    let (board, rules) = (Board::original(), HouseRules::default());
    let mut scanner = Scanner::new(board.clone(), rules, 1);
    let clues: Vec<Observation> =
        scanner.clues(1_000_000).map(|report| report.clue.into()).collect();
    let chain = Chain::new(&board, rules).unwrap();
    let follow = || {
        let mut tracker = Tracker::new(chain.clone());
        timed(|| clues.iter().for_each(|&clue| tracker.observe(clue).unwrap()))
    };
    let [seconds] = medians(5, [&follow]);
    bench.report(
        "an update by a heard clue, microseconds",
        seconds * 1e6 / clues.len() as f64,
        Target::Baselines(Microseconds, 0.001),
    );

    crowded(bench, &chain);

    let text = board_near_the_limit();
    let states =
        Chain::new(&text.parse().unwrap(), rules.with_grab(Grab::Indoor)).unwrap().states();
    bench.write("board", text);
    let args = format!("track --json --board board {}", "? ".repeat(200));
    let [seconds] = medians(3, [&|| bench.seconds(PROGRAM, &args, "")]);
    bench.report(
        &format!("200 ? on a board of {states} states, s"),
        seconds,
        Target::Baselines(Seconds, 10_000.0),
    );
    bench.report("  MiB", bench.mebibytes(&args, ""), Target::AtMost(512.0));
}
