//! Simulation and the tracker.

use std::hint::black_box;

use stop_thief::board::Board;
use stop_thief::thief::{Grab, HouseRules, Scanner};
use stop_thief::tracker::{Chain, Observation, Tracker};

use crate::measure::{Bench, PROGRAM, Target, medians, sorted, timed};

const MOVES: u64 = 200_000_000;

/// The least that a move can cost when made one at a time: a cheap random number, and a look-up
/// that depends on the one before, in a table with a row for each state of the 1979 board.
fn floor() {
    let mut state = 1_u64;
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((state >> 32) * count as u64) >> 32) as usize
    };
    let rows = 6530;
    let table: Vec<(u16, [u16; 7])> =
        (0..rows).map(|_| (2 + below(3) as u16, [(); 7].map(|()| below(rows) as u16))).collect();
    let (mut visits, mut at) = (vec![0_u64; rows], 0);
    for _ in 0..MOVES {
        let (choices, next) = &table[at];
        at = next[below((*choices).into())].into();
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
    // On a shared host two cores are often not both free, so the fastest runs are compared.
    let [floor, one, two] =
        sorted(11, [&baseline, &|| simulate(1), &|| simulate(2)]).map(|runs| runs[0]);
    let [few, many] = [MOVES / 10, MOVES * 10].map(|moves| bench.mebibytes(&args(moves, 2), ""));
    bench.report("the floor, ns a move", floor * 1e9 / MOVES as f64, Target::None);
    bench.report("one thread, ns a move", one * 1e9 / MOVES as f64, Target::None);
    bench.report("  times the floor", one / floor, Target::AtMost(1.5));
    bench.report("two threads, times as fast", one / two, Target::AtLeast(1.7));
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
        "an update, microseconds",
        seconds * 1e6 / clues.len() as f64,
        Target::AtMost(1.0),
    );

    let text = board_near_the_limit();
    let states =
        Chain::new(&text.parse().unwrap(), rules.with_grab(Grab::Indoor)).unwrap().states();
    bench.write("board", text);
    let args = format!("track --json --board board {}", "? ".repeat(200));
    let [seconds] = medians(3, [&|| bench.seconds(PROGRAM, &args, "")]);
    bench.report(&format!("200 ? on a board of {states} states, s"), seconds, Target::AtMost(10.0));
    bench.report("  MiB", bench.mebibytes(&args, ""), Target::AtMost(512.0));
}
