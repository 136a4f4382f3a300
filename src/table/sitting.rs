//! A game in progress, with its players, its undo and the lines of its record.

use super::{Game, Level, Line, Players, Record, Refusal, Seat, Setup, Status, refuse};
use crate::dice::{Dice, Stream};
use crate::text::{first_word, joined};

/// Bots that have played this often in a row are going in circles.
pub const MOST_BOT_PLAYS: usize = 20_000;

/// What happened, and its line for the record.
#[derive(Debug)]
pub struct Played<G: Game> {
    pub events: Vec<G::Event>,
    pub command: String,
    pub result: String,
    /// For an undo, what it took back.
    pub undone: Option<String>,
}

/// One of the games played at a table. `new` starts another.
#[derive(Clone, Debug)]
struct Round<M> {
    /// Each command's moves, with the seat that made them.
    plays: Vec<(Seat, Vec<M>)>,
}

/// A table holds moves rather than positions: going back replays them from the start.
#[derive(Clone)]
pub struct Table<G: Game> {
    rules: G::Rules,
    players: Players,
    seed: u64,
    earlier: Vec<Round<G::Move>>,
    round: Round<G::Move>,
    game: G,
    undos: u64,
}

/// The seed of the `index`th game that a seed gives.
pub(super) fn game_seed(seed: u64, index: u64) -> u64 {
    if index == 0 { seed } else { Dice::new(seed, Stream::Games, index).word() }
}

/// A bot's dice depend on the position in the game alone, so an undo does not change its reply.
pub(super) fn bot_dice(game_seed: u64, seat: Seat, plays: usize) -> Dice {
    Dice::new(game_seed, Stream::Bot, (seat.0 as u64) << 56 | plays as u64)
}

impl<G: Game> Table<G> {
    pub fn new(setup: &Setup) -> Result<Self, Refusal> {
        let (players, seed) = (setup.get("players")?, setup.get("seed")?);
        let rules = G::rules(setup, &players)?;
        let game = G::start(&rules, seed, &mut Vec::new());
        Ok(Self {
            rules,
            players,
            seed,
            earlier: Vec::new(),
            round: Round { plays: Vec::new() },
            game,
            undos: 0,
        })
    }

    /// The table after everything in a record. No bot is asked, so better bots change nothing.
    pub fn restore(record: &Record) -> Result<Self, Refusal> {
        let mut table = Self::new(&record.setup)?;
        // Leaving out what was undone keeps this linear in the length of the record.
        let mut standing: Vec<Line<'_>> = Vec::new();
        for line in record.lines() {
            if line.command != "undo" {
                standing.push(line);
                continue;
            }
            let by_bot = |line: &Line<'_>| {
                table.seat_of(*line).is_some_and(|seat| table.players.level(seat).is_some())
            };
            standing.truncate(
                standing
                    .iter()
                    .rposition(|line| !by_bot(line))
                    .ok_or_else(|| line.damaged("there is nothing to undo"))?,
            );
            table.undos += 1;
        }
        for line in standing {
            table.rerun(line)?;
        }
        Ok(table)
    }

    fn seat_of(&self, line: Line<'_>) -> Option<Seat> {
        let number: usize = first_word(line.command).0.parse().ok()?;
        number.checked_sub(1).filter(|&seat| seat < self.players.count()).map(Seat)
    }

    /// Plays a line of a record again.
    pub fn rerun(&mut self, line: Line<'_>) -> Result<Played<G>, Refusal> {
        let played = match line.command {
            "undo" => self.undo(),
            "new" => Ok(self.next_round()),
            _ if self.seat_of(line) != self.seat_to_act().ok() => {
                Err(Refusal("it is not that player's turn".into()))
            }
            command => {
                let moves: Result<Vec<_>, _> =
                    first_word(command).1.split(", ").map(|text| self.game.read(text)).collect();
                moves.and_then(|moves| self.play(&moves))
            }
        };
        let played = played.map_err(|refusal| line.damaged(refusal))?;
        line.expect(&played.result)?;
        Ok(played)
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn undos(&self) -> u64 {
        self.undos
    }

    /// This game's moves so far, command by command.
    pub fn plays(&self) -> &[(Seat, Vec<G::Move>)] {
        &self.round.plays
    }

    fn round_seed(&self) -> u64 {
        game_seed(self.seed, self.earlier.len() as u64)
    }

    /// What happened before this game's first move.
    pub fn opening(&self) -> Vec<G::Event> {
        let mut events = Vec::new();
        G::start(&self.rules, self.round_seed(), &mut events);
        events
    }

    pub fn seat_to_act(&self) -> Result<Seat, Refusal> {
        match self.game.status() {
            Status::Turn(seat) => Ok(seat),
            Status::Over(_) => refuse!("the game is over"),
        }
    }

    /// The bot whose turn it is, if it is a bot's.
    pub fn bot_to_act(&self) -> Option<Level> {
        self.players.level(self.seat_to_act().ok()?)
    }

    /// What a bot of this level would do in the seat to act.
    pub fn advice(&self, level: Level) -> Result<Vec<G::Move>, Refusal> {
        let mut dice = bot_dice(self.round_seed(), self.seat_to_act()?, self.round.plays.len());
        Ok(G::choose(&self.game.view(), level, &mut dice))
    }

    /// Makes all of one command's moves, or none. Those after the game's end are dropped.
    pub fn play(&mut self, moves: &[G::Move]) -> Result<Played<G>, Refusal> {
        let seat = self.seat_to_act()?;
        let (mut events, mut made) = (Vec::new(), Vec::new());
        for &step in moves {
            if self.game.status() != Status::Turn(seat) {
                break;
            }
            if let Err(refusal) = self.game.play(step, &mut events) {
                if !made.is_empty() {
                    self.replay_round()?;
                }
                return Err(refusal);
            }
            made.push(step);
        }
        let played = Played {
            command: format!("{seat} {}", joined(&made, ", ")),
            result: G::witness(&events),
            events,
            undone: None,
        };
        self.round.plays.push((seat, made));
        Ok(played)
    }

    /// Starts another game with the same players and rules.
    pub fn next_round(&mut self) -> Played<G> {
        self.earlier.push(std::mem::replace(&mut self.round, Round { plays: Vec::new() }));
        let mut events = Vec::new();
        self.game = G::start(&self.rules, self.round_seed(), &mut events);
        Played { command: "new".into(), result: G::witness(&events), events, undone: None }
    }

    /// Takes back a person's last command, and what the bots did after it.
    pub fn undo(&mut self) -> Result<Played<G>, Refusal> {
        let by_person = |(seat, _): &(Seat, _)| self.players.level(*seat).is_none();
        let undone = if let Some(last) = self.round.plays.iter().rposition(by_person) {
            let (seat, moves) = self.round.plays.split_off(last).swap_remove(0);
            format!("{} ({})", joined(moves, ", "), self.players.name(seat))
        } else {
            self.round =
                self.earlier.pop().ok_or_else(|| Refusal("there is nothing to undo".into()))?;
            "new".into()
        };
        self.replay_round()?;
        self.undos += 1;
        Ok(Played {
            events: Vec::new(),
            command: "undo".into(),
            result: String::new(),
            undone: Some(undone),
        })
    }

    fn replay_round(&mut self) -> Result<(), Refusal> {
        let mut events = Vec::new();
        self.game = G::start(&self.rules, self.round_seed(), &mut events);
        self.round.plays.iter().flat_map(|(_, moves)| moves).try_for_each(|&step| {
            events.clear();
            self.game.play(step, &mut events)
        })
    }
}
