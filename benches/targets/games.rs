//! The bots and the solvers.

use stop_thief::board::Board;
use stop_thief::chase::{Chase, Move};
use stop_thief::parlor::cartagena::Cartagena;
use stop_thief::parlor::connect4::{Connect4, Solver};
use stop_thief::parlor::{Watch, sos::Sos};
use stop_thief::table::{Game, Level, Setup, Table};

use crate::measure::{Bench, PROGRAM, Target, medians, timed};

/// Each decision of `hard` in some games against `medium`, with its seconds.
fn decisions<G: Game>(settings: &str, games: u64) -> Vec<(Vec<G::Move>, f64)> {
    let pairs = settings.split(',').filter_map(|setting| setting.split_once(' '));
    let mut setup = pairs.fold(Setup::default(), |setup, (key, value)| setup.with(key, value));
    setup.board = Some(Board::original());
    let mut decisions = Vec::new();
    for seed in 0..games {
        let players = if seed % 2 == 0 { "hard,medium" } else { "medium,hard" };
        let mut table =
            Table::<G>::new(&setup.clone().with("seed", seed).with("players", players)).unwrap();
        while let Some(level) = table.bot_to_act() {
            let mut moves = Vec::new();
            let seconds = timed(|| moves = table.advice(level).unwrap());
            table.play(&moves).unwrap();
            decisions.extend((level == Level::Hard).then_some((moves, seconds)));
        }
    }
    decisions
}

pub fn play(bench: &mut Bench) {
    let decisions =
        decisions::<Chase>("stay 10,escape 50,max-escapes none,grab all,crime-limit none", 100);
    let turns = decisions
        .iter()
        .filter(|(moves, _)| matches!(moves.last(), Some(Move::End | Move::Arrest(_))));
    let seconds: f64 = decisions.iter().map(|(_, seconds)| seconds).sum();
    bench.report("hard, ms a turn", seconds * 1e3 / turns.count() as f64, Target::AtMost(20.0));
    let memory = bench.mebibytes("play --players hard,medium --games 200 --seed 1 --threads 2", "");
    bench.report("a match of 200 games on two threads, MiB", memory, Target::AtMost(64.0));
}

fn slowest<G: Game>(bench: &mut Bench, name: &str, settings: &str) {
    let seconds =
        decisions::<G>(settings, 6).into_iter().map(|(_, seconds)| seconds).reduce(f64::max);
    bench.report(&format!("hard's slowest move, {name}, s"), seconds, Target::AtMost(1.0));
}

pub fn parlor(bench: &mut Bench) {
    slowest::<Connect4>(bench, "Connect 4", "columns 7,rows 6,align 4,diagonals true");
    slowest::<Connect4>(bench, "Connect 4 15 x 15", "columns 15,rows 15,align 4,diagonals true");
    for size in [4, 6, 10] {
        slowest::<Sos>(
            bench,
            &format!("SOS {size} x {size}"),
            &format!("size {size},mode general,extra-turn false"),
        );
    }
    slowest::<Cartagena>(bench, "Cartagena", "forward vacant");
    let [count] = medians(9, [&|| bench.seconds(PROGRAM, "parlor tiles solve 6x10 --count", "")]);
    bench.report("counting the 6 x 10 tilings, ms", count * 1e3, Target::AtMost(200.0));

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
    let watch = Watch::new();
    let mut solver = Solver::new(&watch);
    for (set, reference) in SETS {
        let path = format!("{directory}/Test_{set}.txt");
        let text = std::fs::read_to_string(&path).expect(&path);
        let (mut right, mut nodes, count) = (0.0, 0.0, text.lines().count() as f64);
        let seconds = timed(|| {
            for (moves, score) in text.lines().filter_map(|line| line.split_once(' ')) {
                let solved = solver.solve(moves.parse().unwrap()).unwrap();
                right += f64::from(score.trim().parse() == Ok(solved.score));
                nodes += solved.nodes as f64;
            }
        });
        bench.report(&format!("Test_{set}, right scores"), right, Target::AtLeast(count));
        bench.report("  nodes, times Pons's", nodes / count / reference, Target::AtMost(2.0));
        if set == "L2_R2" {
            bench.write("positions", text);
            bench.report("  ms a position", seconds * 1e3 / count, Target::AtMost(15.0));
            bench.report(
                "  MiB",
                bench.mebibytes("parlor connect4 solve", "positions"),
                Target::AtMost(128.0),
            );
        }
    }
}
