//! What is fixed for one full game.

use std::sync::{Arc, OnceLock};

use super::{Difficulty, Mission, Opponent, Paths, Penalty, Scene};
use crate::board::Board;
use crate::cache::WeakCache;
use crate::error::{Error, ErrorKind, Result, refuse};
use crate::table::{Players, Seat};
use crate::text::quoted;
use crate::thief::{Crook, Edition, HouseRules, Wanted};
use crate::tracker::{Chain, TooManyStates};

/// The settings of a game in which the detectives play together, against the thieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Team {
    /// The level that was chosen.
    pub difficulty: Difficulty,
    /// The most crimes that the three thieves may commit between them. A save holds this number,
    /// so that retuning a level does not change old games.
    pub crime_limit: u64,
}

impl Team {
    /// A team at this level against these thieves, under the 1979 rules.
    pub fn against(difficulty: Difficulty, wanted: Wanted) -> Self {
        Self::under(Edition::Original, difficulty, Opponent::RandomThief(wanted))
    }

    pub(crate) fn under(edition: Edition, difficulty: Difficulty, opponent: Opponent) -> Self {
        Self { difficulty, crime_limit: edition.crime_limit(difficulty, opponent) }
    }
}

/// A team at this level against the classic thief.
impl From<Difficulty> for Team {
    fn from(difficulty: Difficulty) -> Self {
        Self::against(difficulty, Wanted::Classic)
    }
}

/// What is fixed for one full game. Clones are cheap.
#[derive(Clone, Debug)]
pub struct ChaseRules {
    pub paths: Arc<Paths>,
    pub house: HouseRules,
    /// In a cooperative game, the most crimes that the detectives can allow.
    pub crime_limit: Option<u64>,
    /// What a detective who plays alone, for stars, is to do.
    pub mission: Option<Arc<Mission>>,
    pub(super) detectives: usize,
    /// The seat of a thief who chooses.
    pub thief: Option<Seat>,
    /// Whether everybody sees all hands and tips. A team does, unless a person is the thief.
    pub is_open: bool,
    /// Whether dice decide who starts. Otherwise the first seat does.
    pub(super) roll_off: bool,
    /// One chain for each trick. The last is for a thief without a trick.
    chains: Arc<[OnceLock<Result<Chain, TooManyStates>>; Crook::COUNT + 1]>,
}

impl ChaseRules {
    pub fn new(
        board: Board,
        house: HouseRules,
        crime_limit: Option<u64>,
        players: &Players,
    ) -> Result<Self> {
        static PATHS: WeakCache<Board, Paths> = WeakCache::new();
        let paths = PATHS.get(board.clone(), || Paths::new(board))?;
        if crime_limit.is_some() {
            players.require("a game as a team", 1..=4)?;
        } else if let Err(error) = players.require("a game of rivals", 2..=4) {
            let is_alone = players.count() == 1;
            return Err(if is_alone {
                error.advising("--coop lets one play alone")
            } else {
                error
            });
        }
        if let Some(thief) = players.thief() {
            let name = players.name(thief);
            let is_thiefs_name = |seat| !players.is_bot(seat) && players.find(&name) == Ok(seat);
            if crime_limit.is_none() {
                refuse!(Settings, "against a thief who chooses, the detectives play as a team");
            } else if players.seats().any(is_thiefs_name) {
                refuse!(Settings, "{} cannot be both the thief and a detective", quoted(&name));
            }
        }
        if house.escape() == 100 && house.max_escapes().is_none() {
            let cause = "if he always escapes, nobody can win: set the most escapes by one thief";
            return Err(Error::new(ErrorKind::Settings, cause).advising("add --max-escapes"));
        }
        Ok(Self {
            paths,
            house,
            crime_limit,
            mission: None,
            detectives: players.count_without_thief(),
            thief: players.thief(),
            is_open: crime_limit.is_some()
                && players.thief().is_none_or(|seat| players.is_bot(seat)),
            roll_off: house.edition().rolls_off(),
            chains: Arc::default(),
        })
    }

    /// The rules for one person, who plays a lesson or a case.
    pub fn alone(
        board: Board,
        house: HouseRules,
        mission: Mission,
        players: &Players,
    ) -> Result<Self> {
        if (players.count(), players.people()) != (1, 1) {
            refuse!(Settings, "a lesson or a case is for one person");
        }
        for exercise in &mission.exercises {
            let start = exercise.walk.map(|walk| walk.start);
            for space in exercise.route.iter().chain(&start) {
                board.find(&space.to_string())?;
            }
            if !board.crime_spaces().contains(&exercise.route[0]) {
                refuse!(Settings, "a lesson's route must start on a crime space");
            }
        }
        let as_a_team = Self::new(board, house, Some(u64::MAX), players)?;
        Ok(Self { crime_limit: None, mission: Some(mission.into()), ..as_a_team })
    }

    /// If any player is a bot, refuses a board that has too many states to track.
    pub fn check_bots(&self, players: &Players) -> Result<()> {
        if players.people() == players.count() {
            return Ok(());
        }
        for earlier in 0..Crook::COUNT as u64 {
            // People could play on this board, so it is the choice of players that is refused.
            let chain = self.chain(self.house.wanted().crook(0, earlier));
            chain.map_err(|error| error.of_kind(ErrorKind::Settings))?;
        }
        Ok(())
    }

    pub fn penalty(&self) -> Penalty {
        match self.mission {
            Some(_) => Penalty::Stars,
            None => self.house.edition().penalty(self.crime_limit.is_some()),
        }
    }

    pub(super) fn has_ruses(&self) -> bool {
        self.thief.is_some() && self.house.edition().has_ruses()
    }

    /// Whether this thief still holds his slip card, which escapes the next correct arrest.
    pub(super) fn will_slip(&self, scene: &Scene) -> bool {
        self.has_ruses() && scene.escapes == 0
    }

    /// The chance that he escapes the next correct arrest for which he has no slip card.
    pub(super) fn escape_chance(&self, scene: &Scene) -> f64 {
        let escapes = scene.escapes.saturating_sub(self.has_ruses().into());
        f64::from(self.house.escape_after(escapes)) / 100.0
    }

    /// The Markov chain that bots and assistance use. People can play without it.
    pub fn chain(&self, crook: Option<Crook>) -> Result<&Chain> {
        let chain = self.chains[crook.map_or(Crook::COUNT, Crook::index)]
            .get_or_init(|| Chain::new(self.paths.board(), self.house.for_crook(crook)));
        Ok(chain.as_ref().map_err(TooManyStates::clone)?)
    }
}
