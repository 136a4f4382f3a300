//! Plays any game at random, and checks what must hold for all of them.

use strum::VariantArray;

use super::{GameTable, Level, Seat, SeatedGame, Status, Tally};
use crate::dice::{Dice, Stream};

/// What the harness needs to know about a game's insides.
pub(crate) trait Inspect: SeatedGame {
    /// Panics if an invariant is broken, such as by a missing card.
    fn check(&self);

    /// Changes everything that the seat cannot see. `None` stands for the whole table.
    fn disturb_secrets(&mut self, _seat: Option<Seat>, _dice: &mut Dice) {}

    /// The whole state, secrets included.
    fn dump(&self) -> String;

    /// A legal move that keeps a random game from dragging on.
    fn random_move(&self, dice: &mut Dice) -> Self::Move {
        *dice.pick(&self.legal()).expect("a game that is on has a legal move")
    }
}

/// Plays one game to its end for each seed. The table must seat only people.
pub(crate) fn play_random_games<G: Inspect>(like: &GameTable<G>, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut table = GameTable::<G>::new(like.rules.clone(), like.players().clone(), seed);
        let mut dice = Dice::new(seed, Stream::Bot, u64::MAX);
        let mut seen = Vec::new();
        let mut dumps = Vec::new();
        while let Status::Turn(_) = table.game().status() {
            assert!(table.plays().len() < 50_000, "game {seed} does not end");
            let game = table.game().clone();
            game.check();
            let step = game.random_move(&mut dice);
            seen.push(step);
            dumps.push(game.dump());
            if dice.percent(10) {
                check_moves(&game, &seen, &mut dice);
            }
            if dice.percent(4) {
                check_bots(&table, &mut dice);
            }

            let events = table.play(&[step]).unwrap();
            if dice.percent(5) {
                let after = table.game().dump();
                let mut earlier = table.clone();
                let back = 1 + dice.below(dumps.len());
                earlier.take_back(back);
                assert_eq!(earlier.game().dump(), dumps[dumps.len() - back], "game {seed}");
                table.take_back(1);
                assert_eq!((table.play(&[step]).unwrap(), table.game().dump()), (events, after));
            }
        }
        table.game().check();
        assert!(table.play(&seen[..1]).is_err(), "a move was accepted after the end");
    }
}

/// Checks that legal moves parse back and are accepted, and that a refused move changes nothing.
fn check_moves<G: Inspect>(game: &G, seen: &[G::Move], dice: &mut Dice) {
    let legal = game.legal();
    for _ in 0..8 {
        for step in [dice.pick(&legal), dice.pick(seen)].into_iter().flatten() {
            assert_eq!(game.read(&step.to_string()), Ok(*step));
            let mut copy = game.clone();
            let accepted = copy.play(*step, &mut Vec::new()).is_ok();
            assert_eq!(accepted, legal.contains(step), "{step}");
            assert!(accepted || copy.dump() == game.dump(), "the refused {step} left a trace");
        }
    }
}

fn check_bots<G: Inspect>(table: &GameTable<G>, dice: &mut Dice) {
    let mut other = table.game().clone();
    other.disturb_secrets(table.seat_to_act().ok(), dice);
    for &level in Level::VARIANTS {
        let moves = G::choose(&table.game().view(), level, &mut dice.clone());
        assert_eq!(
            moves,
            G::choose(&other.view(), level, &mut dice.clone()),
            "{level:?} sees a secret"
        );
        assert!(!moves.is_empty());
        table.clone().play(&moves).unwrap();
    }
}

/// Whether the first of two bots won significantly more often: a one-sided binomial test, at 1%.
pub fn is_clearly_better(tally: &Tally) -> bool {
    let wins = tally.wins[0];
    let games = wins + tally.wins[1];
    let exactly = |wins: u64| {
        let ways = (0..wins).map(|won| (games - won) as f64 / (won + 1) as f64);
        ways.product::<f64>() / 2_f64.powi(games as i32)
    };
    tally.undecided == 0 && (wins..=games).map(exactly).sum::<f64>() < 0.01
}

#[test]
fn luck_does_not_count_as_being_better() {
    let verdict =
        |won, lost| is_clearly_better(&Tally { wins: vec![won, lost], ..Tally::default() });
    // Fair coins give 27 or more heads in 40 with a chance of 1.9%, and 28 or more with 0.83%.
    assert_eq!([verdict(21, 19), verdict(27, 13), verdict(28, 12)], [false, false, true]);
}
