//! `why` and `review`.

use stop_thief::engine::{Command, Request, ReviewScope, Viewer};
use stop_thief::save::{Mode, Setup};
use stop_thief::thief::Crook;

use crate::hot_seat::HotSeat;
use crate::measure::Unit::{Milliseconds, Seconds};
use crate::measure::{Bench, Target, medians, timed};

fn play(engine: &mut HotSeat, line: &str) {
    for request in engine.parse(line) {
        let Ok(Request::Run(command)) = request else { unreachable!() };
        engine.run(command).unwrap().events(Viewer::Table).for_each(drop);
    }
}

/// The milliseconds of the slowest `why`, over every space. The first has to build the tracker.
fn slowest_why(setup: Setup, line: &str, every: usize) -> f64 {
    let spaces: Vec<_> = setup.board.locations().map(|at| at.space()).step_by(every).collect();
    let mut engine = HotSeat::new(setup).unwrap();
    play(&mut engine, line);
    let ask = |&space| timed(|| _ = engine.run(Command::Why(space)).unwrap()) * 1e3;
    spaces.iter().map(ask).fold(0.0, f64::max)
}

fn finished(players: &str, seed: u64, escapes: Option<u32>) -> HotSeat {
    let mut setup = Setup::new(Mode::Play(None), seed);
    setup.players = players.parse().unwrap();
    if escapes.is_some() {
        setup.rules = setup.rules.with_escape(100).unwrap().with_max_escapes(escapes);
    }
    let mut engine = HotSeat::new(setup).unwrap();
    while engine.is_bots_turn() {
        engine.step_bot().unwrap();
    }
    engine
}

fn seconds(engine: &HotSeat) -> f64 {
    timed(|| drop(engine.reviews(ReviewScope::All, |_| {}).unwrap()))
}

pub fn review(bench: &mut Bench) {
    let of = |crook: Crook| {
        let mut setup = Setup::new(Mode::Scanner, 7);
        setup.rules = setup.rules.for_crook(Some(crook));
        (slowest_why(setup, "clue 1000", 1), crook)
    };
    let (time, crook) = Crook::all().map(of).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    bench.report(
        &format!("the slowest why after 1,000 clues, ms ({crook})"),
        time,
        Target::Baselines(Milliseconds, 50.0),
    );
    let unheard = slowest_why(Setup::new(Mode::Track, 0), &format!("1Cr{}", " ?".repeat(1000)), 40);
    bench.report("  in track, after 1,000 clues that nobody heard", unheard, Target::None);

    const GAMES: u64 = 50;
    for players in ["medium,medium", "hard,hard", "easy,easy"] {
        let games: Vec<HotSeat> =
            (20_261_228..).take(GAMES as usize).map(|seed| finished(players, seed, None)).collect();
        let remarks = |game: &HotSeat| -> usize {
            game.reviews(ReviewScope::All, |_| {})
                .unwrap()
                .iter()
                .map(|case| case.moments.len())
                .sum()
        };
        let each = games.iter().map(remarks).sum::<usize>() as f64 / (2 * GAMES) as f64;
        bench.spread(
            &format!("a review of {players}, s"),
            games.iter().map(seconds).collect(),
            Target::Baselines(Seconds, 1000.0),
        );
        bench.report("  remarks on each player, of at most 5", each, Target::None);
    }
    // A thief who always escapes makes the game as long as is wanted.
    let [short, long] = [3, 45].map(|escapes| finished("medium,medium", 1, Some(escapes)));
    let [few, many] = medians(3, [&|| seconds(&short), &|| seconds(&long)]);
    let growth = (many / few) / (long.version() as f64 / short.version() as f64) * 10.0;
    let what = format!(
        "ten times the game, from {} and {} commands, times as long",
        short.version(),
        long.version()
    );
    bench.report(&what, growth, Target::AtMost(12.0));
}
