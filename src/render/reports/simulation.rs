//! `simulate`: statistics of a board and its house rules.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::board::{Board, Space};
use crate::engine::MapExtent;
use crate::error::Result;
use crate::picture::Picture;
use crate::render::map::{self, Overlay};
use crate::save::Setup;
use crate::text::{grouped, listed, percent};
use crate::thief::{Crook, Sound, Wanted};
use crate::tracker::{Chain, Grade, Simulation};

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
    /// How many cases `suspects` and `best_guess` were measured on.
    sample: u64,
    suspects: f64,
    best_guess: f64,
    /// The same two measures on the 1979 board, if this is another board.
    #[serde(skip_serializing_if = "Option::is_none")]
    original: Option<Original>,
    #[serde(skip)]
    setup: &'a Setup,
}

#[derive(Serialize)]
struct Original {
    suspects: f64,
    best_guess: f64,
}

/// Tracking is far slower than moving, so only a sample of the clues is tracked.
const MAX_TRACKED_CLUES: u64 = 40_000;
const MAX_TRACKED_CLUES_PER_CASE: u32 = 200;

/// The chain of each kind of thief, with the number of cases that it gets.
fn chains(setup: &Setup, cases: u64) -> Result<Vec<(Chain, u64)>> {
    let wanted = setup.rules.wanted();
    let kinds = if wanted == Wanted::Gang { Crook::COUNT as u64 } else { 1 };
    let chain = |earlier| {
        let rules = setup.rules.for_crook(wanted.crook(setup.seed, earlier));
        Ok((Chain::new(&setup.board, rules)?, (cases - earlier).div_ceil(kinds)))
    };
    (0..kinds.min(cases)).map(chain).collect()
}

fn graded(chains: &[(Chain, u64)], seed: u64, length: u32) -> Grade {
    let tracked = length.min(MAX_TRACKED_CLUES_PER_CASE);
    let max_cases = MAX_TRACKED_CLUES / u64::from(tracked) / chains.len() as u64;
    let mut grade = Grade::default();
    for (chain, cases) in chains {
        grade.follow(chain, seed, max_cases.min(*cases), tracked);
    }
    grade
}

fn row(shares: &[(Space, f64)]) -> String {
    shares.iter().map(|(space, share)| format!("{space} {:5.2}%", share * 100.0)).join("   ")
}

impl<'a> SimulationReport<'a> {
    /// Runs the simulation on the current rayon pool. `progress` is told of the cases that are done.
    pub fn new(
        setup: &'a Setup,
        cases: u64,
        length: u32,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Self> {
        let mut original = None;
        if setup.board != Board::original() {
            let on_original = Setup { board: Board::original(), ..setup.clone() };
            let grade = graded(&chains(&on_original, cases)?, setup.seed, length);
            original =
                Some(Original { suspects: grade.suspects(), best_guess: grade.best_guess() });
        }
        let chains = chains(setup, cases)?;
        let mut visits = BTreeMap::new();
        let mut sounds = BTreeMap::new();
        let grade = graded(&chains, setup.seed, length);
        for (seed, (chain, cases)) in (0..).map(|part| setup.seed.wrapping_add(part)).zip(&chains) {
            let part = Simulation::run(chain, seed, *cases, length, &progress);
            for (&space, count) in &part.visits {
                *visits.entry(space).or_insert(0) += count;
            }
            for (&sound, count) in &part.sounds {
                *sounds.entry(sound).or_insert(0) += count;
            }
        }
        let unreachable = chains.iter().flat_map(|(chain, _)| chain.unreachable()).counts();
        let unreachable = unreachable.into_iter().filter(|&(_, count)| count == chains.len());
        Ok(Self {
            seed: setup.seed.to_string(),
            unvisited: visits.keys().copied().filter(|space| visits[space] == 0).collect(),
            unreachable: unreachable.map(|(space, _)| space).sorted().collect(),
            sample: grade.cases,
            suspects: grade.suspects(),
            best_guess: grade.best_guess(),
            original,
            cases,
            length,
            visits,
            sounds,
            setup,
        })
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
        map::draw(&self.setup.board, &overlay, MapExtent::All, size, 0)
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
        writeln!(
            f,
            "After a clue he has {:.1} possible spaces, and the likeliest is right {:.0}% of the time\n\
             (the means over {} of the cases).",
            self.suspects,
            self.best_guess * 100.0,
            grouped(self.sample)
        )?;
        if let Some(Original { suspects, best_guess }) = self.original {
            let verdict = match self.best_guess - best_guess {
                ..-0.03 => "harder",
                0.03.. => "easier",
                _ => "about as hard",
            };
            writeln!(
                f,
                "On the 1979 board it is {suspects:.1} and {:.0}%, so here he is {verdict} to follow.",
                best_guess * 100.0
            )?;
        }
        let cases = grouped(self.cases);
        let rules = self.setup.rules;
        write!(f, "Cases: {cases}. Length: {}. Grab: {}. ", self.length, rules.grab())?;
        if !rules.wanted().is_classic() {
            write!(f, "Wanted: {}. ", rules.wanted())?;
        }
        write!(f, "Seed: {}.", self.seed)
    }
}
