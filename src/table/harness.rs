//! Plays any game at random, and checks what must hold for all of them.

use super::{Game, Level, Played, Record, Setup, Status, Table};
use crate::dice::{Dice, Stream};

/// What the harness needs to know about a game's insides.
pub(crate) trait Inspect: Game {
    /// Panics if a card or piece is missing, or the like.
    fn check(&self);

    /// Changes everything that the seat to act cannot see.
    fn disturb_secrets(&mut self, _dice: &mut Dice) {}

    /// The whole state, secrets included.
    fn dump(&self) -> String;

    /// A legal move that keeps a random game from dragging on.
    fn random_move(&self, dice: &mut Dice) -> Self::Move {
        *dice.pick(&self.legal()).expect("a game that is on has a legal move")
    }
}

fn note<G: Game>(record: &mut Record, played: &Played<G>) {
    record.push(&played.command, &played.result);
}

/// Plays one game to its end for each seed. `setup` must seat only people.
pub(crate) fn play_random_games<G: Inspect>(setup: &Setup, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut record = Record::new(setup.clone().with("seed", seed));
        let mut table = Table::<G>::new(&record.setup).unwrap();
        let mut dice = Dice::new(seed, Stream::Bot, u64::MAX);
        let mut seen = Vec::new();
        while let Status::Turn(_) = table.game().status() {
            assert!(table.plays().len() < 50_000, "game {seed} does not end");
            let game = table.game().clone();
            game.check();
            let step = game.random_move(&mut dice);
            seen.push(step);
            if dice.percent(10) {
                check_moves(&game, &seen, &mut dice);
            }
            if dice.percent(4) {
                check_bots(&table, &mut dice);
            }

            let played = table.play(&[step]).unwrap();
            note(&mut record, &played);
            if dice.percent(5) {
                let after = table.game().dump();
                note(&mut record, &table.undo().unwrap());
                assert_eq!(table.game().dump(), game.dump(), "undo differs in game {seed}");
                let again = table.play(&[step]).unwrap();
                assert_eq!((&again.events, table.game().dump()), (&played.events, after));
                note(&mut record, &again);
            }
        }
        table.game().check();
        assert!(table.play(&seen[..1]).is_err(), "a move was accepted after the end");

        let (mut text, mut seal) = record.head();
        seal.write(record.body(), &mut text);
        let restored = Table::<G>::restore(&Record::parse(&text).unwrap().record).unwrap();
        assert_eq!(
            (restored.game().dump(), restored.undos()),
            (table.game().dump(), table.undos())
        );
    }
}

/// Listed moves are accepted and read back; moves from other positions are refused without a trace.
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

fn check_bots<G: Inspect>(table: &Table<G>, dice: &mut Dice) {
    let mut other = table.game().clone();
    other.disturb_secrets(dice);
    for level in Level::ALL {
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
