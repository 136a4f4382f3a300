//! What is fixed for one full game.

use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use super::{Scene, Town};
use crate::table::{Players, Refusal, Seat, Setup, refuse};
use crate::thief::HouseRules;
use crate::tracker::{Chain, TooManyStates};

/// How hard a cooperative game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    /// The most crimes that the three thieves may commit together. Two hard bots win about 90%,
    /// 60% and 30% of games. A save holds the number, so changing it leaves old games alone.
    pub fn crime_limit(self) -> u64 {
        [11, 7, 5][self as usize]
    }
}

impl FromStr for Difficulty {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text {
            "easy" => Ok(Self::Easy),
            "normal" => Ok(Self::Normal),
            "hard" => Ok(Self::Hard),
            _ => refuse!("the difficulty is easy, normal or hard"),
        }
    }
}

impl std::fmt::Display for Difficulty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["easy", "normal", "hard"][*self as usize])
    }
}

/// Clones are cheap.
#[derive(Clone, Debug)]
pub struct Rules {
    pub town: Arc<Town>,
    pub house: HouseRules,
    /// In a cooperative game, the most crimes that the detectives can allow.
    pub crime_limit: Option<u64>,
    pub(super) detectives: usize,
    /// The one person at the table, if nobody else can see the screen.
    pub(super) only_person: Option<Seat>,
    /// Whether dice decide who starts. Otherwise the first seat does.
    pub(super) roll_off: bool,
    chain: Arc<OnceLock<Result<Chain, TooManyStates>>>,
}

impl Rules {
    pub(super) fn new(setup: &Setup, players: &Players) -> Result<Self, Refusal> {
        let (house, crime_limit) = (setup.house_rules()?, setup.optional("crime-limit")?);
        match crime_limit {
            Some(_) => players.require("a game with --coop", 1..=4)?,
            None => players.require("a game without --coop", 2..=4)?,
        }
        if house.escape() == 100 && house.max_escapes().is_none() {
            refuse!(
                "with --escape 100 no thief is ever caught, so nobody can win: add --max-escapes"
            );
        }
        let town = Arc::new(Town::new(setup.board()?)?);
        let rules = Self {
            town,
            house,
            crime_limit,
            detectives: players.count(),
            only_person: players
                .seats()
                .find(|&seat| players.people() == 1 && players.level(seat).is_none()),
            roll_off: true,
            chain: Arc::default(),
        };
        if players.people() < players.count() {
            rules.chain()?;
        }
        Ok(rules)
    }

    /// The chance that this thief escapes the next correct arrest.
    pub(super) fn escape_chance(&self, scene: &Scene) -> f64 {
        f64::from(self.house.escape_after(scene.escapes)) / 100.0
    }

    /// The table that bots and assistance think with. People can play without it.
    pub fn chain(&self) -> Result<&Chain, Refusal> {
        let chain = self.chain.get_or_init(|| Chain::new(self.town.board(), self.house));
        chain.as_ref().map_err(|error| Refusal(error.to_string()))
    }
}
