//! Replays a game, to see what its detectives knew at each arrest and what they overlooked.

use super::bot::{Mistake, PlayedTurn};
use super::{Chase, ChaseRules, Move};
use crate::board::Square;
use crate::table::{Play, Seat, SeatedGame};
use crate::tracker::Observation;

/// An arrest or a mistake, with the detective's situation at the time.
pub struct Occasion<T> {
    /// Which thief was being hunted, counted from 0.
    pub thief: usize,
    pub seat: Seat,
    /// What the detective knew of the thief, including their own tips.
    pub known: Vec<Observation>,
    /// Where the detective stood.
    pub square: Square,
    pub what: T,
}

pub struct Hindsight {
    /// The game after its last play.
    pub game: Chase,
    pub arrests: Vec<Occasion<()>>,
    /// Each mistake, with its cost as a share of the reward.
    pub mistakes: Vec<Occasion<(Mistake, f64)>>,
    /// For each move that a thief chose: which thief, the clue's number, and where the pawns stood.
    pub pawns: Vec<(usize, u64, Vec<Square>)>,
}

impl Hindsight {
    /// Looks for mistakes only in turns for which `judges(thief, seat)` is true. `progress` is
    /// called with the share of the work that is done.
    pub fn new(
        rules: &ChaseRules,
        seed: u64,
        plays: &[Play<Move>],
        judges: impl Fn(usize, Seat) -> bool,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let mut game = Chase::start(rules, seed, &mut Vec::new());
        let mut arrests = Vec::new();
        let mut mistakes = Vec::new();
        let mut turn: Option<PlayedTurn> = None;
        let mut pawns = Vec::new();
        for (done, play) in plays.iter().enumerate() {
            let &Play::Moves(seat, ref moves) = play else { continue };
            for &step in moves {
                let thief = game.scene.caught as usize;
                if let Move::Thief(_) = step {
                    let clue_number =
                        if game.case.space().is_some() { game.case.clues() + 1 } else { 1 };
                    let squares = game.scene.detectives.iter().map(|detective| detective.square);
                    pawns.push((thief, clue_number, squares.collect()));
                } else if let Move::Arrest(_) = step {
                    let known = game.known_to(seat);
                    let square = game.scene.active().square;
                    arrests.push(Occasion { thief, seat, known, square, what: () });
                }
                if game.thief_to_act().is_none() && judges(thief, seat) {
                    let ended = Self::follow(&mut turn, &game, step);
                    let found = ended.as_ref().and_then(PlayedTurn::mistake);
                    if let Some((mistake, cost, view)) = found {
                        let known = view.known.clone();
                        let square = view.scene.active().square;
                        let what = (mistake, cost);
                        mistakes.push(Occasion { thief, seat, known, square, what });
                    }
                    progress(done as f64 / plays.len() as f64);
                }
                game.play(step, &mut Vec::new()).expect("this move was made before");
            }
        }
        Self { game, arrests, mistakes, pawns }
    }

    /// Records a move that is about to be made. Returns the whole turn if the move ends it.
    fn follow(turn: &mut Option<PlayedTurn>, game: &Chase, step: Move) -> Option<PlayedTurn> {
        let is_first = turn.is_none();
        let played = turn.get_or_insert_with(|| PlayedTurn {
            start: game.detectives_view(),
            card: None,
            after_card: None,
            ended_on: None,
        });
        if played.card.is_some() {
            played.after_card.get_or_insert_with(|| game.detectives_view());
        }
        match step {
            Move::Card(..) | Move::Use(_) => played.card = Some((step, is_first)),
            Move::End => played.ended_on = Some(game.scene.active().square),
            _ => {}
        }
        if matches!(step, Move::End | Move::Arrest(_)) { turn.take() } else { None }
    }
}
