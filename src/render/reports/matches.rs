//! A match between bots, and how far its result can be trusted.

use std::fmt;
use std::ops::Add;
use std::time::Duration;

use serde::Serialize;

use crate::save::{Mode, Setup};
use crate::table::Tally;
use crate::text::counted;

/// The 95% Wilson interval of a rate, which also holds near 0 and 1.
fn interval(wins: u64, games: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let games = games as f64;
    let rate = wins as f64 / games;
    let spread = Z * (rate * (1.0 - rate) / games + Z * Z / (4.0 * games * games)).sqrt();
    [-spread, spread]
        .map(|side| ((rate + Z * Z / (2.0 * games) + side) / (1.0 + Z * Z / games)).clamp(0.0, 1.0))
}

/// How long a program took over its moves, in seconds.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Thinking {
    moves: u64,
    seconds: f64,
    longest: f64,
}

impl From<Duration> for Thinking {
    fn from(one_move: Duration) -> Self {
        Self { moves: 1, seconds: one_move.as_secs_f64(), longest: one_move.as_secs_f64() }
    }
}

impl Add for Thinking {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            seconds: self.seconds + other.seconds,
            longest: self.longest.max(other.longest),
        }
    }
}

/// How a seat behaved in a match with programs. Only a program's thinking is timed.
#[derive(Clone, Copy, Default)]
pub struct Conduct {
    pub forfeits: u64,
    pub thinking: Option<Thinking>,
}

impl Add for Conduct {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let thinking = self.thinking.into_iter().chain(other.thinking).reduce(Add::add);
        Self { forfeits: self.forfeits + other.forfeits, thinking }
    }
}

/// What a match with programs adds. Its lists are by seat, with any thief's last.
#[derive(Serialize)]
struct Programs {
    forfeits: Vec<u64>,
    thinking: Vec<Option<Thinking>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thief: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thief_interval: Option<[f64; 2]>,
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
    #[serde(flatten)]
    programs: Option<Programs>,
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
            programs: None,
            team,
        }
    }

    pub fn with_programs(self, setup: &Setup, conduct: &[Conduct]) -> Self {
        let thief = setup.thief_seat().map(|seat| setup.seats().name(seat));
        let programs = Programs {
            forfeits: conduct.iter().map(|seat| seat.forfeits).collect(),
            thinking: conduct.iter().map(|seat| seat.thinking).collect(),
            thief_interval: thief.as_ref().map(|_| interval(self.team_losses, self.games)),
            thief,
        };
        Self { programs: Some(programs), ..self }
    }
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with seed {}:", counted(self.games, "game"), self.seed)?;
        let names = if self.team { &["the team".into()] } else { &self.players[..] };
        let thief = self.programs.as_ref().and_then(|it| it.thief.as_ref());
        for (name, &wins) in names.iter().zip(&self.wins).chain(thief.zip(Some(&self.team_losses)))
        {
            let rate = 100.0 * wins as f64 / self.games as f64;
            let [low, high] = interval(wins, self.games).map(|end| 100.0 * end);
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
        let conduct = self.programs.iter().flat_map(|it| it.forfeits.iter().zip(&it.thinking));
        for (name, (&forfeits, thinking)) in self.players.iter().chain(thief).zip(conduct) {
            let Some(Thinking { moves, seconds, longest }) = *thinking else { continue };
            write!(f, "\n{name} forfeited {}.", counted(forfeits, "game"))?;
            if moves > 0 {
                let mean = 1e3 * seconds / moves as f64;
                let longest = 1e3 * longest;
                write!(f, " It thought for {mean:.1} ms a move, and at most {longest:.0} ms.")?;
            }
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
