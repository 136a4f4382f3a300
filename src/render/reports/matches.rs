//! A match between bots, and how far its result can be trusted.

use std::fmt;

use serde::Serialize;

use crate::save::{Mode, Setup};
use crate::table::Tally;
use crate::text::counted;

/// The 95% Wilson interval of a rate, which also holds near 0 and 1.
fn interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (games, rate) = (games as f64, wins as f64 / games as f64);
    let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
    [-spread, spread]
        .map(|side| ((rate + Z * Z / (2.0 * games) + side) / (1.0 + Z * Z / games)).clamp(0.0, 1.0))
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "match")]
pub struct MatchReport {
    games: u64,
    wins: Vec<u64>,
    draws: u64,
    team_losses: u64,
    players: Vec<String>,
    intervals: Vec<[f64; 2]>,
    seed: String,
    /// In the full game: the mean number of turns, and the most.
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    longest: Option<u64>,
    #[serde(skip)]
    team: bool,
}

impl MatchReport {
    pub fn new(
        setup: &Setup,
        games: u64,
        Tally { wins, undecided, turns, longest }: Tally,
    ) -> Self {
        let team = matches!(setup.mode, Mode::Play(Some(_)));
        let (draws, team_losses) = if team { (0, undecided) } else { (undecided, 0) };
        let players = setup.players.seats().map(|seat| setup.players.name(seat)).collect();
        let intervals = wins.iter().map(|&wins| interval(wins, games)).collect();
        Self {
            games,
            wins,
            draws,
            team_losses,
            players,
            intervals,
            seed: setup.seed.to_string(),
            turns: (turns > 0).then(|| turns as f64 / games as f64),
            longest: (turns > 0).then_some(longest),
            team,
        }
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with seed {}:", counted(self.games, "game"), self.seed)?;
        let names = if self.team { &["the team".into()] } else { &self.players[..] };
        for ((name, &wins), ends) in names.iter().zip(&self.wins).zip(&self.intervals) {
            let (rate, [low, high]) =
                (100.0 * wins as f64 / self.games as f64, ends.map(|end| 100.0 * end));
            write!(
                f,
                "\n  {name:8} won {wins:5}  {rate:5.1}%  (95% interval {low:.1}% to {high:.1}%)"
            )?;
        }
        if self.draws > 0 {
            write!(f, "\n  {}", counted(self.draws, "draw"))?;
        }
        if let Some((turns, longest)) = self.turns.zip(self.longest) {
            write!(f, "\nA game took {turns:.1} turns on average, and the longest {longest}.")?;
        }
        Ok(())
    }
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
