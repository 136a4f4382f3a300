use std::collections::HashMap;

use super::*;
use crate::dice::Stream;
use crate::table::harness::{Inspect, play_random_games};
use crate::table::{GameTable, play_match};

const RULE_SETS: [(Scoring, bool); 3] =
    [(Scoring::Simple, false), (Scoring::General, false), (Scoring::General, true)];

fn table(size: usize, (scoring, extra_turn): (Scoring, bool)) -> GameTable<Sos> {
    GameTable::new(SosRules { size, scoring, extra_turn }, "Ann,Bob".parse().unwrap(), 1)
}

fn after(table: &GameTable<Sos>, moves: &[&str]) -> Sos {
    let mut game = table.game().clone();
    for text in moves {
        game.play(game.read(text).unwrap(), &mut Vec::new()).unwrap();
    }
    game
}

fn next(game: &Sos, step: SosMove) -> Sos {
    let mut next = game.clone();
    next.play(step, &mut Vec::new()).unwrap();
    next
}

/// What the search finds for the player to move, within the budget of `hard`.
fn value(game: &Sos) -> i32 {
    let budget = game.grid.rules.budget();
    best_move(&mut game.grid.clone(), usize::MAX, budget, &mut Dice::new(0, Stream::Bot, 0)).1
}

#[test]
fn simple_three_by_three_has_the_known_positions_and_odds() {
    fn odds(game: &Sos, seen: &mut HashMap<Vec<Option<Letter>>, [f64; 2]>) -> [f64; 2] {
        if let Some(&known) = seen.get(&game.grid.letters) {
            return known;
        }
        let result = match game.status() {
            Status::Over(winners) => [0, 1].map(|seat| f64::from(winners == [Seat(seat)])),
            Status::Turn(_) => {
                let each: Vec<_> =
                    game.legal().into_iter().map(|step| odds(&next(game, step), seen)).collect();
                [0, 1]
                    .map(|seat| each.iter().map(|odds| odds[seat]).sum::<f64>() / each.len() as f64)
            }
        };
        seen.insert(game.grid.letters.clone(), result);
        result
    }
    let mut seen = HashMap::new();
    let [blue, red] = odds(&after(&table(3, RULE_SETS[0]), &[]), &mut seen);
    assert_eq!(seen.len(), 19_416);
    assert!(
        (blue - 81.0 / 256.0).abs() < 1e-12 && (red - 66.0 / 256.0).abs() < 1e-12,
        "{blue} {red}"
    );
}

#[test]
fn small_grids_are_draws_and_first_moves_have_the_known_results() {
    let results = [
        ("s 1 1", [-1, -1, -1]),
        ("s 1 2", [-1, 0, -1]),
        ("s 2 2", [-1, -1, 0]),
        ("o 2 2", [-1, 0, 0]),
        ("o 1 1", [0, 0, 0]),
    ];
    for (index, rules) in RULE_SETS.into_iter().enumerate() {
        assert_eq!([3, 4].map(|size| value(&after(&table(size, rules), &[]))), [0, 0]);
        for (first, blue) in results {
            assert_eq!(
                -value(&after(&table(4, rules), &[first])),
                blue[index],
                "{first} under {rules:?}"
            );
        }
    }
}

#[test]
fn the_budget_of_hard_solves_every_opening_of_four_by_four() {
    for rules in RULE_SETS {
        let mut game = after(&table(4, rules), &[]);
        for seed in 0..3 {
            let dice = || Dice::new(seed, Stream::Bot, 0);
            let unlimited = best_move(&mut game.grid.clone(), usize::MAX, u64::MAX, &mut dice()).0;
            assert_eq!(Sos::choose(&game, Level::Hard, &mut dice()), [game.as_move(unlimited)]);
            game = next(&game, game.as_move(unlimited));
        }
    }
}

#[test]
fn the_search_agrees_with_plain_minimax() {
    fn minimax(game: &Sos) -> i32 {
        let result = |step| {
            let next = next(game, step);
            let gain = (next.scores[game.seat.0] - game.scores[game.seat.0]) as i32;
            match next.status() {
                Status::Over(_) if game.grid.rules.scoring == Scoring::Simple => gain.min(1),
                Status::Over(_) => gain,
                Status::Turn(seat) => {
                    gain + minimax(&next) * if seat == game.seat { 1 } else { -1 }
                }
            }
        };
        game.legal().into_iter().map(result).max().unwrap()
    }
    let mut dice = Dice::new(4, Stream::Bot, 0);
    for rules in RULE_SETS.repeat(15) {
        let mut game = after(&table(4, rules), &[]);
        while !game.over && game.grid.remaining() > 5 {
            game = next(&game, game.random_move(&mut dice));
        }
        assert!(game.over || value(&game) == minimax(&game), "{}", game.dump());
    }
}

#[test]
fn one_s_can_complete_eight_lines_in_its_scorers_colour() {
    let mut moves = Vec::new();
    for (down, right) in (0..9).filter(|&at| at != 4).map(|at| (at / 3 - 1, at % 3 - 1)) {
        moves.extend([
            format!("o {} {}", 3 + down, 3 + right),
            format!("s {} {}", 3 + 2 * down, 3 + 2 * right),
        ]);
    }
    moves.push("s 3 3".into());
    let moves: Vec<&str> = moves.iter().map(String::as_str).collect();
    for (rules, again) in [(RULE_SETS[1], false), (RULE_SETS[2], true)] {
        let game = after(&table(5, rules), &moves);
        let before = after(&table(5, rules), &moves[..16]);
        let mover = before.seat;
        assert_eq!(game.scores[mover.0] - before.scores[mover.0], 8);
        assert_eq!(game.seat == mover, again);
        assert_eq!(game.scorers.iter().filter(|&&scorer| scorer == Some(mover)).count(), 17);
    }
}

#[test]
fn a_shared_cell_takes_the_latest_scorers_colour() {
    let game =
        after(&table(3, RULE_SETS[1]), &["s 1 1", "o 1 2", "s 1 3", "s 3 1", "o 3 3", "o 2 1"]);
    assert_eq!(game.draw(&"Ann,Bob".parse().unwrap(), 80).text()[1], " 1 (S)[O][S]");
}

#[test]
fn hard_never_loses_a_small_game_and_beats_easy_in_most() {
    let tally = play_match::<Sos>(
        &GameTable::new(SosRules::default(), "hard,easy".parse().unwrap(), 1),
        60,
        || {},
    )
    .unwrap();
    assert!(tally.wins[0] > 30 && tally.wins[1] == 0, "{tally:?}");
}

impl Inspect for Sos {
    fn check(&self) {
        let line_cells: usize =
            (0..self.grid.letters.len()).map(|cell| self.grid.completed(cell).count()).sum();
        assert_eq!(line_cells as u32, 3 * (self.scores[0] + self.scores[1]));
    }

    fn dump(&self) -> String {
        format!("{:?}", (&self.grid.letters, &self.scorers, self.scores, self.status()))
    }
}

#[test]
fn random_games_keep_every_invariant() {
    for rules in RULE_SETS {
        play_random_games(&table(3, rules), 0..20);
    }
    play_random_games(&table(10, RULE_SETS[2]), 0..1);
}
