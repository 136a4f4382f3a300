//! A game in progress: its players, its present state, and checkpoints for undo.

use std::fmt;

use itertools::Itertools;

use super::{Level, Players, Seat, SeatedGame, Status};
use crate::dice::{Dice, Stream};
use crate::error::{Result, refuse};

pub const NEW: &str = "new";
/// Bots that have made this many plays in a row are in an endless loop.
pub const MAX_BOT_PLAYS: usize = 20_000;
/// The plays between checkpoints. An undo never replays more than this, however long the game is.
const CHECKPOINT_PLAYS: usize = 16;

/// What one command did.
#[derive(Clone, Debug)]
pub enum Play<M> {
    Moves(Seat, Vec<M>),
    /// The start of another game with the same players.
    New,
}

/// Writes the play's line in a save.
impl<M: fmt::Display> fmt::Display for Play<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(seat, moves) => write!(f, "{seat} {}", moves.iter().format(", ")),
            Self::New => f.write_str(NEW),
        }
    }
}

#[derive(Clone)]
struct GameState<G> {
    game: G,
    /// How many games came before this one.
    earlier_games: u64,
    /// How many plays those games had.
    earlier_plays: usize,
}

/// A series of games between the same players, with every play so far.
#[derive(Clone)]
pub struct GameTable<G: SeatedGame> {
    pub(super) rules: G::Rules,
    players: Players,
    pub(super) seed: u64,
    now: GameState<G>,
    plays: Vec<Play<G::Move>>,
    /// The position before every `CHECKPOINT_PLAYS`th play.
    checkpoints: Vec<GameState<G>>,
}

/// The seed of the `index`th game that a seed gives.
pub fn game_seed(seed: u64, index: u64) -> u64 {
    if index == 0 { seed } else { Dice::new(seed, Stream::Games, index).word() }
}

/// A bot's dice depend on the position in the game alone, so an undo does not change its reply.
pub(super) fn bot_dice(game_seed: u64, seat: Seat, plays: usize) -> Dice {
    Dice::new(game_seed, Stream::Bot, (seat.0 as u64) << 56 | plays as u64)
}

impl<G: SeatedGame> GameTable<G> {
    pub fn new(rules: G::Rules, players: Players, seed: u64) -> Self {
        let game = G::start(&rules, seed, &mut Vec::new());
        let now = GameState { game, earlier_games: 0, earlier_plays: 0 };
        Self { rules, players, seed, checkpoints: vec![now.clone()], now, plays: Vec::new() }
    }

    pub fn game(&self) -> &G {
        &self.now.game
    }

    /// For a change that is no move. An undo would lose it.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.now.game
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    /// How many games came before this one.
    pub fn earlier_games(&self) -> u64 {
        self.now.earlier_games
    }

    /// This game's plays so far.
    pub fn plays(&self) -> &[Play<G::Move>] {
        &self.plays[self.now.earlier_plays..]
    }

    /// The seed and the plays of each game so far.
    pub fn games(&self) -> impl Iterator<Item = (u64, &[Play<G::Move>])> {
        let games = self.plays.split(|play| matches!(play, Play::New));
        (0..).map(|index| game_seed(self.seed, index)).zip(games)
    }

    /// The seed that starts this game, which after `new` is not the first game's.
    pub fn game_seed(&self) -> u64 {
        game_seed(self.seed, self.now.earlier_games)
    }

    /// What happened before this game's first move.
    pub fn opening(&self) -> Vec<G::Event> {
        let mut events = Vec::new();
        G::start(&self.rules, self.game_seed(), &mut events);
        events
    }

    pub fn seat_to_act(&self) -> Result<Seat> {
        match self.game().status() {
            Status::Turn(seat) => Ok(seat),
            Status::Over(_) => refuse!(Illegal, "the game is over"),
        }
    }

    /// The level of the bot whose turn it is. `None` if a person is to act, or the game is over.
    pub fn bot_to_act(&self) -> Option<Level> {
        self.players.level(self.seat_to_act().ok()?)
    }

    /// What a bot of this level would do in the seat to act.
    pub fn advice(&self, level: Level) -> Result<Vec<G::Move>> {
        let mut dice = bot_dice(self.game_seed(), self.seat_to_act()?, self.plays().len());
        Ok(G::choose(&self.game().view(), level, &mut dice))
    }

    /// Makes all of one command's moves, or none. Those after the turn's end are dropped.
    pub fn play(&mut self, moves: &[G::Move]) -> Result<Vec<G::Event>> {
        let seat = self.seat_to_act()?;
        let mut events = Vec::new();
        let mut made = Vec::with_capacity(moves.len());
        for &step in moves {
            if self.game().status() != Status::Turn(seat) {
                break;
            } else if let Err(error) = self.now.game.play(step, &mut events) {
                // Replaying from a checkpoint removes the moves of this command that succeeded.
                if !made.is_empty() {
                    self.take_back(0);
                }
                return Err(error);
            }
            made.push(step);
        }
        self.keep(Play::Moves(seat, made));
        Ok(events)
    }

    /// Starts another game with the same players and rules.
    pub fn next_game(&mut self) -> Vec<G::Event> {
        let mut events = Vec::new();
        let earlier_games = self.now.earlier_games + 1;
        let game = G::start(&self.rules, game_seed(self.seed, earlier_games), &mut events);
        self.now = GameState { game, earlier_games, earlier_plays: self.plays.len() + 1 };
        self.keep(Play::New);
        events
    }

    fn keep(&mut self, play: Play<G::Move>) {
        self.plays.push(play);
        if self.plays.len().is_multiple_of(CHECKPOINT_PLAYS) {
            self.checkpoints.push(self.now.clone());
        }
    }

    /// Takes back the last `count` plays, and returns the earliest of them.
    pub fn take_back(&mut self, count: usize) -> Option<Play<G::Move>> {
        let undone = self.plays.drain(self.plays.len() - count..).next();
        let checkpoint = self.plays.len() / CHECKPOINT_PLAYS;
        self.checkpoints.truncate(checkpoint + 1);
        self.now = self.checkpoints[checkpoint].clone();
        for play in self.plays.split_off(checkpoint * CHECKPOINT_PLAYS) {
            match play {
                Play::Moves(_, moves) => self.play(&moves).expect("these moves were made before"),
                Play::New => self.next_game(),
            };
        }
        undone
    }
}
