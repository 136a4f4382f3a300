//! Many games between bots.

use std::ops::Add;

use rayon::prelude::*;

use super::progress::{MAX_BOT_PLAYS, bot_dice, game_seed};
use super::{GameTable, Level, Seat, SeatedGame, Status};
use crate::error::{Result, refuse};

/// The result of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In the order of the players.
    pub wins: Vec<u64>,
    /// The games that nobody won, or that the thief did.
    pub undecided: u64,
    /// The turns of all the games together.
    pub turns: u64,
    /// The turns of the longest game.
    pub longest: u64,
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins.iter().zip(other.wins).map(|(own, other)| own + other).collect(),
            undecided: self.undecided + other.undecided,
            turns: self.turns + other.turns,
            longest: self.longest.max(other.longest),
        }
    }
}

/// Plays a match on the current rayon pool, whose size does not change the result.
/// Who starts rotates. `progress` is called after each game.
pub fn play_match<G: SeatedGame>(
    table: &GameTable<G>,
    games: u64,
    progress: impl Fn() + Sync,
) -> Result<Tally> {
    let players = table.players();
    let seed = table.seed;
    if let Some(person) = players.seats().find(|&seat| !players.is_bot(seat)) {
        refuse!(
            Settings,
            "a match is for bots alone, and {} is a person: try --players hard,easy",
            players.name(person)
        );
    }
    let rules = G::rules_for_match(table.rules.clone());
    let levels: Vec<Level> = players.seats().filter_map(|seat| players.level(seat)).collect();
    let count = players.count_without_thief();
    let empty = || Tally { wins: vec![0; count], ..Tally::default() };

    let play = |index: u64| {
        let rotation = (index % count as u64) as usize;
        // The thief's seat does not rotate.
        let player = |seat: Seat| if seat.0 < count { (seat.0 + rotation) % count } else { seat.0 };
        let (mut winners, turns) =
            play_out::<G>(&rules, game_seed(seed, index), |seat| levels[player(seat)])?;
        winners.retain(|seat| seat.0 < count);
        let mut tally =
            Tally { undecided: winners.is_empty().into(), turns, longest: turns, ..empty() };
        for seat in winners {
            tally.wins[player(seat)] += 1;
        }
        progress();
        Ok(tally)
    };
    (0..games).par_bridge().map(play).try_reduce(empty, |sum, tally| Ok(sum + tally))
}

/// Plays one game. Returns the winners and the number of turns.
fn play_out<G: SeatedGame>(
    rules: &G::Rules,
    seed: u64,
    level: impl Fn(Seat) -> Level,
) -> Result<(Vec<Seat>, u64)> {
    let mut events = Vec::new();
    let mut turns = 0;
    let mut game = G::start(rules, seed, &mut events);
    for plays in 0..MAX_BOT_PLAYS {
        let seat = match game.status() {
            Status::Turn(seat) => seat,
            Status::Over(winners) => return Ok((winners, turns)),
        };
        for step in G::choose(&game.view(), level(seat), &mut bot_dice(seed, seat, plays)) {
            if game.status() == Status::Turn(seat) {
                game.play(step, &mut events)?;
            }
        }
        turns += G::turns(&events);
        events.clear();
    }
    Ok((Vec::new(), turns))
}
