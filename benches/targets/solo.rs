//! Playing alone: how long a case takes to open, and how far guessing gets.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde_json::Value;
use stop_thief::engine::{Client, Command, OfferTarget, Seat, Session, View, Viewer};
use stop_thief::page::{CaseId, Catalog, Date, Settings};
use stop_thief::save::Setup;
use stop_thief::tracker::{Chain, Tracker};

use crate::measure::Unit::Milliseconds;
use crate::measure::{Bench, PROGRAM, Target, quantile, timed};

const GUESSERS_PER_ROUTE: usize = 30;
/// The daily cases go through all their thieves and boards in this many days.
const DAILY_CYCLE: usize = 77;

/// Each turn, arrests at any space in reach that fits the last clue. Returns the stars.
fn guess(setup: &Setup, chain: &Chain, rng: &mut ChaCha8Rng) -> u64 {
    let player = Client::owner().held_by(Viewer::Seat(Seat(0)));
    let mut session = Session::new(setup.clone()).unwrap();
    while session.turn().is_some() {
        let View::Chase(view) = session.view(player) else { unreachable!() };
        let mut tracker = Tracker::new(chain.clone());
        tracker.observe(view.last_clue.unwrap().into()).unwrap();
        let mut suspects = Vec::from_iter(tracker.chances().iter().map(|chance| chance.space));
        suspects.sort_by_cached_key(|_| rng.next_u64());
        let first_offer = |command: Command| {
            Some(session.offers(player, OfferTarget::Command(&command)).ok()?.swap_remove(0))
        };
        let arrest = suspects.iter().find_map(|&space| first_offer(Command::Arrest(space)));
        let walk = || first_offer(Command::Go(suspects[0].to_string()));
        let offer = arrest.or_else(walk).or_else(|| first_offer(Command::End)).unwrap();
        session.run(player, offer.command).unwrap();
        if !offer.ends_turn {
            session.run(player, Command::End).unwrap();
        }
    }
    let over: Value = serde_json::to_value(session.standing(player)).unwrap();
    over["stars"].as_u64().unwrap()
}

pub fn solo(bench: &mut Bench) {
    let catalog = Catalog::built_in();
    let cases = catalog.entries().iter().map(|entry| CaseId::first_try(&entry.name, None));
    let cases = Vec::from_iter(cases);
    let dates =
        std::iter::successors("2027-12-31".parse().ok(), |date: &Date| Some(date.day_before()));
    let dailies = dates.take(DAILY_CYCLE).map(|date| CaseId::first_try("daily", Some(date)));
    let mut times = Vec::new();
    for first in cases.iter().cloned().chain(dailies) {
        // The last route takes longest to find, and the first comes with an example of the trick.
        let last = catalog.entry(&first).unwrap().grade.routes.try_into().unwrap();
        for id in [CaseId { try_number: last, ..first.clone() }, first] {
            let mut command =
                bench.command(PROGRAM, id.command().trim_start_matches("stop-thief "), "");
            times.push(timed(|| assert!(command.status().unwrap().success())) * 1e3);
        }
    }
    let worst = quantile(&mut times, 1.0);
    bench.spread("opening a lesson or a case, ms", times, Target::None);
    bench.report("  the slowest", worst, Target::Baselines(Milliseconds, 300.0));

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut stars = Vec::new();
    for first in cases.into_iter().filter(|id| !id.name.starts_with("lesson")) {
        for id in std::iter::successors(Some(first), |id| Some(id.next_try())).take(3) {
            let settings = catalog.entry(&id).unwrap().settings(&id);
            let given = |key: &str| Some(settings.iter().find(|(own, _)| *own == key)?.1.as_str());
            let setup = Settings::case(given).ok().unwrap();
            let chain = Chain::new(&setup.board, setup.rules).unwrap();
            stars.extend((0..GUESSERS_PER_ROUTE).map(|_| guess(&setup, &chain, &mut rng)));
        }
    }
    let percent = |least: u64| {
        100.0 * stars.iter().filter(|&&earned| earned >= least).count() as f64 / stars.len() as f64
    };
    bench.report("tries in which a guesser earns a star, %", percent(1), Target::None);
    bench.report("  two or more", percent(2), Target::AtMost(5.0));
}
