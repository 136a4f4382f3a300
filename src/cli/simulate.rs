//! `simulate`: statistics of a board and its house rules.

use anyhow::Result;
use clap::value_parser;
use indicatif::HumanCount;
use serde_json::json;
use stop_thief::board::{Board, Space};
use stop_thief::text::{joined, listed};
use stop_thief::tracker::{Chain, Simulation};

use super::Console;
use super::chances::percent;
use super::flags::{Output, Seed, Threads, World};
use super::map::{self, Frame, Overlay};

#[derive(clap::Args)]
pub struct Args {
    /// How many thieves to follow
    #[arg(
        long,
        value_name = "N",
        default_value_t = 100_000,
        value_parser = value_parser!(u64).range(1..=1_000_000_000_000),
    )]
    cases: u64,
    /// Clues for each, the opening crime included and stays left out
    #[arg(
        long,
        value_name = "L",
        default_value_t = 50,
        value_parser = value_parser!(u32).range(1..=10_000_000),
    )]
    length: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    world: World,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let (board, rules) = args.world.load()?;
    let (chain, seed) = (Chain::new(&board, rules)?, args.seed.or_random());
    let bar = console.progress(args.cases);
    let simulation = args
        .threads
        .pool()?
        .install(|| Simulation::run(&chain, seed, args.cases, args.length, |done| bar.inc(done)));
    bar.finish_and_clear();

    let unvisited: Vec<Space> = simulation
        .visits
        .iter()
        .filter(|&(_, &visits)| visits == 0)
        .map(|(&space, _)| space)
        .collect();
    let unreachable = chain.unreachable();
    console.emit(&json!({
        "event": "simulation", "seed": seed.to_string(), "cases": args.cases, "length": args.length,
        "visits": simulation.visits, "sounds": simulation.sounds, "unvisited": unvisited,
        "unreachable": unreachable,
    }));
    if console.json {
        return Ok(());
    }

    tell_shares(console, &board, &simulation, args.cases as f64 * f64::from(args.length))?;
    console.say(format!(
        "Never reached: {}.",
        if unvisited.is_empty() { "none".into() } else { listed(unvisited, "and") }
    ));
    if !unreachable.is_empty() {
        console.say(format!("No thief can ever reach {}.", listed(unreachable, "or")));
    }
    console.say(format!(
        "Cases: {}. Length: {}. Grab: {}. Seed: {seed}.",
        HumanCount(args.cases),
        args.length,
        rules.grab()
    ));
    Ok(())
}

fn tell_shares(
    console: &mut Console,
    board: &Board,
    simulation: &Simulation,
    clues: f64,
) -> Result<()> {
    let mut shares: Vec<(Space, f64)> =
        simulation.visits.iter().map(|(&space, &visits)| (space, visits as f64 / clues)).collect();
    let show = |shares: &[(Space, f64)]| {
        joined(shares.iter().map(|(space, share)| format!("{space} {:5.2}%", share * 100.0)), "   ")
    };
    if board.squares().is_some() {
        let mean = 1.0 / shares.len() as f64;
        let overlay = Overlay::of_heat(
            shares.clone(),
            [mean / 2.0, mean, mean * 2.0],
            ["under half the mean visits", "half+", "mean+", "twice the mean+"],
        );
        console.draw(&map::draw(board, &overlay, Frame::All, console.size(), 0)?);
    } else {
        shares.chunks(6).for_each(|row| console.say(show(row)));
    }
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let ends = shares.len().min(5);
    console.say(format!("Most visited:  {}", show(&shares[..ends])));
    console.say(format!("Least visited: {}", show(&shares[shares.len() - ends..])));
    let mix = simulation.sounds.iter().map(|(sound, &count)| {
        format!(
            "{} {}",
            sound.code(),
            if count == 0 { "0%".into() } else { percent(count as f64 / clues) }
        )
    });
    console.say(format!("Sounds: {}", joined(mix, ", ")));
    Ok(())
}
