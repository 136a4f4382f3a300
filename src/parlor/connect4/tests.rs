use std::collections::HashMap;

use super::grid::WIN;
use super::*;
use crate::dice::Stream;
use crate::table::harness::{Inspect, play_random_games};
use crate::table::{GameTable, play_match};

fn table(columns: usize, rows: usize, align: usize, diagonals: bool) -> GameTable<Connect4> {
    GameTable::new(Connect4Rules { columns, rows, align, diagonals }, "Ann,Bob".parse().unwrap(), 1)
}

fn after(table: &GameTable<Connect4>, columns: &str) -> Connect4 {
    let mut game = table.game().clone();
    for column in columns.bytes() {
        game.play(Chip(usize::from(column - b'1')), &mut Vec::new()).unwrap();
    }
    game
}

/// How many distinct positions there are after 0, 1, 2 and more chips.
fn positions(table: &GameTable<Connect4>, chips: usize) -> Vec<usize> {
    fn visit(grid: &mut ChipGrid, over: bool, chips: usize, seen: &mut HashMap<Vec<u32>, usize>) {
        let key = grid
            .columns
            .iter()
            .map(|column| column.iter().fold(1, |bits, &player| bits * 2 + player as u32))
            .collect();
        if seen.insert(key, grid.chips).is_some() || over || grid.chips == chips {
            return;
        }
        for column in 0..grid.rules.columns {
            if grid.has_room(column) {
                let over = grid.make(column).over;
                visit(grid, over, chips, seen);
                grid.unmake(column);
            }
        }
    }
    let mut seen = HashMap::new();
    visit(&mut after(table, "").grid, false, chips, &mut seen);
    (0..=chips).map(|count| seen.values().filter(|&&chips| chips == count).count()).collect()
}

fn value(game: &Connect4) -> i32 {
    best_move(&mut game.grid.clone(), usize::MAX, u64::MAX, &mut Dice::new(0, Stream::Bot, 0)).1
}

#[test]
fn position_counts_match_the_references() {
    for (diagonals, small) in [(true, 161_029), (false, 164_787)] {
        // OEIS A212693.
        assert_eq!(
            positions(&table(7, 6, 4, diagonals), 8),
            [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275]
        );
        assert_eq!(positions(&table(4, 4, 4, diagonals), 16).iter().sum::<usize>(), small);
    }
}

#[test]
fn perfect_play_on_four_by_four_matches_the_references() {
    let values = [(4, true), (4, false), (3, true), (3, false)]
        .map(|(align, diagonals)| value(&after(&table(4, 4, align, diagonals), "")));
    assert_eq!(values, [0, 0, WIN + 16 - 9, 0]);
}

#[test]
fn the_winning_line_is_marked_and_diagonals_can_be_turned_off() {
    let game = after(&table(3, 3, 3, true), "1223133");
    assert_eq!(game.status(), Status::Over(vec![Seat(0)]));
    assert_eq!(
        game.draw(&"Ann,Bob".parse().unwrap(), 80).text()[..3],
        ["│ ·  · [X]│", "│ X [X] O │", "│[X] O  O │"]
    );
    assert_eq!(after(&table(3, 3, 3, false), "1223133").status(), Status::Turn(Seat(1)));
}

/// A random 7 x 6 position of this many chips, as the columns played.
fn random_position(chips: usize, dice: &mut Dice) -> (String, Connect4) {
    loop {
        let mut game = after(&table(7, 6, 4, true), "");
        let mut text = String::new();
        while text.len() < chips && game.winner.is_none() {
            // Mostly sensible, so that the game lasts and is not decided at once.
            let chip = Connect4::choose(
                &game,
                if dice.percent(70) { Level::Medium } else { Level::Easy },
                dice,
            )[0];
            game.play(chip, &mut Vec::new()).unwrap();
            text += &(chip.0 + 1).to_string();
        }
        if game.winner.is_none() {
            return (text, game);
        }
    }
}

#[test]
fn the_solver_and_the_hard_bot_agree_with_the_plain_search() {
    let interrupt = Interrupt::new();
    let mut dice = Dice::new(2, Stream::Bot, 0);
    let mut solver = Solver::new(&interrupt);
    let mut signs = std::collections::BTreeSet::new();
    for chips in (24..42).cycle().take(108) {
        let (text, mut game) = random_position(chips, &mut dice);
        let value = value(&game);
        let winners_chips = (42 - (value.abs() - WIN) + 1) / 2;
        assert_eq!(
            solver.solve(text.parse().unwrap()).unwrap().score,
            value.signum() * (22 - winners_chips),
            "{text}"
        );
        signs.insert(value.signum());

        game.play(Connect4::choose(&game, Level::Hard, &mut dice)[0], &mut Vec::new()).unwrap();
        match game.status() {
            Status::Turn(_) => assert_eq!(self::value(&game), -value, "{text}"),
            Status::Over(winners) => assert_eq!(winners.is_empty(), value == 0, "{text}"),
        }
    }
    assert_eq!(signs.len(), 3);
}

#[test]
fn a_search_repeats_its_node_count_and_stops_when_told() {
    let interrupt = Interrupt::new();
    let mut solver = Solver::new(&interrupt);
    let position = random_position(16, &mut Dice::new(3, Stream::Bot, 0)).0.parse().unwrap();
    assert_eq!(solver.solve(position), solver.solve(position));
    interrupt.stop();
    assert!(solver.solve(Bitboard::default()).is_err());
}

#[test]
fn hard_beats_easy() {
    let rules = Connect4Rules { columns: 5, rows: 4, align: 3, diagonals: true };
    let table = GameTable::<Connect4>::new(rules, "hard,easy".parse().unwrap(), 1);
    assert_eq!(play_match(&table, 10, || {}).unwrap().wins, [10, 0]);
}

impl Inspect for Connect4 {
    fn check(&self) {
        let firsts = self.grid.columns.iter().flatten().filter(|&&player| player == 0).count();
        assert_eq!(firsts, self.grid.chips.div_ceil(2));
        assert_eq!(self.winner.is_some(), !self.grid.winning_cells().is_empty());
    }

    fn dump(&self) -> String {
        format!("{:?}", (&self.grid.columns, self.last, self.winner, self.grid.estimate()))
    }
}

#[test]
fn random_games_keep_every_invariant() {
    play_random_games(&table(7, 6, 4, true), 0..2);
    play_random_games(&table(4, 5, 4, false), 0..20);
    play_random_games(&table(3, 3, 2, true), 0..20);
    play_random_games(&table(15, 15, 3, true), 0..1);
}
