//! `simulate`: statistics of a board and its house rules.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::board::Space;
use crate::engine::Frame;
use crate::picture::Picture;
use crate::render::chances::percent;
use crate::render::map::{self, Overlay};
use crate::text::{grouped, listed};
use crate::thief::Sound;
use crate::tracker::{Chain, Simulation};

#[derive(Serialize)]
#[serde(tag = "event", rename = "simulation")]
pub struct SimulationReport<'a> {
    seed: String,
    cases: u64,
    length: u32,
    visits: BTreeMap<Space, u64>,
    sounds: BTreeMap<Sound, u64>,
    unvisited: Vec<Space>,
    unreachable: Vec<Space>,
    #[serde(skip)]
    chain: &'a Chain,
}

fn row(shares: &[(Space, f64)]) -> String {
    shares.iter().map(|(space, share)| format!("{space} {:5.2}%", share * 100.0)).join("   ")
}

impl<'a> SimulationReport<'a> {
    pub fn new(chain: &'a Chain, seed: u64, cases: u64, length: u32, result: Simulation) -> Self {
        let Simulation { visits, sounds } = result;
        let unvisited = visits.keys().copied().filter(|space| visits[space] == 0).collect();
        let (seed, unreachable) = (seed.to_string(), chain.unreachable());
        Self { seed, cases, length, visits, sounds, unvisited, unreachable, chain }
    }

    fn share(&self, count: u64) -> f64 {
        count as f64 / (self.cases as f64 * f64::from(self.length))
    }

    fn shares(&self) -> Vec<(Space, f64)> {
        self.visits.iter().map(|(&space, &visits)| (space, self.share(visits))).collect()
    }

    /// The visits as a heat map, or for a board without squares as a table.
    pub fn picture(&self, size: (usize, usize)) -> Picture {
        let mean = 1.0 / self.visits.len() as f64;
        let labels = ["under half the mean visits", "half+", "mean+", "twice the mean+"];
        let overlay = Overlay::of_heat(self.shares(), [mean / 2.0, mean, mean * 2.0], labels);
        map::draw(self.chain.board(), &overlay, Frame::All, size, 0)
            .unwrap_or_else(|_| self.shares().chunks(6).map(row).join("\n").as_str().into())
    }
}

impl fmt::Display for SimulationReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shares = self.shares().into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1)).collect_vec();
        let ends = shares.len().min(5);
        writeln!(f, "Most visited:  {}", row(&shares[..ends]))?;
        writeln!(f, "Least visited: {}", row(&shares[shares.len() - ends..]))?;
        let mix = self.sounds.iter().map(|(sound, &count)| match count {
            0 => format!("{} 0%", sound.code()),
            _ => format!("{} {}", sound.code(), percent(self.share(count))),
        });
        writeln!(f, "Sounds: {}", mix.format(", "))?;
        match &self.unvisited[..] {
            [] => writeln!(f, "Never reached: none.")?,
            spaces => writeln!(f, "Never reached: {}.", listed(spaces, "and"))?,
        }
        if !self.unreachable.is_empty() {
            writeln!(f, "No thief can ever reach {}.", listed(&self.unreachable, "or"))?;
        }
        let (cases, grab) = (grouped(self.cases), self.chain.rules().grab());
        write!(f, "Cases: {cases}. Length: {}. Grab: {grab}. Seed: {}.", self.length, self.seed)
    }
}
