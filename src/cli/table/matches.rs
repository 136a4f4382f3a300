//! `--games`: a match between bots, and how far its result can be trusted.

use anyhow::Result;
use serde_json::json;
use stop_thief::table::{Game, Players, Setup, play_match};
use stop_thief::text::counted;

use crate::cli::flags::Threads;
use crate::cli::{Console, usage};

/// The 95% Wilson interval of a rate, which also holds near 0 and 1.
fn interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (games, rate) = (games as f64, wins as f64 / games as f64);
    let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
    [-spread, spread]
        .map(|side| ((rate + Z * Z / (2.0 * games) + side) / (1.0 + Z * Z / games)).clamp(0.0, 1.0))
}

pub fn run<G: Game>(
    setup: &Setup,
    games: u64,
    threads: &Threads,
    console: &mut Console,
) -> Result<()> {
    let bar = console.progress(games);
    let tally = threads.pool()?.install(|| play_match::<G>(setup, games, || bar.inc(1)));
    bar.finish_and_clear();
    let tally = tally.map_err(usage)?;

    let (players, seed): (Players, u64) = (setup.get("players")?, setup.get("seed")?);
    let names: Vec<_> = players.seats().map(|seat| players.name(seat)).collect();
    let intervals: Vec<_> = tally.wins.iter().map(|&wins| interval(wins, games)).collect();
    let team = setup.text("coop").is_some_and(|difficulty| difficulty != "none");
    let (draws, losses) = if team { (0, tally.undecided) } else { (tally.undecided, 0) };
    console.emit(&json!({
        "event": "match", "games": games, "wins": tally.wins, "draws": draws, "team_losses": losses,
        "players": names, "intervals": intervals, "seed": seed.to_string(),
    }));

    console.say(format!("{} with seed {seed}:", counted(games, "game")));
    let names = if team { vec!["the team".into()] } else { names };
    for ((name, wins), [low, high]) in names.iter().zip(tally.wins).zip(intervals) {
        let rate = 100.0 * wins as f64 / games as f64;
        console.say(format!(
            "  {name:8} won {wins:5}  {rate:5.1}%  (95% interval {:.1}% to {:.1}%)",
            100.0 * low,
            100.0 * high
        ));
    }
    if draws > 0 {
        console.say(format!("  {}", counted(draws, "draw")));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |wins, games| super::interval(wins, games).map(|end| (end * 1000.0).round());
        assert_eq!(rounded(50, 100), [404.0, 596.0]);
        assert_eq!(rounded(10, 10), [722.0, 1000.0]);
    }
}
