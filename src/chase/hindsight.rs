//! Plays a game again, to see what its detectives knew at each arrest and what they overlooked.

use super::bot::{Mistake, PlayedTurn};
use super::{Chase, Move, Rules};
use crate::board::Square;
use crate::table::{Game, Play, Seat};
use crate::tracker::Observation;

/// Something that a detective did about one thief, who is counted from 0.
pub struct Occasion<T> {
    pub thief: usize,
    pub seat: Seat,
    /// What they knew of him then, their own tips included.
    pub known: Vec<Observation>,
    /// Where they stood.
    pub square: Square,
    pub what: T,
}

pub struct Hindsight {
    /// The game at the end of its plays.
    pub game: Chase,
    pub arrests: Vec<Occasion<()>>,
    /// Each with its cost.
    pub mistakes: Vec<Occasion<(Mistake, f64)>>,
    /// For each choice of a thief: which thief it was, the number of its clue, and where the pawns stood.
    pub pawns: Vec<(usize, u64, Vec<Square>)>,
}

impl Hindsight {
    /// Only the turns that `judges` names, by thief and seat, are searched. `progress` gets the share that is done.
    pub fn new(
        rules: &Rules,
        seed: u64,
        plays: &[Play<Move>],
        judges: impl Fn(usize, Seat) -> bool,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let mut game = Chase::start(rules, seed, &mut Vec::new());
        let (mut arrests, mut mistakes, mut turn) = (Vec::new(), Vec::new(), None::<PlayedTurn>);
        let mut pawns = Vec::new();
        for (done, play) in plays.iter().enumerate() {
            let Play::Moves(seat, moves) = play else { continue };
            for &step in moves {
                let (thief, seat) = (game.scene.caught as usize, *seat);
                if let Move::Thief(_) = step {
                    let n = game.case.space().map_or(0, |_| game.case.clues()) + 1;
                    pawns.push((
                        thief,
                        n,
                        game.scene.detectives.iter().map(|it| it.square).collect(),
                    ));
                } else if let Move::Arrest(_) = step {
                    let (known, square) = (game.known_to(seat), game.scene.active().square);
                    arrests.push(Occasion { thief, seat, known, square, what: () });
                }
                if game.thief_to_act().is_none() && judges(thief, seat) {
                    let ended = Self::follow(&mut turn, &game, step);
                    if let Some((mistake, cost, view)) =
                        ended.as_ref().and_then(PlayedTurn::mistake)
                    {
                        mistakes.push(Occasion {
                            thief,
                            seat,
                            known: view.known.clone(),
                            square: view.scene.active().square,
                            what: (mistake, cost),
                        });
                    }
                    progress(done as f64 / plays.len() as f64);
                }
                game.play(step, &mut Vec::new()).expect("this move was made before");
            }
        }
        Self { game, arrests, mistakes, pawns }
    }

    /// Takes in a move that is about to be made, and gives the turn if that ends it.
    fn follow(turn: &mut Option<PlayedTurn>, game: &Chase, step: Move) -> Option<PlayedTurn> {
        let is_first = turn.is_none();
        let start = || PlayedTurn {
            start: game.detectives_view(),
            card: None,
            after_card: None,
            ended_on: None,
        };
        let played = turn.get_or_insert_with(start);
        if played.card.is_some() {
            played.after_card.get_or_insert_with(|| game.detectives_view());
        }
        match step {
            Move::Card(..) | Move::Use(_) => played.card = Some((step, is_first)),
            Move::End => played.ended_on = Some(game.scene.active().square),
            _ => {}
        }
        turn.take_if(|_| matches!(step, Move::End | Move::Arrest(_)))
    }
}
